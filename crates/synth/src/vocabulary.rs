//! What is known of a word out of context: its possible readings, and how it is mostly used.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use corrigo_text::{Candidate, Dialect, Form, Lexicon, read};

use crate::Misspellings;
use crate::classes::*;

const ADJECTIVE_ENDINGS: [&str; 9] =
    ["ful", "ous", "ive", "able", "ible", "less", "ical", "ional", "iest"];
/// A word that is used less often may be a name or a slip.
const FEWEST_USES: u32 = 2;

#[derive(Clone, Copy, Default)]
pub struct Entry {
    pub classes: Classes,
    /// How likely the word is a verb rather than a noun.
    pub verbiness: f32,
}

#[derive(Clone, Copy, Default)]
struct Usage {
    total: u32,
    as_verb: u32,
    as_noun: u32,
}

pub struct Vocabulary {
    pub lexicon: Arc<Lexicon>,
    pub misspellings: Misspellings,
    usage: HashMap<String, Usage>,
    words_seen: usize,
    cached: HashMap<String, Entry>,
    candidates: Mutex<HashMap<String, Arc<[Candidate]>>>,
}

impl Vocabulary {
    pub fn new(lexicon: Arc<Lexicon>, misspellings: Misspellings, texts: &[String]) -> Self {
        let mut usage = HashMap::<String, Usage>::new();
        let mut words_seen = 0;
        for text in texts {
            let mut before = 0;
            for word in read::words(text) {
                let word = word.text.to_lowercase();
                let cue = match word.as_str() {
                    "that" | "this" | "her" | "it" | "you" | "to" => 0,
                    word => listing(word),
                };
                let counts = usage.entry(word).or_default();
                counts.total += 1;
                counts.as_verb += u32::from(before & (SUBJECT | MODAL) != 0);
                counts.as_noun += u32::from(before & (DET | POSSESSIVE | PREP) != 0);
                words_seen += 1;
                before = cue;
            }
        }
        let (cached, candidates) = Default::default();
        let mut this = Self { lexicon, misspellings, usage, words_seen, cached, candidates };
        this.cached = this.usage.keys().map(|word| (word.clone(), this.entry(word))).collect();
        this
    }

    /// The share of running text that is `word`, or `None` if there was no text to count.
    pub fn frequency(&self, word: &str) -> Option<f32> {
        (self.words_seen > 0).then(|| (self.usage(word).total + 2) as f32 / self.words_seen as f32)
    }

    /// Whether `word` exists, but the counted texts never use it.
    pub fn is_obscure(&self, word: &str) -> bool {
        !self.usage.contains_key(word) && self.lexicon.contains(word)
    }

    /// Whether `word` exists, and the counted texts, if there are any, use it now and then.
    pub fn is_familiar(&self, word: &str) -> bool {
        (self.words_seen == 0 || self.usage(word).total >= FEWEST_USES)
            && self.lexicon.contains(word)
    }

    /// The lexicon's candidates for `word`. They are kept, since a search is slow.
    pub fn candidates(&self, word: &str) -> Arc<[Candidate]> {
        let kept = || self.candidates.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(candidates) = kept().get(word) {
            return candidates.clone();
        }
        let candidates: Arc<[_]> = self.lexicon.candidates(word, Dialect::American).into();
        kept().insert(word.to_owned(), candidates.clone());
        candidates
    }

    pub fn inflect(&self, word: &str, form: Form) -> Option<String> {
        self.lexicon.inflect(word, form, Dialect::American)
    }

    /// `word` is in lower case.
    pub fn entry(&self, word: &str) -> Entry {
        if let Some(entry) = self.cached.get(word) {
            return *entry;
        }
        let mut classes = listing(word);
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            let is_measure = word.contains('-') && word.ends_with(char::is_alphabetic);
            classes |= if is_measure { NUMBER | HYPHENATED } else { NUMBER };
        } else if word.starts_with(char::is_alphabetic) {
            classes |= WORD | self.shape(word, classes);
        }
        if classes & KNOWN == 0 || classes & (CLOSED | NUMBER | OWNER | CONTRACTION) != 0 {
            return Entry { classes, verbiness: 0.0 };
        }
        Entry { classes: classes | self.readings(word), verbiness: self.verbiness(word) }
    }

    fn shape(&self, word: &str, listed: Classes) -> Classes {
        let known = if self.lexicon.contains(word) { KNOWN } else { 0 };
        if word.contains('-') {
            HYPHENATED | ADJ
        } else if listed & CONTRACTION == 0 && (word.ends_with("'s") || word.ends_with("s'")) {
            OWNER
        } else if word.contains('\'') {
            CONTRACTION | known
        } else {
            known
        }
    }

    fn readings(&self, word: &str) -> Classes {
        let has = |form| self.inflect(word, form).is_some();
        let mut classes = 0;
        if has(Form::Singular) {
            classes |= NOUNS;
        } else if has(Form::Plural) {
            classes |= NOUN;
        }
        let base = self.inflect(word, Form::Base);
        if base.is_some() || has(Form::Gerund) {
            let forms = [
                (Form::Base, VERB),
                (Form::ThirdPerson, VERBS),
                (Form::Past, PAST),
                (Form::Participle, PARTICIPLE),
                (Form::Gerund, GERUND),
            ];
            let base = base.as_deref().unwrap_or(word);
            for (form, class) in forms {
                if self.inflect(base, form).as_deref().unwrap_or(base) == word {
                    classes |= class;
                }
            }
        }
        if word.ends_with("ly") && has(Form::Adjective) {
            classes |= ADVERB;
        } else if has(Form::Adverb) || ADJECTIVE_ENDINGS.iter().any(|end| word.ends_with(end)) {
            classes |= ADJ;
        }
        classes
    }

    fn verbiness(&self, word: &str) -> f32 {
        let base = self.inflect(word, Form::Base);
        let (own, base) = (self.usage(word), self.usage(base.as_deref().unwrap_or(word)));
        let as_verb = 2.0 * (own.as_verb as f32 + 0.2 * base.as_verb as f32);
        let as_noun = own.as_noun as f32 + 0.2 * base.as_noun as f32;
        (as_verb + 0.35) / (as_verb + as_noun + 1.0)
    }

    fn usage(&self, word: &str) -> Usage {
        self.usage.get(word).copied().unwrap_or_default()
    }
}
