//! A fluency scorer after SOME (Yoshimura, Kaneko, Kajiwara and Komachi 2020).
//!
//! It is a detector with one slot for a whole sentence, whose target is how far people's mean
//! rating falls short of the top. So it trains, and is stored, as any other model.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use burn::tensor::activation::sigmoid;
use corrigo_eval::{Rating, Sentences, read_ratings};
use corrigo_model::{Compute, Sequence, Tagger, Vocabulary};
use corrigo_text::read;
use corrigo_text::tag::{Draft, OpSet, Window};

use super::{Bench, Scores, every, mean};
use crate::data::{Batches, Example, Target};
use crate::{Recipe, TrainingBackend};

const TOP_RATING: f32 = 4.0;
/// One source in so many is held out, with all its corrections.
const HELD_OUT: usize = 5;
const MAX_WORDS: usize = 128;
const SENTENCES_AT_ONCE: usize = 96;

pub(super) fn measure(ratings: &Path, recipe: &Recipe, bench: &mut Bench) -> Result<Scores> {
    let (held_out, training) = split(read_ratings(ratings)?);
    ensure!(!training.is_empty(), "{} has too few sources", ratings.display());
    let vocabulary = &bench.trainer.bundle.vocabulary;
    let examples = training.iter().map(|rating| example(rating, vocabulary));
    let examples = examples.collect::<Result<Vec<_>>>()?;
    let batches = |at: &_| {
        let examples = examples.clone();
        Ok(Batches::from_pools(recipe, at, move |_| Ok(examples.clone())))
    };
    let trained = bench.trainer.fit(recipe, batches, |_| Ok(()), &mut bench.losses)?;

    let scored = held_out.into_iter().step_by(every(recipe).max(1));
    let (outputs, human): (Vec<_>, Vec<_>) =
        scored.map(|r| (r.output, f64::from(r.fluency))).unzip();
    let predicted = rate(&trained.for_inference(), &outputs)?;
    let mut scores = Scores::default();
    scores.add("Training sentences", training.len() as f64);
    scores.add("Held-out sentences", human.len() as f64);
    scores.add("Pearson", pearson(&predicted, &human));
    scores.add("Spearman", pearson(&ranks(&predicted), &ranks(&human)));
    bench.export(recipe, &trained, bench.trainer.bundle.thresholds)?;
    Ok(scores)
}

/// The mean fluency, from 0 to 1, of a file with a typed or tokenised sentence on each line.
pub fn rate_file(recipe: &Recipe, file: &Path, backend: TrainingBackend) -> Result<f64> {
    let rated = matches!(recipe.experiment, Some(super::Experiment::Scorer { .. }));
    ensure!(rated, "rating needs a recipe with an [experiment] of the kind `scorer`");
    let sentences = Sentences::read(file)?;
    let scorer = open(&recipe.output.join("bundle"), &backend.open()?)?;
    Ok(mean(&rate(&scorer, sentences.sources())?))
}

pub fn open(folder: &Path, compute: &Compute) -> Result<Tagger> {
    let bundle =
        corrigo::read_folder(folder).context("the fluency scorer must be trained first")?;
    Ok(Tagger::new(&bundle, compute.clone())?)
}

/// Each sentence's predicted rating, as a part of the top one.
pub fn rate(scorer: &Tagger, sentences: &[String]) -> Result<Vec<f64>> {
    let mut fluencies = Vec::new();
    for some in sentences.chunks(SENTENCES_AT_ONCE) {
        let sequences = some.iter().map(|text| sequence(text, &scorer.vocabulary));
        let sequences = sequences.collect::<Result<Vec<_>>>()?;
        let wrong = scorer.decide(scorer.encode(&Vec::from_iter(&sequences), 0.0)).wrong;
        fluencies.extend(pollster::block_on(Tagger::read(sigmoid(-wrong)))?);
    }
    Ok(fluencies.into_iter().map(f64::from).collect())
}

/// The held-out ratings and the rest.
fn split(ratings: Vec<Rating>) -> (Vec<Rating>, Vec<Rating>) {
    let sources: BTreeSet<String> = ratings.iter().map(|rating| rating.source.clone()).collect();
    let held_out: BTreeSet<String> = sources.into_iter().step_by(HELD_OUT).collect();
    ratings.into_iter().partition(|rating| held_out.contains(&rating.source))
}

/// Its one slot joins the first subword, `<s>`, with the last, `</s>`.
fn sequence(text: &str, vocabulary: &Vocabulary) -> Result<Sequence> {
    let words = Some(read::words(text)).filter(|words| !words.is_empty());
    let words = words.unwrap_or_else(|| read::words("."));
    let draft = Draft::new(&words, &Window::whole(0..words.len().min(MAX_WORDS)), false);
    Ok(Sequence { slots: vec![0], ..vocabulary.sequence(&draft, draft.all())? })
}

fn example(rating: &Rating, vocabulary: &Vocabulary) -> Result<Example> {
    let (sequence, wrong) =
        (sequence(&rating.output, vocabulary)?, 1.0 - rating.fluency / TOP_RATING);
    let target = Target { counts: true, ops: OpSet::default(), wrong, word: 0, candidates: vec![] };
    let tokens = sequence.ids.len();
    Ok(Example { sequence, tokens, text: None, targets: vec![target], labelled: true })
}

/// Zero where either side is constant.
fn pearson(a: &[f64], b: &[f64]) -> f64 {
    let covariance = |a: &[f64], b: &[f64]| {
        let (mean_a, mean_b) = (mean(a), mean(b));
        a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum::<f64>()
    };
    covariance(a, b) / (covariance(a, a) * covariance(b, b)).sqrt().max(f64::MIN_POSITIVE)
}

/// Ties share the mean of their ranks.
fn ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let twice =
        |x: &f64| sorted.partition_point(|y| y < x) + 1 + sorted.partition_point(|y| y <= x);
    values.iter().map(|x| twice(x) as f64 / 2.0).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn correlation_and_ranks_match_hand_calculations() {
        assert_eq!(pearson(&[1.0, 2.0, 3.0], &[1.0, 3.0, 2.0]), 0.5);
        assert_eq!(ranks(&[7.0, 1.0, 7.0, 3.0]), [3.5, 1.0, 3.5, 2.0]);
    }

    #[test]
    fn a_source_is_held_out_with_all_its_corrections() {
        let rating = |source: char| Rating {
            source: source.into(),
            output: String::new(),
            grammaticality: 0.0,
            fluency: 0.0,
            meaning: 0.0,
        };
        let (held_out, _) = split("abfcadefg".chars().map(rating).collect());
        assert_eq!(String::from_iter(held_out.into_iter().map(|rating| rating.source)), "afaf");
    }
}
