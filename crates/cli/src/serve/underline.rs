//! Places corrections of the prose in the text that the client sent.

use std::iter::once;
use std::ops::Range;

use corrigo::{Byte, Correction, Span};

use super::marked::Marked;

/// The most characters that an insertion takes in.
const REACH: usize = 40;

pub struct Underline<'a> {
    pub correction: &'a Correction,
    /// In the whole text.
    pub span: Span<Byte>,
    /// For all of `span`, best first.
    pub replacements: Vec<String>,
}

/// Ordered and disjoint. A correction that would replace markup is left out.
pub fn underlines<'a>(
    text: &'a Marked,
    corrections: impl Iterator<Item = &'a Correction>,
) -> impl Iterator<Item = Underline<'a>> {
    let mut located =
        corrections.filter_map(|it| Some((it, text.locate(it.edit.span)?))).peekable();
    let mut reached = 0;
    std::iter::from_fn(move || {
        let (correction, (edit, run)) = located.next()?;
        let next = located.peek().map_or(run.end, |(_, (next, _))| next.start);
        let span = widen(&text.whole, edit, run.start.max(reached)..run.end.min(next));
        reached = span.end;
        let (before, after) =
            (&text.whole[span.start..edit.start], &text.whole[edit.end..span.end]);
        let choices = once(&correction.edit.replacement).chain(&correction.alternatives);
        let replacements = choices.map(|new| format!("{before}{new}{after}")).collect();
        Some(Underline { correction, span, replacements })
    })
}

/// Editors cannot show an empty span, so an insertion takes in a neighbouring word from `room`.
fn widen(text: &str, span: Span<Byte>, room: Range<usize>) -> Span<Byte> {
    if !span.is_empty() {
        return span;
    }
    let (before, after) = (&text[room.start..span.start], &text[span.end..room.end]);
    let touches_word_before = before.ends_with(|c: char| !c.is_whitespace());
    if touches_word_before || after.trim_start().is_empty() {
        Span::new(span.start - first_word_length(before.chars().rev()), span.end)
    } else {
        Span::new(span.start, span.end + first_word_length(after.chars()))
    }
}

/// The bytes up to the end of the first word.
fn first_word_length(characters: impl Iterator<Item = char>) -> usize {
    let mut in_word = false;
    let word = characters.take(REACH).take_while(|c| {
        in_word |= !c.is_whitespace();
        !(in_word && c.is_whitespace())
    });
    word.map(char::len_utf8).sum()
}

#[cfg(test)]
mod tests {
    use corrigo::Edit;

    use super::*;
    use crate::serve::fuzz::correction;

    /// Each edit is a place in the prose and what to insert there; each underline is [old, new].
    #[track_caller]
    fn check_insertions(text: Marked, edits: &[(usize, &str)], expected: &[[&str; 2]]) {
        let insertion = |&(at, new): &(usize, &str)| correction(Edit::new(at, at, new));
        let corrections: Vec<_> = edits.iter().map(insertion).collect();
        let found: Vec<_> = underlines(&text, corrections.iter()).collect();
        let pairs = found.iter().map(|it| [it.span.of(&text.whole), &it.replacements[0]]);
        assert_eq!(pairs.collect::<Vec<_>>(), expected);
    }

    #[test]
    fn an_insertion_underlines_the_word_that_it_touches() {
        check_insertions(Marked::from_text("Oh well we go"), &[(7, ",")], &[["well", "well,"]]);
        check_insertions(Marked::from_text("I saw dog there"), &[(6, "a ")], &[["dog", "a dog"]]);
    }

    #[test]
    fn insertions_around_one_word_do_not_overlap() {
        let expected = [["dog", "A dog"], [" ran", ", ran"]];
        check_insertions(Marked::from_text("dog ran"), &[(0, "A "), (3, ",")], &expected);
    }

    #[test]
    fn an_insertion_takes_in_no_markup() {
        let data = r#"{"annotation":[{"markup":"<b>"},{"text":"Yes"},{"markup":"</b>"}]}"#;
        check_insertions(Marked::from_data(data).unwrap(), &[(3, ".")], &[["Yes", "Yes."]]);
    }
}
