//! A corpus of sentences with gold edits, and the scores that compare edits.

use std::path::Path;

use crate::{
    CorpusError, Sentences, SpanScore,
    m2::{self, Annotations},
    sentences::every,
    spans,
};

/// An M2 file to score against.
///
/// Each scorer takes one output line for each of [`Gold::sources`], typed or tokenised, and panics
/// on any other number. [`read_lines`](crate::read_lines) checks a file's length.
#[derive(Clone, Debug)]
pub struct Gold {
    pub(crate) sentences: Sentences,
    annotations: Vec<Annotations>,
}

impl Gold {
    /// Reads `NAME.m2`, with the writers' spacing from `NAME.typed.txt` if that exists.
    pub fn read(path: &Path) -> Result<Self, CorpusError> {
        let (sentences, annotations) = m2::read(path)?;
        if annotations.is_empty() {
            return Err(CorpusError::file(path, "has no sentences"));
        }
        Ok(Self { sentences, annotations })
    }

    /// Each sentence as typed text.
    pub fn sources(&self) -> &[String] {
        &self.sentences.typed
    }

    /// The first sentence and every `n`th after it.
    pub fn every(&self, n: usize) -> Self {
        Self { sentences: self.sentences.every(n), annotations: every(&self.annotations, n) }
    }

    /// Span-based precision, recall and F0.5, after ERRANT.
    pub fn score_spans(&self, outputs: &[String]) -> SpanScore {
        spans::score(&self.sentences.tokens, &self.sentences.tokenise(outputs), &self.annotations)
    }
}
