//! Ranges of text that carry their unit in their type.

use std::{marker::PhantomData, ops::Range};

/// The unit of offsets into a Rust string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Byte;

/// The unit of offsets into a JavaScript or Java string.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Utf16;

/// A half-open range, counted in `Unit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span<Unit> {
    pub start: usize,
    pub end: usize,
    unit: PhantomData<Unit>,
}

impl<Unit> Span<Unit> {
    pub const fn new(start: usize, end: usize) -> Self {
        Self { start, end, unit: PhantomData }
    }

    /// The empty span at `offset`.
    pub const fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub const fn len(&self) -> usize {
        self.end - self.start
    }

    pub const fn is_empty(&self) -> bool {
        self.start == self.end
    }

    pub const fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    pub const fn overlaps(&self, other: &Self) -> bool {
        self.start < other.end && other.start < self.end
    }
}

impl Span<Byte> {
    pub fn of<'a>(&self, text: &'a str) -> &'a str {
        &text[self.range()]
    }
}

/// Converts the byte offsets of one text to UTF-16, in linear time overall when they ascend.
pub struct Utf16Cursor<'a> {
    text: &'a str,
    byte: usize,
    unit: usize,
}

impl<'a> Utf16Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, byte: 0, unit: 0 }
    }

    pub fn offset(&mut self, byte: usize) -> usize {
        if byte >= self.byte {
            self.unit += self.text[self.byte..byte].encode_utf16().count();
        } else {
            self.unit -= self.text[byte..self.byte].encode_utf16().count();
        }
        self.byte = byte;
        self.unit
    }

    pub fn span(&mut self, span: Span<Byte>) -> Span<Utf16> {
        Span::new(self.offset(span.start), self.offset(span.end))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_emoji_counts_as_two_units_in_either_direction() {
        let mut cursor = Utf16Cursor::new("🎉 é x");
        assert_eq!(cursor.span(Span::new(8, 9)), Span::new(5, 6));
        assert_eq!(cursor.span(Span::new(0, 4)), Span::new(0, 2));
    }
}
