//! Makes annotators' edits ordered, disjoint and well spaced.
//!
//! Corpora were annotated for people to read: an insertion may lack its space, a deletion may leave
//! two, and edits may nest. Each edit takes in the spaces around it and writes them anew.

use std::cmp::Reverse;

use corrigo_text::{Annotated, Byte, Edit, Span};

use crate::{
    spacing::{starts_with_clitic, wants_space},
    tokens::span_in,
};

pub fn tidy(Annotated { text, mut edits, mut unfixed }: Annotated) -> Annotated {
    edits.retain(|edit| {
        let usable = is_usable(&text, edit);
        if !usable && !edit.span.of(&text).trim().is_empty() {
            unfixed.push(whole_words(&text, edit.span));
        }
        usable
    });
    // Insertions keep their order and come first. Of nested edits, the outer one stays.
    edits.sort_by_key(|edit| (edit.span.start, !edit.span.is_empty(), Reverse(edit.span.end)));
    edits.dedup_by(|edit, kept| edit.span.start < kept.span.end);
    unfixed.sort();
    unfixed.dedup();
    Annotated { edits: respace(&text, &edits), text, unfixed }
}

/// Leaves out edits that join paragraphs, and those that select the edge of a word: REALEC marks
/// a missing word so, and applying "[b > a]usiness" would wreck the word.
fn is_usable(text: &str, Edit { span, replacement }: &Edit) -> bool {
    let old = span.of(text);
    let cuts = [span.start, span.end].map(|at| cuts_word(text, at));
    let is_slip = cuts == [true; 2] && replacement.len() <= old.len() + 1;
    let respells = !old.contains(' ') && (is_slip || replacement.is_empty());
    (cuts == [false; 2] || respells) && !old.contains('\n') && !is_remark(old, replacement)
}

/// Whether the annotator wrote a note, such as `delete "the"`, in place of a correction.
fn is_remark(old: &str, new: &str) -> bool {
    let strikes_out = new == "-" && old.starts_with(char::is_alphabetic);
    let cites = new.starts_with('\'') && new.ends_with('\'') && !new.contains(old);
    strikes_out || (cites && new.len() > 2) || new.starts_with("delete \"")
}

fn cuts_word(text: &str, at: usize) -> bool {
    let (left, right) = text.split_at(at);
    left.ends_with(char::is_alphabetic)
        && right.starts_with(char::is_alphabetic)
        && !starts_with_clitic(right)
        && !(left.ends_with("an") && right.starts_with("not"))
}

fn whole_words(text: &str, span: Span<Byte>) -> Span<Byte> {
    let start = text[..span.start].trim_end_matches(char::is_alphabetic).len();
    let rest = text[span.end..].trim_start_matches(char::is_alphabetic);
    Span::new(start, span_in(text, rest).start)
}

fn is_space(c: char) -> bool {
    c.is_whitespace() && c != '\n'
}

fn respace(text: &str, edits: &[Edit]) -> Vec<Edit> {
    let mut result: Vec<Edit> = Vec::new();
    let mut corrected = String::new();
    let mut copied = 0;
    // Whether the annotator's version has a space at the place that is about to be written.
    let mut spaced = false;
    for (index, Edit { span, replacement }) in edits.iter().enumerate() {
        let start = copied + text[copied..span.start].trim_end_matches(is_space).len();
        corrected += &text[copied..start];
        let written = corrected.len();
        let rest = text[span.end..].trim_start_matches(is_space);
        let rest_start = span_in(text, rest).start;
        // The gap before a neighbouring edit is left to that edit, which knows what follows it.
        let has_neighbour = edits.get(index + 1).is_some_and(|next| next.span.start <= rest_start);
        let literal = is_inside_word(text, *span, replacement);
        let words = replacement.split_whitespace().collect::<Vec<_>>().join(" ");
        // A hyphen inserted beside a single space takes its place. A dash has a space on each side.
        let is_hyphen = span.is_empty() && replacement == "-" && rest_start - start <= 1;
        let is_dash = words == "-" && (rest_start - start > span.len() || replacement != "-");

        spaced |= is_dash || start < span.start || replacement.starts_with(char::is_whitespace);
        if corrected.is_empty() || corrected.ends_with('\n') {
            corrected += &text[start..span.start];
        }
        if !words.is_empty() {
            let joins_left = literal && cuts_word(text, span.start);
            write_gap(&mut corrected, &words, spaced && !is_hyphen, joins_left);
            corrected += &words;
            spaced = is_dash || replacement.ends_with(char::is_whitespace);
        }
        copied = span.end;
        if !has_neighbour {
            if rest.is_empty() || rest.starts_with('\n') {
                corrected += &text[span.end..rest_start];
            }
            spaced |= span.end < rest_start;
            write_gap(&mut corrected, rest, spaced && !is_hyphen, literal);
            (copied, spaced) = (rest_start, false);
        }
        result.extend(without_shared_spaces(text, Edit::new(start, copied, &corrected[written..])));
    }
    result
}

/// Whether an edit respells part of a word or closes one up, so that it needs no space of its own.
fn is_inside_word(text: &str, span: Span<Byte>, replacement: &str) -> bool {
    let closes_up = replacement.is_empty() && matches!(span.of(text), " " | "-" | "'" | "’");
    let between_letters = text[..span.start].ends_with(char::is_alphanumeric)
        && text[span.end..].starts_with(char::is_alphanumeric);
    cuts_word(text, span.end) || (closes_up && between_letters)
}

fn write_gap(corrected: &mut String, right: &str, spaced: bool, literal: bool) {
    let at_line_start = corrected.is_empty() || corrected.ends_with(char::is_whitespace);
    if at_line_start || right.is_empty() || right.starts_with('\n') {
        return;
    }
    let usual = if literal { None } else { wants_space(corrected, right) };
    corrected.extend(usual.unwrap_or(spaced).then_some(' '));
}

/// `edit` without the white space that it leaves as it is, or `None` if it changes nothing.
pub fn without_shared_spaces(text: &str, edit: Edit) -> Option<Edit> {
    let (mut old, mut new) = (edit.span.of(text), edit.replacement.as_str());
    while let Some(c) = old.chars().next_back().filter(|&c| c.is_whitespace() && new.ends_with(c)) {
        (old, new) = (&old[..old.len() - c.len_utf8()], &new[..new.len() - c.len_utf8()]);
    }
    while let Some(c) = old.chars().next().filter(|&c| c.is_whitespace() && new.starts_with(c)) {
        (old, new) = (&old[c.len_utf8()..], &new[c.len_utf8()..]);
    }
    (old != new).then(|| Edit { span: span_in(text, old), replacement: new.into() })
}
