//! Takes a start model through a recipe's stages, as often as an experiment asks.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use corrigo_model::{Bundle, Compute, LanguageModel, Tagger};

use crate::checkpoint::{Checkpoint, Position};
use crate::data::Batches;
use crate::{Recipe, backend, export};

pub struct Trainer<'a> {
    pub bundle: &'a Bundle,
    /// The device as inference uses it.
    pub compute: Compute,
    pub helpers: Helpers,
    start: Tagger,
}

/// The models that a loss consults but does not train.
pub struct Helpers {
    pub teacher: Option<Tagger>,
    pub language_model: Option<LanguageModel>,
    /// The start model as inference runs it, which on a CPU is several times faster.
    pub frozen: Option<Tagger>,
}

impl<'a> Trainer<'a> {
    pub fn new(recipe: &Recipe, bundle: &'a Bundle, compute: &Compute) -> Result<Self> {
        let teacher = recipe.teacher.as_ref().map(|folder| teacher(folder, bundle, compute));
        let language = recipe.language_model.as_ref().map(|folder| language_model(folder, compute));
        let frozen = recipe.all_stages().any(|stage| stage.frozen);
        let helpers = Helpers {
            teacher: teacher.transpose()?,
            language_model: language.transpose()?,
            frozen: frozen.then(|| Tagger::new(bundle, compute.clone())).transpose()?,
        };
        let start = Tagger::new(bundle, backend::for_training(compute))?;
        Ok(Self { bundle, compute: compute.clone(), helpers, start })
    }

    /// Runs the stages that the recipe's checkpoint has left, and adds each step's loss to `losses`.
    pub fn fit(
        &self,
        recipe: &Recipe,
        batches: impl Fn(&Position) -> Result<Batches>,
        after_stage: impl Fn(&Tagger) -> Result<()>,
        losses: &mut Vec<f32>,
    ) -> Result<Tagger> {
        let (mut checkpoint, weights) = Checkpoint::resume(recipe)?;
        let mut tagger = match weights.map(|weights| export::with_weights(self.bundle, weights)) {
            Some(resumed) => Tagger::new(&resumed, self.start.compute.clone())?,
            None => self.start.clone(),
        };
        while let Some(stage) = recipe.stages.get(checkpoint.position.stage) {
            let batches = batches(&checkpoint.position)?;
            losses.extend(stage.run(
                recipe,
                &self.helpers,
                &mut tagger,
                batches,
                &mut checkpoint,
            )?);
            after_stage(&tagger)?;
        }
        Ok(tagger)
    }
}

fn teacher(folder: &Path, student: &Bundle, compute: &Compute) -> Result<Tagger> {
    let teacher = corrigo::read_folder(folder).context("cannot load the teacher")?;
    let (ours, theirs) = (&student.vocabulary, &teacher.vocabulary);
    ensure!(
        ours.tag_words() == theirs.tag_words() && ours.tokenizer_json() == theirs.tokenizer_json(),
        "the teacher in {} has another tokenizer or other tag words than the student",
        folder.display()
    );
    Ok(Tagger::new(&teacher, compute.clone())?)
}

fn language_model(folder: &Path, compute: &Compute) -> Result<LanguageModel> {
    Ok(LanguageModel::new(&corrigo::read_language_folder(folder)?, compute.clone())?)
}
