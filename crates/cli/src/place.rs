//! Where in a text something is, in the terms that people use.

use std::fmt;
use std::ops::Range;

use corrigo::{Byte, Span};

/// Both count from one, and columns count Unicode characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

/// `3:14`, or with `{:#}` in words.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, column } = self;
        match f.alternate() {
            true => write!(f, "line {line}, column {column}"),
            false => write!(f, "{line}:{column}"),
        }
    }
}

/// Finds the places of ascending offsets in one pass over a text.
pub struct Places<'a> {
    text: &'a str,
    offset: usize,
    place: Place,
}

impl<'a> Places<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, place: Place { line: 1, column: 1 } }
    }

    pub fn at(&mut self, offset: usize) -> Place {
        let rest = &self.text[self.offset..];
        for (index, c) in self.text[self.offset..offset].char_indices() {
            if c == '\n' || c == '\r' && !rest[index..].starts_with("\r\n") {
                self.place = Place { line: self.place.line + 1, column: 1 };
            } else {
                self.place.column += 1;
            }
        }
        self.offset = offset;
        self.place
    }
}

/// `span` with up to `reach` characters on each side.
pub fn around(text: &str, span: Span<Byte>, reach: usize) -> Range<usize> {
    let before: usize = text[..span.start].chars().rev().take(reach).map(char::len_utf8).sum();
    let after: usize = text[span.end..].chars().take(reach).map(char::len_utf8).sum();
    span.start - before..span.end + after
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_line_end_counts_once() {
        let text = "a\r\nb\rc\n🎉 d";
        let mut places = Places::new(text);
        let found = ['b', 'c', 'd'].map(|c| places.at(text.find(c).unwrap()).to_string());
        assert_eq!(found, ["2:1", "3:1", "4:3"]);
    }
}
