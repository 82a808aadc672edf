//! The lines of a plain text, and what each looks like by itself.

use std::ops::Range;

use super::shape::{is_blank, visible};
use crate::case::is_among;

const BULLETS: &[char] = &['-', '*', '+', '•', '◦', '▪', '‣', '●', '·', '–'];
#[rustfmt::skip]
const SALUTATIONS: &[&str] = &[
    "hi", "hello", "hey", "dear", "good", "greetings", "thanks", "thank", "best", "kind", "warm",
    "regards", "sincerely", "yours", "cheers", "love",
];
/// Words with which no title or signature ends.
const LINKING_WORDS: &[&str] = &[
    "a", "an", "the", "and", "or", "but", "of", "to", "in", "at", "by", "for", "from", "with",
    "that", "because", "if", "when", "than", "as", "my", "your", "our", "their", "is", "are",
    "was", "were", "Mr.", "Mrs.", "Ms.", "Dr.", "e.g.", "i.e.",
];

/// A line without its quotation prefix and the blanks around it.
pub struct Line<'a> {
    pub text: &'a str,
    start: usize,
    /// The number of `>` before it.
    pub quote_depth: usize,
}

pub fn split(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.lines().flat_map(|line| line.split(['\r', '\u{2028}', '\u{2029}']));
    lines.map(move |line| {
        let mut rest = line.trim_matches(is_blank);
        let mut quote_depth = 0;
        while let Some(quoted) = rest.strip_prefix('>').filter(|quoted| is_quotation(quoted)) {
            rest = quoted.trim_start_matches(is_blank);
            quote_depth += 1;
        }
        Line { text: rest, start: rest.as_ptr().addr() - text.as_ptr().addr(), quote_depth }
    })
}

/// Tells what follows a quotation prefix from the rest of ">5" or ">=".
fn is_quotation(rest: &str) -> bool {
    rest.chars().next().is_none_or(|c| c == '>' || c.is_alphabetic() || is_blank(c))
}

/// The columns that `text` fills, with a run of spaces as one.
fn width(text: &str) -> usize {
    let word_width = |word: &str| if word.is_ascii() { word.len() } else { visible(word).count() };
    text.split_whitespace().map(|word| word_width(word) + 1).sum::<usize>().saturating_sub(1)
}

impl Line<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn width(&self) -> usize {
        width(self.text)
    }

    pub fn first_word_width(&self) -> usize {
        width(self.text.split_whitespace().next().unwrap_or_default())
    }

    pub fn has_at_most(&self, words: usize) -> bool {
        self.text.split_whitespace().nth(words).is_none()
    }

    /// The bytes to skip if the line is an item of a list or a heading. A letter is never skipped.
    pub fn marker_len(&self) -> Option<usize> {
        let (marker, _) = self.text.split_once(char::is_whitespace)?;
        let marker = marker.trim_end_matches(is_blank);
        let label = marker.strip_prefix('(').unwrap_or(marker).strip_suffix(['.', ')']);
        let is_number = label.is_some_and(|label| label.len() < 3 && label.parse::<u8>().is_ok());
        if is_number || marker.strip_prefix(BULLETS) == Some("") || self.is_heading() {
            return Some(marker.len());
        }
        matches!(marker.as_bytes(), [letter, b')'] if letter.is_ascii_alphabetic()).then_some(0)
    }

    pub fn is_heading(&self) -> bool {
        self.text.starts_with('#') && self.text.trim_start_matches('#').starts_with(' ')
    }

    /// A line such as "-----".
    pub fn is_rule(&self) -> bool {
        self.text.len() > 1 && self.text.chars().all(|c| "-=_*~".contains(c))
    }

    /// A greeting or a sign-off, such as "Dear Ann,".
    pub fn is_salutation(&self) -> bool {
        let first = self.text.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        self.text.ends_with(',') && self.has_at_most(4) && is_among(first, SALUTATIONS)
    }

    pub fn starts_small(&self) -> bool {
        self.text.trim_start_matches(['(', '"', '“']).starts_with(char::is_lowercase)
    }

    pub fn ends_sentence(&self) -> bool {
        let is_closer = |c| is_blank(c) || "\"')]”’»".contains(c);
        self.text.trim_end_matches(is_closer).ends_with(['.', '!', '?', '…'])
    }

    pub fn ends_with_linking_word(&self) -> bool {
        self.text.split_whitespace().next_back().is_some_and(|last| LINKING_WORDS.contains(&last))
    }
}
