//! The recipe file. docs/training.md describes each field.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use corrigo::Neighbours;
use serde::Deserialize;

use crate::experiment::Experiment;

/// The longest chain of `extends`, which is what ends a circular one.
const MAX_BASES: usize = 8;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    pub output: PathBuf,
    #[serde(default)]
    pub seed: u64,
    pub start: Start,
    pub teacher: Option<PathBuf>,
    /// A language model's bundle, for the fluency reward and for perplexities.
    pub language_model: Option<PathBuf>,
    #[serde(default)]
    pub corpora: BTreeMap<String, Vec<PathBuf>>,
    #[serde(default)]
    pub synthetic: Synthetic,
    #[serde(default, rename = "stage")]
    pub stages: Vec<Stage>,
    #[serde(default)]
    pub dev: Vec<DevSet>,
    #[serde(default)]
    pub export: Export,
    pub experiment: Option<Experiment>,
    #[serde(default, rename = "arm")]
    pub arms: Vec<Arm>,
    /// An experiment scores every nth sentence or document.
    pub score_every: Option<usize>,
}

/// One of the runs that an experiment compares. In the file, its other fields are a stage's, and
/// replace those of every stage.
#[derive(Clone, Debug, Deserialize)]
pub struct Arm {
    pub name: String,
    pub stages: Vec<Stage>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    /// A bundle's folder. The other fields make a new model where there is none.
    pub bundle: Option<PathBuf>,
    /// A folder, or a model's name on the Hugging Face Hub.
    pub encoder: String,
    pub lexicon: PathBuf,
    pub subwords: usize,
    pub subword_fineness: f32,
    pub tag_words: usize,
    pub tag_words_from: Vec<Source>,
    /// Corpora whose corrections the start `bundle` gains the words for.
    pub add_words_from: Vec<String>,
}

