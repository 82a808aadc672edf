//! Replacements that read well, so that the model likes them, but that say something else.

use super::{Draft, Token};
use crate::case::is_among;

const SINGULAR: [&str; 2] = ["he", "she"];

impl Draft {
    /// Whether writing `word` at `index` would change who is meant.
    pub(super) fn changes_person(&self, index: usize, word: &str) -> bool {
        let token = &self.tokens[index];
        // "She works here. He works there." sets two people side by side.
        let earlier_subject = self.tokens[..index].iter().rfind(|token| token.starts_sentence);
        let is_contrast =
            token.starts_sentence && earlier_subject.is_some_and(|it| it.is_among(&SINGULAR));
        token.is_among(&SINGULAR)
            && (word.eq_ignore_ascii_case("they") || is_contrast && is_among(word, &SINGULAR))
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
