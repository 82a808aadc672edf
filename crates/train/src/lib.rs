//! Training: a [`Recipe`] names a model to `start` from and stages to run. Each `stage` draws
//! batches from a mix of corpora (`data`), lowers the `loss` with the `optimiser`, and is scored
//! on the `dev` sets. The result is rounded and written as a bundle (`export`).

mod backend;
mod checkpoint;
mod data;
mod dev;
mod export;
mod loss;
mod optimiser;
mod parameters;
mod progress;
mod recipe;
mod stage;
mod start;

use anyhow::{Context, Result, ensure};
use corrigo::Corrector;
use corrigo_model::{Bundle, Compute, Tagger};

pub use backend::TrainingBackend;
use checkpoint::Checkpoint;
use data::Corpora;
use dev::DevSets;
pub use recipe::Recipe;

/// Runs a recipe to its end, and returns the loss of each step that this run took.
pub fn train(recipe: &Recipe, backend: TrainingBackend) -> Result<Vec<f32>> {
    let dev = DevSets::read(&recipe.dev)?;
    let corpora = Corpora::new(recipe);
    let mut bundle = start::bundle(recipe, &corpora)?;
    let compute = backend.open()?;
    let mut losses = Vec::new();
    if !recipe.stages.is_empty() {
        let mut checkpoint = Checkpoint::resume(recipe, &mut bundle)?;
        let training = backend::for_training(&compute);
        let teacher = teacher(recipe, &bundle, &compute)?;
        let mut tagger = Tagger::new(&bundle, training)?;
        while let Some(stage) = recipe.stages.get(checkpoint.position.stage) {
            let batches = data::Batches::new(recipe, &checkpoint.position, &corpora, &tagger)?;
            let trainer = stage::Trainer { recipe, stage, teacher: teacher.as_ref() };
            losses.extend(trainer.run(&mut tagger, batches, &mut checkpoint)?);
            dev.report(&Corrector::from_tagger(tagger.for_inference(), bundle.thresholds))?;
        }
        bundle.weights = parameters::weights(&tagger);
    }
    export::round(&mut bundle, recipe.export.fineness)?;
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

fn teacher(recipe: &Recipe, student: &Bundle, compute: &Compute) -> Result<Option<Tagger>> {
    let Some(folder) = &recipe.teacher else { return Ok(None) };
    let teacher = corrigo::read_folder(folder).context("cannot load the teacher")?;
    let (ours, theirs) = (&student.vocabulary, &teacher.vocabulary);
    ensure!(
        ours.tag_words() == theirs.tag_words() && ours.tokenizer_json() == theirs.tokenizer_json(),
        "the teacher in {} has another tokenizer or other tag words than the student",
        folder.display()
    );
    Ok(Some(Tagger::new(&teacher, compute.clone())?))
}
