//! Groups aligned tokens into edits of the size that annotators write
//! (Felice, Bryant and Briscoe 2016).

use std::ops::Range;

use corrigo_text::case::is_capitalised;

use super::{
    Proposal,
    align::{Operation, Step, align},
    class::{Class, Token},
};

/// A longer run of changes is a rewrite, and counts as one edit.
const LONGEST_RUN: usize = 40;

pub fn edits(source: &[String], output: &[String]) -> Vec<Proposal> {
    if source == output {
        return Vec::new();
    }
    let [old, new] = [source, output].map(|side| side.iter().map(|t| Token::new(t)).collect());
    let pair = Pair { old, new };
    let steps = align(&pair.old, &pair.new);
    let merges = |step: &Step| !matches!(step.operation, Operation::Keep | Operation::Reorder);
    let runs = steps.chunk_by(|a, b| merges(a) && merges(b));
    let groups = runs.filter(|run| run[0].operation != Operation::Keep).flat_map(|r| pair.group(r));
    groups.map(extent).map(|(old, new)| (old, output[new].join(" "))).collect()
}

/// The source and output tokens that `steps` cover.
fn extent(steps: &[Step]) -> (Range<usize>, Range<usize>) {
    let (first, last) = (&steps[0], &steps[steps.len() - 1]);
    (first.old.start..last.old.end, first.new.start..last.new.end)
}

struct Pair<'a> {
    old: Vec<Token<'a>>,
    new: Vec<Token<'a>>,
}

impl Pair<'_> {
    /// Parts a run of neighbouring changes into edits. The widest window that a rule fits decides.
    fn group<'s>(&self, run: &'s [Step]) -> Vec<&'s [Step]> {
        if run.is_empty() {
            return Vec::new();
        }
        let substitutes =
            |steps: &[Step]| steps.iter().any(|s| s.operation == Operation::Substitute);
        if run.len() == 1 || run.len() > LONGEST_RUN || !substitutes(run) {
            return vec![run];
        }
        let windows =
            (2..=run.len()).rev().flat_map(|n| (0..=run.len() - n).map(move |i| i..i + n));
        let mut windows = windows.filter(|window| substitutes(&run[window.clone()]));
        if let Some(edit) = windows.find_map(|window| self.rule(run, window)) {
            let middle = Some(&run[edit.clone()]).filter(|steps| !steps.is_empty());
            let (before, after) = (self.group(&run[..edit.start]), self.group(&run[edit.end..]));
            return before.into_iter().chain(middle).chain(after).collect();
        }
        let (old, new) = extent(run);
        let has_content = self.old[old].iter().chain(&self.new[new]).any(Token::is_open_class);
        if has_content { vec![run] } else { run.chunks(1).collect() }
    }

    /// The steps of `run` that form one edit, or an empty range at a place where edits part.
    fn rule(&self, run: &[Step], window: Range<usize>) -> Option<Range<usize>> {
        let Range { start, end } = window;
        let (old, new) = extent(&run[start..end]);
        let (old, new) = (&self.old[old], &self.new[new]);
        let (firsts, lasts) = ([old.first()?, new.first()?], [old.last()?, new.last()?]);
        if start == 0 && firsts.iter().any(|token| token.is_possessive()) {
            return Some(1..1);
        }
        if lasts.iter().any(|token| token.is_possessive()) {
            return Some(end - 2..end);
        }
        if lasts[0].lower == lasts[1].lower {
            // A change of case belongs to the new first word or the punctuation that causes it.
            let leads = |one: &[Token], other: &Token| one.len() == 1 && is_capitalised(other.text);
            if start == 0 && (leads(old, firsts[1]) || leads(new, firsts[0])) {
                return Some(window);
            }
            let follows_mark =
                |side: &[Token]| matches!(side, [.., mark, _] if mark.class == Class::Punctuation);
            if follows_mark(old) || follows_mark(new) {
                return Some(end - 2..end);
            }
        }
        if letters(old).eq(letters(new)) || (old.len() != new.len() && is_one_phrase(old, new)) {
            return Some(window);
        }
        if window.len() > 2 {
            return None;
        }
        let respells = |step: &Step, [a, b]: [&Token; 2]| {
            step.operation == Operation::Substitute && (a.likeness(b) > 0.7 || a.shares_stem(b))
        };
        let last = &run[end - 1];
        let ends_in_determiner = end == run.len()
            && (self.old[last.old.clone()].iter().chain(&self.new[last.new.clone()]))
                .any(|token| token.class == Class::Determiner);
        let parts = old.len() == new.len()
            || respells(&run[start], firsts)
            || respells(last, lasts)
            || ends_in_determiner;
        parts.then_some(end - 1..end - 1)
    }
}

/// The spelling without case, spaces, hyphens and apostrophes.
fn letters<'t>(tokens: &'t [Token]) -> impl Iterator<Item = char> + 't {
    tokens.iter().flat_map(|token| token.lower.chars()).filter(|c| !"'-".contains(*c))
}

/// Whether the words are of one class, or a verb with its auxiliaries, as in "to eat" for "eating".
fn is_one_phrase(old: &[Token], new: &[Token]) -> bool {
    let mut classes = old.iter().chain(new).map(|token| token.class);
    let is_verbal = |class| matches!(class, Class::Auxiliary | Class::Particle | Class::Content);
    classes.clone().all(|class| class == old[0].class) || classes.all(is_verbal)
}
