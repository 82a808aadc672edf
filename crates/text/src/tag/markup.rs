//! Tells whether an edit could make or break Markdown.

use crate::{Edit, Span};

/// The signs that inline markup is made of. No tag removes one.
pub const MARKUP_SIGNS: &[char] =
    &['*', '_', '~', '`', '$', '<', '>', '[', ']', '\\', '|', '#', '^', '=', '+'];
/// How many bytes on each side of an edit can decide whether it harms the markup.
const REACH: usize = 80;
pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

pub fn survives(edit: &Edit, text: &str) -> bool {
    Surroundings::of(edit, text).keep_markup()
}

/// An edit with the text on each side of it. The ends of the whole text count as line ends.
struct Surroundings<'a> {
    left: String,
    old: &'a str,
    new: &'a str,
    right: String,
}

/// What Markdown tells apart in the character beside a markup sign.
#[derive(Clone, Copy, PartialEq)]
enum Flank {
    Space,
    Word,
    Stop,
    Other(char),
}

impl Flank {
    fn of(c: Option<char>) -> Self {
        match c.unwrap_or(' ') {
            c if c.is_whitespace() => Self::Space,
            c if c.is_alphanumeric() => Self::Word,
            '.' | ',' | ';' | ':' | '!' | '?' => Self::Stop,
            c => Self::Other(c),
        }
    }
}

impl<'a> Surroundings<'a> {
    fn of(edit: &'a Edit, text: &'a str) -> Self {
        let Span { start, end, .. } = edit.span;
        let first = text.floor_char_boundary(start.saturating_sub(REACH));
        let last = text.floor_char_boundary(end + REACH);
        let line_end = |at_edge| if at_edge { "\n" } else { "" };
        Self {
            left: [line_end(first == 0), &text[first..start]].concat(),
            old: edit.span.of(text),
            new: &edit.replacement,
            right: [&text[end..last], line_end(last == text.len())].concat(),
        }
    }

    fn keep_markup(&self) -> bool {
        let [old, new] = [self.old, self.new].map(|it| [&self.left, it, &self.right].concat());
        // A hard break, an image, a link, the definition of one, and an alert.
        let keeps = |sign: &str| old.matches(sign).count() == new.matches(sign).count();
        ["  \n", "  \r", "\\\n", "\\\r", "![", "](", "]:", "[!"].into_iter().all(keeps)
            && self.keep_blocks()
            && self.keep_left_sign()
            && self.keep_right_sign()
            && !self.lie_in_unfinished_markup()
    }

    fn keep_blocks(&self) -> bool {
        let left = &self.left[self.left.rfind(LINE_ENDS).unwrap_or(0)..];
        let right = self.right.split_inclusive(LINE_ENDS).next().unwrap_or_default();
        let [old, new] = [self.old, self.new].map(|it| [left, it, right].concat());
        // A tag that is left alone on its line opens a block of HTML.
        let tags = |it: &str| it.split(LINE_ENDS).filter(|it| it.trim_end().ends_with('>')).count();
        if tags(&new) > tags(&old) {
            return false;
        }
        if leads(&old).count() == leads(&new).count() {
            return leads(&new).zip(leads(&old)).all(|(new, old)| opens_no_block(new, old));
        }
        // A line can come or go only among lines of bare prose.
        leads(&old).chain(leads(&new)).all(|lead| lead.trim_matches(' ').is_empty())
    }

    /// A sign that closes on a word can be followed by a space or a stop alike.
    fn keep_left_sign(&self) -> bool {
        let first = |text: &str| Flank::of(text.chars().chain(self.right.chars()).next());
        let (old, new) = (first(self.old), first(self.new));
        let before_signs = self.left.trim_end_matches(MARKUP_SIGNS);
        let closes = !before_signs.ends_with(char::is_whitespace) && !self.left.ends_with('\\');
        let is_loose = |flank| matches!(flank, Flank::Space | Flank::Stop);
        !self.left.ends_with(MARKUP_SIGNS) || old == new || closes && is_loose(old) && is_loose(new)
    }

    fn keep_right_sign(&self) -> bool {
        let last = |text: &str| Flank::of(self.left.chars().chain(text.chars()).next_back());
        !self.right.starts_with(MARKUP_SIGNS) || last(self.old) == last(self.new)
    }

    /// An edit there could finish an HTML tag, a link's target or an entity.
    fn lie_in_unfinished_markup(&self) -> bool {
        let inside = |opener: &str, closer: char| {
            let opened = self.left.rsplit_once(opener).map(|(_, inner)| inner);
            opened.is_some_and(|inner| !inner.contains(closer) && !inner.starts_with(' '))
                && self.right.contains(closer)
        };
        let before_word = self.left.trim_end_matches(|c: char| c.is_alphanumeric() || c == '#');
        inside("<", '>')
            || inside("](", ')')
            || before_word.ends_with('&') && (self.new.contains(';') || self.right.starts_with(';'))
    }
}

/// What stands before the first letter of each line that starts in `text`, or else the whole line.
fn leads(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.split_inclusive(LINE_ENDS).skip(1);
    lines.map(|line| line.split(char::is_alphabetic).next().unwrap_or(line))
}

/// Whether a line can start with `new` for `old` without becoming a list, a heading or the like.
fn opens_no_block(new: &str, old: &str) -> bool {
    let added = new.strip_prefix(old.trim_end_matches(|c: char| !c.is_whitespace()));
    old == new
        || added.is_some_and(|added| added.chars().all(|c| "\"'“‘(".contains(c)))
            && !old.ends_with(LINE_ENDS)
        || new.strip_suffix(", ").is_some_and(|new| new == old.trim_end())
}
