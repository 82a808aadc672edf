//! Whole recipes, on a tiny encoder and a handful of sentences.

use std::path::PathBuf;

use corrigo::{Backend, Bundle, Correction, Corrector, Dialect, Options};
use corrigo_train::{Recipe, TrainingBackend};
use tempfile::TempDir;

const PAIRS: &str = "\
He go to school. It is far.\tHe goes to school. It is far.
We like it. She have a cat.\tWe like it. She has a cat.
They is here. I am glad.\tThey are here. I am glad.
I saw dog. It was big.\tI saw a dog. It was big.
";
const M2: &str = "S He go to school .\nA 1 2|||R:VERB|||goes|||REQUIRED|||-NONE-|||0\n\n\
                  S They is here .\nA 1 2|||R:VERB|||are|||REQUIRED|||-NONE-|||0\n";
const BASE: &str = r#"
output = 'HERE/run'
corpora = { pairs = ['HERE/pairs.tsv'], m2 = ['HERE/dev.m2'], sample = [] }

[start]
encoder = 'CRATE/tests/fixtures/tiny-roberta'
lexicon = 'CRATE/../../models/lexicon.bin'
tag_words_from = [{ corpus = 'pairs' }]
"#;

struct Project(TempDir);

impl Project {
    fn new() -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("pairs.tsv", PAIRS);
        project.write("dev.m2", M2);
        project.write("base.toml", BASE);
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        let text = text.replace("HERE", self.0.path().to_str().unwrap());
        std::fs::write(self.path(name), text.replace("CRATE", env!("CARGO_MANIFEST_DIR"))).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn train_on(&self, backend: TrainingBackend, recipe: &str) -> anyhow::Result<Vec<f32>> {
        self.write("recipe.toml", &format!("extends = 'base.toml'\n{recipe}"));
        corrigo_train::train(&Recipe::read(&self.path("recipe.toml"))?, backend)
    }

    fn train(&self, recipe: &str) -> Vec<f32> {
        self.train_on(TrainingBackend::Cpu, recipe).unwrap()
    }

    fn error(&self, recipe: &str) -> String {
        format!("{:#}", self.train_on(TrainingBackend::Cpu, recipe).unwrap_err())
    }

    fn bundle(&self, run: &str) -> Bundle {
        corrigo::read_folder(&self.path(run).join("bundle")).unwrap()
    }
}

fn stage(tokens: u32) -> String {
    format!(
        "[[stage]]\ntokens = {tokens}\nbatch = 256\nwarm_up_steps = 2\nlearning_rate = 5e-3\n\
         head_learning_rate = 2e-2\nmix = [{{ corpus = 'pairs' }}]\n"
    )
}

/// A model that has learned `corrections` for `text`, beside the usual pairs.
fn taught(text: &str, corrections: &[impl std::fmt::Display]) -> Bundle {
    let project = Project::new();
    let pairs: String = corrections.iter().map(|fixed| format!("{text}\t{fixed}\n")).collect();
    project.write("pairs.tsv", &(pairs + PAIRS));
    project.train(&stage(40_000));
    project.bundle("run")
}

fn check(
    bundle: &Bundle,
    text: &str,
    options: &Options,
) -> Result<Vec<Correction>, corrigo::Error> {
    pollster::block_on(async {
        Corrector::new(bundle, Backend::Cpu).await?.check(text, options).await
    })
}

fn fix(bundle: &Bundle, text: &str, fluent: bool) -> Result<String, corrigo::Error> {
    Ok(corrigo::corrected(text, &check(bundle, text, &Options { fluent, ..Options::default() })?))
}

fn mean(losses: &[f32]) -> f32 {
    losses.iter().sum::<f32>() / losses.len() as f32
}

#[track_caller]
fn check_loss_falls(backend: TrainingBackend) {
    let losses = Project::new().train_on(backend, &stage(4000)).unwrap();
    assert!(mean(&losses[losses.len() - 4..]) < 0.8 * mean(&losses[..4]), "{losses:?}");
}

#[test]
fn the_loss_falls_on_the_cpu() {
    check_loss_falls(TrainingBackend::Cpu);
}

#[cfg(feature = "gpu")]
#[test]
fn the_loss_falls_on_wgpu() {
    check_loss_falls(TrainingBackend::Gpu);
}

