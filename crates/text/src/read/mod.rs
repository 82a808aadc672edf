//! Reads a text as paragraphs of sentences of words, each with its place in the text.
//!
//! `plain` or `markdown` finds the prose, `prose` reduces it to one `shape` a grapheme, `tokens`
//! cuts that into words (with `opaque` and `abbreviations`), and `sentences` marks their starts.
//! `verse` tells stanzas from prose.
//! The model is trained on this splitting, so a change to it calls for a new evaluation.

mod abbreviations;
mod code_words;
mod lines;
mod markdown;
mod opaque;
mod plain;
mod prose;
mod sentences;
mod shape;
mod tokens;
mod verse;

use unicode_normalization::UnicodeNormalization;

use crate::{Byte, Span};

/// How markup in a text is understood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Syntax {
    #[default]
    Plain,
    Markdown,
}

/// A word, a number, a punctuation mark, or something opaque such as a URL.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// The word's own bytes.
    pub span: Span<Byte>,
    /// `span` with the inline markup that opens or closes on it, such as `**` or `](target)`.
    /// Between two words' outer spans lie only white space and line prefixes such as `> `.
    pub outer: Span<Byte>,
    /// What the model reads: never empty, without spaces, in NFC, with straight quotation marks
    /// and apostrophes and without invisible characters. Long opaque words have a short stand-in.
    pub text: String,
    /// Whether white space parts it from the word before. False for a paragraph's first word.
    pub spaced: bool,
    /// Never edited: a URL, path, address, code span, emoji, identifier or word of another script.
    pub opaque: bool,
    /// The code or a link's target of its Markdown text spells it too, so it may be a name.
    pub in_code: bool,
    /// True for a paragraph's first word.
    pub starts_sentence: bool,
}

/// A run of prose. Context never crosses paragraphs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Paragraph {
    /// Never empty.
    pub words: Vec<Word>,
    /// A heading, list item or table cell, which needs neither a capital nor a full stop.
    pub fragment: bool,
    /// All or part of a stanza.
    pub verse: bool,
}

impl Paragraph {
    fn new(words: Vec<Word>, text: &str, fragment: bool, in_stanza: bool) -> Option<Self> {
        let source = &text[words.first()?.outer.start..words.last()?.outer.end];
        let verse = in_stanza || verse::is_verse(&Vec::from_iter(lines::split(source)));
        Some(Self { words, fragment, verse })
    }
}

/// The prose of `text`, in order.
pub fn paragraphs(text: &str, syntax: Syntax) -> Vec<Paragraph> {
    match syntax {
        Syntax::Plain => plain::paragraphs(text),
        Syntax::Markdown => markdown::paragraphs(text),
    }
}

/// The words of plain `text`, read as one paragraph whatever its line breaks and bullets.
pub fn words(text: &str) -> Vec<Word> {
    plain::words(text)
}

/// `text` in NFC, the form that words are compared in.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}
