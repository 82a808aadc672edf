//! Counts words, their capitals and their pairs in edited text.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use corrigo_text::case::is_capitalised;
use corrigo_text::lexicon::{Entry, key_of};

/// Uses that earn a pair its place, and the fewer that do if it is also written as one word.
const COMMON_PAIR: u32 = 100;
const CLOSED_PAIR: u32 = 3;

#[derive(Default)]
pub struct Usage {
    pub count: u32,
    /// How many of the texts have it.
    pub texts: u32,
    last_text: Option<usize>,
    /// Its spellings mid-sentence, outside longer names and titles.
    pub casings: BTreeMap<String, u32>,
    pub in_lower_case: u32,
}

#[derive(Default)]
pub struct Corpus {
    numbers: HashMap<String, u32>,
    words: Vec<(String, Usage)>,
    pairs: HashMap<(u32, u32), u32>,
    total: u64,
}

impl Corpus {
    pub fn count(texts: &[PathBuf]) -> Result<Self> {
        let mut corpus = Self::default();
        for (text, path) in texts.iter().enumerate() {
            corpus
                .add_file(path, text)
                .with_context(|| format!("cannot read {}", path.display()))?;
        }
        Ok(corpus)
    }

    fn add_file(&mut self, path: &Path, text: usize) -> Result<()> {
        for line in BufReader::new(zstd::Decoder::new(File::open(path)?)?).lines() {
            for phrase in line?
                .replace('’', "'")
                .split(|c: char| !c.is_alphanumeric() && !matches!(c, ' ' | '\''))
            {
                let words: Vec<_> = phrase
                    .split(' ')
                    .map(|word| word.trim_matches('\''))
                    .filter(|word| !word.is_empty())
                    .collect();
                self.add_phrase(&words, text);
            }
        }
        Ok(())
    }

    /// Counts words that no punctuation divides.
    fn add_phrase(&mut self, words: &[&str], text: usize) {
        let mut previous = None;
        for (at, &word) in words.iter().enumerate() {
            let number = self.number(word);
            let usage = &mut self.words[number as usize].1;
            usage.count += 1;
            usage.texts += u32::from(usage.last_text.replace(text) != Some(text));
            if !word.contains(char::is_uppercase) {
                usage.in_lower_case += 1;
            } else if at > 0
                && !is_capitalised(words[at - 1])
                && !words.get(at + 1).is_some_and(|next| is_capitalised(next))
            {
                *usage.casings.entry(word.to_owned()).or_default() += 1;
            }
            if let Some(previous) = previous.replace(number) {
                *self.pairs.entry((previous, number)).or_default() += 1;
            }
            self.total += 1;
        }
    }

    fn number(&mut self, word: &str) -> u32 {
        if let Some(&number) = self.numbers.get(word) {
            return number;
        }
        *self.numbers.entry(key_of(word)).or_insert_with_key(|key| {
            self.words.push((key.clone(), Usage::default()));
            self.words.len() as u32 - 1
        })
    }

    pub fn words(&self) -> impl Iterator<Item = (&str, &Usage)> {
        self.words.iter().map(|(key, usage)| (key.as_str(), usage))
    }

    pub fn usage(&self, key: &str) -> Option<&Usage> {
        Some(&self.words[*self.numbers.get(key)? as usize].1)
    }

    pub fn uses(&self, key: &str) -> u32 {
        self.usage(key).map_or(0, |usage| usage.count)
    }

    pub fn pair_uses(&self, left: &str, right: &str) -> u32 {
        let pair = self.numbers.get(left).zip(self.numbers.get(right));
        pair.and_then(|(&left, &right)| self.pairs.get(&(left, right))).copied().unwrap_or(0)
    }

    /// A count as the lexicon states it.
    pub fn frequency(&self, uses: f32) -> f32 {
        (uses * 1e9 / self.total as f32).ln()
    }

    pub fn common_pairs(&self, known: &BTreeMap<String, Entry>) -> BTreeMap<String, f32> {
        let is_suggested = |word: &str| known.get(word).is_some_and(|entry| entry.is_suggested);
        let mut pairs = BTreeMap::new();
        for (&(left, right), &count) in
            self.pairs.iter().filter(|&(_, &count)| count >= CLOSED_PAIR)
        {
            let (left, right) = (&self.words[left as usize].0, &self.words[right as usize].0);
            if (count >= COMMON_PAIR || known.contains_key(&format!("{left}{right}")))
                && is_suggested(left)
                && is_suggested(right)
            {
                // Whole nats are exact enough, and take less room.
                pairs.insert(format!("{left} {right}"), self.frequency(count as f32).round());
            }
        }
        pairs
    }
}
