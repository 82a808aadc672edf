//! Changes inside a word: slips of the finger, spelling by ear, and the wrong suffix.

use std::sync::LazyLock;

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use crate::classes::named_lines;

const KEYBOARD: [&[u8]; 3] = [b"qwertyuiop", b"asdfghjkl", b"zxcvbnm"];
/// Shorter words cannot be told from their typos.
const SHORTEST_WORD: usize = 3;
const SHORTEST_STEM: usize = 4;

type Swaps = Vec<(&'static str, &'static str)>;

static SOUNDS: LazyLock<Swaps> = LazyLock::new(|| swaps("sounds"));
static SUFFIXES: LazyLock<Swaps> = LazyLock::new(|| swaps("suffixes"));

fn swaps(list: &str) -> Swaps {
    let lines = named_lines(include_str!("../data/letters.txt")).filter(|(name, _)| *name == list);
    let mut swaps = Swaps::new();
    for pair in lines.flat_map(|(_, pairs)| pairs.split_whitespace()) {
        swaps.extend(pair.split_once('>'));
        swaps.extend(pair.split_once('=').into_iter().flat_map(|(a, b)| [(a, b), (b, a)]));
    }
    swaps
}

/// `word` with a letter dropped, doubled, swapped, mistyped or added.
pub fn slip(word: &str, rng: &mut impl Rng) -> Option<String> {
    if word.len() < SHORTEST_WORD || !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return None;
    }
    let mut letters = word.as_bytes().to_vec();
    // The first letter is seldom wrong.
    let earliest = usize::from(rng.random_bool(0.85));
    let at = rng.random_range(earliest..letters.len());
    match rng.random_range(0..10) {
        0..3 if letters.len() > SHORTEST_WORD => drop(letters.remove(at)),
        0..6 => letters.swap(at.max(1) - 1, at.max(1)),
        6 => letters.insert(at, letters[at]),
        7 => letters.insert(at, neighbouring_key(letters[at], rng)?),
        _ => letters[at] = neighbouring_key(letters[at], rng)?,
    }
    String::from_utf8(letters).ok()
}

fn neighbouring_key(letter: u8, rng: &mut impl Rng) -> Option<u8> {
    let place =
        |(row, keys): (usize, &&[u8])| Some((row, keys.iter().position(|key| *key == letter)?));
    let (row, column) = KEYBOARD.iter().enumerate().find_map(place)?;
    let (down, right) = *[(0, -1), (0, 1), (0, -1), (0, 1), (-1, 0), (1, 0)].choose(rng)?;
    KEYBOARD.get(row.checked_add_signed(down)?)?.get(column.checked_add_signed(right)?).copied()
}

/// `word` with one sound spelt another way.
pub fn by_sound(word: &str, rng: &mut impl Rng) -> Option<String> {
    let places = SOUNDS.iter().flat_map(|(right, wrong)| {
        word.match_indices(right).filter(|(at, _)| *at > 0).map(move |(at, _)| (at, right, wrong))
    });
    let places: Vec<_> = places.filter(|_| word.len() > SHORTEST_STEM).collect();
    // Longer spellings are the ones that people stumble on.
    let (at, right, wrong) =
        places.choose_weighted(rng, |(_, right, _)| right.len().pow(3)).ok()?;
    Some(format!("{}{wrong}{}", &word[..*at], &word[at + right.len()..]))
}

/// `word` with each suffix that may take the place of its own. Few of these are words.
pub fn with_other_suffixes(word: &str) -> impl Iterator<Item = String> {
    SUFFIXES.iter().filter_map(|(right, wrong)| {
        let stem = word.strip_suffix(right).filter(|stem| stem.len() >= SHORTEST_STEM)?;
        Some(format!("{stem}{wrong}"))
    })
}
