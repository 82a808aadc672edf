//! Chooses which words are known, which are suggested, and how each is usually written.

use std::collections::{BTreeSet, HashMap, HashSet};

use corrigo_text::case::capitalise;
use corrigo_text::lexicon::{Case, Contents, Entry, Link, key_of};

use crate::corpus::{Corpus, Usage};
use crate::items;
use crate::scowl::{Listing, Listings};

const ADDED: &str = include_str!("../lists/added.txt");
const TERMS: &str = include_str!("../lists/terms.txt");
const MISTAKES: &str = include_str!("../lists/mistakes.txt");
const OFFENSIVE: &str = include_str!("../lists/offensive.txt");

/// The SCOWL sizes at which our own additions, and words found only in the texts, are taken to be.
const ADDED_SIZE: u8 = 35;
const UNLISTED_SIZE: u8 = 80;
/// A word with this many uses can be mistyped often enough to outnumber a rare one.
const COMMON_USES: u32 = 200;

/// The evidence about one word.
struct Word<'a> {
    key: &'a str,
    listing: Option<&'a Listing>,
    /// As it is written in our own list.
    added: Option<&'a str>,
    /// Jargon, which is known but suggested only if the texts use it much.
    is_term: bool,
    usage: &'a Usage,
}

/// `software_terms` has a term on each line. Its short and mixed-case ones are mostly identifiers.
pub fn choose(listed: &Listings, software_terms: &str, corpus: &Corpus) -> Contents {
    let is_word = |term: &&str| term.len() > 4 && term.bytes().all(|c| c.is_ascii_lowercase());
    let terms: HashSet<_> = items(software_terms).filter(is_word).chain(items(TERMS)).collect();
    let added: HashMap<_, _> = items(ADDED).map(|word| (key_of(word), word)).collect();
    let mistakes: HashSet<_> = items(MISTAKES).collect();
    let offensive = offensive_forms();
    let keys: BTreeSet<&str> = listed
        .keys()
        .chain(added.keys())
        .map(String::as_str)
        .chain(terms.iter().copied())
        .chain(corpus.words().map(|(key, _)| key))
        .collect();
    let rivals = rivals(&keys, corpus);
    let unused = Usage::default();

    let mut contents = Contents::default();
    for key in keys.into_iter().filter(|key| !mistakes.contains(key)) {
        let usage = corpus.usage(key).unwrap_or(&unused);
        let word = Word {
            key,
            listing: listed.get(key),
            added: added.get(key).copied(),
            is_term: terms.contains(key),
            usage,
        };
        if !word.is_attested() || word.hides_slips(rivals.get(key).copied().unwrap_or(0)) {
            continue;
        }
        let written = word.usual_spelling();
        let case = case_of(key, &written);
        if case == Case::Mixed {
            contents.links.push((key.to_owned(), Link::MixedCase, written));
        }
        let possessive = format!("{key}'s");
        let can_own = listed.contains_key(&possessive)
            || corpus.uses(&possessive) > 2
            || word.listing.is_none()
            || case != Case::Lower;
        let entry = Entry {
            frequency: corpus.frequency(usage.count as f32 + word.assumed_uses()),
            case,
            dialect: None,
            is_telling: false,
            is_suggested: word.is_common(case) && !offensive.contains(key),
            can_own: can_own && !key.contains('\'') && !mistakes.contains(possessive.as_str()),
        };
        contents.words.insert(key.to_owned(), entry);
    }
    contents
}

