//! Code, tags and placeholders that lie between a pair of delimiters.

use super::Opaque;
use crate::read::shape::{self, at, is_alphanumeric, is_digit, is_letter, run_end};

/// How far a closing delimiter is looked for, which keeps the time linear.
const REACH: usize = 200;

pub fn find(rest: &[u8], previous: u8) -> Option<(usize, Opaque)> {
    let near = &rest[..rest.len().min(REACH)];
    match near {
        [shape::ATOM, ..] => Some((1, Opaque::Tag)),
        [b'`', ..] if !is_alphanumeric(previous) => Some((code_len(near)?, Opaque::Code)),
        [b'{', ..] => Some((balanced_len(near, b'{', b'}')?, Opaque::Placeholder)),
        [b'$', b'{', ..] => Some((1 + balanced_len(&near[1..], b'{', b'}')?, Opaque::Placeholder)),
        [b'<', next, ..] if is_letter(*next) || b"/!?".contains(next) => {
            Some((balanced_len(near, b'<', b'>')?, Opaque::Tag))
        }
        [b'[', next, ..] if is_digit(*next) || *next == b'^' => {
            let end = run_end(near, 2, is_alphanumeric);
            (at(near, end) == b']').then_some((end + 1, Opaque::Tag))
        }
        _ => None,
    }
}

fn code_len(near: &[u8]) -> Option<usize> {
    let fence = run_end(near, 0, |shape| shape == b'`');
    let mut end = fence;
    while end < near.len() {
        let start = run_end(near, end, |shape| shape != b'`');
        end = run_end(near, start, |shape| shape == b'`');
        if end - start == fence {
            // With a space before it alone, the backtick opens another `quotation'.
            return (near[start - 1] != b' ' || near[fence] == b' ').then_some(end);
        }
    }
    None
}

fn balanced_len(near: &[u8], open: u8, close: u8) -> Option<usize> {
    let mut depth = 0;
    let last = near.iter().position(|&shape| {
        depth += i32::from(shape == open) - i32::from(shape == close);
        depth == 0
    })?;
    Some(last + 1)
}

/// The length of the bracketed arguments that `rest` begins with, unless they read like an aside.
pub fn arguments_len(rest: &[u8]) -> Option<usize> {
    if at(rest, 0) != b'(' {
        return None;
    }
    let len = balanced_len(&rest[..rest.len().min(REACH)], b'(', b')')?;
    rest[..len].windows(2).all(|pair| pair[1] != b' ' || pair[0] == b',').then_some(len)
}
