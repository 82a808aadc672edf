//! A window's words as they stand between passes, and what may be done to each.

use std::ops::{Range, RangeInclusive};

use super::class::{is_paired, is_stop, is_terminal, is_word};
use super::op::in_place_of;
use super::{Language, Op, Tag, Window};
use crate::case::is_shouted;
use crate::{Lexicon, Word};

/// The signs that inline markup is made of. No tag removes one.
pub(super) const MARKUP_SIGNS: &[char] =
    &['*', '_', '~', '`', '$', '<', '>', '[', ']', '\\', '|', '#', '^', '=', '+'];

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
                _ if word.opaque || is_paired(&word.text) => Lock::Fixed,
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

    /// The tag that does `op` at `slot`, unless it would change nothing or damage the text.
    /// `word` is the tag word or candidate, for the operations that take one.
    pub fn tag(&self, slot: Slot, op: Op, word: &str, language: Language) -> Option<Tag> {
        let index = slot.token();
        let token = &self.tokens[index];
        let next = self.tokens.get(index + 1);
        if token.lock == Lock::Context {
            return None;
        }
        let text = match (slot, op) {
            (Slot::Start(_), Op::Append) if is_word(word) => word.to_owned(),
            (Slot::Start(_), _) => return None,
            (_, Op::Append) if self.can_append(index, word) => word.to_owned(),
            (_, Op::Merge) if self.has_space_before_stop(index) => String::new(),
            _ if token.lock == Lock::Fixed || token.text.starts_with(MARKUP_SIGNS) => return None,
            (_, Op::Merge) => self.merged(index).filter(|word| language.lexicon.contains(word))?,
            (_, Op::Space) if self.lacks_space_after_stop(index) => String::new(),
            (_, Op::Swap) if next.is_some_and(|n| is_free_word(token) && is_free_word(n)) => {
                String::new()
            }
            (_, Op::Delete) if token.lock == Lock::Free && self.can_lose(index) => String::new(),
            (_, Op::Replace) if token.lock == Lock::Anchored && !is_same_kind(token, word) => {
                return None;
            }
            (_, Op::Replace) if is_terminal(word) || self.can_lose(index) => {
                in_place_of(&token.text, token.starts_sentence, word)
            }
            (_, Op::Spell) => word.to_owned(),
            (_, Op::Capitalise) if self.fragment && index == 0 && token.text != "i" => return None,
            _ if is_word(&token.text) => op.rewrite(&token.text, language)?,
            _ => return None,
        };
        (op == Op::Append || text != token.text).then(|| Tag::new(op, text))
    }

    fn can_append(&self, index: usize, word: &str) -> bool {
        let (token, next) = (&self.tokens[index], self.tokens.get(index + 1));
        let mark = word.split(' ').next().filter(|first| !is_word(first));
        match (mark, next) {
            (Some("-"), next) => is_word(&token.text) && next.is_some_and(|n| is_word(&n.text)),
            (Some(_), _) if is_stop(&token.text) => false,
            (Some(_), Some(next)) => !is_stop(&next.text),
            (Some(mark), None) => {
                !(self.fragment || is_terminal(mark) && token.text.ends_with('.'))
            }
            (None, _) => true,
        }
    }

    /// A window's last stop must stay: the capital that follows it is out of reach.
    fn can_lose(&self, index: usize) -> bool {
        let terminal = |index: usize| is_terminal(&self.tokens[index].text);
        let last = index + 1 == self.tokens.len();
        !last || index > 0 && (!terminal(index) || terminal(index - 1))
    }

    pub(super) fn has_space_before_stop(&self, index: usize) -> bool {
        let leads_number = |t: &Token| !t.spaced && t.text.starts_with(char::is_numeric);
        let stop = self.tokens.get(index + 1).filter(|next| next.spaced && is_stop(&next.text));
        stop.is_some_and(|stop| stop.lock == Lock::Free && stop.text != ":")
            && !is_stop(&self.tokens[index].text)
            && !self.tokens.get(index + 2).is_some_and(leads_number)
    }

    pub(super) fn lacks_space_after_stop(&self, index: usize) -> bool {
        let glued =
            |t: &Token| !t.spaced && is_free_word(t) && !t.text.starts_with(char::is_numeric);
        index > 0
            && is_stop(&self.tokens[index].text)
            && self.tokens.get(index + 1).is_some_and(glued)
    }

    /// The tokens that a merge at `index` swallows: the next word, and a hyphen before it.
    pub(super) fn merged_count(&self, index: usize) -> usize {
        1 + usize::from(self.tokens.get(index + 1).is_some_and(|t| t.text == "-" && !t.spaced))
    }

    fn merged(&self, index: usize) -> Option<String> {
        let parts = self.tokens.get(index..=index + self.merged_count(index))?;
        let (first, last) = (&parts[0], &parts[parts.len() - 1]);
        let free = parts.iter().all(|part| part.lock == Lock::Free);
        let tail =
            if is_shouted(&last.text) { last.text.clone() } else { last.text.to_lowercase() };
        (free && is_word(&first.text) && is_word(&last.text)).then(|| first.text.clone() + &tail)
    }
}

/// Words in place of a word, or a stop in place of a stop.
fn is_same_kind(token: &Token, text: &str) -> bool {
    is_word(&token.text) && text.split(' ').all(is_word) || is_stop(&token.text) && is_stop(text)
}

fn is_free_word(token: &Token) -> bool {
    token.lock == Lock::Free && is_word(&token.text)
}
