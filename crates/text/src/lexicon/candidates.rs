//! What a word may have meant: a noisy channel, in which frequency is set against the cost of the slip.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::index::{Index, LONGEST_WORD, letters};
use super::likeness::{Family, sound};
use super::slips::Slips;
use super::{Candidate, Case, Dialect, Entry, Form, Lexicon, Link, MAX_CANDIDATES, key_of};
use crate::case::is_capitalised;

// Costs in nats. Most are fitted together with those of single slips.
const FREQUENCY_WEIGHT: f32 = 0.8;
const OTHER_SOUND: f32 = 1.5;
const OTHER_LETTER: f32 = 0.2;
const NAME_IN_LOWER_CASE: f32 = 1.5;
const MISSING_SPACE: f32 = 5.0;
const IRREGULAR_FORM: f32 = 2.0;
const OTHER_DIALECT: f32 = 2.0;
const POSSESSIVE: f32 = 7.0;
const OTHER_SUFFIX: f32 = 5.5;
const OTHER_SUFFIX_OF_UNKNOWN: f32 = 7.5;
const SUFFIX_LETTER: f32 = 0.5;

/// The frequency of a word that made up all text.
const EVERY_WORD: f32 = 20.7;
/// A pair that is not listed is as frequent as chance makes it, up to this.
const COMMONEST_UNLISTED_PAIR: f32 = 4.5;
/// Guesses that score less are almost never right.
const LOWEST_SCORE: f32 = -10.5;

/// One thing that the writer may have meant.
struct Guess {
    key: String,
    frequency: f32,
    cost: f32,
}

impl Guess {
    fn score(&self) -> f32 {
        FREQUENCY_WEIGHT * self.frequency - self.cost
    }
}

impl Lexicon {
    /// What `word` may have meant, best first, in its case, never itself.
    pub fn candidates(&self, word: &str, dialect: Dialect) -> Vec<Candidate> {
        let key = key_of(word);
        let plain: String = key.nfd().filter(|&c| !is_combining_mark(c)).collect();
        if !plain.is_ascii() || plain.len() > LONGEST_WORD || !plain.contains(char::is_alphabetic) {
            return Vec::new();
        }
        let mut guesses = self.guesses(&plain, is_capitalised(word), dialect);
        guesses.retain(|guess| guess.score() >= LOWEST_SCORE);
        guesses.sort_by(|a, b| b.score().total_cmp(&a.score()).then_with(|| a.key.cmp(&b.key)));
        let mut best: Vec<Guess> = Vec::new();
        for guess in guesses {
            if best.len() < MAX_CANDIDATES
                && guess.key != key
                && best.iter().all(|better| better.key != guess.key)
            {
                best.push(guess);
            }
        }
        let family = Family::of(&plain);
        best.iter()
            .map(|guess| Candidate {
                text: self.written_like(&guess.key, word),
                features: [
                    guess.score() / 3.0,
                    (9.0 - guess.cost) / 4.0,
                    (guess.frequency - 9.5) / 3.0,
                    f32::from(family.distance(&guess.key).is_some()),
                ],
            })
            .collect()
    }