impl Default for Start {
    fn default() -> Self {
        Self {
            bundle: None,
            encoder: "distilbert/distilroberta-base".into(),
            lexicon: "models/lexicon.bin".into(),
            subwords: 30_000,
            subword_fineness: 2.5,
            tag_words: 5000,
            tag_words_from: Vec::new(),
            add_words_from: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Synthetic {
    pub learn_from: Vec<String>,
    pub misspellings: Vec<PathBuf>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Stage {
    pub name: String,
    /// The stage ends, with its schedule complete, when either budget is spent.
    pub tokens: Option<u64>,
    pub minutes: Option<f64>,
    pub batch: usize,
    pub learning_rate: f64,
    pub head_learning_rate: f64,
    pub warm_up_steps: u64,
    pub dropout: f64,
    /// The lowest layers, which do not train and so cost a third as much.
    pub fixed_layers: usize,
    /// The teacher's share of the target, where the text has labels of its own.
    pub distil: f32,
    /// Trains through the rounding that the export will do.
    pub rounded: bool,
    pub detection_weight: f32,
    /// Learns which words are wrong, and no tags.
    pub detection_only: bool,
    /// The labels' share of the loss. The rest is the fluency reward's.
    pub lambda: f32,
    /// Trains the operation and detection heads alone, and keeps them as the `fluent` setting.
    pub frozen: bool,
    /// Tags one sentence at a time with these around it, in place of the product's windows.
    pub context: Option<Neighbours>,
    /// Whether the embeddings that tell context from tagged text are used.
    pub segments: bool,
    /// The dropout of the embeddings in tagged text and in context, in place of `dropout`.
    pub embedding_dropout: Option<[f32; 2]>,
    pub mix: Vec<Source>,
}

impl Default for Stage {
    fn default() -> Self {
        Self {
            name: "training".into(),
            tokens: None,
            minutes: None,
            batch: 640,
            learning_rate: 8e-5,
            head_learning_rate: 1e-3,
            warm_up_steps: 80,
            dropout: 0.0,
            fixed_layers: 0,
            distil: 0.0,
            rounded: false,
            detection_weight: 0.5,
            detection_only: false,
            lambda: 1.0,
            frozen: false,
            context: None,
            segments: true,
            embedding_dropout: None,
            mix: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    pub corpus: String,
    #[serde(default)]
    pub errors: Errors,
    /// Its part of the text that is read, relative to the other sources'.
    #[serde(default = "one")]
    pub share: f64,
    /// The part of the windows without an error that is kept.
    #[serde(default = "one")]
    pub keep_correct: f64,
}

fn one() -> f64 {
    1.0
}

impl Source {
    /// All of a corpus, with its own edits.
    pub(crate) fn marked(corpus: &str) -> Self {
        Self { corpus: corpus.into(), errors: Errors::Marked, share: one(), keep_correct: one() }
    }
}

/// Where a source's errors and labels come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Errors {
    /// The corpus's own edits.
    #[default]
    Marked,
    /// Made afresh in the corpus's correct text.
    Synthetic,
    /// Whatever the teacher finds in the corpus's text.
    Teacher,
    /// Synthetic ones on top of the text's own, with the teacher to find them all.
    Compounded,
}

impl Errors {
    pub fn are_made(self) -> bool {
        matches!(self, Self::Synthetic | Self::Compounded)
    }

    pub fn need_teacher(self) -> bool {
        matches!(self, Self::Teacher | Self::Compounded)
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DevSet {
    pub m2: PathBuf,
    pub every: Option<usize>,
    /// Tuning penalises thresholds that change more than this percentage of the correct sentences.
    pub max_correct_changed: Option<f64>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Export {
    /// Steps to a row's root mean square, or infinity for floats.
    pub fineness: f32,
    pub tune: bool,
    /// Carries the start's fluent head over, which is sound only if the encoder changes little.
    pub keep_fluent: bool,
    /// An experiment writes a bundle for each run only if this is set.
    pub runs: bool,
}

impl Default for Export {
    fn default() -> Self {
        Self { fineness: 20.0, tune: false, keep_fluent: false, runs: false }
    }
}

impl Recipe {
    pub fn read(path: &Path) -> Result<Self> {
        let context = || format!("cannot use the recipe {}", path.display());
        let table = read_table(path, MAX_BASES).and_then(with_arms_spelt_out);
        let recipe: Self = table.and_then(|table| Ok(table.try_into()?)).with_context(context)?;
        recipe.check().with_context(context)?;
        Ok(recipe)
    }

    fn check(&self) -> Result<()> {
        ensure!(!self.export.tune || !self.dev.is_empty(), "tuning needs a [[dev]] set");
        let finenesses = [self.export.fineness, self.start.subword_fineness];
        ensure!(finenesses.iter().all(|&it| it > 0.0), "a fineness must be above 0");
        ensure!(self.dev.iter().all(|set| set.every != Some(0)), "`every` must be above 0");
        let takes_arms = !matches!(self.experiment, None | Some(Experiment::Study(_)));
        ensure!(self.arms.is_empty() || takes_arms, "arms need an [experiment] that is no study");
        let names = BTreeSet::from_iter(self.arms.iter().map(|arm| &arm.name));
        ensure!(names.len() == self.arms.len(), "two arms have one name");
        let rated = matches!(self.experiment, Some(Experiment::Scorer { .. }));
        let fluency = matches!(self.experiment, Some(Experiment::Fluency { .. }));
        for stage in self.all_stages() {
            let require = |holds: bool, what: &str| {
                ensure!(holds, "stage {} needs {what}", stage.name);
                Ok(())
            };
            let fraction = |value: f64| (0.0..=1.0).contains(&value);
            require(stage.tokens.is_some() || stage.minutes.is_some(), "`tokens` or `minutes`")?;
            require(rated || !stage.mix.is_empty(), "a `mix`")?;
            require(fluency || !stage.frozen, "an [experiment] of the kind `fluency`")?;
            require(
                stage.lambda == 1.0
                    || self.language_model.is_some()
                        && stage.context == Some(Neighbours::default()),
                "a `language_model` and `context = {}`, since the reward is for lone sentences",
            )?;
            require(
                stage.segments || stage.embedding_dropout.is_none(),
                "`segments` for its `embedding_dropout`",
            )?;
            require(stage.minutes.is_none_or(|it| it > 0.0), "`minutes` above 0")?;
            require(self.teacher.is_some() || !stage.uses_teacher(), "a `teacher`")?;
            require(
                fraction(stage.distil.into())
                    && fraction(stage.lambda.into())
                    && stage.embedding_dropout.iter().flatten().all(|r| (0.0..1.0).contains(r))
                    && (0.0..1.0).contains(&stage.dropout),
                "`distil`, `lambda` and dropouts between 0 and 1",
            )?;
        }
        let sources = self.all_stages().flat_map(|s| &s.mix).chain(&self.start.tag_words_from);
        for Source { corpus, share, keep_correct, .. } in sources.clone() {
            let is_possible = *share > 0.0 && (0.0..=1.0).contains(keep_correct);
            ensure!(
                is_possible,
                "{corpus} needs a `share` above 0, and `keep_correct` from 0 to 1"
            );
        }
        let named = self.synthetic.learn_from.iter().chain(&self.start.add_words_from);
        for name in sources.map(|source| &source.corpus).chain(named) {
            ensure!(self.corpora.contains_key(name), "[corpora] has no {name}");
        }
        Ok(())
    }

    /// The names of the corpora that a run of its stages reads, some more than once.
    pub(crate) fn corpora_used(&self) -> impl Iterator<Item = &String> {
        let for_new_model =
            self.start.tag_words_from.iter().filter(|_| self.start.bundle.is_none());
        let sources = self.stages.iter().flat_map(|stage| &stage.mix).chain(for_new_model);
        let synthetic = sources.clone().any(|source| source.errors.are_made());
        sources
            .map(|source| &source.corpus)
            .chain(self.synthetic.learn_from.iter().filter(move |_| synthetic))
            .chain(&self.start.add_words_from)
            .chain(self.experiment.iter().flat_map(Experiment::corpora))
    }

    pub(crate) fn all_stages(&self) -> impl Iterator<Item = &Stage> + Clone {
        self.stages.iter().chain(self.arms.iter().flat_map(|arm| &arm.stages))
    }
}

impl Stage {
    pub fn uses_teacher(&self) -> bool {
        self.distil > 0.0 || self.mix.iter().any(|source| source.errors.need_teacher())
    }
}

/// A recipe's table, over that of the recipe beside it that it `extends`.
fn read_table(path: &Path, bases: usize) -> Result<toml::Table> {
    let mut table: toml::Table = corrigo_eval::read_text(path)?.parse()?;
    let Some(base) = table.remove("extends") else { return Ok(table) };
    let base = path.with_file_name(base.as_str().context("`extends` must be a file name")?);
    let bases = bases.checked_sub(1).context("`extends` goes round in a circle")?;
    let mut merged = read_table(&base, bases)?;
    for (key, value) in table {
        match (merged.get_mut(&key), value) {
            (Some(toml::Value::Table(old)), toml::Value::Table(new)) => old.extend(new),
            (_, value) => drop(merged.insert(key, value)),
        }
    }
    Ok(merged)
}

/// Gives each `[[arm]]` its own copy of the stages, with its fields in them.
fn with_arms_spelt_out(mut table: toml::Table) -> Result<toml::Table> {
    let list = |key| table.get(key).cloned().map_or(Ok(Vec::new()), toml::Value::try_into);
    let (stages, arms): (Vec<toml::Table>, Vec<toml::Table>) = (list("stage")?, list("arm")?);
    let spelt_out = arms.into_iter().map(|mut fields| {
        let mut arm = toml::Table::from_iter(fields.remove_entry("name"));
        let changed =
            |stage: &toml::Table| stage.clone().into_iter().chain(fields.clone()).collect();
        let stages: Vec<toml::Table> = stages.iter().map(changed).collect();
        arm.insert("stages".into(), stages.into());
        arm
    });
    table.insert("arm".into(), Vec::from_iter(spelt_out).into());
    Ok(table)
}