impl Word<'_> {
    fn size(&self) -> u8 {
        self.added
            .map(|_| ADDED_SIZE)
            .or(self.listing.map(|listing| listing.size))
            .unwrap_or(UNLISTED_SIZE)
    }

    fn is_listed_in_lower_case(&self) -> bool {
        self.listing
            .is_some_and(|listing| listing.casings.contains(self.key) && !listing.is_abbreviation)
    }

    fn is_attested(&self) -> bool {
        let Usage { count, texts, in_lower_case, .. } = *self.usage;
        if self.key.ends_with("'s") {
            // Possessives follow from their nouns. The commonest are listed, to be suggested.
            count >= 100
        } else if self.size() < UNLISTED_SIZE || self.is_term {
            true
        } else {
            let is_name = in_lower_case * 2 < count;
            self.key.chars().all(char::is_alphabetic)
                && (count >= 12 && texts >= 2 || count >= 30 && is_name || count >= 5 && texts >= 3)
        }
    }

    /// Whether this is more often a slip for a word with `rival_uses` than itself: "wether".
    fn hides_slips(&self, rival_uses: u32) -> bool {
        let is_word = self.is_listed_in_lower_case();
        let (safe_uses, odds) = match self.size() {
            ..=40 => return false,
            41..=60 if is_word => (5, 3000),
            41..=60 => (12, 500),
            _ if self.is_term => (12, 500),
            _ if self.usage.in_lower_case * 2 > self.usage.count && self.listing.is_none() => {
                (150, 20)
            }
            _ => (30, 100),
        };
        self.usage.count < safe_uses && rival_uses > odds * (self.usage.count + 1)
    }

    /// Keeps everyday words that the texts happen to lack ahead of rare ones.
    fn assumed_uses(&self) -> f32 {
        match self.size() {
            _ if self.added.is_some() => 30.0,
            ..=10 => 40.0,
            11..=20 => 12.0,
            21..=40 => 1.5,
            _ => 0.5,
        }
    }

    fn is_common(&self, case: Case) -> bool {
        let needed = match self.size() {
            _ if self.key.len() == 1 => return matches!(self.key, "a" | "i"),
            _ if self.added.is_some() => 0,
            size if self.key.len() == 2 => {
                if size <= 35 {
                    200
                } else {
                    1000
                }
            }
            _ if self.listing.is_some_and(|listing| listing.is_abbreviation) => 100,
            ..=40 => 0,
            41..=60 if case == Case::Lower => 1,
            41..=60 => 8,
            61..=70 if case == Case::Lower => 5,
            _ => 40,
        };
        self.usage.count >= needed
    }

    fn usual_spelling(&self) -> String {
        if let Some(added) = self.added {
            return added.to_owned();
        }
        // Listed spellings get a head start; lower case the largest, since titles add stray capitals.
        let head_start = |spelling: &str| match self.listing {
            Some(listing) if listing.casings.contains(spelling) => {
                2 + 2 * u32::from(spelling == self.key)
            }
            _ => 2 * u32::from(self.is_term && spelling == self.key),
        };
        let seen = self.usage.casings.iter().map(|(spelling, &count)| (spelling.as_str(), count));
        let listed = self
            .listing
            .into_iter()
            .flat_map(|listing| &listing.casings)
            .map(|spelling| (spelling.as_str(), 0));
        let capitalised = capitalise(self.key);
        let fallbacks = [(capitalised.as_str(), 1), (self.key, self.usage.in_lower_case)];
        let best = seen.chain(listed).chain(fallbacks).max_by_key(|&(spelling, count)| match self
            .listing
        {
            // An ordinary word stays one, however many titles it starts.
            Some(listing) if listing.casings.len() == 1 && listing.size <= 40 => {
                head_start(spelling)
            }
            _ => count + head_start(spelling),
        });
        best.map_or(self.key, |(spelling, _)| spelling).to_owned()
    }
}

fn case_of(key: &str, written: &str) -> Case {
    [
        (key.to_owned(), Case::Lower),
        (capitalise(key), Case::Capitalised),
        (key.to_uppercase(), Case::Upper),
    ]
    .into_iter()
    .find_map(|(spelling, case)| (spelling == written).then_some(case))
    .unwrap_or(Case::Mixed)
}

fn offensive_forms() -> HashSet<String> {
    let forms = |word: &str| match word.strip_suffix('*') {
        Some(stem) => ["", "s", "es", "ed", "er", "ers", "ing", "y"]
            .map(|ending| format!("{stem}{ending}"))
            .to_vec(),
        None => vec![word.to_owned(), format!("{word}s")],
    };
    items(OFFENSIVE).flat_map(forms).collect()
}

/// For each of `keys`, the uses of the commonest word that one slip turns into it.
fn rivals<'a>(keys: &BTreeSet<&'a str>, corpus: &Corpus) -> HashMap<&'a str, u32> {
    let mut rivals: HashMap<_, _> = keys.iter().map(|&key| (key, 0)).collect();
    for (key, usage) in
        corpus.words().filter(|(key, usage)| usage.count >= COMMON_USES && key.is_ascii())
    {
        for slip in slips(key) {
            if let Some(uses) = rivals.get_mut(slip.as_str()).filter(|_| slip != key) {
                *uses = usage.count.max(*uses);
            }
        }
    }
    rivals
}

/// The likely slips in an ASCII word: a letter lost, doubled or swapped, or a vowel added or changed.
fn slips(word: &str) -> Vec<String> {
    const VOWELS: [char; 6] = ['a', 'e', 'i', 'o', 'u', 'y'];
    let mut slips = vec![format!("{word}e")];
    for (at, letter) in word.char_indices() {
        let (before, after) = (&word[..at], &word[at + 1..]);
        slips.extend([format!("{before}{after}"), format!("{before}{letter}{letter}{after}")]);
        slips.extend(
            after.split_at_checked(1).map(|(next, rest)| format!("{before}{next}{letter}{rest}")),
        );
        for vowel in VOWELS {
            slips.push(format!("{before}{vowel}{letter}{after}"));
            slips.extend(VOWELS.contains(&letter).then(|| format!("{before}{vowel}{after}")));
        }
    }
    slips
}
