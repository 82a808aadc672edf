//! Finds the few words worth weighing as corrections. One scan over letter counts rules out nearly
//! all words, and a bit-parallel edit distance orders the rest.

use std::ops::Range;

use super::format::{Entry, Tables};
use super::likeness::sound;
use super::slips::Changes;

/// The edit distance keeps one bit for each letter.
pub const LONGEST_WORD: usize = 32;
const SHORTLIST: usize = 48;
/// What an edit costs and a like sound gains, in nats, before slips are weighed one by one.
const ROUGH_EDIT: f32 = 5.0;
const ROUGH_SOUND: f32 = 5.0;
const ROUGH_FIRST_LETTER: f32 = 3.0;

struct Suggestion {
    text: Range<u32>,
    entry: Entry,
}

/// The suggested words of one length. The keys that the scan reads lie apart from the rest.
#[derive(Default)]
struct Shelf {
    letters: Vec<u64>,
    sounds: Vec<u32>,
    suggestions: Vec<Suggestion>,
}

pub struct Index {
    text: String,
    shelves: Vec<Shelf>,
    pub changes: Changes,
}

impl Index {
    pub fn new(tables: &Tables) -> Self {
        let mut text = String::new();
        let mut shelves: Vec<Shelf> = (0..=LONGEST_WORD).map(|_| Shelf::default()).collect();
        tables.for_each_word("", |key, entry| {
            if let Some(shelf) =
                shelves.get_mut(key.len()).filter(|_| entry.is_suggested && key.is_ascii())
            {
                let start = text.len() as u32;
                text.push_str(key);
                shelf.letters.push(letters(key.as_bytes()));
                shelf.sounds.push(sound(key.as_bytes()));
                shelf.suggestions.push(Suggestion { text: start..text.len() as u32, entry });
            }
        });
        Self { text, shelves, changes: Changes::new() }
    }

    /// The likeliest words that look or sound like `typed`: ASCII, of 1 to [`LONGEST_WORD`] letters.
    pub fn near(&self, typed: &[u8]) -> impl Iterator<Item = (&str, Entry)> {
        let reach = match typed.len() {
            ..=4 => 2,
            5..=7 => 3,
            _ => 4,
        };
        let (typed_letters, typed_sound, pattern) =
            (letters(typed), sound(typed), Pattern::new(typed));
        let mut found = Vec::new();
        for shelf in &self.shelves
            [typed.len().saturating_sub(reach)..=(typed.len() + reach).min(LONGEST_WORD)]
        {
            for ((&letters, &sound), suggestion) in
                shelf.letters.iter().zip(&shelf.sounds).zip(&shelf.suggestions)
            {
                let sounds_alike = sound == typed_sound;
                if (letters ^ typed_letters).count_ones() as usize
                    > reach + 1 + usize::from(reach == 2)
                    && !sounds_alike
                {
                    continue;
                }
                let word = &self.text[suggestion.text.start as usize..suggestion.text.end as usize];
                let edits = pattern.distance(word.as_bytes());
                if edits <= reach || sounds_alike {
                    let score = suggestion.entry.frequency - ROUGH_EDIT * edits as f32
                        + ROUGH_SOUND * f32::from(sounds_alike)
                        + ROUGH_FIRST_LETTER * f32::from(word.as_bytes().first() == typed.first());
                    found.push((score, word, suggestion.entry));
                }
            }
        }
        if found.len() > SHORTLIST {
            found.select_nth_unstable_by(SHORTLIST, |a, b| {
                b.0.total_cmp(&a.0).then_with(|| a.1.cmp(b.1))
            });
        }
        found.into_iter().take(SHORTLIST).map(|(_, word, entry)| (word, entry))
    }
}

/// A bit for each letter that `word` has, and another for each that it has twice.
pub fn letters(word: &[u8]) -> u64 {
    word.iter().filter(|letter| letter.is_ascii_lowercase()).fold(0, |bits, letter| {
        let bit = 1 << (letter - b'a');
        bits | bit | (bits & bit) << 32
    })
}

/// A word prepared for Hyyrö's bit-parallel edit distance, in which a swap is one edit.
struct Pattern {
    places: [u32; 256],
    length: usize,
}

impl Pattern {
    fn new(word: &[u8]) -> Self {
        let mut places = [0; 256];
        for (at, &letter) in word.iter().enumerate() {
            places[usize::from(letter)] |= 1 << at;
        }
        Self { places, length: word.len() }
    }

    fn distance(&self, word: &[u8]) -> usize {
        // Bit i says how cell i of the current column differs from the one above, or diagonally before.
        let (mut rises, mut falls, mut level, mut previous) = (u32::MAX, 0_u32, 0_u32, 0_u32);
        for &letter in word {
            let matches = self.places[usize::from(letter)];
            let swaps = (!level & matches) << 1 & previous;
            level = ((matches & rises).wrapping_add(rises) ^ rises) | matches | falls | swaps;
            let grows = (falls | !(level | rises)) << 1 | 1;
            let shrinks = (level & rises) << 1;
            (rises, falls, previous) = (shrinks | !(level | grows), grows & level, matches);
        }
        let used = u32::MAX >> (LONGEST_WORD - self.length);
        word.len() + (rises & used).count_ones() as usize - (falls & used).count_ones() as usize
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::Pattern;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn distance_agrees_with_the_plain_algorithm(a in "[abc]{1,32}", b in "[abc]{0,32}") {
            prop_assert_eq!(Pattern::new(a.as_bytes()).distance(b.as_bytes()), strsim::osa_distance(&a, &b));
        }
    }
}
