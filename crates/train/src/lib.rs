//! Training: a [`Recipe`] names a model to `start` from and stages to run. Each `stage` draws
//! batches from a mix of corpora (`data`), lowers the `loss` with the `optimiser`, and is scored
//! on the `dev` sets. The result is rounded (`rounding`) and written as a bundle (`export`).
//! An `experiment` makes several such runs with one `trainer`, and compares them.

mod backend;
mod calibration;
mod checkpoint;
mod data;
mod dev;
mod experiment;
mod export;
mod files;
pub mod language_model;
mod loss;
mod optimiser;
mod parameters;
mod progress;
mod recipe;
mod reward;
mod rounding;
mod stage;
mod start;
mod trainer;

use anyhow::Result;
use corrigo::Corrector;
use corrigo_model::{Bundle, Tagger};

pub use backend::TrainingBackend;
use data::{Batches, Corpora};
use dev::DevSets;
pub use experiment::rate_file;
pub use recipe::Recipe;
use trainer::Trainer;

/// Runs a recipe to its end, and returns the loss of each step that this process took.
pub fn train(recipe: &Recipe, backend: TrainingBackend) -> Result<Vec<f32>> {
    if let Some(experiment) = &recipe.experiment {
        return experiment.run(recipe, backend);
    }
    let dev = DevSets::read(&recipe.dev)?;
    let corpora = Corpora::new(recipe);
    let mut bundle = start::bundle(recipe, &corpora)?;
    let compute = backend.open()?;
    let mut losses = Vec::new();
    if recipe.stages.is_empty() {
        rounding::round(&mut bundle, None, recipe, &compute)?;
    } else {
        let tagger = Trainer::new(recipe, &bundle, &compute)?.fit(
            recipe,
            |at| Batches::new(recipe, at, &corpora, &bundle.vocabulary),
            |tagger| dev.report(&Corrector::from_tagger(tagger.for_inference(), bundle.thresholds)),
            &mut losses,
        )?;
        bundle = export::trained(&bundle, &tagger, recipe, &compute)?;
    }
    if recipe.export.tune {
        let tagger = Tagger::new(&bundle, compute)?;
        bundle.thresholds = dev.tune(&mut Corrector::from_tagger(tagger, bundle.thresholds))?;
    }
    export::write(&bundle, &recipe.output.join("bundle"))?;
    Ok(losses)
}

/// The model that a recipe starts from, before any training or rounding of its layers.
pub fn start_model(recipe: &Recipe) -> Result<Bundle> {
    start::bundle(recipe, &Corpora::new(recipe))
}

/// Prints the scores that the start model's tags would reach if it always chose the right ones.
pub fn report_oracle(recipe: &Recipe) -> Result<()> {
    let bundle = start_model(recipe)?;
    recipe.dev.iter().try_for_each(|set| dev::report_oracle(set, &bundle.vocabulary))
}
