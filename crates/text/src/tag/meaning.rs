//! Replacements that read well, so that the model likes them, but that say something else.

use super::{Draft, Token};
use crate::case::is_among;

const SINGULAR: [&str; 2] = ["he", "she"];

impl Draft {
    /// Whether writing `word` at `index` would change who is meant.
    pub(super) fn changes_person(&self, index: usize, word: &str) -> bool {
        // A writer gets a pronoun's case wrong, or its gender, but seldom both.
        let is_pair = |old, new| self.tokens[index].is_among(&[old]) && is_among(word, &[new]);
        is_pair("she", "him")
            || is_pair("him", "she")
            || self.is_in_contrast(index) && is_among(word, &["he", "she", "they"])
    }

    /// "She works here. He works there." sets two people side by side.
    fn is_in_contrast(&self, index: usize) -> bool {
        let (before, from) = self.tokens.split_at(index);
        let opens = |token: &&Token| token.starts_sentence;
        let neighbours = [before.iter().rfind(opens), from[1..].iter().find(opens)];
        from[0].starts_sentence
            && from[0].is_among(&SINGULAR)
            && neighbours.into_iter().flatten().any(|subject| subject.is_among(&SINGULAR))
    }

    /// Whether `word` in place of "a" or "an" rests on a guess at how a name such as "npm" is said.
    pub(super) fn guesses_sound(&self, index: usize, word: &str) -> bool {
        let is_consonant = |c: char| c.is_ascii_lowercase() && !"aeiouy".contains(c);
        let is_unsayable = |next: &Token| next.text.chars().all(is_consonant);
        [&self.tokens[index].text, word].iter().all(|it| is_among(it, &["a", "an"]))
            && self.tokens.get(index + 1).is_some_and(is_unsayable)
    }
}

impl Token {
    pub(super) fn is_among(&self, words: &[&str]) -> bool {
        is_among(&self.text, words)
    }
}
