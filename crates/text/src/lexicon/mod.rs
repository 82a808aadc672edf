//! American and British English words: which exist, how they inflect, and what a misspelling meant.

mod candidates;
mod format;
mod index;
mod likeness;
mod slips;

use std::sync::OnceLock;

use crate::case::{capitalise, match_case};
use format::Tables;
pub use format::{Case, Contents, Entry, Link};
use index::Index;

/// A form that a word can be turned into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Form {
    Singular,
    Plural,
    Base,
    ThirdPerson,
    Past,
    Participle,
    Gerund,
    /// quick → quickly, good → well
    Adverb,
    /// quickly → quick
    Adjective,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Dialect {
    #[default]
    American,
    British,
}

impl Dialect {
    fn other(self) -> Self {
        match self {
            Self::American => Self::British,
            Self::British => Self::American,
        }
    }
}

/// As an [`Entry`]'s frequency.
const ONCE_IN_A_MILLION: f32 = 6.9;
/// How many numbers describe a [`Candidate`].
pub const CANDIDATE_FEATURES: usize = 4;
/// The most candidates that one word has.
pub const MAX_CANDIDATES: usize = 8;

/// Something that a misspelt word may have meant: one word, or two.
#[derive(Clone, Debug, PartialEq)]
pub struct Candidate {
    pub text: String,
    /// Evidence that needs no context, each roughly within -3..3; the model learns their weights.
    /// The first is the overall score that orders candidates: a third of a log-probability, up to
    /// a constant. Then come the ease of the slip, the frequency, and 1 for a word of the same stem.
    pub features: [f32; CANDIDATE_FEATURES],
}

#[derive(Debug, thiserror::Error)]
#[error("the lexicon is damaged: {0}")]
pub struct LexiconError(String);

pub struct Lexicon {
    bytes: Vec<u8>,
    tables: Tables,
    /// Made by the first search for candidates, so that opening stays quick.
    index: OnceLock<Index>,
}

impl Lexicon {
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, LexiconError> {
        Ok(Self { tables: Tables::read(&bytes)?, bytes, index: OnceLock::new() })
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether `word` is spelt right in either dialect, whatever its case. Possessives count.
    pub fn contains(&self, word: &str) -> bool {
        key_of(word)
            .split('-')
            .all(|part| self.tables.entry(part).is_some() || self.owner(part).is_some())
    }

    /// Whether `word` is unknown, or used less than once in a million words.
    pub fn is_rare(&self, word: &str) -> bool {
        self.tables.entry(&key_of(word)).is_none_or(|entry| entry.frequency < ONCE_IN_A_MILLION)
    }

    /// The case that `word` has mid-sentence: "The" → "the", "london" → "London", "usa" → "USA",
    /// "i'm" → "I'm". A word that is both common and a name takes its more frequent reading.
    pub fn usual_case(&self, word: &str) -> Option<String> {
        let parts: Option<Vec<_>> = key_of(word).split('-').map(|part| self.cased(part)).collect();
        Some(match_apostrophes(parts?.join("-"), word))
    }

    /// `word` in another form, in the same case; `None` if it has no such form or already is it.
    pub fn inflect(&self, word: &str, form: Form, dialect: Dialect) -> Option<String> {
        let key = key_of(word);
        let (head, last) = key.split_at(key.rfind('-').map_or(0, |hyphen| hyphen + 1));
        let mut inflected = self.tables.follow(last, Link::Form(form))?;
        // A change of form does not also change the spelling that the writer chose.
        if !self.is_foreign(last, dialect) {
            inflected =
                self.tables.follow(&inflected, Link::Spelling(dialect)).unwrap_or(inflected);
        }
        (inflected != last).then(|| restyle(&format!("{head}{inflected}"), word))
    }

    /// The likeliest reading of `word` as two: "alot" → "a lot", "everyday" → "every day".
    pub fn split(&self, word: &str) -> Option<String> {
        let (pair, _) = self.likeliest_pair(&key_of(word))?;
        Some(self.written_like(&pair, word))
    }

    /// The dialect that most of the telling words belong to.
    pub fn dialect<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Dialect {
        let lead_of_british: isize = words
            .into_iter()
            .filter_map(|word| {
                self.tables.entry(&key_of(word)).filter(|entry| entry.is_telling)?.dialect
            })
            .map(|dialect| if dialect == Dialect::British { 1 } else { -1 })
            .sum();
        if lead_of_british > 0 { Dialect::British } else { Dialect::American }
    }

    /// `word` as `dialect` spells it, if that differs: "color" → "colour".
    pub fn respell(&self, word: &str, dialect: Dialect) -> Option<String> {
        let key = key_of(word);
        let (base, ending) = key.split_at(self.owner(&key).map_or(key.len(), str::len));
        let respelt = self.tables.follow(base, Link::Spelling(dialect))?;
        Some(restyle(&(respelt + ending), word))
    }

    /// The noun of which `key` is the possessive.
    fn owner<'a>(&self, key: &'a str) -> Option<&'a str> {
        let owner = key
            .strip_suffix("'s")
            .or_else(|| key.strip_suffix('\'').filter(|rest| rest.ends_with('s')))?;
        self.tables.entry(owner)?.can_own.then_some(owner)
    }

    fn is_foreign(&self, key: &str, dialect: Dialect) -> bool {
        self.tables.entry(key).is_some_and(|entry| entry.dialect == Some(dialect.other()))
    }

    fn cased(&self, key: &str) -> Option<String> {
        let Some(entry) = self.tables.entry(key) else {
            let owner = self.owner(key)?;
            return Some(self.cased(owner)? + &key[owner.len()..]);
        };
        match entry.case {
            Case::Lower => Some(key.to_owned()),
            Case::Capitalised => Some(capitalise(key)),
            Case::Upper => Some(key.to_uppercase()),
            Case::Mixed => self.tables.follow(key, Link::MixedCase),
        }
    }

    /// The words of `keys` with their own capitals and those of `model`.
    fn written_like(&self, keys: &str, model: &str) -> String {
        let words: Vec<_> =
            keys.split(' ').map(|key| self.cased(key).unwrap_or_else(|| key.to_owned())).collect();
        match_apostrophes(match_case(&words.join(" "), model), model)
    }
}

/// The form under which a word is filed: lower case, with straight apostrophes.
pub fn key_of(word: &str) -> String {
    word.to_lowercase().replace('’', "'")
}

fn match_apostrophes(word: String, model: &str) -> String {
    if model.contains('’') { word.replace('\'', "’") } else { word }
}

/// `key` in the case of `model`, whose inner capitals stay as far as the two agree: "iPhones".
fn restyle(key: &str, model: &str) -> String {
    let shared = model
        .bytes()
        .zip(key.bytes())
        .take_while(|(a, b)| a.is_ascii() && a.eq_ignore_ascii_case(b))
        .count();
    match_apostrophes(match_case(&format!("{}{}", &model[..shared], &key[shared..]), model), model)
}
