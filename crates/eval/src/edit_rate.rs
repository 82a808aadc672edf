//! How much a system changes, whether rightly or not.

use std::fmt;

use serde::Serialize;

use crate::{Sentences, counts::percent};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct EditRate {
    /// Token insertions, deletions and substitutions, over all sentences.
    pub distance: usize,
    pub source_tokens: usize,
    /// `distance` as a percentage of `source_tokens`.
    pub rate: f64,
}

impl Sentences {
    pub fn edit_rate(&self, outputs: &[String]) -> EditRate {
        let pairs = self.tokens.iter().zip(self.tokenise(outputs));
        let distance = pairs.map(|(old, new)| strsim::generic_levenshtein(old, &new)).sum();
        let source_tokens = self.tokens.iter().map(Vec::len).sum();
        EditRate { distance, source_tokens, rate: percent(distance, source_tokens) }
    }
}

impl fmt::Display for EditRate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { distance, source_tokens, rate } = self;
        write!(f, "  Edits Tokens   Rate\n{distance:7}{source_tokens:7}{rate:7.2}")
    }
}
