//! Words built from parts: new ones that are well formed, and old ones wrongly taken apart.

use corrigo_text::Form;
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::classes::{self, CLOSED, OPEN};
use crate::template::term;
use crate::vocabulary::Vocabulary;

const SHORTEST_STEM: usize = 4;
const SHORTEST_PART: usize = 3;

/// `verb` with a prefix, if that is a new word: a known one has a meaning of its own, as "resent" has.
pub fn prefixed(verb: &str, vocabulary: &Vocabulary, rng: &mut impl Rng) -> Option<String> {
    let prefix = term("prefix", vocabulary, rng)?;
    let joins_cleanly = verb.len() >= SHORTEST_STEM && !verb.starts_with(&prefix);
    let word = prefix + verb;
    (joins_cleanly && !vocabulary.lexicon.contains(&word)).then_some(word)
}

/// swapped → swappable, unless the verb has an adjective of another shape.
pub fn able(verb: &str, vocabulary: &Vocabulary) -> Option<String> {
    let gerund = vocabulary.inflect(verb, Form::Gerund)?;
    let stem = gerund.strip_suffix("ing")?;
    let is_irregular = stem.len() < SHORTEST_STEM
        || ["at", "y", "c", "g", "mitt", "id"].iter().any(|end| stem.ends_with(end))
        || ["ible", "eable"].iter().any(|end| vocabulary.lexicon.contains(&format!("{stem}{end}")));
    (!is_irregular).then(|| format!("{stem}able"))
}

/// `word` parted after its prefix, or between the two words that make it.
pub fn split(word: &str, vocabulary: &Vocabulary, rng: &mut impl Rng) -> Option<String> {
    let (prefix, suffix) = (classes::named("prefix"), classes::named("suffix"));
    let is_part = |part: &str| {
        part.len() >= SHORTEST_PART
            && classes::listing(part) & suffix == 0
            && vocabulary.is_familiar(part)
            && vocabulary.entry(part).classes & (OPEN | CLOSED) != 0
    };
    let is_joint = |&(head, tail): &(&str, &str)| match classes::listing(head) & prefix {
        0 => word.len() > 2 * SHORTEST_PART && is_part(head) && is_part(tail),
        _ => tail.len() >= SHORTEST_STEM && is_part(tail),
    };
    let places = (1..word.len()).filter_map(|at| word.split_at_checked(at));
    let joints: Vec<_> = places.filter(is_joint).collect();
    joints.choose(rng).map(|(head, tail)| format!("{head} {tail}"))
}
