//! Converts between typed text and the Treebank-style tokens of gold corpora.

use std::ops::Range;

use corrigo_text::{Byte, Span};
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::spacing::{starts_with_clitic, straighten, wants_space};

const ABBREVIATIONS: [&str; 9] = ["mr", "mrs", "ms", "dr", "st", "e.g", "i.e", "a.m", "p.m"];

/// How a corpus is tokenised. Corpora differ in whether `well-known` is one token or three.
#[derive(Clone, Copy, Debug, Default)]
pub struct Convention {
    splits_hyphens: bool,
}

impl Convention {
    /// The convention that most of `tokens` follow.
    pub fn of<'a>(tokens: impl IntoIterator<Item = &'a str>) -> Self {
        let votes = tokens.into_iter().map(|token| match token {
            "-" => 1,
            _ => -i64::from(inner_hyphen(token).is_some()),
        });
        Self { splits_hyphens: votes.sum::<i64>() > 0 }
    }

    /// Whether `token` is typed with no space on either side.
    pub fn is_joiner(self, token: &str) -> bool {
        token == "/" || (token == "-" && self.splits_hyphens)
    }

    /// `tokens` as a person would type them.
    pub fn join(self, tokens: &[impl AsRef<str>]) -> String {
        let mut text = String::new();
        let mut previous = "";
        for token in tokens.iter().map(AsRef::as_ref) {
            let typed = if matches!(token, "``" | "''") { "\"" } else { token };
            let glued = text.is_empty()
                || self.is_joiner(previous)
                || self.is_joiner(token)
                || (token == "not" && previous.eq_ignore_ascii_case("can"))
                || (token != "``" && wants_space(&text, typed) == Some(false));
            text.extend((!glued).then_some(' '));
            text += typed;
            previous = token;
        }
        text
    }

    /// Tokenises a run of text without spaces. Pieces that are `known` tokens stay whole.
    pub fn split(self, chunk: &str, known: impl Fn(&str) -> bool) -> Vec<&str> {
        let mut tokens = Vec::new();
        let mut pending = vec![chunk];
        while let Some(piece) = pending.pop() {
            match self.cut(piece).filter(|&at| 0 < at && at < piece.len() && !known(piece)) {
                Some(at) => pending.extend([&piece[at..], &piece[..at]]),
                None => tokens.push(piece),
            }
        }
        tokens
    }

    /// A place where `piece` parts into tokens, from the outside in.
    fn cut(self, piece: &str) -> Option<usize> {
        let (first, last) = (piece.chars().next()?, piece.chars().next_back()?);
        let stem = piece.trim_end_matches('.');
        let is_abbreviation = ABBREVIATIONS.iter().any(|known| known.eq_ignore_ascii_case(stem));
        if stem.is_empty() || piece == "--" || (is_abbreviation && piece.len() == stem.len() + 1) {
            None
        } else if last == '.' {
            Some(stem.len())
        } else if !last.is_alphanumeric() {
            Some(piece.len() - last.len_utf8())
        } else if starts_with_clitic(piece) {
            None
        } else if !first.is_alphanumeric() {
            Some(first.len_utf8())
        } else if piece.eq_ignore_ascii_case("cannot") {
            Some("can".len())
        } else {
            let hyphen = inner_hyphen(piece).filter(|_| self.splits_hyphens);
            let mut places = piece.char_indices().map(|(at, _)| at);
            hyphen.or_else(|| places.find(|&at| starts_with_clitic(&piece[at..])))
        }
    }
}

fn inner_hyphen(token: &str) -> Option<usize> {
    token.match_indices('-').map(|(at, _)| at).find(|&at| {
        token[..at].ends_with(char::is_alphanumeric)
            && token[at + 1..].starts_with(char::is_alphabetic)
    })
}

/// Whether most commas and full stops in `lines` stand apart from their words.
pub fn is_tokenised(lines: &[String]) -> bool {
    let votes = lines.iter().flat_map(|line| line.split_whitespace()).map(|chunk| match chunk {
        "," | "." | "?" | "!" => 1,
        _ => -i64::from(chunk.ends_with([',', '.', '?', '!'])),
    });
    votes.sum::<i64>() > 0
}

/// The span of `part`, which is a slice of `text`.
pub fn span_in(text: &str, part: &str) -> Span<Byte> {
    let start = part.as_ptr().addr() - text.as_ptr().addr();
    Span::new(start, start + part.len())
}

/// The runs of a shortest diff, in order: whether the run is equal, and its range on each side.
pub fn diff<T: Eq + std::hash::Hash>(
    old: &[T],
    new: &[T],
) -> impl Iterator<Item = (bool, Range<usize>, Range<usize>)> + use<T> {
    // An insertion's or deletion's place on its empty side is unreliable, so places are counted.
    let (mut i, mut j) = (0, 0);
    capture_diff_slices(Algorithm::Myers, old, new).into_iter().map(move |run| {
        let (tag, old, new) = run.as_tag_tuple();
        (i, j) = (i + old.len(), j + new.len());
        (tag == DiffTag::Equal, i - old.len()..i, j - new.len()..j)
    })
}

/// Where each token lies in `text`, which spells nearly the same characters.
/// The spans ascend; a token that `text` lacks has an empty one.
pub fn locate(tokens: &[impl AsRef<str>], text: &str) -> Vec<Span<Byte>> {
    let (owners, wanted): (Vec<_>, Vec<_>) = (tokens.iter().enumerate())
        .flat_map(|(index, token)| token.as_ref().chars().map(move |c| (index, straighten(c))))
        .unzip();
    let (places, found): (Vec<_>, Vec<_>) = (text.char_indices())
        .filter(|(_, c)| !c.is_whitespace())
        .map(|(at, c)| (Span::<Byte>::new(at, at + c.len_utf8()), straighten(c)))
        .unzip();
    let mut spans = vec![None; tokens.len()];
    for (_, old, new) in diff(&wanted, &found) {
        for (&owner, place) in owners[old].iter().zip(&places[new]) {
            spans[owner].get_or_insert(*place).end = place.end;
        }
    }
    let mut end = 0;
    let fill = |span: Option<Span<Byte>>| {
        let span = span.unwrap_or(Span::at(end));
        end = span.end;
        span
    };
    spans.into_iter().map(fill).collect()
}
