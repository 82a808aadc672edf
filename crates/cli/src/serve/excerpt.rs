//! The text around a match, which clients show beside it.

use std::ops::Range;

use corrigo::{Byte, Span, Syntax};
use corrigo_text::read;
use serde_json::{Value, json};

use crate::place::around;

/// The characters on each side of a match in its `context`, and at most in its `sentence`.
const CONTEXT_REACH: usize = 40;
const SENTENCE_REACH: usize = 300;

pub fn context(text: &str, span: Span<Byte>) -> Value {
    let near = around(text, span, CONTEXT_REACH);
    let dots = |cut| if cut { "..." } else { "" };
    let (opening, closing) = (dots(near.start > 0), dots(near.end < text.len()));
    let units = |range: Range<usize>| text[range].encode_utf16().count();
    json!({
        "offset": opening.len() + units(near.start..span.start),
        "length": units(span.range()),
        "text": format!("{opening}{}{closing}", text[near].replace('\n', " ")),
    })
}

pub fn sentences(text: &str, syntax: Syntax) -> Vec<Range<usize>> {
    let paragraphs = read::paragraphs(text, syntax);
    let sentences = paragraphs.iter().flat_map(|it| it.words.chunk_by(|_, b| !b.starts_sentence));
    sentences.map(|words| words[0].outer.start..words[words.len() - 1].outer.end).collect()
}

pub fn sentence<'a>(text: &'a str, sentences: &[Range<usize>], span: Span<Byte>) -> &'a str {
    let near = around(text, span, SENTENCE_REACH);
    let found = sentences.get(sentences.partition_point(|sentence| sentence.end < span.end));
    found
        .and_then(|it| text.get(it.start.max(near.start)..it.end.min(near.end)))
        .unwrap_or_default()
}
