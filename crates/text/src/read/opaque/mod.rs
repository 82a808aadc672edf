//! Recognises what stands in prose without being prose: addresses, code, emoticons.

mod delimited;
mod emoticon;
mod prefixed;
mod technical;

use super::shape::{before, is_alphanumeric};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opaque {
    Url,
    Email,
    Path,
    Code,
    Handle,
    /// A tag, a note's number or other markup.
    Tag,
    Placeholder,
    /// An emoji or an emoticon.
    Face,
}

impl Opaque {
    /// What the model reads in place of a long one.
    pub fn stand_in(self) -> &'static str {
        match self {
            Self::Url => "example.com",
            Self::Email => "name@example.com",
            Self::Path => "file.txt",
            Self::Code => "`code`",
            Self::Handle => "@name",
            Self::Tag => "<tag>",
            Self::Placeholder => "{name}",
            Self::Face => ":)",
        }
    }
}

pub struct Finder<'a> {
    shapes: &'a [u8],
    /// The end of the last run that proved to be prose, so that no run is examined twice.
    prose_until: usize,
}

impl<'a> Finder<'a> {
    pub fn new(shapes: &'a [u8]) -> Self {
        Self { shapes, prose_until: 0 }
    }

    /// The end and the kind of the opaque word at `start`, if there is one.
    pub fn find(&mut self, start: usize) -> Option<(usize, Opaque)> {
        let rest = &self.shapes[start..];
        let previous = before(self.shapes, start);
        let (len, kind) = emoticon::find(rest, previous)
            .or_else(|| prefixed::list_label(rest).filter(|_| start == 0))
            .or_else(|| delimited::find(rest, previous))
            .or_else(|| prefixed::find(rest, previous))
            .or_else(|| self.technical(start))?;
        Some((start + len, kind))
    }
}

fn is_opening(shape: u8) -> bool {
    b" ([\"'".contains(&shape)
}

fn lacks_vowels(word: &[u8]) -> bool {
    word.iter().all(|shape| shape.is_ascii_lowercase() && !b"aeiouy".contains(shape))
}

/// Up to the next space, less the sentence's own punctuation and brackets.
fn url_len(rest: &[u8]) -> usize {
    let mut depth = 0;
    let len = rest.iter().position(|&shape| {
        depth += i32::from(b"([".contains(&shape)) - i32::from(b")]".contains(&shape));
        depth < 0 || b" \"<>`".contains(&shape) || !shape.is_ascii() && !is_alphanumeric(shape)
    });
    trimmed(&rest[..len.unwrap_or(rest.len())], b".,;:!?'*").len()
}

/// `run` without any of `marks` at its end, but never empty.
fn trimmed<'a>(run: &'a [u8], marks: &[u8]) -> &'a [u8] {
    &run[..=run.iter().rposition(|shape| !marks.contains(shape)).unwrap_or(0)]
}
