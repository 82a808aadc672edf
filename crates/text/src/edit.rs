//! Changes to a text, stated against the original.

use crate::{Byte, Span};

/// Replaces `span` of the original text. An empty span inserts; an empty replacement deletes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Edit {
    pub span: Span<Byte>,
    pub replacement: String,
}

impl Edit {
    pub fn new(start: usize, end: usize, replacement: impl Into<String>) -> Self {
        Self { span: Span::new(start, end), replacement: replacement.into() }
    }
}

/// Applies edits that are ordered and disjoint. Every other byte is copied.
pub fn apply<'a>(text: &str, edits: impl IntoIterator<Item = &'a Edit>) -> String {
    let mut result = String::with_capacity(text.len());
    let mut copied = 0;
    for edit in edits {
        result += &text[copied..edit.span.start];
        result += &edit.replacement;
        copied = edit.span.end;
    }
    result + &text[copied..]
}

/// An untokenised text with its known errors: what every corpus and generator yields.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotated {
    pub text: String,
    /// Ordered and disjoint, with their own spacing: applying them gives well-spaced text.
    pub edits: Vec<Edit>,
    /// Errors that were marked without a correction.
    pub unfixed: Vec<Span<Byte>>,
}

impl Annotated {
    pub fn corrected(&self) -> String {
        apply(&self.text, &self.edits)
    }
}
