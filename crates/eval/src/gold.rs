//! A corpus of sentences with gold edits, and the scores that compare edits.

use std::path::Path;

use crate::{
    CorpusError, Counts, Sentences, SpanScore,
    m2::{self, Annotations},
    max_match,
    sentences::every,
    spans,
};

/// An M2 file to score against.
#[derive(Clone, Debug)]
pub struct Gold {
    pub(crate) sentences: Sentences,
    pub(crate) annotations: Vec<Annotations>,
}

impl Gold {
    /// Reads `NAME.m2`, with the writers' spacing from `NAME.typed.txt` if that exists.
    pub fn read(path: &Path) -> Result<Self, CorpusError> {
        let (sentences, annotations) = m2::read(path)?;
        Ok(Self { sentences, annotations })
    }

    pub fn sentences(&self) -> &Sentences {
        &self.sentences
    }

    /// Each sentence as typed text.
    pub fn sources(&self) -> &[String] {
        self.sentences.sources()
    }

    /// The first sentence and every `n`th after it.
    pub fn every(&self, n: usize) -> Self {
        Self { sentences: self.sentences.every(n), annotations: every(&self.annotations, n) }
    }

    pub(crate) fn select(&self, indices: &[usize]) -> Self {
        fn pick<T: Clone>(items: &[T], indices: &[usize]) -> Vec<T> {
            indices.iter().map(|&index| items[index].clone()).collect()
        }
        let (tokens, typed) =
            (pick(&self.sentences.tokens, indices), pick(self.sources(), indices));
        let sentences = Sentences { tokens, typed, ..self.sentences };
        Self { sentences, annotations: pick(&self.annotations, indices) }
    }

    /// MaxMatch (M²), the measure of the CoNLL shared tasks.
    pub fn score_m2(&self, outputs: &[String]) -> Counts {
        max_match::score(
            &self.sentences.tokens,
            &self.sentences.tokenise(outputs),
            &self.annotations,
        )
    }

    /// Span-based precision, recall and F0.5, after ERRANT.
    pub fn score_spans(&self, outputs: &[String]) -> SpanScore {
        spans::score(&self.sentences.tokens, &self.sentences.tokenise(outputs), &self.annotations)
    }
}
