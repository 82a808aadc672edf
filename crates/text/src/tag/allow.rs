//! Which tags a draft allows, in training and correction alike.

use super::class::{Class, is_stop, is_terminal, is_word};
use super::markup::MARKUP_SIGNS;
use super::op::in_place_of;
use super::{Draft, Language, Lock, Op, Slot, Tag, Token};
use crate::Candidate;
use crate::case::is_shouted;

/// A candidate's score from which a word is a misspelling even in code. Everyday slips such as
/// "lenght" reach it; names such as "semver" and "args" do not.
const LIKELY_SLIP: f32 = 0.9;
const PREFIXES: &[&str] = &["anti", "de", "dis", "mis", "multi", "non", "pre", "re", "sub", "un"];

impl Draft {
    /// The tag that does `op` at `slot`, unless it would change nothing or damage the text.
    /// `word` is the tag word or candidate, for the operations that take one.
    pub fn tag(&self, slot: Slot, op: Op, word: &str, language: Language) -> Option<Tag> {
        let index = slot.token();
        let token = &self.tokens[index];
        let next = self.tokens.get(index + 1);
        if token.lock == Lock::Context {
            return None;
        }
        let text = match (slot, op) {
            (Slot::Start(_), Op::Append) if is_word(word) => word.to_owned(),
            (Slot::Start(_), _) => return None,
            (_, Op::Append) if self.can_append(index, word) => word.to_owned(),
            (_, Op::Merge) if self.has_space_before_stop(index) => String::new(),
            _ if token.lock == Lock::Fixed || token.text.starts_with(MARKUP_SIGNS) => return None,
            _ if is_name(token, language) => return None,
            (_, Op::Merge) => self.merged(index).filter(|word| language.lexicon.contains(word))?,
            (_, Op::Space) if self.lacks_space_after_stop(index) && !self.is_in_name(index) => {
                String::new()
            }
            (_, Op::Swap) if next.is_some_and(|n| is_free_word(token) && is_free_word(n)) => {
                String::new()
            }
            (_, Op::Delete) if token.lock == Lock::Free && self.can_lose(index) => String::new(),
            (_, Op::Replace) if token.lock == Lock::Anchored && !is_same_kind(token, word) => {
                return None;
            }
            (_, Op::Replace | Op::Spell)
                if self.changes_person(index, word) || self.guesses_sound(index, word) =>
            {
                return None;
            }
            (_, Op::Replace) if is_terminal(word) || self.can_lose(index) => {
                in_place_of(&token.text, token.starts_sentence, word)
            }
            (_, Op::Spell) if drops_prefix(&token.text, word) => return None,
            (_, Op::Spell) => word.to_owned(),
            (_, Op::Lower) if self.is_in_title_case(index) => return None,
            (_, Op::Capitalise) if is_small_name(token, language) => return None,
            (_, Op::Capitalise) if self.fragment && index == 0 && token.text != "i" => return None,
            _ if is_word(&token.text) => op.rewrite(&token.text, language)?,
            _ => return None,
        };
        (op == Op::Append || text != token.text).then(|| Tag::new(op, text))
    }

    /// Whether `index` is in a heading or the like that gives every main word a capital.
    fn is_in_title_case(&self, index: usize) -> bool {
        let (before, after) = self.tokens.split_at(index + 1);
        let start = before.iter().rposition(|token| token.starts_sentence).unwrap_or(0);
        let rest = after.iter().take_while(|token| !token.starts_sentence);
        let keeps_title_case = |token: &Token| {
            let is_minor = matches!(
                Class::of(&token.text),
                Some(Class::Determiner | Class::Preposition | Class::Conjunction)
            );
            let is_running_text =
                token.text.starts_with(|c: char| c.is_lowercase() || ".,".contains(c));
            !is_running_text || is_minor || token.lock == Lock::Fixed
        };
        self.fragment && before[start..].iter().chain(rest).all(keeps_title_case)
    }

    fn can_append(&self, index: usize, word: &str) -> bool {
        let (token, next) = (&self.tokens[index], self.tokens.get(index + 1));
        let mark = word.split(' ').next().filter(|first| !is_word(first));
        match (mark, next) {
            (Some("-"), next) => is_word(&token.text) && next.is_some_and(|n| is_word(&n.text)),
            (Some(_), _) if is_stop(&token.text) => false,
            (Some(_), Some(next)) => !is_stop(&next.text),
            (Some(mark), None) => {
                !(self.fragment || is_terminal(mark) && token.text.ends_with('.'))
            }
            (None, _) => true,
        }
    }