#[test]
fn fixed_layers_stay_as_they_were() {
    let project = Project::new();
    project.train("output = 'HERE/start'\nexport.fineness = inf");
    project.train(&format!("export.fineness = inf\n{}fixed_layers = 1", stage(600)));
    let (before, after) = (project.bundle("start"), project.bundle("run"));
    let trained = |name: &str| {
        let values = |bundle: &Bundle| bundle.weights.get(name).unwrap().into_floats();
        values(&before) != values(&after)
    };
    let names = ["encoder.marks", "encoder.layers.0.up.weight", "encoder.layers.1.up.weight"];
    assert_eq!(names.map(trained), [false, false, true]);
}

#[test]
fn a_stopped_run_resumes_with_what_it_had_learned() {
    let (project, both) = (Project::new(), stage(12_000) + &stage(1000));
    let (first, rest) = (project.train(&stage(12_000)), project.train(&both));
    assert!(rest.len() < first.len() / 4 && mean(&rest) < mean(&first[..4]) / 2.0, "{rest:?}");
    assert!(project.train(&both).is_empty());
}

#[test]
fn the_exported_bundle_loads_and_corrects() {
    let project = Project::new();
    project.train(&stage(40_000));
    let fix = |fluent| fix(&project.bundle("run"), "They is here. I am glad.", fluent);
    assert_eq!(fix(false).unwrap(), "They are here. I am glad.");
    assert!(matches!(fix(true), Err(corrigo::Error::NoFluentHead)));
}

#[test]
fn only_a_corpus_in_use_stops_a_run_from_resuming() {
    let project = Project::new();
    project.train(&stage(300));
    project.write("dev.m2", "S Another file .\n");
    assert!(project.train(&stage(300)).is_empty());
    project.write("pairs.tsv", &PAIRS.repeat(2));
    assert!(project.error(&stage(300)).starts_with("the corpus pairs has changed"));
}

#[test]
fn fine_tuning_on_two_aligned_files_teaches_a_new_word() {
    let project = Project::new();
    project.train(&stage(4000));
    project.write("own.src", "I like the gadget.\nThe gadget is big.\n");
    project.write("own.tgt", "I like the widget.\nThe widget is big.\n");
    project.train(&format!(
        "output = 'HERE/own'\ncorpora.pairs = ['HERE/own.src']\n\
         start = {{ bundle = 'HERE/run/bundle', add_words_from = ['pairs'] }}\n{}",
        stage(20_000)
    ));
    let fixed = fix(&project.bundle("own"), "I like the gadget.", false);
    assert_eq!(fixed.unwrap(), "I like the widget.");
}

#[test]
fn corrections_follow_the_dialect_of_the_options_or_else_of_the_text() {
    let bundle = taught("I like the hue.", &["I like the color."]);
    let written = |dialect| {
        let options = Options { dialect, ..Options::default() };
        check(&bundle, "I like the hue.", &options).unwrap().remove(0).edit.replacement
    };
    assert_eq!([None, Some(Dialect::British)].map(written), ["color", "colour"]);
}

#[test]
fn the_original_in_another_case_is_no_alternative() {
    let words = ["the", "the", "the", "the", "the", "the", "Teh", "ten"];
    let bundle = taught("I saw teh men.", &words.map(|word| format!("I saw {word} men.")));
    let found = check(&bundle, "I saw teh men.", &Options::default()).unwrap().remove(0);
    assert_eq!((found.edit.replacement, found.alternatives), ("the".into(), vec!["ten".into()]));
}

#[test]
fn a_float_export_has_a_known_answer_and_no_rounded_layer() {
    let project = Project::new();
    project.train("export.fineness = inf");
    let bundle = project.bundle("run");
    assert_eq!(bundle.known_answer.len(), corrigo_text::tag::Op::ALL.len());
    assert!(!bundle.weights.get("encoder.layers.0.up.weight").unwrap().is_rounded());
}

#[test]
fn every_committed_recipe_is_valid() {
    let files = std::fs::read_dir("../../models/recipes").unwrap().map(|file| file.unwrap().path());
    for path in files.filter(|path| path.is_file() && !path.ends_with("corpora.toml")) {
        Recipe::read(&path).unwrap();
    }
}

#[test]
fn a_malformed_corpus_line_is_named() {
    let project = Project::new();
    project.write("pairs.tsv", &format!("{PAIRS}There is no tab here.\n"));
    let message = project.error(&stage(100));
    assert!(message.contains("pairs.tsv, line 5: expected one tab"), "{message}");
}

#[track_caller]
fn check_refused(recipe: &str, expected: &str) {
    let message = Project::new().error(recipe);
    assert!(message.contains(expected), "{message}");
}

