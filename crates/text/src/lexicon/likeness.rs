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

const SUFFIXES: &[&str] = &[
    "able", "age", "al", "ance", "ancy", "ant", "ary", "ate", "ation", "bility", "ble", "ce", "cy",
    "e", "ed", "ence", "ency", "ent", "er", "est", "ful", "hood", "i", "ian", "ible", "ic", "ing",
    "ion", "ise", "ish", "ism", "ist", "ition", "ity", "ive", "ize", "less", "ly", "ment", "ness",
    "or", "ous", "s", "ship", "t", "th", "ty", "ure", "y",
];
const SHORTEST_STEM: usize = 3;
/// The most letters that suffixes add to a stem.
const LONGEST_ENDING: usize = 8;

/// The words that share a stem with one ASCII word. It is rough: a wrong relative only costs a
/// place among the candidates.
pub struct Family<'a> {
    word: &'a str,
    stem_lengths: u64,
}

impl<'a> Family<'a> {
    pub fn of(word: &'a str) -> Self {
        Self { word, stem_lengths: stem_lengths(word.as_bytes()) }
    }

    /// What every member starts with.
    pub fn prefix(&self) -> Option<&'a str> {
        self.word.get(..self.stem_lengths.trailing_zeros() as usize)
    }

    /// How many letters tell `other` apart from the word, if it is a member.
    pub fn distance(&self, other: &str) -> Option<usize> {
        let shared = shared_start(self.word, other);
        let lengths = self.stem_lengths & stem_lengths(other.as_bytes());
        (lengths != 0 && lengths.trailing_zeros() as usize <= shared)
            .then(|| self.word.len() + other.len() - 2 * shared)
    }
}

/// How many bytes two words start with in common.
pub fn shared_start(a: &str, b: &str) -> usize {
    a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count()
}

/// Bit n is set if only suffixes follow the first n letters.
fn stem_lengths(word: &[u8]) -> u64 {
    let shortest = word.len().saturating_sub(LONGEST_ENDING).max(SHORTEST_STEM).max(word.len() / 2);
    let mut lengths = 1_u64.unbounded_shl(word.len() as u32);
    for end in (shortest + 1..=word.len().min(63)).rev() {
        if lengths >> end & 1 == 1 {
            let ends_here = |suffix: &&&str| {
                suffix.bytes().rev().eq(word[..end].iter().rev().copied().take(suffix.len()))
            };
            for suffix in SUFFIXES.iter().filter(ends_here) {
                lengths |= 1 << (end - suffix.len());
            }
            // A consonant doubles before a suffix: "swimming".
            lengths |= u64::from(end < word.len() && word[end - 1] == word[end - 2]) << (end - 1);
        }
    }
    lengths & u64::MAX.unbounded_shl(shortest as u32)
}
