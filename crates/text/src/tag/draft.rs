//! A window's words as they stand between passes.

use std::ops::{Range, RangeInclusive};

use super::class::is_paired;
use super::{Tag, Window};
use crate::{Lexicon, Word};

/// How far a token is protected from edits, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Lock {
    Free,
    /// Markup opens or closes on it, so it can be respelt but must stay in its place.
    Anchored,
    /// It never changes, though a word can follow it.
    Fixed,
    /// It is only read: another window corrects it.
    Context,
}

/// Where a token stands in relation to the original word that it belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Place {
    Before,
    Own,
    After,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    pub text: String,
    pub spaced: bool,
    pub starts_sentence: bool,
    pub lock: Lock,
    /// The index of its original word among the window's.
    pub origin: usize,
    pub(super) place: Place,
    /// As [`Word::in_code`].
    pub in_code: bool,
    /// Whether the last pass changed it or its neighbourhood.
    pub(super) touched: bool,
}

impl Token {
    /// An ordinary-looking word that the lexicon lacks.
    pub fn is_unknown(&self, lexicon: &Lexicon) -> bool {
        self.lock != Lock::Fixed
            && self.text.starts_with(char::is_alphabetic)
            && !lexicon.contains(&self.text)
    }
}

/// Something that takes a tag: a token, or the gap before a sentence's first token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    Start(usize),
    Token(usize),
}

impl Slot {
    pub fn token(self) -> usize {
        let (Self::Start(index) | Self::Token(index)) = self;
        index
    }
}

/// A tag that was applied.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The original words that it bears on. They are corrected together or not at all.
    pub origins: RangeInclusive<usize>,
    pub tag: Tag,
}

/// A word alone in quotation marks is usually spoken of, just as it is written.
fn is_mention(words: &[Word], index: usize) -> bool {
    let [open, word, close, ..] = &words[index.saturating_sub(1)..] else { return false };
    index > 0 && open.text == "\"" && close.text == "\"" && !word.spaced && !close.spaced
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub tokens: Vec<Token>,
    pub changes: Vec<Change>,
    /// Needs neither a capital nor a full stop.
    pub fragment: bool,
}

impl Draft {
    /// The window of `words`, a paragraph, before any change.
    pub fn new(words: &[Word], window: &Window, fragment: bool) -> Self {
        let token = |(origin, index): (usize, usize)| {
            let word = &words[index];
            let lock = match word {
                _ if !window.tagged.contains(&index) => Lock::Context,
                _ if word.opaque || is_paired(&word.text) || is_mention(words, index) => {
                    Lock::Fixed
                }
                _ if word.outer != word.span => Lock::Anchored,
                _ => Lock::Free,
            };
            Token {
                text: word.text.clone(),
                spaced: word.spaced && origin > 0,
                starts_sentence: word.starts_sentence,
                lock,
                origin,
                place: Place::Own,
                in_code: word.in_code,
                touched: false,
            }
        };
        let tokens = window.read.clone().enumerate().map(token).collect();
        Self { tokens, changes: Vec::new(), fragment }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    /// The slots of a range of tokens, in reading order.
    pub fn slots(&self, tokens: Range<usize>) -> impl Iterator<Item = Slot> {
        tokens.flat_map(|index| {
            let start = self.tokens[index].starts_sentence.then_some(Slot::Start(index));
            start.into_iter().chain([Slot::Token(index)])
        })
    }

    /// The sentences that the last pass changed, as ranges of tokens.
    pub fn touched_sentences(&self) -> Vec<Range<usize>> {
        let mut end = 0;
        let sentences = self.tokens.chunk_by(|_, next| !next.starts_sentence);
        sentences
            .filter_map(|sentence| {
                end += sentence.len();
                sentence.iter().any(|token| token.touched).then(|| end - sentence.len()..end)
            })
            .collect()
    }

    /// The tokens as one line of text.
    pub fn line(&self) -> String {
        self.tokens.iter().flat_map(|t| [if t.spaced { " " } else { "" }, &t.text]).collect()
    }
}
