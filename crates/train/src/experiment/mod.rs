//! Runs that start from the same weights, each scored and set beside the others.
//!
//! A run is done once its folder holds its scores (`results`), and a process locks the run that it
//! works on. So the same command resumes an experiment, and several copies of it share the work.

mod context;
mod detection;
mod fluency;
mod plot;
mod rejection;
mod results;
mod scorer;
mod study;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use corrigo::Corrector;
use corrigo_model::{Bundle, Tagger, Thresholds};
use serde::Deserialize;

use crate::data::{Batches, Corpora};
use crate::trainer::Trainer;
use crate::{Recipe, TrainingBackend, export, start};
use results::Scores;
pub use scorer::rate_file;

#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase", deny_unknown_fields)]
pub enum Experiment {
    Fluency(fluency::Fluency),
    Rejection { m2: PathBuf },
    Scorer { ratings: PathBuf },
    Context { m2: PathBuf },
    Detection { dev: PathBuf, test: PathBuf },
    Study(study::Study),
}

/// One model to train and score.
struct Run {
    name: String,
    /// With the run's own stages and folder.
    recipe: Recipe,
    sample: Option<study::Sample>,
}

/// What the runs of one process share.
struct Bench<'a> {
    trainer: Trainer<'a>,
    corpora: &'a Corpora<'a>,
    losses: Vec<f32>,
}

impl Experiment {
    pub(crate) fn run(&self, recipe: &Recipe, backend: TrainingBackend) -> Result<Vec<f32>> {
        let runs = match self {
            Self::Study(study) => study.runs(recipe),
            _ => arms(recipe),
        };
        let corpora = Corpora::new(recipe);
        let bundle = start::bundle(recipe, &corpora)?;
        let trainer = Trainer::new(recipe, &bundle, &backend.open()?)?;
        let mut bench = Bench { trainer, corpora: &corpora, losses: Vec::new() };
        let mut failures = Vec::new();
        for run in &runs {
            let Some(_claim) = results::claim(run)? else { continue };
            eprintln!("run {}", run.name);
            // One arm can diverge, and the others are still worth having.
            match self.measure(run, &mut bench) {
                Ok(scores) => results::record(run, &scores)?,
                Err(error) => failures.push(format!("run {}: {error:#}", run.name)),
            }
            self.summarise(recipe, &runs)?;
        }
        self.summarise(recipe, &runs)?;
        ensure!(failures.is_empty(), failures.join("\n"));
        Ok(bench.losses)
    }

    /// The corpora that it trains on without a mix naming them.
    pub(crate) fn corpora(&self) -> &[String] {
        match self {
            Self::Study(study) => &study.train,
            _ => &[],
        }
    }

    fn measure(&self, run: &Run, bench: &mut Bench) -> Result<Scores> {
        let recipe = &run.recipe;
        match self {
            Self::Fluency(fluency) => fluency.measure(recipe, bench),
            Self::Rejection { m2 } => rejection::measure(m2, recipe, bench),
            Self::Scorer { ratings } => scorer::measure(ratings, recipe, bench),
            Self::Context { m2 } => context::measure(m2, recipe, bench),
            Self::Detection { dev, test } => detection::measure(dev, test, recipe, bench),
            Self::Study(study) => study.measure(run, bench),
        }
    }

    fn summarise(&self, recipe: &Recipe, runs: &[Run]) -> Result<()> {
        let _turn = results::wait_for_turn(&recipe.output)?;
        let done = results::read(runs)?;
        let files = match self {
            _ if done.is_empty() => Vec::new(),
            Self::Study(study) => study.summary(&done)?,
            _ => results::summary(&done)?,
        };
        let write = |(name, text): &(&str, String)| {
            crate::files::replace(&recipe.output.join(name), &[text.as_bytes()])
        };
        files.iter().try_for_each(write)
    }
}

/// A recipe without arms is one run, in the recipe's own folder.
fn arms(recipe: &Recipe) -> Vec<Run> {
    if recipe.arms.is_empty() {
        let name = recipe.output.file_name().unwrap_or_default().to_string_lossy().into();
        return vec![Run { name, recipe: recipe.clone(), sample: None }];
    }
    let arms = recipe.arms.iter().map(|arm| {
        let (output, stages) = (recipe.output.join(&arm.name), arm.stages.clone());
        let recipe = Recipe { output, stages, ..recipe.clone() };
        Run { name: arm.name.clone(), recipe, sample: None }
    });
    arms.collect()
}

impl Bench<'_> {
    /// Trains on the stages' mixes.
    fn fit(&mut self, recipe: &Recipe) -> Result<Tagger> {
        let vocabulary = &self.trainer.bundle.vocabulary;
        let batches = |at: &_| Batches::new(recipe, at, self.corpora, vocabulary);
        self.trainer.fit(recipe, batches, |_| Ok(()), &mut self.losses)
    }

    fn corrector(&self, trained: &Tagger) -> Corrector {
        Corrector::from_tagger(trained.for_inference(), self.trainer.bundle.thresholds)
    }

    /// Writes the run's bundle, if the recipe asks for it.
    fn export(&self, recipe: &Recipe, trained: &Tagger, thresholds: Thresholds) -> Result<()> {
        if !recipe.export.runs {
            return Ok(());
        }
        let bundle = export::trained(self.trainer.bundle, trained, recipe, &self.trainer.compute)?;
        let bundle = Bundle { thresholds, ..bundle };
        export::write(&bundle, &recipe.output.join("bundle"))
    }
}

fn every(recipe: &Recipe) -> usize {
    recipe.score_every.unwrap_or(1)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len().max(1) as f64
}