    fn guesses(&self, key: &str, has_capital: bool, dialect: Dialect) -> Vec<Guess> {
        let mut guesses = Vec::new();
        let mut offer = |word: &str, entry: Entry, ending: &str, cost: f32| {
            let respelt = (entry.dialect == Some(dialect.other()))
                .then(|| self.tables.follow(word, Link::Spelling(dialect)));
            if entry.is_suggested && (ending.is_empty() || entry.can_own && !word.ends_with('s')) {
                let is_name = entry.case != Case::Lower && word != "i" && !word.starts_with("i'");
                guesses.push(Guess {
                    key: respelt.flatten().unwrap_or_else(|| word.to_owned()) + ending,
                    frequency: entry.frequency,
                    cost: cost + NAME_IN_LOWER_CASE * f32::from(is_name && !has_capital),
                });
            }
        };
        self.for_each_near(key, |word, entry, cost| offer(word, entry, "", cost));
        self.for_each_relative(key, |word, entry, cost| offer(word, entry, "", cost));
        if let Some(owner) =
            key.strip_suffix("'s").filter(|owner| !owner.is_empty() && !self.contains(key))
        {
            self.for_each_near(owner, |word, entry, cost| offer(word, entry, "'s", cost));
        }
        let mut offer_listed = |word: &str, ending: &str, cost: f32| {
            if let Some(entry) = self.tables.entry(word) {
                offer(word, entry, ending, cost);
            }
        };
        if let Some(owner) = key.strip_suffix('s').or_else(|| key.strip_suffix("s'")) {
            offer_listed(owner, "'s", POSSESSIVE);
        }
        if let Some(respelt) = self.tables.follow(key, Link::Spelling(dialect)) {
            offer_listed(&respelt, "", OTHER_DIALECT);
        }
        for word in self.irregular_forms(key) {
            offer_listed(&word, "", IRREGULAR_FORM);
        }
        guesses.extend(self.likeliest_pair(key).map(|(key, frequency)| Guess {
            key,
            frequency,
            cost: MISSING_SPACE,
        }));
        guesses
    }

    fn for_each_near(&self, key: &str, mut visit: impl FnMut(&str, Entry, f32)) {
        let index = self.index.get_or_init(|| Index::new(&self.tables));
        let typed = key.as_bytes();
        let (mut slips, typed_sound, typed_letters) =
            (Slips::new(typed, &index.changes), sound(typed), letters(typed));
        for (word, entry) in index.near(typed) {
            let meant = word.as_bytes();
            let cost = slips.cost(meant)
                + OTHER_SOUND * f32::from(sound(meant) != typed_sound)
                + OTHER_LETTER * (letters(meant) ^ typed_letters).count_ones() as f32;
            visit(word, entry, cost);
        }
    }

    /// Visits the words of the same stem: "success" for "successful".
    fn for_each_relative(&self, key: &str, mut visit: impl FnMut(&str, Entry, f32)) {
        let family = Family::of(key);
        let Some(prefix) = family.prefix() else { return };
        let cost = if self.contains(key) { OTHER_SUFFIX } else { OTHER_SUFFIX_OF_UNKNOWN };
        self.tables.for_each_word(prefix, |word, entry| {
            if let Some(letters) = entry.is_suggested.then(|| family.distance(word)).flatten() {
                visit(word, entry, cost + SUFFIX_LETTER * letters as f32);
            }
        });
    }

    /// The right forms for a wrong regular one: "bought" for "buyed", "advice" for "advices".
    fn irregular_forms(&self, key: &str) -> Vec<String> {
        let follow = |form| self.tables.follow(key, Link::Form(form));
        match self.tables.entry(key) {
            Some(_) => Vec::new(),
            None if key.ends_with("ed") => {
                [Form::Past, Form::Participle].into_iter().filter_map(follow).collect()
            }
            None => [Form::Plural, Form::ThirdPerson, Form::Singular]
                .into_iter()
                .filter_map(follow)
                .take(1)
                .collect(),
        }
    }

    /// The commonest two words that `key` runs together, and their frequency.
    pub(super) fn likeliest_pair(&self, key: &str) -> Option<(String, f32)> {
        if key.len() > LONGEST_WORD {
            return None;
        }
        let is_known = self.contains(key);
        let frequency = |word: &str| {
            Some(self.tables.entry(word).filter(|entry| entry.is_suggested)?.frequency)
        };
        let pair_at = |at: usize| {
            let (left, right) = key.split_at_checked(at)?;
            let by_chance = frequency(left)? + frequency(right)? - EVERY_WORD;
            let unlisted = (!is_known).then_some(by_chance.min(COMMONEST_UNLISTED_PAIR));
            let pair = format!("{left} {right}");
            let frequency = self
                .tables
                .pair_frequency(&pair)
                .or(unlisted.filter(|&frequency| frequency > 0.0))?;
            Some((pair, frequency))
        };
        (1..key.len()).filter_map(pair_at).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}
