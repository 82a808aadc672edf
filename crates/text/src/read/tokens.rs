//! Cuts a paragraph's shapes into words.

use super::{
    abbreviations::{self, Abbreviation},
    opaque::{self, Opaque},
    shape::{self, at, before, is_alphanumeric, is_digit, is_letter, is_upper, run_end},
};
use crate::case::is_among;

/// Words that begin with an apostrophe.
const CLIPPED: &[&str] = &["em", "til", "tis", "twas"];
const SUFFIXES: &[&str] = &["'s", "s", "es", "ed", "ing"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Word,
    Mark,
    Abbreviation(Abbreviation),
    Opaque(Opaque),
}

impl Kind {
    pub fn is_opaque(self) -> bool {
        matches!(self, Self::Opaque(_))
    }
}

/// A word as a range of shapes.
pub struct Token {
    pub start: usize,
    pub end: usize,
    pub kind: Kind,
}

pub fn split(shapes: &[u8]) -> Vec<Token> {
    let mut splitter =
        Splitter { shapes, opaque: opaque::Finder::new(shapes), in_single_quotes: false };
    let mut tokens = Vec::with_capacity(shapes.len() / 4);
    let mut start = 0;
    while start < shapes.len() {
        if shapes[start] == b' ' {
            start += 1;
        } else {
            let (end, kind) = splitter.token(start);
            tokens.push(Token { start, end, kind });
            start = end;
        }
    }
    tokens
}

struct Splitter<'a> {
    shapes: &'a [u8],
    opaque: opaque::Finder<'a>,
    in_single_quotes: bool,
}

impl Splitter<'_> {
    /// The end and the kind of the token at `start`.
    fn token(&mut self, start: usize) -> (usize, Kind) {
        let shapes = self.shapes;
        // Most words are small letters up to a space, and need none of the rules.
        let plain_end = run_end(shapes, start + 1, shape::is_lower);
        if is_letter(shapes[start]) && at(shapes, plain_end) == b' ' {
            return (plain_end, Kind::Word);
        }
        if let Some((end, opaque)) = self.opaque.find(start) {
            return (suffix_end(shapes, end), Kind::Opaque(opaque));
        }
        if !is_alphanumeric(shapes[start]) {
            return self.mark(start);
        }
        let end = word_end(shapes, start);
        if let Some((end, abbreviation)) = abbreviations::find(shapes, start, end) {
            return (end, Kind::Abbreviation(abbreviation));
        }
        let takes_apostrophe = matches!(shapes[start..end], [_, .., b's' | b'S'])
            && b"'`".contains(&at(shapes, end))
            && at(shapes, end + 1) != at(shapes, end)
            && !self.in_single_quotes;
        (end + usize::from(takes_apostrophe), Kind::Word)
    }

    fn mark(&mut self, start: usize) -> (usize, Kind) {
        let shapes = self.shapes;
        let mark = shapes[start];
        let next = at(shapes, start + 1);
        let is_detached = matches!(before(shapes, start), b' ' | b'(' | b'[');
        match mark {
            b'.' if is_detached && is_digit(next) => (word_end(shapes, start + 1), Kind::Word),
            b'.' if !shapes[start..].starts_with(b"...") => (start + 1, Kind::Mark),
            b'.' | b'-' => (run_end(shapes, start, |shape| shape == mark), Kind::Mark),
            b'\'' => {
                let end = run_end(shapes, start + 1, is_alphanumeric);
                let word = &shapes[start + 1..end];
                let is_decade = matches!(word, [b'0'..=b'9', b'0', b's']);
                if is_detached && (is_decade || is_among(word, CLIPPED)) {
                    return (end, Kind::Word);
                }
                self.in_single_quotes = next != b' '
                    && !is_alphanumeric(before(shapes, start))
                    && (is_detached || is_alphanumeric(next));
                (start + 1, Kind::Mark)
            }
            _ => (start + 1, Kind::Mark),
        }
    }
}

/// Takes in the inflection after an opaque word, which is no word by itself.
fn suffix_end(shapes: &[u8], start: usize) -> usize {
    let end = run_end(shapes, start + usize::from(at(shapes, start) == b'\''), is_alphanumeric);
    if is_among(&shapes[start..end], SUFFIXES) { end } else { start }
}

/// The end of the word or number at `start`, with the marks that belong inside it.
fn word_end(shapes: &[u8], start: usize) -> usize {
    let mut end = run_end(shapes, start, is_alphanumeric);
    loop {
        let (last, next) = (before(shapes, end), at(shapes, end + 1));
        let joins = match at(shapes, end) {
            b'\'' | b'`' => is_letter(next),
            b'.' | b':' | b'/' => is_digit(last) && is_digit(next),
            b',' => is_digit(last) && run_end(shapes, end + 1, is_digit) == end + 4,
            b'&' => is_upper(last) && is_upper(next),
            _ => false,
        };
        if !joins {
            return end;
        }
        end = run_end(shapes, end + 1, is_alphanumeric);
    }
}
