//! Keys that words share when they sound alike or come from one stem.

pub fn is_vowel(letter: u8) -> bool {
    matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u' | b'y')
}

/// A hash of the consonant sounds of `word`, and of whether it starts with a vowel.
pub fn sound(word: &[u8]) -> u32 {
    let (mut hash, mut previous, mut rest) = (0_u32, 0, word);
    while !rest.is_empty() {
        let (sounds, length) = next_sounds(rest, rest.len() == word.len());
        for &sound in sounds.iter() {
            if sound != previous {
                hash = hash.wrapping_mul(31).wrapping_add(sound.into());
            }
            previous = sound;
        }
        rest = &rest[length..];
    }
    hash
}

/// What the first letters of `rest` sound like, and how many they are.
fn next_sounds(rest: &[u8], is_start: bool) -> (&[u8], usize) {
    match rest {
        [b'k' | b'g' | b'p', b'n', ..] | [b'p', b's', ..] | [b'w', b'r', ..] if is_start => {
            (b"", 1)
        }
        [b'w' | b'h', ..] if is_start => (&rest[..1], 1),
        [letter, ..] if is_start && is_vowel(*letter) => (b"a", 1),
        [b'p', b'h', ..] => (b"f", 2),
        [b'g', b'h', ..] if !is_start => (b"", 2),
        [b't', b'c', b'h', ..] => (b"s", 3),
        [b's' | b'c', b'h', ..] | [b't', b'i', b'a' | b'o', ..] => (b"s", 2),
        [b'c', b'e' | b'i' | b'y', ..] | [b'z', ..] => (b"s", 1),
        [b'c' | b'q', ..] => (b"k", 1),
        [b'x', ..] => (b"ks", 1),
        [b'd', b'g', ..] | [b'm', b'b'] | [b'm', b'n'] => {
            (if rest[0] == b'd' { b"g" } else { b"m" }, 2)
        }
        [b'j', ..] => (b"g", 1),
        [letter, ..] if is_vowel(*letter) || matches!(letter, b'h' | b'w' | b'\'') => (b"", 1),
        _ => (&rest[..1], 1),
    }
}

/// Where one suffix ends another, the longer comes first.
const SUFFIXES: &[&str] = &[
    "ation", "ition", "ness", "ment", "less", "ship", "hood", "ance", "ence", "ancy", "ency",
    "able", "ible", "ful", "ous", "ive", "ion", "ity", "ism", "ist", "ize", "ise", "ing", "ant",
    "ent", "ate", "est", "ish", "ure", "al", "ic", "ly", "ty", "th", "ed", "er", "or", "s", "e",
    "y", "i",
];
const SHORTEST_STEM: usize = 4;

/// `word` without its suffixes. It is rough: a wrong relative only costs a place among the candidates.
pub fn stem(mut word: &str) -> &str {
    while let Some(shorter) = SUFFIXES.iter().find_map(|suffix| {
        word.strip_suffix(suffix).filter(|shorter| shorter.len() >= SHORTEST_STEM)
    }) {
        word = shorter;
    }
    word
}