#[test]
fn impossible_values_are_refused() {
    check_refused(&(stage(100) + "minutes = -1"), "`minutes` above 0");
    check_refused("start.subword_fineness = 0", "a fineness must be above 0");
    check_refused("start.tag_words_from = [{ corpus = 'pairs', keep_correct = 2 }]", "from 0 to 1");
    let arms =
        "experiment = { kind = 'context', m2 = 'x' }\narm = [{ name = 'a' }, { name = 'a' }]";
    check_refused(arms, "two arms have one name");
}

#[test]
fn the_reward_refuses_windows() {
    let recipe = format!("language_model = 'x'\n{}lambda = 0.5", stage(100));
    check_refused(&recipe, "the reward is for lone sentences");
}

#[test]
fn each_context_arm_trains_only_the_segments_that_it_reads() {
    let project = Project::new();
    project.write("dev.sentences.tsv", "0\ta\t0\t16\n0\ta\t17\t30\n");
    project.write("dev.json", r#"{"text": "He go to school. They is here."}"#);
    project.train(&format!(
        "experiment = {{ kind = 'context', m2 = 'HERE/dev.m2' }}\nexport.runs = true\narm = [
           {{ name = 'alone', context = {{}} }},
           {{ name = 'before', context.before = 1 }},
           {{ name = 'after', context.after = 1, embedding_dropout = [0.4, 0.3] }},
           {{ name = 'unmarked', context.before = 1, segments = false }},
         ]\n{}",
        stage(600)
    ));
    let trained = |arm: &str| {
        let bundle = project.bundle(&format!("run/{arm}"));
        let marks = bundle.weights.get("encoder.marks").unwrap().into_floats();
        let rows = marks.chunks(bundle.encoder.width).take(3);
        Vec::from_iter(rows.map(|row| u8::from(row.iter().any(|&value| value != 0.0))))
    };
    let expected = [[1, 0, 0], [1, 1, 0], [1, 0, 1], [0, 0, 0]];
    assert_eq!(["alone", "before", "after", "unmarked"].map(trained), expected);
}

#[test]
fn a_study_repeats_only_the_run_that_is_missing() {
    let project = Project::new();
    let recipe = format!(
        "{}detection_only = true\n[experiment]\nkind = 'study'\ntrain = ['m2']\nepochs = 1\n\
         test.dev = 'HERE/dev.m2'\ntest_sentences = 2\nsizes = [{{ sentences = 2, seeds = 2 }}]",
        stage(600).replace("pairs", "sample")
    );
    let (all, table) = (project.train(&recipe), project.read("run/results.csv"));
    std::fs::remove_dir_all(project.path("run/m2-2-1")).unwrap();
    let again = project.train(&recipe);
    assert!(!again.is_empty() && again.len() < all.len() && all.ends_with(&again));
    assert_eq!(project.read("run/results.csv"), table);
    assert!(project.read("run/results.md").contains("| m2 | 2 | 2 | 2 |"));
    assert!(project.read("run/by-errors.svg").contains("trained on m2"));
}

#[test]
fn the_fluent_head_learns_and_leaves_every_other_weight_as_it_was() {
    let project = Project::new();
    project.train(&stage(20_000));
    let gpt2 = corrigo_train::language_model::open("tests/fixtures/tiny-gpt2").unwrap();
    corrigo_train::language_model::write(&gpt2, &project.path("gpt2")).unwrap();
    project.write("other.tsv", "I am glad.\tI am a glad.\nIt is far.\tIt is far.\n");
    project.write("dev.src", "I am glad.\n");
    project.write("dev.ref0", "I am a glad.\n");
    project.train(&format!(
        "output = 'HERE/fluent'\nlanguage_model = 'HERE/gpt2'\nstart.bundle = 'HERE/run/bundle'\n\
         corpora.pairs = ['HERE/other.tsv']\nexport.runs = true\n\
         experiment = {{ kind = 'fluency', dev = 'HERE/dev.src', test = 'HERE/dev.src' }}\n\
         {}frozen = true\nlambda = 0.5\ncontext = {{}}",
        stage(20_000)
    ));
    let (before, after) = (project.bundle("run"), project.bundle("fluent"));
    for name in before.weights.names() {
        let values = |bundle: &Bundle| bundle.weights.get(&name).unwrap().into_floats();
        assert_eq!(values(&before), values(&after), "{name}");
    }
    assert_eq!(fix(&after, "I am glad.", false).unwrap(), "I am glad.");
    assert_ne!(fix(&after, "I am glad.", true).unwrap(), "I am glad.");

    let again =
        "output = 'HERE/again'\nstart.bundle = 'HERE/fluent/bundle'\nexport.keep_fluent = true";
    project.train(&format!("{again}\n{}", stage(100)));
    assert_ne!(fix(&project.bundle("again"), "I am glad.", true).unwrap(), "I am glad.");
}
