//! An endless stream of batches, made on other threads while the model trains.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::{Context, Result, ensure};
use corrigo_model::{Tagger, Vocabulary};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::{Corpora, Example, Passages};
use crate::Recipe;
use crate::checkpoint::Position;
use crate::recipe::Stage;

/// The batches that are made together, so that each can hold sequences of like length.
const POOL: usize = 48;
const BYTES_PER_SUBWORD: usize = 4;

pub struct Batches(Receiver<Result<Vec<Example>>>);

impl Batches {
    pub fn new(recipe: &Recipe, at: &Position, corpora: &Corpora, tagger: &Tagger) -> Result<Self> {
        let (stage, vocabulary) = (recipe.stages[at.stage].clone(), tagger.vocabulary.clone());
        let passages = |source| Passages::new(source, corpora, &vocabulary.lexicon);
        let sources = stage.mix.iter().map(passages).collect::<Result<_>>()?;
        // A resumed stage draws new text, rather than its first batches again.
        let rng = StdRng::seed_from_u64(recipe.seed ^ (at.stage as u64) << 56 ^ at.tokens << 16);
        let mut mixer = Mixer { stage, sources, vocabulary, rng };
        let (sender, receiver) = sync_channel(POOL);
        std::thread::spawn(move || {
            loop {
                let pool = match mixer.pool() {
                    Ok(batches) => batches.into_iter().map(Ok).collect(),
                    Err(error) => vec![Err(error)],
                };
                if pool.into_iter().try_for_each(|batch| sender.send(batch)).is_err() {
                    break;
                }
            }
        });
        Ok(Self(receiver))
    }

    pub fn take(&self) -> Result<Vec<Example>> {
        self.0.recv().context("the making of batches stopped")?
    }
}

struct Mixer {
    stage: Stage,
    sources: Vec<Passages>,
    vocabulary: Arc<Vocabulary>,
    rng: StdRng,
}

impl Mixer {
    fn pool(&mut self) -> Result<Vec<Vec<Example>>> {
        let Self { stage, sources, vocabulary, rng } = self;
        let bytes = (POOL * stage.batch * BYTES_PER_SUBWORD) as f64;
        let shares: f64 = stage.mix.iter().map(|source| source.share).sum();
        let mut examples = Vec::new();
        for passages in sources {
            let bytes = (bytes * passages.source.share / shares) as usize;
            let drawn = passages.draw(bytes, &vocabulary.lexicon, rng, |pair, rng| {
                pair.examples(vocabulary, stage.uses_teacher(), rng)
            });
            for made in drawn {
                examples.extend(made?);
            }
        }
        ensure!(!examples.is_empty(), "the mix of stage {} yields no examples", stage.name);

        examples.shuffle(rng);
        examples.sort_by_key(|example| example.sequence.ids.len());
        let mut batches = Vec::new();
        while let Some(longest) = examples.last() {
            let count = (stage.batch / longest.sequence.ids.len()).clamp(1, examples.len());
            batches.push(examples.split_off(examples.len() - count));
        }
        batches.shuffle(rng);
        Ok(batches)
    }
}
