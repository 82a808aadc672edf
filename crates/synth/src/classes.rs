//! Classes of words, one bit each: those that code assigns, then those of `data/classes.txt`.

use std::collections::HashMap;
use std::sync::LazyLock;

pub type Classes = u128;

macro_rules! assigned {
    ($($name:ident)*) => {
        const ASSIGNED: &[&str] = &[$(stringify!($name)),*];
        assigned!(@ 1; $($name)*);
    };
    (@ $bit:expr; $name:ident $($rest:ident)*) => {
        pub const $name: Classes = $bit;
        assigned!(@ $name << 1; $($rest)*);
    };
    (@ $bit:expr;) => {};
}

// `data/classes.txt` says what each means, and lists the words of DET to GIVEN.
assigned!(
    EDGE NAME NOUN NOUNS VERB VERBS PAST PARTICIPLE GERUND ADJ ADVERB NUMBER OWNER
    DET POSSESSIVE PREP SUBJECT OBJECT MODAL DO HAVE BE CONJ SUB WH ADV DEGREE
    PRESENT WAS MALE FEMALE PASTTIME ASKING PROPER GIVEN
    WORD KNOWN START HYPHENATED CONTRACTION NARRATED ECHO JOINT QUESTION
);

/// The readings of a content word.
pub const OPEN: Classes = NOUN | NOUNS | VERB | VERBS | PAST | PARTICIPLE | GERUND | ADJ | ADVERB;
/// Classes whose words have no such readings.
pub const CLOSED: Classes = (DEGREE << 1) - DET;

#[derive(Default)]
struct Lists {
    names: Vec<String>,
    words: HashMap<&'static str, Classes>,
}

static LISTS: LazyLock<Lists> = LazyLock::new(|| {
    let names = ASSIGNED.iter().map(|name| name.to_lowercase()).collect();
    let mut lists = Lists { names, ..Lists::default() };
    for (name, words) in named_lines(include_str!("../data/classes.txt")) {
        let bit = lists.names.iter().position(|known| known == name).unwrap_or_else(|| {
            lists.names.push(name.to_owned());
            lists.names.len() - 1
        });
        for word in words.split_whitespace() {
            *lists.words.entry(word).or_default() |= 1 << bit;
        }
    }
    lists
});

/// The lines of a data file that are neither blank nor comments.
pub fn lines(file: &str) -> impl Iterator<Item = &str> {
    file.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'))
}

/// The `name: content` lines of a data file.
pub fn named_lines(file: &str) -> impl Iterator<Item = (&str, &str)> {
    lines(file).map(|line| line.split_once(": ").unwrap_or_else(|| panic!("no name in `{line}`")))
}

/// The class that a data file calls `@name`.
pub fn named(name: &str) -> Classes {
    if name == "content" {
        return OPEN;
    }
    let bit = LISTS.names.iter().position(|known| known == name);
    1 << bit.unwrap_or_else(|| panic!("there is no class @{name}"))
}

/// The classes that list `word`, which is in lower case.
pub fn listing(word: &str) -> Classes {
    LISTS.words.get(word).copied().unwrap_or_default()
}
