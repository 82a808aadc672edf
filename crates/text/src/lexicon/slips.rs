//! How unlikely it is to write one word for another: a Damerau distance weighted in nats.
//! The weights are fitted to lists of misspellings: see docs/lexicon.md.

use super::likeness::is_vowel;

const OMIT_DOUBLE: f32 = 1.9;
const OMIT_APOSTROPHE: f32 = 1.5;
const OMIT_VOWEL: f32 = 2.6;
const OMIT_WEAK: f32 = 2.2;
const OMIT_OTHER: f32 = 3.0;
const ADD_DOUBLE: f32 = 1.5;
const ADD_APOSTROPHE: f32 = 4.0;
const ADD_E: f32 = 3.5;
const ADD_VOWEL: f32 = 4.9;
const ADD_NEIGHBOUR: f32 = 4.6;
const ADD_OTHER: f32 = 5.4;
const CHANGE_CLOSE_VOWEL: f32 = 3.5;
const CHANGE_VOWEL: f32 = 4.6;
const CHANGE_SOUND: f32 = 3.0;
const CHANGE_NEIGHBOUR: f32 = 5.1;
const CHANGE_OTHER: f32 = 6.5;
const SWAP: f32 = 3.4;
const SWAP_ACROSS: f32 = 6.5;
const FIRST_LETTER: f32 = 1.6;
const LAST_LETTER: f32 = 0.5;

const KEYBOARD: [&[u8]; 3] = [b"qwertyuiop", b"asdfghjkl", b"zxcvbnm"];
const CLOSE_VOWELS: [&[u8; 2]; 5] = [b"ae", b"ei", b"iy", b"ou", b"ao"];
const CLOSE_SOUNDS: [&[u8; 2]; 14] = [
    b"cs", b"sz", b"ck", b"kq", b"cq", b"ct", b"st", b"dt", b"bp", b"mn", b"gj", b"fv", b"lr",
    b"sx",
];

/// The column and row of a letter's key, in half keys, since each row starts a little further right.
fn key_position(letter: u8) -> Option<(usize, usize)> {
    KEYBOARD
        .iter()
        .enumerate()
        .find_map(|(row, keys)| Some((keys.iter().position(|&key| key == letter)? * 2 + row, row)))
}

fn are_neighbours(a: u8, b: u8) -> bool {
    key_position(a)
        .zip(key_position(b))
        .is_some_and(|(a, b)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 2 && a.1.abs_diff(b.1) < 2)
}

fn change_cost(typed: u8, meant: u8) -> f32 {
    let is_among = |pairs: &[&[u8; 2]]| {
        pairs.iter().any(|&&pair| pair == [typed, meant] || pair == [meant, typed])
    };
    match () {
        () if typed == meant => 0.0,
        () if is_among(&CLOSE_VOWELS) => CHANGE_CLOSE_VOWEL,
        () if is_vowel(typed) && is_vowel(meant) => CHANGE_VOWEL,
        () if is_among(&CLOSE_SOUNDS) => CHANGE_SOUND,
        () if are_neighbours(typed, meant) => CHANGE_NEIGHBOUR,
        () => CHANGE_OTHER,
    }
}

fn omit_cost(meant: &[u8], at: usize) -> f32 {
    match meant[at] {
        letter if at > 0 && meant[at - 1] == letter => OMIT_DOUBLE,
        b'\'' => OMIT_APOSTROPHE,
        letter if is_vowel(letter) => OMIT_VOWEL,
        b'h' | b'n' | b'r' | b'c' => OMIT_WEAK,
        _ => OMIT_OTHER,
    }
}

fn add_cost(typed: &[u8], at: usize) -> f32 {
    let before = at.checked_sub(1).map(|before| &typed[before]);
    match typed[at] {
        letter if before == Some(&letter) => ADD_DOUBLE,
        b'\'' => ADD_APOSTROPHE,
        b'e' => ADD_E,
        letter if is_vowel(letter) => ADD_VOWEL,
        letter
            if before
                .into_iter()
                .chain(typed.get(at + 1))
                .any(|&next| are_neighbours(letter, next)) =>
        {
            ADD_NEIGHBOUR
        }
        _ => ADD_OTHER,
    }
}

/// The costs of every change of one ASCII character into another.
pub struct Changes(Vec<[f32; 128]>);

impl Changes {
    pub fn new() -> Self {
        Self(
            (0..128)
                .map(|typed| std::array::from_fn(|meant| change_cost(typed, meant as u8)))
                .collect(),
        )
    }
}

/// Measures one typed word against many that it may have meant. All are ASCII.
pub struct Slips<'a> {
    typed: &'a [u8],
    changes: &'a Changes,
    additions: Vec<f32>,
    table: Vec<f32>,
}

impl<'a> Slips<'a> {
    pub fn new(typed: &'a [u8], changes: &'a Changes) -> Self {
        Self {
            typed,
            changes,
            additions: (0..typed.len()).map(|at| add_cost(typed, at)).collect(),
            table: Vec::new(),
        }
    }

    pub fn cost(&mut self, meant: &[u8]) -> f32 {
        let Self { typed, changes, additions, table } = self;
        let width = typed.len() + 1;
        table.clear();
        table.push(0.0);
        for (column, addition) in additions.iter().enumerate() {
            table.push(table[column] + addition);
        }
        for (row, &letter) in meant.iter().enumerate() {
            let omission = omit_cost(meant, row);
            let changes = &changes.0[usize::from(letter)];
            table.push(table[row * width] + omission);
            for (column, &key) in typed.iter().enumerate() {
                // The cost before the last `n` letters of both words.
                let before = |n: usize| table[(row + 1 - n) * width + column + 1 - n];
                let mut best = (before(1) + changes[usize::from(key)])
                    .min(table[row * width + column + 1] + omission)
                    .min(table[table.len() - 1] + additions[column]);
                match (&typed[..column], &meant[..row]) {
                    (&[.., a], &[.., b]) if a == letter && b == key => {
                        best = best.min(before(2) + SWAP)
                    }
                    (&[.., a, x], &[.., b, y]) if a == letter && b == key && x == y => {
                        best = best.min(before(3) + SWAP_ACROSS);
                    }
                    _ => {}
                }
                table.push(best);
            }
        }
        let first = if typed.first() == meant.first() { 0.0 } else { FIRST_LETTER };
        let last = if typed.last() == meant.last() { 0.0 } else { LAST_LETTER };
        table[table.len() - 1] + first + last
    }
}
