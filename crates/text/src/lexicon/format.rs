//! The lexicon's file: a header, then four tables, each after its length.

use std::collections::{BTreeMap, BTreeSet};

use fst::{IntoStreamer, Map, Set, Streamer};

use super::likeness::shared_start;
use super::{Dialect, Form, LexiconError};

const MAGIC: &[u8] = b"corrigo lexicon 1\n";
/// Frequencies are stored in steps of this many nats.
const FREQUENCY_STEP: f32 = 0.25;
/// Ends the word in a key of the table of links.
const SEPARATOR: u8 = 0;

/// How a word is written mid-sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    Lower,
    Capitalised,
    Upper,
    /// Spelt out by [`Link::MixedCase`].
    Mixed,
}

/// What is known about one word.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    /// The natural logarithm of its uses in a billion words.
    pub frequency: f32,
    pub case: Case,
    /// The dialect that alone prefers this spelling.
    pub dialect: Option<Dialect>,
    /// Whether it gives its dialect away: "color" does, but "realize" is also British.
    pub is_telling: bool,
    pub is_suggested: bool,
    /// Whether it has a possessive.
    pub can_own: bool,
}

impl Entry {
    fn pack(self) -> [u8; 2] {
        let dialect = self.dialect.map_or(0, |dialect| dialect as u8 + 1);
        let flags = u8::from(self.is_telling) << 4
            | u8::from(self.is_suggested) << 5
            | u8::from(self.can_own) << 6;
        [pack_frequency(self.frequency), self.case as u8 | dialect << 2 | flags]
    }

    fn unpack([frequency, bits]: [u8; 2]) -> Self {
        Self {
            frequency: f32::from(frequency) * FREQUENCY_STEP,
            case: [Case::Lower, Case::Capitalised, Case::Upper, Case::Mixed][usize::from(bits & 3)],
            dialect: [None, Some(Dialect::American), Some(Dialect::British), None]
                [usize::from(bits >> 2 & 3)],
            is_telling: bits & 1 << 4 != 0,
            is_suggested: bits & 1 << 5 != 0,
            can_own: bits & 1 << 6 != 0,
        }
    }
}

fn pack_frequency(frequency: f32) -> u8 {
    (frequency / FREQUENCY_STEP).round() as u8
}

/// A way from one word to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Form(Form),
    Spelling(Dialect),
    MixedCase,
}

impl Link {
    fn key(self, word: &str) -> Vec<u8> {
        let code = match self {
            Self::MixedCase => 0,
            Self::Spelling(dialect) => 1 + dialect as u8,
            Self::Form(form) => 3 + form as u8,
        };
        [word.as_bytes(), &[SEPARATOR, code]].concat()
    }
}

/// Everything that goes into a lexicon file. Words are filed under [`key_of`](super::key_of).
#[derive(Debug, Default)]
pub struct Contents {
    pub words: BTreeMap<String, Entry>,
    pub links: Vec<(String, Link, String)>,
    /// Two words with a space between them, and their frequency as in [`Entry`].
    pub pairs: BTreeMap<String, f32>,
}

impl Contents {
    pub fn to_bytes(&self) -> Vec<u8> {
        const SORTED: &str = "the keys come from an ordered collection";
        // Numbering the words in order lets the automaton share their endings, as flags would not.
        let words = Map::from_iter(self.words.keys().zip(0..)).expect(SORTED);
        let entries: Vec<u8> = self.words.values().flat_map(|entry| entry.pack()).collect();
        let links: BTreeSet<_> =
            self.links.iter().map(|(from, link, to)| link_key(from, *link, to)).collect();
        let links = Set::from_iter(links).expect(SORTED);
        let pairs = self
            .pairs
            .iter()
            .map(|(pair, &frequency)| (pair, u64::from(pack_frequency(frequency))));
        let pairs = Map::from_iter(pairs).expect(SORTED);

        let mut body = Vec::new();
        for table in [
            words.as_fst().as_bytes(),
            &entries,
            links.as_fst().as_bytes(),
            pairs.as_fst().as_bytes(),
        ] {
            body.extend((table.len() as u32).to_le_bytes());
            body.extend(table);
        }
        [MAGIC, &checksum(&body), &body].concat()
    }
}

/// The target is stored as "cut so many bytes, then add these", which words that inflect alike share.
fn link_key(from: &str, link: Link, to: &str) -> Vec<u8> {
    let shared = shared_start(from, to);
    [&link.key(from), &[(from.len() - shared) as u8][..], &to.as_bytes()[shared..]].concat()
}

/// FNV-1a. The automata panic on damaged bytes, so nothing is read before this matches.
fn checksum(bytes: &[u8]) -> [u8; 4] {
    bytes
        .iter()
        .fold(0x811c_9dc5_u32, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
        .to_le_bytes()
}

pub(super) struct Tables {
    words: Map<Vec<u8>>,
    entries: Vec<u8>,
    links: Set<Vec<u8>>,
    pairs: Map<Vec<u8>>,
}

impl Tables {
    pub fn read(bytes: &[u8]) -> Result<Self, LexiconError> {
        let damaged = |cause: &str| LexiconError(cause.to_owned());
        let rest = bytes
            .strip_prefix(MAGIC)
            .ok_or_else(|| damaged("its header is not that of this version"))?;
        let (_, mut body) = rest
            .split_first_chunk()
            .filter(|(sum, body)| **sum == checksum(body))
            .ok_or_else(|| damaged("its checksum does not match"))?;
        let mut next = || take_table(&mut body).ok_or_else(|| damaged("a table is cut short"));
        let unreadable = |error: fst::Error| LexiconError(error.to_string());
        Ok(Self {
            words: Map::new(next()?).map_err(unreadable)?,
            entries: next()?,
            links: Set::new(next()?).map_err(unreadable)?,
            pairs: Map::new(next()?).map_err(unreadable)?,
        })
    }

    pub fn entry(&self, key: &str) -> Option<Entry> {
        self.entry_at(self.words.get(key)?)
    }

    fn entry_at(&self, number: u64) -> Option<Entry> {
        self.entries.as_chunks().0.get(number as usize).copied().map(Entry::unpack)
    }

    /// Visits the words that start with `prefix`, in order.
    pub fn for_each_word(&self, prefix: &str, mut visit: impl FnMut(&str, Entry)) {
        let mut words = self.words.range().ge(prefix).into_stream();
        while let Some((key, number)) =
            words.next().filter(|(key, _)| key.starts_with(prefix.as_bytes()))
        {
            if let (Ok(key), Some(entry)) = (str::from_utf8(key), self.entry_at(number)) {
                visit(key, entry);
            }
        }
    }

    pub fn follow(&self, key: &str, link: Link) -> Option<String> {
        let start = link.key(key);
        let mut links = self.links.range().ge(&start).into_stream();
        let (&cut, added) = links.next()?.strip_prefix(start.as_slice())?.split_first()?;
        let kept = &key.as_bytes()[..key.len().checked_sub(cut.into())?];
        String::from_utf8([kept, added].concat()).ok()
    }

    pub fn pair_frequency(&self, pair: &str) -> Option<f32> {
        Some(self.pairs.get(pair)? as f32 * FREQUENCY_STEP)
    }
}

fn take_table(body: &mut &[u8]) -> Option<Vec<u8>> {
    let (length, rest) = body.split_first_chunk()?;
    let (table, rest) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
    *body = rest;
    Some(table.to_vec())
}