    /// A window's last stop must stay: the capital that follows it is out of reach.
    fn can_lose(&self, index: usize) -> bool {
        let terminal = |index: usize| is_terminal(&self.tokens[index].text);
        let last = index + 1 == self.tokens.len();
        !last || index > 0 && (!terminal(index) || terminal(index - 1))
    }

    pub(super) fn has_space_before_stop(&self, index: usize) -> bool {
        let leads_number = |t: &Token| !t.spaced && t.text.starts_with(char::is_numeric);
        let stop = self.tokens.get(index + 1).filter(|next| next.spaced && is_stop(&next.text));
        stop.is_some_and(|stop| stop.lock == Lock::Free && stop.text != ":")
            && !is_stop(&self.tokens[index].text)
            && !self.tokens.get(index + 2).is_some_and(leads_number)
    }

    pub(super) fn lacks_space_after_stop(&self, index: usize) -> bool {
        let glued =
            |t: &Token| !t.spaced && is_free_word(t) && !t.text.starts_with(char::is_numeric);
        index > 0
            && is_stop(&self.tokens[index].text)
            && self.tokens.get(index + 1).is_some_and(glued)
    }

    /// Whether a dot is part of a name, as in "~/.cache", "1.0.x" or the code's "options.format".
    fn is_in_name(&self, index: usize) -> bool {
        let [before, dot, after] = &self.tokens[index - 1..=index + 1] else { return false };
        let is_version =
            before.text.ends_with(char::is_numeric) && after.is_among(&["x", "y", "z"]);
        let is_member = before.in_code && after.in_code && Class::of(&after.text).is_none();
        dot.text == "."
            && after.text.starts_with(char::is_lowercase)
            && (before.text.ends_with('/') || is_version || is_member)
    }

    /// The tokens that a merge at `index` swallows: the next word, and a hyphen before it.
    pub(super) fn merged_count(&self, index: usize) -> usize {
        1 + usize::from(self.tokens.get(index + 1).is_some_and(|t| t.text == "-" && !t.spaced))
    }

    fn merged(&self, index: usize) -> Option<String> {
        let parts = self.tokens.get(index..=index + self.merged_count(index))?;
        let (first, last) = (&parts[0], &parts[parts.len() - 1]);
        let free = parts.iter().all(|part| part.lock == Lock::Free);
        let tail =
            if is_shouted(&last.text) { last.text.clone() } else { last.text.to_lowercase() };
        (free && is_word(&first.text) && is_word(&last.text)).then(|| first.text.clone() + &tail)
    }
}

/// An unknown word that the text's code spells too, unless it is a likely slip there as well.
fn is_name(token: &Token, language: Language) -> bool {
    token.in_code && token.is_unknown(language.lexicon) && !token.is_slip(LIKELY_SLIP, language)
}

/// A rare word that the text's code spells too, such as a package's name, needs no capital.
fn is_small_name(token: &Token, language: Language) -> bool {
    token.in_code && token.starts_sentence && language.lexicon.is_rare(&token.text)
}

impl Token {
    /// Whether the lexicon lacks it, and has a candidate for it that scores at least `least`.
    pub fn is_slip(&self, least: f32, Language { lexicon, dialect }: Language) -> bool {
        let is_likely = |candidate: &Candidate| candidate.features[0] >= least;
        self.is_unknown(lexicon) && lexicon.candidates(&self.text, dialect).iter().any(is_likely)
    }
}

/// "Deserialized" is no misspelling of "serialized": the prefix changes the meaning.
fn drops_prefix(old: &str, new: &str) -> bool {
    let old = old.to_lowercase();
    old.strip_suffix(&new.to_lowercase()).is_some_and(|prefix| PREFIXES.contains(&prefix))
}

/// Words in place of a word, or a stop in place of a stop.
fn is_same_kind(token: &Token, text: &str) -> bool {
    is_word(&token.text) && text.split(' ').all(is_word) || is_stop(&token.text) && is_stop(text)
}

fn is_free_word(token: &Token) -> bool {
    token.lock == Lock::Free && is_word(&token.text)
}
