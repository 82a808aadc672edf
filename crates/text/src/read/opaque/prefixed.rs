//! Handles, variables, flags and URLs, which their first few shapes give away.

use super::{Opaque, is_opening, lacks_vowels, trimmed, url_len};
use crate::case::is_among;
use crate::read::shape::{at, is_alphanumeric, is_letter, is_lower, run_end};

/// Nouns that show the word before them to be a file's ending, and its dot to be no full stop.
const FILE_NOUNS: &[&str] =
    &["file", "files", "folder", "folders", "directory", "extension", "suffix", "format"];

pub fn find(rest: &[u8], previous: u8) -> Option<(usize, Opaque)> {
    let name_end = |start| {
        let end = run_end(rest, start, |shape| is_alphanumeric(shape) || b"_-".contains(&shape));
        trimmed(&rest[..end], b"-").len()
    };
    let word_end = run_end(rest, 0, is_letter);
    let is_detached = is_opening(previous);
    match rest {
        [b'@' | b'#', next, ..] if is_alphanumeric(*next) => {
            let mut end = name_end(1);
            while b"./@".contains(&at(rest, end)) && is_lower(at(rest, end + 1)) {
                end = name_end(end + 1);
            }
            Some((end, Opaque::Handle))
        }
        [b'$' | b'%', next, ..] if is_detached && is_letter(*next) => {
            Some((name_end(1), Opaque::Placeholder))
        }
        [b'-', b'-', next, ..] if is_detached && is_lower(*next) => {
            let end = name_end(2);
            Some((if at(rest, end) == b'=' { url_len(rest) } else { end }, Opaque::Code))
        }
        [b'-', next, ..]
            if is_detached && is_letter(*next) && is_short_flag(&rest[1..name_end(1)]) =>
        {
            Some((name_end(1), Opaque::Code))
        }
        [b'.', next, ..] if is_detached && is_lower(*next) => {
            let end = name_end(1);
            let noun = rest[end..].strip_prefix(b" ")?;
            is_among(&noun[..run_end(noun, 0, is_letter)], FILE_NOUNS)
                .then_some((end, Opaque::Path))
        }
        [b'C', b'+', b'+', ..] => Some((name_end(3), Opaque::Code)),
        [b'C' | b'F', b'#', ..] => Some((name_end(2), Opaque::Code)),
        _ if word_end == 0 => None,
        _ if rest[word_end..].starts_with(b"://") => Some((url_len(rest), Opaque::Url)),
        _ if is_among(&rest[..word_end], &["www"]) && at(rest, word_end) == b'.' => {
            Some((url_len(rest), Opaque::Url))
        }
        _ => None,
    }
}

/// Tells "-v" and "-rf" from a dash before a word.
fn is_short_flag(name: &[u8]) -> bool {
    name.len() == 1 && name != b"I" || name.len() <= 4 && lacks_vowels(name)
}

/// The "a)" of a lettered list.
pub fn list_label(rest: &[u8]) -> Option<(usize, Opaque)> {
    matches!(rest, [letter, b')', b' ', ..] if is_letter(*letter)).then_some((2, Opaque::Tag))
}
