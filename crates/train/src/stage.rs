//! The training loop of one stage.

use std::time::Instant;

use anyhow::Result;
use corrigo_model::Tagger;

use crate::checkpoint::{Checkpoint, Position};
use crate::data::Batches;
use crate::optimiser::{Gradients, Optimiser, Rates};
use crate::progress::Progress;
use crate::recipe::{Recipe, Stage};
use crate::rounding::Rounding;
use crate::trainer::Helpers;
use crate::{loss, parameters};

impl Stage {
    /// Trains from the checkpoint's position to the stage's end, and returns each step's loss.
    pub(crate) fn run(
        &self,
        recipe: &Recipe,
        helpers: &Helpers,
        tagger: &mut Tagger,
        batches: Batches,
        checkpoint: &mut Checkpoint,
    ) -> Result<Vec<f32>> {
        let mut optimiser = Optimiser::new(self.fixed_layers);
        tagger.network = parameters::map(tagger.network.clone(), self.fixed_layers, |it| it.values);
        let rounding = self.rounded.then(|| Rounding::new(tagger, recipe.export.fineness));
        let rounding = rounding.transpose()?;
        let mut progress = Progress::new(&self.name, self.done(&checkpoint.position));
        let (mut losses, mut clock) = (Vec::new(), Instant::now());
        while self.done(&checkpoint.position) < 1.0 {
            let batch = batches.take()?;
            let mut used = tagger.clone();
            if let Some(rounding) = &rounding {
                used.network = rounding.simulate(used.network, self.fixed_layers);
            }
            let loss = loss::loss(&used, helpers, &batch, self)?;
            let gradients = Gradients::of(&loss, &used.network);
            losses.extend(pollster::block_on(Tagger::read(loss))?);

            // A checkpoint holds no moments, so a resumed stage warms up again.
            let warmth = (losses.len() as f64 / self.warm_up_steps as f64).min(1.0);
            let factor = warmth * (1.0 - self.done(&checkpoint.position));
            let rates = Rates {
                encoder: factor * self.learning_rate,
                heads: factor * self.head_learning_rate,
            };
            tagger.network = optimiser.step(tagger.network.clone(), gradients, rates)?;

            let tokens = batch.iter().map(|example| example.tokens as u64).sum();
            checkpoint.position.tokens += tokens;
            checkpoint.position.seconds +=
                std::mem::replace(&mut clock, Instant::now()).elapsed().as_secs_f64();
            progress.step(tokens, losses[losses.len() - 1], self.done(&checkpoint.position));
            checkpoint.save_if_due(tagger)?;
        }
        progress.finish(checkpoint.position.tokens);
        checkpoint.finish_stage(tagger)?;
        Ok(losses)
    }

    /// The part of the stage's budget that is spent.
    fn done(&self, position: &Position) -> f64 {
        let by_tokens = self.tokens.map(|budget| (position.tokens + 1) as f64 / budget as f64);
        let by_time = self.minutes.map(|budget| position.seconds / 60.0 / budget);
        by_tokens.into_iter().chain(by_time).fold(0.0, f64::max)
    }
}
