//! Tells the stop of an abbreviation from a full stop.

use super::shape::{at, before, is_alphanumeric, is_digit, is_letter, is_upper, run_end};
use crate::case::is_among;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Abbreviation {
    /// Something always follows it, as with "Mr." or "e.g.".
    Leading,
    /// Its stop may end the sentence too, as with "etc." or "U.S.".
    Trailing,
}

const LEADING: &[&str] = &[
    "mr", "mrs", "ms", "mx", "dr", "prof", "messrs", "mme", "mlle", "mt", "capt", "sgt", "lt",
    "vs", "cf", "viz", "eg", "ie", "e.g", "i.e", "p.s",
];
const TRAILING: &[&str] = &[
    "etc", "inc", "ltd", "corp", "jr", "sr", "st", "ave", "rd", "blvd", "dept", "approx", "govt",
    "esp", "incl", "misc", "ibid", "bros", "esq", "feb", "apr", "aug", "sep", "sept", "oct", "nov",
    "dec",
];
/// In lower case these are, or look like, ordinary words.
const CAPITALISED: &[&str] =
    &["co", "col", "gen", "gov", "sen", "rep", "rev", "hon", "fr", "ft", "univ", "assn"];
const BEFORE_NUMBERS: &[&str] = &[
    "no", "nos", "nr", "fig", "figs", "vol", "vols", "p", "pp", "ch", "sec", "eq", "ca", "c",
    "tel", "ext", "ref", "jan", "mar", "jun", "jul",
];
const DEGREES: &[&str] = &["Ph.D", "B.Sc", "M.Sc", "D.Phil", "M.Phil"];
/// Words that often begin a sentence and are hardly ever part of a name.
const OPENERS: &[&str] = &[
    "a", "after", "all", "also", "although", "an", "and", "are", "as", "at", "because", "before",
    "but", "can", "could", "did", "do", "does", "each", "every", "finally", "for", "from", "he",
    "her", "here", "his", "how", "however", "if", "in", "is", "it", "its", "let", "many", "most",
    "my", "now", "on", "our", "please", "she", "since", "so", "some", "thank", "thanks", "that",
    "the", "their", "then", "there", "these", "they", "this", "those", "to", "we", "what", "when",
    "where", "while", "who", "why", "with", "would", "yet", "you", "your",
];

pub fn opens_sentences(word: &[u8]) -> bool {
    !word.starts_with(b"A.") && is_among(&word[..run_end(word, 0, is_letter)], OPENERS)
}

/// The end and the kind of the abbreviation that begins with the word `start..end`, if any.
pub fn find(shapes: &[u8], start: usize, end: usize) -> Option<(usize, Abbreviation)> {
    if at(shapes, end) != b'.' {
        return None;
    }
    let last = dotted_end(shapes, start, end);
    let word = &shapes[start..last];
    let has_stop = at(shapes, last) == b'.' && !shapes[last..].starts_with(b"...");
    if !has_stop {
        return (last > end).then_some((last, Abbreviation::Leading));
    }
    let next = &shapes[run_end(shapes, last + 1, |shape| shape == b' ')..];
    let kind = if is_among(word, LEADING) && word != b"MS" && !is_unit(shapes, start, word)
        || is_digit(at(next, 0)) && is_among(word, BEFORE_NUMBERS)
    {
        Abbreviation::Leading
    } else if last > end
        || is_among(word, TRAILING)
        || is_upper(word[0]) && is_among(word, CAPITALISED)
        || word == b"al" && shapes[..start].ends_with(b"et ")
        || word == b"v"
        || is_initial(shapes, start, word, next)
    {
        Abbreviation::Trailing
    } else {
        return None;
    };
    Some((last + 1, kind))
}

/// The end of "U.S", "5p.m" or "Ph.D", whose first part is `start..end`; else `end`.
fn dotted_end(shapes: &[u8], start: usize, end: usize) -> usize {
    let second_end = run_end(shapes, end + 1, is_letter);
    if is_among(&shapes[start..second_end], DEGREES) {
        return second_end;
    }
    let letter = shapes[end - 1];
    let is_time =
        is_digit(shapes[start]) && is_among(&shapes[end - 1..second_end], &["a.m", "p.m"]);
    if !is_letter(letter) || end > start + 1 && !is_time {
        return end;
    }
    let mut last = end;
    while at(shapes, last) == b'.'
        && is_letter(at(shapes, last + 1))
        && is_upper(at(shapes, last + 1)) == is_upper(letter)
        && !is_alphanumeric(at(shapes, last + 2))
        && !(at(shapes, last + 2) == b'\'' && is_letter(at(shapes, last + 3)))
    {
        last += 2;
    }
    last
}

/// Milliseconds are spelt like a title.
fn is_unit(shapes: &[u8], start: usize, word: &[u8]) -> bool {
    word == b"ms" && is_digit(at(shapes, start.wrapping_sub(2)))
}

/// Whether `word` is the initial of a name, unlike the letter in "plan B. It failed".
fn is_initial(shapes: &[u8], start: usize, word: &[u8], next: &[u8]) -> bool {
    if word.len() != 1
        || !is_upper(word[0])
        || !matches!(before(shapes, start), b' ' | b'(' | b'.' | b'"')
    {
        return false;
    }
    let precedes_initial = is_upper(at(next, 0)) && at(next, 1) == b'.';
    let follows_initial = matches!(shapes[..start], [.., b' ', letter, b'.', b' '] | [letter, b'.', b' '] if is_upper(letter));
    let precedes_pronoun = matches!(next, [b'I' | b'i', b' ' | b'\'', ..]);
    let precedes_name = is_letter(at(next, 0)) && !opens_sentences(next) && !precedes_pronoun;
    precedes_initial || follows_initial || at(next, 0) == b',' || precedes_name && word != b"I"
}
