//! Gathers the pieces of one paragraph after another, and turns each paragraph into words.

use std::ops::Range;

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

use super::{
    Word, sentences, shape,
    tokens::{self, Kind, Token},
};
use crate::{Byte, Span};

/// A word with more bytes than this is no English word.
const LONGEST_WORD: usize = 40;
/// The most bytes of an opaque word that the model reads.
pub const LONGEST_OPAQUE: usize = 24;

/// The outer edge of a piece of inline markup.
enum Edge {
    Opens(usize),
    Closes(usize),
}

/// The paragraph being read. Pieces come in order, and are widened to whole graphemes.
pub struct Prose<'a> {
    source: &'a str,
    /// Everything before this offset has been read.
    cursor: usize,
    /// One for each visible grapheme, and one for each run of white space.
    shapes: Vec<u8>,
    /// Where each shape comes from.
    spans: Vec<Span<Byte>>,
    /// The shapes that stand for markup, by index, with what the model reads for each.
    readings: Vec<(usize, String)>,
    edges: Vec<Edge>,
}

impl<'a> Prose<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, cursor: 0, shapes: vec![], spans: vec![], readings: vec![], edges: vec![] }
    }

    pub fn text(&mut self, range: Range<usize>) {
        let Range { mut start, end } = self.claim(range);
        let bytes = self.source.as_bytes();
        self.shapes.reserve(end - start);
        self.spans.reserve(end - start);
        while start < end {
            let is_simple = matches!(bytes[start], b' '..=b'~')
                && bytes.get(start + 1).is_none_or(u8::is_ascii);
            let (shape, len) = if is_simple {
                (Some(bytes[start]), 1)
            } else {
                let rest = &self.source[start..end];
                let grapheme = rest.graphemes(true).next().unwrap_or(rest);
                (shape::of(grapheme), grapheme.len())
            };
            match shape {
                Some(b' ') => self.space(),
                Some(shape) => self.push(shape, start..start + len),
                None => {}
            }
            start += len;
        }
    }

    /// Markup that is read as the opaque word `reading`.
    pub fn atom(&mut self, range: Range<usize>, reading: &str) {
        self.markup(range, shape::ATOM, reading);
    }

    /// An escape or an entity. It splits as `character` does, and makes its word opaque.
    pub fn encoded(&mut self, range: Range<usize>, character: &str) {
        match shape::of(character) {
            Some(b' ') | None => self.atom(range, "&nbsp;"),
            Some(shape) => self.markup(range, shape, character),
        }
    }

    /// A line that ends in a hyphen goes on without a space.
    pub fn line_break(&mut self) {
        if !matches!(self.shapes[..], [.., letter, b'-'] if shape::is_letter(letter)) {
            self.space();
        }
    }

    pub fn open_markup(&mut self, start: usize) {
        self.edges.push(Edge::Opens(self.floor(start)));
    }

    pub fn close_markup(&mut self, end: usize) {
        let end = self.claim(end..end).end;
        self.edges.push(Edge::Closes(end));
    }

    /// Whether `offset` lies after all that has been read.
    pub fn is_unread(&self, offset: usize) -> bool {
        offset >= self.cursor
    }

    /// Ends the paragraph.
    pub fn take_words(&mut self) -> Vec<Word> {
        let tokens = tokens::split(&self.shapes);
        let mut words: Vec<_> = tokens.iter().map(|token| self.word(token)).collect();
        for edge in self.edges.drain(..) {
            attach(&mut words, edge);
        }
        for index in 1..words.len() {
            words[index].outer.start = words[index].outer.start.max(words[index - 1].outer.end);
        }
        for (word, token) in words.iter_mut().zip(&tokens) {
            if word.opaque && word.text.len() > LONGEST_OPAQUE {
                shorten(&mut word.text, token.kind);
            }
        }
        sentences::mark_starts(&mut words, &tokens);
        self.shapes.clear();
        self.spans.clear();
        self.readings.clear();
        words
    }

    fn word(&self, &Token { start, end, kind }: &Token) -> Word {
        let shapes = &self.shapes[start..end];
        let first_reading = self.readings.partition_point(|(index, _)| *index < start);
        let mut readings = self.readings[first_reading..].iter().peekable();
        let mut opaque = kind.is_opaque() || readings.peek().is_some_and(|(at, _)| *at < end);
        let mut text = String::with_capacity(shapes.len());
        for (index, &shape) in (start..).zip(shapes) {
            let reading = readings.next_if(|(at, _)| *at == index);
            if shape == b'`' && kind == Kind::Word {
                text.push('\'');
            } else if shape.is_ascii() {
                text.push(char::from(shape));
            } else {
                let grapheme = reading.map_or(self.spans[index].of(self.source), |(_, text)| text);
                text.extend(shape::visible(grapheme));
                opaque |= shape == shape::FOREIGN;
            }
        }
        opaque |= text.len() > LONGEST_WORD;
        if opaque && text.contains(' ') {
            shorten(&mut text, kind);
        }
        let span = Span::new(self.spans[start].start, self.spans[end - 1].end);
        let spaced = start > 0 && self.shapes[start - 1] == b' ';
        Word { span, outer: span, text, spaced, opaque, in_code: false, starts_sentence: false }
    }

    fn markup(&mut self, range: Range<usize>, shape: u8, reading: &str) {
        let range = self.claim(range);
        if !range.is_empty() {
            self.readings.push((self.shapes.len(), reading.to_owned()));
            self.push(shape, range);
        }
    }

    fn space(&mut self) {
        if self.shapes.last().is_some_and(|&last| last != b' ') {
            self.push(b' ', self.cursor..self.cursor);
        }
    }

    fn push(&mut self, shape: u8, range: Range<usize>) {
        self.shapes.push(shape);
        self.spans.push(Span::new(range.start, range.end));
    }

    /// The unread graphemes that `range` touches, which count as read from now on.
    fn claim(&mut self, range: Range<usize>) -> Range<usize> {
        let start = self.floor(range.start);
        let mut end = range.end.max(start);
        while end > self.cursor && !self.is_boundary(end) {
            end += 1;
        }
        self.cursor = end;
        start..end
    }

    /// The start of the grapheme at `offset`, or the cursor if that is later.
    fn floor(&self, offset: usize) -> usize {
        (self.cursor + 1..=offset).rev().find(|&at| self.is_boundary(at)).unwrap_or(self.cursor)
    }

    fn is_boundary(&self, offset: usize) -> bool {
        let mut graphemes = GraphemeCursor::new(offset, self.source.len(), true);
        self.source.is_char_boundary(offset) && graphemes.is_boundary(self.source, 0) != Ok(false)
    }
}

/// Widens the word on which markup opens or closes. Markup inside a word makes it opaque.
fn attach(words: &mut [Word], edge: Edge) {
    match edge {
        Edge::Opens(start) => {
            let next = words.partition_point(|word| word.span.end <= start);
            if let Some(word) = words.get_mut(next) {
                word.opaque |= word.span.start < start;
                word.outer.start = word.outer.start.min(start);
            }
        }
        Edge::Closes(end) => {
            let next = words.partition_point(|word| word.span.start < end);
            if let Some(word) = words[..next].last_mut() {
                word.opaque |= word.span.end > end;
                word.outer.end = word.outer.end.max(end);
            }
        }
    }
}

fn shorten(text: &mut String, kind: Kind) {
    match kind {
        Kind::Opaque(opaque) => opaque.stand_in().clone_into(text),
        _ => text.truncate(text.floor_char_boundary(LONGEST_OPAQUE / 2)),
    }
}
