//! An endless stream of batches, made on other threads while the model trains.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::{Context, Result, ensure};
use corrigo_model::Vocabulary;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::{Corpora, Example, Passages};
use crate::Recipe;
use crate::checkpoint::Position;

/// The batches that are made together, so that each can hold sequences of like length.
const POOL: usize = 48;
pub const BYTES_PER_SUBWORD: usize = 4;

pub struct Batches(Receiver<Result<Vec<Example>>>);

impl Batches {
    /// The batches of a stage's mix.
    pub fn new(
        recipe: &Recipe,
        at: &Position,
        corpora: &Corpora,
        vocabulary: &Arc<Vocabulary>,
    ) -> Result<Self> {
        let (stage, vocabulary) = (recipe.stages[at.stage].clone(), vocabulary.clone());
        let passages = |source| Passages::new(source, corpora, &vocabulary.lexicon);
        let mut sources: Vec<Passages> = stage.mix.iter().map(passages).collect::<Result<_>>()?;
        sources.iter_mut().for_each(|passages| passages.context = stage.context);
        // Copies of a text have one length, so a pool of several epochs would batch them together.
        let epoch: usize = sources.iter().map(Passages::bytes).sum();
        let batch = stage.batch.max(1) * BYTES_PER_SUBWORD;
        let bytes = epoch.clamp(batch, POOL * batch) as f64;
        let shares: f64 = stage.mix.iter().map(|source| source.share).sum();
        Ok(Self::from_pools(recipe, at, move |rng| {
            let mut examples = Vec::new();
            for passages in &mut sources {
                let bytes = (bytes * passages.source.share / shares).ceil() as usize;
                let drawn = passages.draw(bytes, &vocabulary.lexicon, rng, |pair, rng| {
                    pair.examples(&vocabulary, &stage, rng)
                });
                for made in drawn {
                    examples.extend(made?);
                }
            }
            ensure!(!examples.is_empty(), "the mix of stage {} yields no examples", stage.name);
            Ok(examples)
        }))
    }

    /// The batches of one pool of examples after another. No pool may be empty.
    pub fn from_pools(
        recipe: &Recipe,
        at: &Position,
        mut pool: impl FnMut(&mut StdRng) -> Result<Vec<Example>> + Send + 'static,
    ) -> Self {
        // A resumed stage draws new text, rather than its first batches again.
        let mut rng =
            StdRng::seed_from_u64(recipe.seed ^ (at.stage as u64) << 56 ^ at.tokens << 16);
        let size = recipe.stages[at.stage].batch;
        let (sender, receiver) = sync_channel(POOL);
        std::thread::spawn(move || {
            loop {
                let batches = match pool(&mut rng) {
                    Ok(examples) => {
                        by_length(examples, size, &mut rng).into_iter().map(Ok).collect()
                    }
                    Err(error) => vec![Err(error)],
                };
                if batches.into_iter().try_for_each(|batch| sender.send(batch)).is_err() {
                    break;
                }
            }
        });
        Self(receiver)
    }

    pub fn take(&self) -> Result<Vec<Example>> {
        self.0.recv().context("the making of batches stopped")?
    }
}

/// Batches of `size` subwords, with padding counted and context not.
fn by_length(mut examples: Vec<Example>, size: usize, rng: &mut StdRng) -> Vec<Vec<Example>> {
    examples.shuffle(rng);
    examples.sort_by_key(|example| example.sequence.ids.len());
    let mut batches = Vec::new();
    while let Some(longest) = examples.last().map(|example| example.sequence.ids.len()) {
        let mut used = 0;
        let fitting = examples.iter().rev().take_while(|example| {
            used += example.tokens + longest - example.sequence.ids.len();
            used <= size
        });
        let count = fitting.count().max(1);
        batches.push(examples.split_off(examples.len() - count));
    }
    batches.shuffle(rng);
    batches
}
