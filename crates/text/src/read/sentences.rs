//! Finds the word with which each sentence starts.

use super::{
    Word,
    abbreviations::{Abbreviation, opens_sentences},
    opaque::Opaque,
    tokens::{Kind, Token},
};
use crate::case::is_among;
use crate::case::is_capitalised;

#[rustfmt::skip]
const SPEECH_VERBS: &[&str] = &[
    "said", "says", "asked", "asks", "replied", "answered", "shouted", "cried", "exclaimed",
    "whispered", "yelled", "screamed", "called", "wondered", "thought",
];

/// What may have ended a sentence.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Stop,
    /// A stop and then a closing quotation mark or bracket.
    Enclosed,
    /// An ellipsis or "etc.".
    Trailing,
    Abbreviation,
}

pub fn mark_starts(words: &mut [Word], tokens: &[Token]) {
    let mut ending = None;
    let mut in_quotes = false;
    for (index, token) in tokens.iter().enumerate() {
        let (word, rest) = (&words[index], &words[index + 1..]);
        let own_ending = ending_of(word, token.kind);
        let is_closer = closes(word, rest.first(), in_quotes);
        if word.text == "\"" {
            in_quotes = !is_closer;
        }
        let mut starts = index == 0;
        ending = match ending {
            None => own_ending,
            Some(Ending::Stop) if is_closer => Some(Ending::Enclosed),
            Some(_) if is_closer || is_appendage(word, token.kind) => ending,
            Some(_) if token.kind == Kind::Mark && own_ending.is_some() => own_ending,
            Some(ending) => {
                starts = follows(ending, &words[index..]);
                own_ending
            }
        };
        // Neither a leading ellipsis nor the stop of a leading "1." ends anything.
        let is_label = index == 1 && words[0].text.len() < 3 && words[0].text.parse::<u8>().is_ok();
        if is_label || index == 0 && token.kind == Kind::Mark {
            ending = None;
        }
        words[index].starts_sentence = starts;
    }
}

fn ending_of(word: &Word, kind: Kind) -> Option<Ending> {
    match (kind, word.text.as_str()) {
        (Kind::Mark, "." | "!" | "?") => Some(Ending::Stop),
        (Kind::Mark, mark) if mark == "…" || mark.starts_with("...") => Some(Ending::Trailing),
        (Kind::Abbreviation(_), "etc.") => Some(Ending::Trailing),
        (Kind::Abbreviation(Abbreviation::Trailing), _) => Some(Ending::Abbreviation),
        _ => None,
    }
}

fn closes(word: &Word, next: Option<&Word>, in_quotes: bool) -> bool {
    let is_before_space = next.is_none_or(|next| next.spaced);
    match word.text.as_str() {
        ")" | "]" | "»" => true,
        "\"" if in_quotes => !word.spaced || is_before_space,
        "\"" | "'" | "*" | "_" => {
            !word.spaced && next.is_none_or(|next| next.spaced || !starts_with_letter(next))
        }
        _ => false,
    }
}

/// An emoji, a note's number or a closing tag, which stays with the sentence before it.
fn is_appendage(word: &Word, kind: Kind) -> bool {
    kind == Kind::Opaque(Opaque::Face) || kind == Kind::Opaque(Opaque::Tag) && !word.spaced
}

fn starts_with_letter(word: &Word) -> bool {
    word.text.starts_with(char::is_alphabetic)
}

/// Whether `words`, which come after `ending`, are a new sentence.
fn follows(ending: Ending, words: &[Word]) -> bool {
    let is_opener = |word: &&Word| matches!(word.text.as_str(), "\"" | "'" | "(" | "[");
    let first = &words.iter().take(3).find(|word| !is_opener(word)).unwrap_or(&words[0]).text;
    match ending {
        Ending::Stop => !matches!(first.as_str(), "," | ";" | ":"),
        Ending::Enclosed => {
            let is_attribution = starts_with_letter(&words[0])
                && matches!(words, [_, verb, after, ..] if is_among(&verb.text, SPEECH_VERBS)
                    && !matches!(after.text.as_str(), "that" | "it" | "I" | "\""))
                || matches!(words, [_, verb] if is_among(&verb.text, SPEECH_VERBS));
            let is_continuation =
                first.starts_with(|c: char| c.is_lowercase() || ",;:-–—".contains(c));
            !is_attribution && !is_continuation
        }
        Ending::Trailing => is_capitalised(first) && (words[0].spaced || first != "I"),
        Ending::Abbreviation => is_capitalised(first) && opens_sentences(first.as_bytes()),
    }
}
