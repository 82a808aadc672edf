//! Large and oddly shaped texts within the limit. The model sees little of each, to keep them quick.

use crate::folder::Folder;
use crate::{RIGHT, WRONG};

const MEGABYTE: usize = 1 << 20;

/// `bulk` comes back as it was, and the sentence after it is corrected.
#[track_caller]
fn check_after(bulk: &str, syntax: &str) {
    let arguments = format!("fix --backend cpu --syntax {syntax}");
    let fixed = Folder::with(&[]).pipe(&arguments, &format!("{bulk}{WRONG}")).expect(0);
    assert_eq!(fixed.strip_prefix(bulk), Some(RIGHT));
}

#[test]
fn a_text_at_the_limit_is_corrected_to_its_end() {
    check_after(&"\n".repeat(5_000_000 - WRONG.len()), "plain");
}

#[test]
fn a_megabyte_needs_no_space() {
    check_after(&("abcdefgh".repeat(MEGABYTE / 8) + "\n\n"), "plain");
}

#[test]
fn a_megabyte_needs_no_full_stop() {
    check_after(&("nous sommes ici ".repeat(MEGABYTE / 16) + "\n\n"), "plain");
}

#[test]
fn markdown_may_nest_to_any_depth() {
    check_after(&"> - ".repeat(MEGABYTE / 4), "markdown");
}
