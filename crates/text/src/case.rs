//! Upper and lower case.

pub fn capitalise(word: &str) -> String {
    let mut chars = word.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

pub fn is_capitalised(word: &str) -> bool {
    word.chars().next().is_some_and(char::is_uppercase)
}

/// Two or more letters, all of them capitals.
pub fn is_shouted(word: &str) -> bool {
    word.chars().filter(|c| c.is_uppercase()).count() > 1 && !word.chars().any(char::is_lowercase)
}

/// `word` with the capitals of `model`. Its own capitals stay.
pub fn match_case(word: &str, model: &str) -> String {
    if is_shouted(model) {
        word.to_uppercase()
    } else if is_capitalised(model) {
        capitalise(word)
    } else {
        word.to_owned()
    }
}

/// Whether `list` holds `word` in any case.
pub fn is_among(word: impl AsRef<[u8]>, list: &[&str]) -> bool {
    list.iter().any(|entry| entry.as_bytes().eq_ignore_ascii_case(word.as_ref()))
}
