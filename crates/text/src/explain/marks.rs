//! Spaces, capitals and punctuation marks.

use super::Explanation;
use super::Kind::{Capitalization, Grammar, Punctuation};
use super::site::{Site, Term, quoted};
use crate::tag::class::is_terminal;

fn name(mark: &Term) -> Option<&'static str> {
    Some(match mark.text.as_str() {
        "," => "comma",
        "." => "period",
        "?" => "question mark",
        "!" => "exclamation mark",
        ";" => "semicolon",
        ":" => "colon",
        "-" => "hyphen",
        "–" | "—" | "--" => "dash",
        "'" => "apostrophe",
        _ => return None,
    })
}

fn the(term: &Term) -> String {
    name(term).map_or_else(|| term.to_string(), |name| format!("the {name}"))
}

fn a(mark: &Term) -> String {
    match name(mark) {
        Some(name) if name.starts_with(['a', 'e']) => format!("an {name}"),
        Some(name) => format!("a {name}"),
        None => mark.to_string(),
    }
}

pub fn spacing(site: Site) -> Option<Explanation> {
    if !site.old.iter().map(|term| &term.text).eq(site.new.iter().map(|term| &term.text)) {
        return None;
    }
    let message = match (site.before.last(), site.after.first()) {
        (Some(mark), _) if site.old.is_empty() && site.opens_space => {
            format!("Put a space after {}.", the(mark))
        }
        (_, Some(mark)) if site.old.is_empty() => format!("Remove the space before {}.", the(mark)),
        _ => "Correct the spacing here.".into(),
    };
    Some(Punctuation.says("spacing", message))
}

pub fn case(site: Site) -> Option<Explanation> {
    const CALENDAR: &str = "monday tuesday wednesday thursday friday saturday sunday january \
        february april june july september october november december";
    if !site.old.iter().map(|term| &term.key).eq(site.new.iter().map(|term| &term.key)) {
        return None;
    }
    let (old, new) = site.old.iter().zip(site.new).find(|(old, new)| old.text != new.text)?;
    let gains_initial = new.text == crate::case::capitalise(&old.text);
    let (rule, message) = if new.text == new.key {
        ("lower-case", format!("Write {new} in lower case here."))
    } else if !gains_initial {
        ("capital", format!("Write {old} as {new}."))
    } else if site.before.iter().all(|term| !term.is_word()) {
        ("sentence-capital", format!("Start the sentence with a capital: {new}."))
    } else if new.is("i i'm i've i'll i'd") {
        ("capital-i", "The pronoun “I” is always a capital.".into())
    } else if new.is(CALENDAR) {
        ("capital", format!("Days and months take a capital: {new}."))
    } else {
        ("capital", format!("{new} takes a capital here."))
    };
    Some(Capitalization.says(rule, message))
}

pub fn punctuation(site: Site) -> Option<Explanation> {
    if site.old.iter().chain(site.new).any(Term::is_word) {
        return joining_word(site);
    }
    let place = site.previous().map(|word| format!(" after {word}")).unwrap_or_default();
    let goes_on = site.next().is_some();
    let ends = |mark: &Term| is_terminal(&mark.text);
    let (rule, message) = match (site.old, site.new) {
        ([], [new]) if new.is("-") => {
            ("hyphen", format!("Join {} and {} with a hyphen.", site.previous()?, site.next()?))
        }
        ([old], []) if old.is("-") && site.opens_space => (
            "hyphen",
            format!("Write {} and {} without a hyphen here.", site.previous()?, site.next()?),
        ),
        ([old], []) if site.before.last().is_some_and(|last| last.key == old.key) => {
            ("doubled-mark", format!("Remove {} that is repeated.", the(old)))
        }
        ([old], [new]) if old.is(",") && ends(new) && goes_on => {
            ("run-on", format!("End the sentence{place} with {}, not a comma.", a(new)))
        }
        ([old], [new]) if old.is(",") && new.is(";") => {
            ("semicolon", format!("A comma is too weak a break{place}; use a semicolon."))
        }
        ([], [new]) if ends(new) => {
            let rule = if goes_on { "run-on" } else { "final-mark" };
            (rule, format!("End the sentence{place} with {}.", a(new)))
        }
        ([old], [new]) if ends(old) && new.is("?") => {
            ("question-mark", "End a question with a question mark.".into())
        }
        ([old], [new]) if old.is("?") && new.is(".") => {
            ("final-mark", "This is not a direct question, so it ends with a period.".into())
        }
        ([old], [new]) if ends(old) && new.is(",") && goes_on => {
            ("joined-sentences", format!("Continue the sentence{place} with a comma."))
        }
        ([old], []) if ends(old) && goes_on => {
            ("joined-sentences", format!("Remove {}{place}: the sentence goes on.", the(old)))
        }
        ([] | [_], [] | [_]) => return change(site.old.first(), site.new.first(), &place),
        (old, []) => ("punctuation", format!("Remove {}{place}.", quoted(old))),
        (_, new) => ("punctuation", format!("Write {}{place}.", quoted(new))),
    };
    Some(Punctuation.says(rule, message))
}

/// A conjunction that comes with a comma, or in place of one.
fn joining_word(site: Site) -> Option<Explanation> {
    let message = match (site.old, site.new) {
        ([comma], [word]) if comma.is(",") && word.is("and but or so because") => {
            format!("Join these with {word}, not a comma.")
        }
        ([], [comma, word]) if comma.is(",") && word.is_word() => {
            format!("Add a comma and {word}{}.", site.place())
        }
        _ => return None,
    };
    Some(Grammar.says("joining-word", message).also(Punctuation))
}

/// One mark that is added, removed or replaced at `place`.
pub fn change(old: Option<&Term>, new: Option<&Term>, place: &str) -> Option<Explanation> {
    let mark = new.or(old)?;
    let message = match (old, new) {
        (Some(old), Some(_)) => format!("Use {}{place}, not {}.", a(mark), a(old)),
        (Some(_), None) => format!("Remove {}{place}.", the(mark)),
        (None, _) => format!("Add {}{place}.", a(mark)),
    };
    let rule = match mark.text.as_str() {
        "," => "comma",
        ";" => "semicolon",
        "-" => "hyphen",
        _ => "punctuation",
    };
    Some(Punctuation.says(rule, message))
}
