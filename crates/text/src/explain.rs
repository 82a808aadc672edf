//! Says in plain words what an edit does.

use crate::tag::{NetEdit, Op, class::is_word};
use crate::{Lexicon, Word};

/// The correction types of the web's Proofreader API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Spelling,
    Punctuation,
    Capitalization,
    Grammar,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// The main one first; never empty.
    pub kinds: Vec<Kind>,
    /// A stable name for this sort of edit, in lower case with hyphens.
    pub rule: &'static str,
    /// One line.
    pub message: String,
}

/// Explains an edit to `text`. `words` are those of the edit's window.
pub fn explain(net: &NetEdit, _words: &[Word], text: &str, _lexicon: &Lexicon) -> Explanation {
    let (old, new) = (net.edit.span.of(text).trim(), net.edit.replacement.trim());
    let (kind, rule) = match net.tags[0].op {
        Op::Spell | Op::Split => (Kind::Spelling, "spelling"),
        Op::Lower | Op::Capitalise => (Kind::Capitalization, "case"),
        _ if !is_word(old) && !is_word(new) => (Kind::Punctuation, "punctuation"),
        _ => (Kind::Grammar, "grammar"),
    };
    Explanation {
        kinds: vec![kind], rule, message: format!("Write “{new}” in place of “{old}”.")
    }
}
