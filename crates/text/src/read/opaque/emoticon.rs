//! Emoji and emoticons.

use super::Opaque;
use crate::read::shape::{self, at, run_end};

const EMOTICONS: &[&str] = &[
    ":)", ":-)", ":(", ":-(", ";)", ";-)", ":D", ":-D", ";D", ":P", ":-P", ":p", ";P", ";p", ":O",
    ":o", ":/", ":-/", ":|", ":'(", ":*", "=)", "=(", "=D", "<3", "^_^", "^^", "-_-", ">_<", "xD",
];

pub fn find(rest: &[u8], previous: u8) -> Option<(usize, Opaque)> {
    if rest[0] == shape::PICTURE {
        return Some((1, Opaque::Face));
    }
    let face = EMOTICONS
        .iter()
        .find(|face| face.as_bytes()[0] == rest[0] && rest.starts_with(face.as_bytes()))?;
    let last = rest[face.len() - 1];
    let len = if b")(^".contains(&last) {
        run_end(rest, face.len(), |shape| shape == last)
    } else {
        face.len()
    };
    let stands_apart = previous == b' ' || last == b')';
    (stands_apart && b" .,!?".contains(&at(rest, len))).then_some((len, Opaque::Face))
}
