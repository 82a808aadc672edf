//! States a draft's changes against the original text, leaving its layout and markup as they are.

use std::ops::RangeInclusive;

use unicode_segmentation::UnicodeSegmentation;

use super::draft::Place;
use super::markup::{self, LINE_ENDS};
use super::{Apostrophe, Draft, Tag, Token};
use crate::{Byte, Edit, Span, Word};

/// An edit that stands alone, with the tags that made it.
#[derive(Clone, Debug, PartialEq)]
pub struct NetEdit {
    pub edit: Edit,
    /// The window's words that it bears on.
    pub origins: RangeInclusive<usize>,
    /// In the order of their application; never empty.
    pub tags: Vec<Tag>,
}

/// A stretch of the original, and what it has become.
struct Piece {
    span: Span<Byte>,
    text: String,
    origin: usize,
}

/// The edits from `text` to `draft`, which was made from `words`. They are ordered and disjoint.
/// An edit that could make or break markup is left out.
pub fn net_edits(draft: &Draft, words: &[Word], text: &str, style: Apostrophe) -> Vec<NetEdit> {
    let pieces = pieces(draft, words, text, style);
    let changes_in = |origins: RangeInclusive<usize>| {
        draft.changes.iter().filter(move |change| {
            change.origins.start() <= origins.end() && origins.start() <= change.origins.end()
        })
    };
    let mut runs: Vec<(usize, usize)> = Vec::new();
    for (n, piece) in pieces.iter().enumerate().filter(|(_, p)| p.span.of(text) != p.text) {
        let joins = |last: usize| {
            let tied = changes_in(piece.origin..=piece.origin)
                .any(|change| change.origins.contains(&pieces[last].origin));
            tied || pieces[last].span.end == piece.span.start
        };
        match runs.last_mut() {
            Some((_, last)) if joins(*last) => *last = n,
            _ => runs.push((n, n)),
        }
    }
    let net_edit = |(first, last): (usize, usize)| {
        let replacement: String = pieces[first..=last].iter().map(|p| p.text.as_str()).collect();
        let span = Span::new(pieces[first].span.start, pieces[last].span.end);
        let origins = pieces[first].origin..=pieces[last].origin;
        // A gap belongs to the word before it, but an edit to the next word can change it too.
        let near = [origins.clone(), origins.start().saturating_sub(1)..=origins.end() + 1];
        let tags = near.into_iter().find_map(|origins| {
            let tags: Vec<Tag> = changes_in(origins).map(|change| change.tag.clone()).collect();
            (!tags.is_empty()).then_some(tags)
        })?;
        let edit = trimmed(text, span, &replacement)?;
        markup::survives(&edit, text).then_some(NetEdit { edit, origins, tags })
    };
    runs.into_iter().filter_map(net_edit).collect()
}

/// Tiles the window with pieces: for each word, the gap before it, what was put before it, its
/// opening markup, itself, its closing markup, and what was put after it.
fn pieces(draft: &Draft, words: &[Word], text: &str, style: Apostrophe) -> Vec<Piece> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut tokens = draft.tokens.as_slice();
    // The gap that the next spaced token takes. A line break outlives the words around it.
    let mut gap = "";
    // The backslash of a hard break belongs with its line end, after anything that is appended.
    let end_of = |word: &Word| {
        let closing = &text[word.span.end..word.outer.end];
        word.outer.end - usize::from(closing.ends_with('\\'))
    };
    for (origin, word) in words.iter().enumerate() {
        let own = tokens.split_off(..tokens.iter().take_while(|t| t.origin == origin).count());
        let own = own.unwrap_or_default();
        let before =
            Span::new(words[..origin].last().map_or(word.outer.start, end_of), word.outer.start);
        if gap.is_empty() || !gap.contains(LINE_ENDS) && before.of(text).contains(LINE_ENDS) {
            gap = before.of(text);
        }
        let spaced = own.first().is_some_and(|first| first.spaced);
        let untouched =
            own.first().is_some_and(|first| first.spaced == word.spaced) && gap == before.of(text);
        let lead = match gap {
            _ if spaced && !gap.contains(char::is_whitespace) => " ",
            _ if spaced || untouched => std::mem::take(&mut gap),
            _ => "",
        };
        if !own.is_empty() && !gap.contains(LINE_ENDS) {
            gap = "";
        }

        let mut written = [String::new(), String::new(), String::new()];
        for (n, token) in own.iter().enumerate() {
            // A space between an inserted word and the original lies outside the markup.
            let space_at = match n.checked_sub(1).map(|n| own[n].place) {
                Some(Place::Before) => Place::Before,
                _ => token.place,
            };
            written[space_at as usize] += if n > 0 && token.spaced { " " } else { "" };
            written[token.place as usize] += &spelling(token, word, text, style);
        }
        let [put_before, itself, put_after] = written;
        let opening = Span::new(word.outer.start, word.span.start);
        let closing = Span::new(word.span.end, end_of(word));
        let gap_origin = if own.is_empty() { origin } else { origin.saturating_sub(1) };
        pieces.push(Piece { span: before, text: lead.into(), origin: gap_origin });
        let parts = [
            (Span::at(word.outer.start), put_before),
            (opening, opening.of(text).into()),
            (word.span, itself),
            (closing, closing.of(text).into()),
            (Span::at(closing.end), put_after),
        ];
        pieces.extend(parts.map(|(span, text)| Piece { span, text, origin }));
    }
    pieces
}

fn spelling(token: &Token, word: &Word, text: &str, style: Apostrophe) -> String {
    match token.place == Place::Own && (word.opaque || token.text == word.text) {
        true => word.span.of(text).to_owned(),
        false => style.restyle(&token.text),
    }
}

/// The edit without the white space that it leaves alone at either end, unless nothing is left.
fn trimmed(text: &str, span: Span<Byte>, new: &str) -> Option<Edit> {
    let shared = |pairs: &mut dyn Iterator<Item = (&str, &str)>| -> usize {
        pairs.take_while(|(a, b)| a == b && a.trim().is_empty()).map(|(a, _)| a.len()).sum()
    };
    let old = span.of(text);
    let head = shared(&mut old.graphemes(true).zip(new.graphemes(true)));
    let backwards = |text| str::graphemes(text, true).rev();
    let tail = shared(&mut backwards(&old[head..]).zip(backwards(&new[head..])));
    (old != new)
        .then(|| Edit::new(span.start + head, span.end - tail, &new[head..new.len() - tail]))
}
