//! What a caller can choose for one check.

use std::collections::HashSet;
use std::ops::Range;

use corrigo_model::Thresholds;
use corrigo_text::{Dialect, Syntax, Word, read};

use crate::propose::LEAST_PROBABILITY;

/// How far full caution moves the edit threshold.
const CAUTION_RANGE: f32 = 0.25;
/// Near 1, no sentence would pass.
const MOST_SENTENCE_ERROR: f32 = 0.9;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub syntax: Syntax,
    pub dictionary: Dictionary,
    /// The spelling that corrections use. `None` follows the text.
    pub dialect: Option<Dialect>,
    /// From -1, which finds more errors, to 1, which raises fewer false alarms.
    pub caution: f32,
    /// Also makes edits for fluency, where the default keeps to minimal corrections.
    pub fluent: bool,
    /// Checks only the windows that start within these bytes, so that consecutive ranges share
    /// out the result of the whole text.
    pub range: Option<Range<usize>>,
}

impl Options {
    /// Whether what begins with `first` lies in the range.
    pub(crate) fn covers(&self, first: &Word) -> bool {
        self.range.as_ref().is_none_or(|range| range.contains(&first.span.start))
    }

    pub(crate) fn adjust(&self, thresholds: Thresholds) -> Thresholds {
        let shift = self.caution.clamp(-1.0, 1.0) * CAUTION_RANGE;
        Thresholds {
            edit: (thresholds.edit + shift).max(LEAST_PROBABILITY),
            keep_bias: thresholds.keep_bias + 2.0 * shift,
            sentence_error: (thresholds.sentence_error + shift).min(MOST_SENTENCE_ERROR),
            ..thresholds
        }
    }
}

/// A user's own words, which are never changed, in any case or as possessives.
#[derive(Clone, Debug, Default)]
pub struct Dictionary(HashSet<String>);

impl Dictionary {
    pub(crate) fn contains(&self, word: &str) -> bool {
        !self.0.is_empty() && self.0.contains(&key(word))
    }
}

impl<S: AsRef<str>> FromIterator<S> for Dictionary {
    fn from_iter<I: IntoIterator<Item = S>>(entries: I) -> Self {
        let words = entries.into_iter().flat_map(|entry| read::words(entry.as_ref()));
        let words = words.filter(|word| word.text.contains(char::is_alphabetic));
        Self(words.map(|word| key(&word.text)).collect())
    }
}

fn key(word: &str) -> String {
    word.to_lowercase().trim_end_matches("'s").into()
}
