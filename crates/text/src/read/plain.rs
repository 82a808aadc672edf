//! Finds the paragraphs of a plain text, telling hard wraps from breaks that are meant.

use std::ops::RangeInclusive;

use super::{
    Paragraph, Word,
    lines::{self, Line},
    prose::Prose,
    verse::is_stanza,
};

/// The widths at which text is wrapped.
const MARGINS: RangeInclusive<usize> = 18..=132;
/// The widths at which a full line alone suggests a wrap.
const USUAL_MARGINS: RangeInclusive<usize> = 50..=100;
/// The most words in a title or a signature.
const LONGEST_TITLE: usize = 10;

pub fn words(text: &str) -> Vec<Word> {
    let mut prose = Prose::new(text);
    for line in lines::split(text) {
        prose.text(line.range());
        prose.line_break();
    }
    prose.take_words()
}

pub fn paragraphs(text: &str) -> Vec<Paragraph> {
    let lines: Vec<_> = lines::split(text).collect();
    let is_multiline = lines.iter().filter(|line| !line.text.is_empty()).nth(1).is_some();
    let is_text = |line: &Line| !line.text.is_empty() && !line.is_rule();
    let mut prose = Prose::new(text);
    let mut paragraphs = vec![];
    for lines in lines.chunk_by(|a, b| is_text(a) && is_text(b) && a.quote_depth == b.quote_depth) {
        let (block, in_stanza) = (Block::new(lines), is_stanza(lines));
        for lines in lines.chunk_by(|line, next| block.is_wrap(line, next)) {
            let marker_len = lines[0].marker_len();
            let mut skipped = marker_len.unwrap_or(0);
            for line in lines {
                prose.text(line.range().start + std::mem::take(&mut skipped)..line.range().end);
                prose.line_break();
            }
            let is_title =
                matches!(lines, [line] if !line.ends_sentence() && line.has_at_most(LONGEST_TITLE));
            let fragment = is_multiline && (marker_len.is_some() || is_title);
            paragraphs.extend(Paragraph::new(prose.take_words(), text, fragment, in_stanza));
        }
    }
    paragraphs
}

/// What the lines between two blank ones have in common.
#[derive(Default)]
struct Block {
    /// The width that the lines are wrapped at, if they are wrapped.
    margin: Option<usize>,
    is_list: bool,
    /// A few words a line and never a full stop, as in a shopping list or an address.
    is_column: bool,
}

impl Block {
    fn new(lines: &[Line]) -> Self {
        if lines.len() < 2 {
            return Self::default();
        }
        let is_list = lines.iter().filter(|line| line.marker_len().is_some()).count() > 1;
        let is_column =
            !is_list && lines.iter().all(|line| line.has_at_most(3) && !line.ends_sentence());
        let running_on = lines.windows(2).filter(|pair| runs_on(&pair[0], &pair[1]));
        let proven = running_on.map(|pair| pair[0].width()).max();
        // A long address on a line of its own overshoots any margin.
        let widest = || lines.iter().filter(|line| !line.has_at_most(1)).map(Line::width).max();
        let margin = match proven {
            Some(proven) => Some(proven).filter(|margin| MARGINS.contains(margin)),
            None => widest().filter(|margin| USUAL_MARGINS.contains(margin)),
        };
        Self { margin, is_list, is_column }
    }

    /// Whether the break between `line` and `next` is only a hard wrap.
    fn is_wrap(&self, line: &Line, next: &Line) -> bool {
        if self.is_column
            || line.is_heading()
            || line.is_salutation()
            || next.is_salutation() && line.ends_sentence()
        {
            return false;
        }
        if next.marker_len().is_some() {
            // A dash or a number may come first on a line by chance.
            let may_continue = !line.ends_sentence() && !line.text.ends_with(':');
            return !self.is_list && !next.is_heading() && may_continue && self.is_full(line, next);
        }
        runs_on(line, next) || self.is_full(line, next)
    }

    /// Whether `line` has no room for the next word, allowing for a ragged margin.
    fn is_full(&self, line: &Line, next: &Line) -> bool {
        self.margin.is_some_and(|margin| {
            let width = line.width();
            width <= *MARGINS.end() && width + 1 + next.first_word_width() > margin * 9 / 10
        })
    }
}

/// Whether the words show that a sentence goes on from `line` to `next`.
fn runs_on(line: &Line, next: &Line) -> bool {
    let is_unfinished = !line.ends_sentence() && next.starts_small() && !line.is_salutation();
    next.marker_len().is_none() && (is_unfinished || line.ends_with_linking_word())
}
