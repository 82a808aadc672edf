//! Misspellings, look-alike words, apostrophes, and where one word ends.

use super::Explanation;
use super::Kind::{Grammar, Punctuation, Spelling};
use super::site::{Site, Term, quoted};
use crate::Form;

const CONFUSABLES: &str = include_str!("confusables.txt");

fn keys(terms: &[Term]) -> Vec<&str> {
    terms.iter().map(|term| term.key.as_str()).collect()
}

fn letters(terms: &[Term]) -> String {
    keys(terms).concat().replace(['\'', '-'], "")
}

/// The glosses of two words, if one line of the table holds both.
fn glosses(old: &str, new: &str) -> Option<(&'static str, &'static str)> {
    CONFUSABLES.lines().find_map(|line| {
        let gloss = |word| line.split(" | ").find_map(|e| e.strip_prefix(word)?.strip_prefix(": "));
        gloss(old).zip(gloss(new))
    })
}

pub fn confusable(site: Site) -> Option<Explanation> {
    const MODALS: &str = "should could would must might may shouldn't couldn't wouldn't";
    let (old, new) = (keys(site.old).join(" "), keys(site.new).join(" "));
    if let Some(modal) = site.before_adverbs().last().filter(|term| term.is(MODALS))
        && (old.as_str(), new.as_str()) == ("of", "have")
    {
        let message = format!("{modal} is followed by “have”, which only sounds like “of”.");
        return Some(Grammar.says("modal-of", message));
    }
    let (old_gloss, new_gloss) = glosses(&old, &new)?;
    let (old_words, new_words) = (quoted(site.old), quoted(site.new));
    let message = format!("Use {new_words} ({new_gloss}), not {old_words} ({old_gloss}).");
    let explanation = Spelling.says("confused-word", message).also(Grammar);
    let moves_apostrophe = old.contains('\'') != new.contains('\'');
    Some(if moves_apostrophe { explanation.also(Punctuation) } else { explanation })
}

/// What a contraction stands for, where only one reading is possible or both can be named.
fn expansion(word: &Term) -> Option<String> {
    let (stem, ending) = word.text.rsplit_once('\'')?;
    let verb = match (word.key.as_str(), ending.to_lowercase().as_str()) {
        ("won't", _) => return Some("“will not”".into()),
        ("can't", _) => return Some("“cannot”".into()),
        ("shan't" | "ain't", _) => return None,
        (_, "t") => return Some(format!("“{} not”", stem.strip_suffix('n')?)),
        (_, "m") => "am",
        (_, "re") => "are",
        (_, "ve") => "have",
        (_, "ll") => "will",
        (_, "d") => return Some(format!("“{stem} would” or “{stem} had”")),
        _ if word.is("he's she's that's there's here's what's where's") => {
            return Some(format!("“{stem} is” or “{stem} has”"));
        }
        _ => return None,
    };
    Some(format!("“{stem} {verb}”"))
}

pub fn apostrophe(site: Site) -> Option<Explanation> {
    let (old, new) = site.pair()?;
    let owner = |term: &Term| {
        term.key.strip_suffix("'s").or(term.key.strip_suffix('\'')).map(str::to_owned)
    };
    let forms_of = |stem: &str, word: &str| {
        let forms = [Form::Singular, Form::Plural].map(|form| site.inflect(stem, form));
        stem == word || forms.iter().flatten().any(|form| form == word)
    };
    let same_letters = letters(site.old) == letters(site.new);
    let (rule, message) = match (owner(old), owner(new)) {
        _ if same_letters && !old.key.contains('\'') && expansion(new).is_some() => (
            "contraction",
            format!("{new} is short for {}, so it needs an apostrophe.", expansion(new)?),
        ),
        (Some(_), Some(_)) if same_letters => {
            let side = if new.key.ends_with('s') { "before" } else { "after" };
            ("possessive", format!("The apostrophe goes {side} the “s” here: {new}."))
        }
        (_, Some(stem))
            if same_letters || forms_of(&stem, &owner(old).unwrap_or(old.key.clone())) =>
        {
            // "'s" can also stand for "is" or "has", though not after a plural.
            let is_certain =
                new.key.ends_with('\'') || site.inflect(&stem, Form::Singular).is_some();
            match is_certain {
                true => ("possessive", format!("Use the possessive {new} here.")),
                false => ("possessive", format!("Write {new} here, with an apostrophe and “s”.")),
            }
        }
        (Some(stem), None) if same_letters || forms_of(&stem, &new.key) => {
            match site.is_plural(new) && !site.may_be_verb(new) {
                true => ("apostrophe", format!("The plain plural {new} takes no apostrophe.")),
                false => ("apostrophe", format!("Write {new} here, with no apostrophe.")),
            }
        }
        _ if same_letters => {
            ("apostrophe", format!("Mind the apostrophe: write {new}, not {old}."))
        }
        _ => return None,
    };
    Some(Punctuation.says(rule, message).also(if rule == "possessive" {
        Grammar
    } else {
        Spelling
    }))
}

pub fn word_break(site: Site) -> Option<Explanation> {
    if letters(site.old) != letters(site.new) || !site.new.iter().all(Term::is_word) {
        return None;
    }
    let new = quoted(site.new);
    Some(match site.new.len() {
        1 => Spelling.says("joined-words", format!("Write {new} as one word here.")),
        2 => Spelling.says("split-word", format!("Write {new} as two words here.")),
        _ => return None,
    })
}

pub fn misspelling(site: Site) -> Option<Explanation> {
    let [old] = site.old else { return None };
    let is_unknown = old.text.starts_with(char::is_alphabetic) && !site.lexicon.contains(&old.key);
    let is_respelt = !site.new.is_empty() && site.new.iter().all(Term::is_word);
    let message = format!("The spelling is {}, not {old}.", quoted(site.new));
    let is_near = strsim::normalized_damerau_levenshtein(&old.key, &letters(site.new)) >= 0.3;
    (is_unknown && is_respelt && is_near).then(|| Spelling.says("spelling", message))
}
