//! Answers questions from a cache, and batches the rest for the model.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use corrigo_model::{ModelError, Precision, Sequence, Tagger};
use lru::LruCache;

use crate::propose::{Question, Reading, propose};

/// About a million words, in some 20 MB.
const CACHED_READINGS: NonZeroUsize = NonZeroUsize::new(40_000).unwrap();
/// Subwords in a batch. On a CPU, enough to pay for bringing the weights into its cache, and few
/// enough for the activations to stay there.
const CPU_BATCH: usize = 512;
const GPU_BATCH: usize = 4096;

type Batch<'a> = [(Question<'a>, Sequence)];

pub(crate) struct Reader {
    pub tagger: Tagger,
    hasher: RandomState,
    cache: Mutex<LruCache<u64, Arc<Reading>>>,
}

impl Reader {
    pub fn new(tagger: Tagger) -> Self {
        Self { tagger, hasher: RandomState::new(), cache: LruCache::new(CACHED_READINGS).into() }
    }

    pub async fn read(&self, questions: &[Question<'_>]) -> Result<Vec<Arc<Reading>>, ModelError> {
        let keys: Vec<u64> = questions.iter().map(|question| self.key(question)).collect();
        let mut readings: Vec<_> = keys.iter().map(|key| self.cache().get(key).cloned()).collect();
        let mut unread = Vec::new();
        for (n, question) in questions.iter().enumerate().filter(|(n, _)| readings[*n].is_none()) {
            let sequence =
                self.tagger.vocabulary.sequence(question.draft, question.tokens.clone())?;
            unread.push((n, (question.clone(), sequence)));
        }
        unread.sort_by_key(|(_, (_, sequence))| std::cmp::Reverse(sequence.ids.len()));
        let (indices, unread): (Vec<usize>, Vec<_>) = unread.into_iter().unzip();
        for (n, reading) in indices.into_iter().zip(self.run(&unread).await?) {
            let reading = Arc::new(reading);
            self.cache().put(keys[n], reading.clone());
            readings[n] = Some(reading);
        }
        Ok(readings.into_iter().flatten().collect())
    }

    fn cache(&self) -> MutexGuard<'_, LruCache<u64, Arc<Reading>>> {
        self.cache.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn key(&self, Question { draft, tokens, dialect }: &Question) -> u64 {
        // Which tags are allowed depends on the two tokens that follow, and on how sentences open.
        let seen = &draft.tokens[tokens.start..draft.tokens.len().min(tokens.end + 2)];
        let openings = draft.tokens.iter().filter(|token| token.starts_sentence);
        let openings = Vec::from_iter(openings.map(|token| &token.text));
        self.hasher.hash_one((seen, openings, tokens, draft.fragment, dialect))
    }

    /// `unread` is in order of falling length, so that a batch's first is its longest.
    async fn run(&self, mut unread: &Batch<'_>) -> Result<Vec<Reading>, ModelError> {
        let on_cpu = self.tagger.compute.precision == Precision::Int8;
        let size = if on_cpu { CPU_BATCH } else { GPU_BATCH };
        let batches: Vec<&Batch> = std::iter::from_fn(|| {
            let count = (size / unread.first()?.1.ids.len()).clamp(1, unread.len());
            unread.split_off(..count)
        })
        .collect();

        #[cfg(not(target_family = "wasm"))]
        if on_cpu && batches.len() > 1 {
            use rayon::prelude::*;
            let one = |batch| pollster::block_on(propose(&self.tagger, batch));
            let all: Result<Vec<_>, _> = batches.into_par_iter().map(one).collect();
            return Ok(all?.into_iter().flatten().collect());
        }
        let mut readings = Vec::new();
        for batch in batches {
            readings.extend(propose(&self.tagger, batch).await?);
        }
        Ok(readings)
    }
}
