//! Changes that keep a text correct only when they are made all through it.

use std::collections::HashMap;

use corrigo_text::case::match_case;
use corrigo_text::{Dialect, Edit, apply};
use rand::{Rng, RngExt};

use crate::classes::*;
use crate::tagger::Token;
use crate::template::term;
use crate::vocabulary::Vocabulary;

const BRITISH: f64 = 0.25;
const NEW_GIVEN_NAME: f64 = 0.75;
const NEW_OTHER_NAME: f64 = 0.2;
const CURLY_APOSTROPHES: f64 = 0.12;

/// `text` with other names, and sometimes in British spelling.
pub fn throughout(
    text: &str,
    tokens: &[Token],
    vocabulary: &Vocabulary,
    rng: &mut impl Rng,
) -> String {
    let is_british = rng.random_bool(BRITISH);
    let mut names = HashMap::new();
    let mut edits = Vec::new();
    for pair in tokens.windows(2).filter(|pair| !pair[1].opaque) {
        let (before, token) = (&pair[0], &pair[1]);
        let written = token.span.of(text);
        let new = if token.is(NAME) && !matches!(before.text.as_str(), "a" | "an") {
            let name = token.text.strip_suffix("'s").unwrap_or(&token.text);
            let new = names.entry(name).or_insert_with(|| rename(name, token, vocabulary, rng));
            new.as_ref().and_then(|new| Some(format!("{new}{}", written.strip_prefix(name)?)))
        } else if is_british && token.is(KNOWN) && !token.is(NAME) {
            let british = vocabulary.lexicon.respell(&token.text, Dialect::British);
            british.map(|word| match_case(&word, written))
        } else {
            None
        };
        edits.extend(new.map(|replacement| Edit { span: token.span, replacement }));
    }
    apply(text, &edits)
}

fn rename(
    name: &str,
    token: &Token,
    vocabulary: &Vocabulary,
    rng: &mut impl Rng,
) -> Option<String> {
    let lower = name.to_lowercase();
    let classes = vocabulary.entry(&lower).classes;
    if classes & GIVEN != 0 {
        return rng.random_bool(NEW_GIVEN_NAME).then(|| term("person", vocabulary, rng))?;
    }
    // Other capitalised words may be plurals, adjectives or words of a title.
    let is_only_a_name = classes & (OPEN | CLOSED | PROPER) == 0
        && name.len() > 3
        && !token.is(START)
        && !["s", "an", "ese", "ish", "ic"].iter().any(|ending| name.ends_with(ending));
    (is_only_a_name && rng.random_bool(NEW_OTHER_NAME)).then(|| term("name", vocabulary, rng))?
}

/// Sometimes curls the apostrophes, as word processors do.
pub fn typeset(text: String, rng: &mut impl Rng) -> String {
    let quotes_with_them = text.starts_with('\'') || text.contains(" '") || text.contains('`');
    if !quotes_with_them && rng.random_bool(CURLY_APOSTROPHES) {
        text.replace('\'', "’")
    } else {
        text
    }
}
