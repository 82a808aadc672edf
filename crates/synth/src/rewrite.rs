//! Places where a text could change, and changes made with the right spacing and capitals.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use corrigo_text::case::capitalise;
use corrigo_text::{Annotated, Byte, Edit, Span};
use rand::{Rng, RngExt};

use crate::classes::{START, WORD};
use crate::rules::Rule;
use crate::tagger::Token;

/// Begins a phrase whose first letter stays as it is, even at the start of a sentence.
pub const VERBATIM: char = '^';

#[derive(Clone, Copy)]
pub enum Source<'a> {
    Learned(&'a str),
    Rule(&'a Rule),
}

pub struct Site<'a> {
    pub source: Source<'a>,
    /// The tokens to replace; empty for an insertion.
    pub target: Range<usize>,
    /// The tokens that must stay for the change to be an error, `target` and its neighbours among them.
    pub context: Range<usize>,
    /// Roughly the chance in a hundred that a careless writer errs here.
    pub weight: f32,
    /// Whether to drop the change if correct text is known to contain its result.
    pub checked: bool,
}

/// `sites` in random order, the heavier ones likelier to come early.
pub fn by_weight<'a, 'b, R: Rng>(
    sites: &'a [Site<'b>],
    rng: &mut R,
) -> impl Iterator<Item = &'a Site<'b>> + use<'a, 'b, R> {
    // The bits of floats that are not negative sort as the floats do.
    let mut arrival = |site: &Site| (rng.random::<f32>().ln().abs() / site.weight).to_bits();
    let mut heap: BinaryHeap<_> =
        sites.iter().enumerate().map(|(index, site)| Reverse((arrival(site), index))).collect();
    std::iter::from_fn(move || heap.pop().map(|Reverse((_, index))| &sites[index]))
}

/// The tokens that earlier changes have altered or rely on.
pub struct Claims {
    changed: Vec<bool>,
    needed: Vec<bool>,
}

impl Claims {
    pub fn new(tokens: usize) -> Self {
        Self { changed: vec![false; tokens], needed: vec![false; tokens] }
    }

    pub fn allow(&self, site: &Site) -> bool {
        !self.changed[site.context.clone()].contains(&true)
            && !self.needed[Self::touched(site)].contains(&true)
    }

    pub fn take(&mut self, site: &Site) {
        self.changed[Self::touched(site)].fill(true);
        self.needed[site.context.clone()].fill(true);
    }

    fn touched(site: &Site) -> Range<usize> {
        if site.target.is_empty() { site.context.clone() } else { site.target.clone() }
    }
}

/// Puts `text` in place of `span` of the correct paragraph.
pub struct Change {
    pub span: Span<Byte>,
    text: String,
}

fn clings_left(text: &str) -> bool {
    text.starts_with([',', '.', ';', ':', '!', '?'])
}

impl Change {
    /// `phrase` in place of the `target` tokens, or `None` if that changes nothing or cannot be spaced.
    pub fn new(text: &str, tokens: &[Token], target: &Range<usize>, phrase: &str) -> Option<Self> {
        let (before, first, after) =
            (&tokens[target.start - 1], &tokens[target.start], &tokens[target.end]);
        let touches_opaque = tokens[target.clone()].iter().any(|token| token.opaque);
        if touches_opaque || (target.is_empty() && first.is(START)) {
            return None;
        }
        let lead = &text[before.span.end..first.span.start];
        let trail = &text[tokens[target.end - 1].span.end..after.span.start];
        let mut span = Span::new(before.span.end, after.span.start);
        let phrase = match phrase.strip_prefix(VERBATIM) {
            Some(verbatim) => verbatim.to_owned(),
            None if first.raised || first.is(START) => capitalise(phrase),
            None => phrase.to_owned(),
        };
        let new = if phrase.is_empty() && first.raised {
            span.end = after.span.end;
            after.is(WORD).then(|| format!("{lead}{}", capitalise(after.span.of(text))))?
        } else if phrase.is_empty() {
            let keeps_trail = clings_left(&first.text) || (trail.is_empty() && !lead.is_empty());
            let gap = if keeps_trail { trail } else { lead };
            (!gap.is_empty() || !before.is(WORD) || !after.is(WORD)).then(|| gap.to_owned())?
        } else if clings_left(&phrase) {
            format!("{phrase}{trail}")
        } else if clings_left(&first.text) && !phrase.starts_with(' ') {
            format!(" {phrase}{trail}")
        } else if target.is_empty() && lead.is_empty() {
            return None;
        } else {
            format!("{lead}{phrase}{trail}")
        };
        Self::trimmed(text, span, &new)
    }

    /// Without the whole words and spaces that the old and the new text share at either end.
    fn trimmed(text: &str, mut span: Span<Byte>, new: &str) -> Option<Self> {
        let old = span.of(text);
        let [old_pieces, new_pieces] = [old, new].map(pieces);
        let shared = old_pieces.iter().zip(&new_pieces).take_while(|(a, b)| a == b);
        let (count, head) =
            shared.fold((0, 0), |(count, bytes), (a, _)| (count + 1, bytes + a.len()));
        let ends = old_pieces[count..].iter().rev().zip(new_pieces[count..].iter().rev());
        let tail: usize = ends.take_while(|(a, b)| a == b).map(|(a, _)| a.len()).sum();
        span.start += head;
        span.end -= tail;
        (old != new).then(|| Self { span, text: new[head..new.len() - tail].to_owned() })
    }
}

/// Words, and every other character alone.
fn pieces(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let word = text.find(|c: char| !c.is_alphanumeric() && !"'’".contains(c));
        let (piece, rest) = text.split_at(word.unwrap_or(text.len()).max(first.len_utf8()));
        pieces.push(piece);
        text = rest;
    }
    pieces
}

/// `clean` with ordered `changes` made, and the edits that undo them.
pub fn annotate(clean: &str, changes: &[Change]) -> Annotated {
    let mut result = Annotated::default();
    let curls = clean.contains('’');
    let mut copied = 0;
    for change in changes {
        if change.span.start < copied {
            continue;
        }
        let new = if curls { &change.text.replace('\'', "’") } else { &change.text };
        let old = change.span.of(clean);
        if new != old {
            result.text += &clean[copied..change.span.start];
            let start = result.text.len();
            result.text += new;
            result.edits.push(Edit::new(start, result.text.len(), old));
            copied = change.span.end;
        }
    }
    result.text += &clean[copied..];
    result
}
