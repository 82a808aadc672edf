//! Our encoder and GPT-2 against `transformers`. fixtures/make.py makes the references.

use std::path::Path;

use corrigo::{Backend, Options, Scorer, SentenceScore, Syntax};
use corrigo_model::{
    Array, Compute, LanguageBundle, LanguageModel, Precision, SUBWORDS, Sequence, Tagger, Weights,
};
use corrigo_text::read;
use corrigo_text::tag::{Draft, WINDOW_SIZE, windows};
use corrigo_train::language_model;
use pollster::block_on;
use serde_json::Value;

const GPT2: &str = "tests/fixtures/tiny-gpt2";
const ROBERTA: &str = "tests/fixtures/tiny-roberta";
const BERT: &str = "tests/fixtures/tiny-bert";

#[derive(serde::Deserialize)]
struct Case {
    text: String,
    ids: Vec<u32>,
    values: Vec<f32>,
}

fn reference(path: impl AsRef<Path>) -> Vec<Case> {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

fn cpu(precision: Precision) -> Compute {
    Compute { precision, ..Compute::cpu() }
}

/// The last hidden states of each case, all in one batch.
fn hidden_states(model: &str, cases: &[Case], precision: Precision) -> Vec<Vec<f32>> {
    let recipe = toml::toml! {
        output = "unused"
        corpora.pairs = ["tests/fixtures/pairs.tsv"]
        [start]
        encoder = model
        lexicon = "../../models/lexicon.bin"
        subwords = 1000000
        subword_fineness = 1000.0
        tag_words_from = [{ corpus = "pairs" }]
    };
    let bundle = corrigo_train::start_model(&recipe.try_into().unwrap()).unwrap();
    let sequence = |case: &Case| {
        let words = read::words(&case.text);
        let draft = Draft::new(&words, &windows(&words, WINDOW_SIZE)[0], false);
        let sequence = bundle.vocabulary.sequence(&draft, draft.all()).unwrap();
        assert_eq!(sequence.ids, case.ids, "{}", case.text);
        Sequence { slots: (0..case.ids.len()).collect(), ..sequence }
    };
    let sequences: Vec<_> = cases.iter().map(sequence).collect();
    let tagger = Tagger::new(&bundle, cpu(precision)).unwrap();
    let slots = block_on(Tagger::read(tagger.encode(&Vec::from_iter(&sequences), 0.0))).unwrap();
    let mut rows = slots.chunks(bundle.encoder.width).step_by(2);
    cases
        .iter()
        .map(|case| rows.by_ref().take(case.ids.len()).flatten().copied().collect())
        .collect()
}

fn surprisals(bundle: &LanguageBundle, cases: &[Case], compute: Compute) -> Vec<Vec<f32>> {
    let texts: Vec<&str> = cases.iter().map(|case| case.text.as_str()).collect();
    let found = block_on(LanguageModel::new(bundle, compute).unwrap().surprisals(&texts)).unwrap();
    found.iter().map(|tokens| tokens.iter().map(|token| token.nats).collect()).collect()
}

/// The mean and the largest of the differences between two lists.
fn differences(found: &[f32], expected: &[f32]) -> (f32, f32) {
    assert_eq!(found.len(), expected.len());
    let all = || found.iter().zip(expected).map(|(a, b)| (a - b).abs());
    (all().sum::<f32>() / found.len() as f32, all().max_by(f32::total_cmp).unwrap())
}

#[track_caller]
fn check_close(found: &[f32], expected: &[f32], tolerance: f32) {
    let (_, largest) = differences(found, expected);
    assert!(largest <= tolerance, "they differ by {largest}");
}

fn values(cases: &[Case]) -> Vec<f32> {
    cases.iter().flat_map(|case| case.values.clone()).collect()
}

#[track_caller]
fn check_encoder(model: &str, precision: Precision, tolerance: f32) {
    let cases = reference(format!("{model}/reference.json"));
    check_close(&hidden_states(model, &cases, precision).concat(), &values(&cases), tolerance);
}

#[track_caller]
fn check_gpt2(bundle: &LanguageBundle, compute: Compute, tolerance: f32) {
    let cases = reference(format!("{GPT2}/reference.json"));
    check_close(&surprisals(bundle, &cases, compute).concat(), &values(&cases), tolerance);
}

fn gpt2() -> LanguageBundle {
    language_model::open(GPT2).unwrap()
}

fn score(text: &str, options: &Options) -> Vec<SentenceScore> {
    let scorer = block_on(Scorer::new(&gpt2(), Backend::Cpu)).unwrap();
    block_on(scorer.score(text, options)).unwrap()
}

#[test]
fn roberta_matches() {
    check_encoder(ROBERTA, Precision::Float, 5e-5);
    check_encoder(ROBERTA, Precision::Int8, 0.08);
}

#[test]
fn bert_matches() {
    check_encoder(BERT, Precision::Float, 5e-5);
    check_encoder(BERT, Precision::Int8, 0.08);
}

#[test]
fn gpt2_matches() {
    check_gpt2(&gpt2(), cpu(Precision::Float), 5e-5);
    check_gpt2(&gpt2(), cpu(Precision::Mixed), 0.1);
    check_gpt2(&gpt2(), cpu(Precision::Int8), 0.1);
}

#[test]
#[ignore = "needs a wgpu adapter"]
fn gpt2_matches_on_a_gpu() {
    check_gpt2(&gpt2(), block_on(Compute::open(Backend::Gpu)).unwrap(), 1e-3);
}

/// With each row of the embeddings there twenty times, each token is a twentieth as likely.
#[test]
fn a_vocabulary_of_several_output_parts_matches() {
    const COPIES: usize = 20;
    let mut bundle = gpt2();
    let mut tokenizer: Value = serde_json::from_str(&bundle.tokenizer_json).unwrap();
    let vocab = tokenizer["model"]["vocab"].as_object_mut().unwrap();
    let size = vocab.len();
    let moved = |id: usize| id + size * (id % COPIES);
    vocab.values_mut().for_each(|id| *id = moved(id.as_u64().unwrap() as usize).into());
    let spare = (0..size * COPIES).filter(|&id| moved(id % size) != id);
    vocab.extend(spare.map(|id| (format!("spare{id}"), id.into())));
    bundle.tokenizer_json = tokenizer.to_string();
    let table = bundle.weights.get(SUBWORDS).unwrap().into_floats().repeat(COPIES);
    let table = Array::float(&[size * COPIES, bundle.decoder.width], table);
    let others = bundle.weights.names().filter(|name| name != SUBWORDS);
    let others = others.map(|name| (name.clone(), bundle.weights.get(&name).unwrap()));
    bundle.weights = Weights::new(others.chain([(SUBWORDS.into(), table)]));

    let cases = reference(format!("{GPT2}/reference.json"));
    let expected = Vec::from_iter(values(&cases).iter().map(|nats| nats + (COPIES as f32).ln()));
    check_close(&surprisals(&bundle, &cases, cpu(Precision::Float)).concat(), &expected, 1e-4);
}

#[test]
fn a_written_gpt2_matches() {
    let (mut bundle, folder) = (gpt2(), tempfile::tempdir().unwrap());
    language_model::round(&mut bundle, 1000.0).unwrap();
    language_model::write(&bundle, folder.path()).unwrap();
    check_gpt2(&corrigo::read_language_folder(folder.path()).unwrap(), Compute::cpu(), 0.1);
}

#[test]
fn tokens_span_whole_characters_and_no_text_has_none() {
    let (model, text) = (LanguageModel::new(&gpt2(), Compute::cpu()).unwrap(), "The café ñ.");
    let found = block_on(model.surprisals(&["", text])).unwrap();
    let pieces: Vec<_> = found[1].iter().map(|token| token.span.of(text)).collect();
    assert_eq!((found[0].len(), pieces), (0, vec!["The", " café", " ", "ñ", "ñ", "."]));
}

#[test]
fn sentences_are_scored_alone_and_without_markup() {
    let text =
        "# Yes\n\n```\ncode\n```\n\nThe **cat** sat\non the mat. She has two dogs (and a hen)!";
    let scores = score(text, &Options { syntax: Syntax::Markdown, ..Options::default() });
    let cases = reference(format!("{GPT2}/reference.json"));
    assert_eq!(scores.len(), 3);
    for (score, Case { values, .. }) in scores.iter().zip([1, 0, 3].map(|n| &cases[n])) {
        let total: f32 = values.iter().sum();
        check_close(&[score.perplexity.ln()], &[total / values.len() as f32], 0.05);
        check_close(&[score.words.iter().map(|word| word.surprisal).sum()], &[total], 0.2);
    }
    let words = &scores[1].words;
    assert_eq!(words[1].span.of(text), "cat");
    check_close(&Vec::from_iter(words.iter().map(|word| word.surprisal)), &cases[0].values, 0.1);
}

#[test]
fn consecutive_ranges_share_out_the_sentences() {
    let text = "The cat sat. We had tea. She has a hen.";
    let part = |range| score(text, &Options { range: Some(range), ..Options::default() });
    assert_eq!(part(1..14)[0].span.of(text), "We had tea.");
    assert_eq!([part(0..15), part(15..99)].concat(), score(text, &Options::default()));
}

/// Prints how far a published model is from its reference: see docs/bundle.md.
#[test]
#[ignore = "needs MODEL and REFERENCE"]
fn published_model() {
    let [model, path] = ["MODEL", "REFERENCE"].map(|name| std::env::var(name).unwrap());
    let cases = reference(path);
    let means = |all: Vec<&Vec<f32>>| -> Vec<f32> {
        all.iter().map(|values| values.iter().sum::<f32>() / values.len() as f32).collect()
    };
    let report = |name: &str, found: Vec<Vec<f32>>| {
        let each = differences(&found.concat(), &values(&cases));
        let expected = means(cases.iter().map(|case| &case.values).collect());
        let whole = differences(&means(found.iter().collect()), &expected);
        println!("{name}, mean and largest difference: values {each:?}, sentence means {whole:?}");
    };
    if cases[0].values.len() > cases[0].ids.len() {
        report("float", hidden_states(&model, &cases, Precision::Float));
        return report("int8", hidden_states(&model, &cases, Precision::Int8));
    }
    let mut bundle = language_model::open(&model).unwrap();
    report("float", surprisals(&bundle, &cases, cpu(Precision::Float)));
    language_model::round(&mut bundle, language_model::FINENESS).unwrap();
    report("rounded, float", surprisals(&bundle, &cases, cpu(Precision::Float)));
    report("rounded, int8", surprisals(&bundle, &cases, Compute::cpu()));
    if let Ok(gpu) = block_on(Compute::open(Backend::Gpu)) {
        report("rounded, wgpu", surprisals(&bundle, &cases, gpu));
    }
}
