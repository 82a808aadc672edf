//! Pairs the words of a text with those of its correction.

use super::class::{Class, is_word};

/// One move through both texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// One word for one, equal or not.
    Pair,
    Delete,
    Insert,
    /// Two words become one.
    Merge,
    /// Two words and the hyphen between them become one.
    Unhyphenate,
    /// One word becomes two.
    Split,
    Swap,
}

impl Step {
    /// How many source and target words it takes.
    pub(super) fn lengths(self) -> (usize, usize) {
        match self {
            Self::Pair => (1, 1),
            Self::Delete => (1, 0),
            Self::Insert => (0, 1),
            Self::Merge => (2, 1),
            Self::Unhyphenate => (3, 1),
            Self::Split => (1, 2),
            Self::Swap => (2, 2),
        }
    }
}

struct Key {
    lower: String,
    class: Option<Class>,
    is_word: bool,
}

impl Key {
    fn new(text: &&str) -> Self {
        let lower = text.to_lowercase();
        Self { class: Class::of(&lower), is_word: is_word(text), lower }
    }

    /// Below the 2 of a deletion and an insertion, and lower the more alike the words are.
    fn substitution_cost(&self, other: &Self) -> f32 {
        let (a, b) = (self.lower.as_bytes(), other.lower.as_bytes());
        let prefix = a.iter().zip(b).take_while(|(a, b)| a == b).count();
        match self.is_word {
            _ if a == b => 0.0,
            _ if self.is_word != other.is_word => 1.95,
            false => 1.1,
            true => {
                let ends = a[prefix..].iter().rev().zip(b[prefix..].iter().rev());
                let shared = prefix + ends.take_while(|(a, b)| a == b).count();
                let likeness = shared as f32 / a.len().max(b.len()) as f32;
                let same_class = self.class == other.class;
                let kinship = if self.class.is_some() { 0.5 } else { 0.15 };
                1.8 - likeness.max(if same_class { kinship } else { 0.0 })
            }
        }
    }

    fn joins(&self, first: &Self, second: &Self) -> bool {
        self.lower.len() == first.lower.len() + second.lower.len()
            && self.lower.strip_prefix(&first.lower) == Some(&second.lower)
            && first.is_word
            && second.is_word
    }
}

/// The cheapest steps from `source` to `target`. Of equal words, the earliest are paired.
pub(super) fn align(source: &[&str], target: &[&str]) -> Vec<Step> {
    let same = |(a, b): &(&&str, &&str)| a == b;
    let head = source.iter().zip(target).take_while(same).count();
    let (source, target) = (&source[head..], &target[head..]);
    let tail = source.iter().rev().zip(target.iter().rev()).take_while(same).count();
    let keys =
        |words: &[&str]| words[..words.len() - tail].iter().map(Key::new).collect::<Vec<_>>();
    let mut steps = vec![Step::Pair; head];
    steps.extend(cheapest(&keys(source), &keys(target)));
    steps.extend(std::iter::repeat_n(Step::Pair, tail));
    steps
}

fn cheapest(source: &[Key], target: &[Key]) -> Vec<Step> {
    let width = target.len() + 1;
    // The cost of finishing from each pair of positions, and the first step on that way.
    let mut best = vec![(0.0, Step::Pair); (source.len() + 1) * width];
    for i in (0..=source.len()).rev() {
        for j in (0..=target.len()).rev().filter(|&j| (i, j) != (source.len(), target.len())) {
            let mut choice = (f32::MAX, Step::Pair);
            offer_steps(&source[i..], &target[j..], |step, cost| {
                let (di, dj) = step.lengths();
                let total = cost + best[(i + di) * width + j + dj].0;
                if total < choice.0 - 1e-4 {
                    choice = (total, step);
                }
            });
            best[i * width + j] = choice;
        }
    }
    let (mut steps, mut i, mut j) = (Vec::new(), 0, 0);
    while (i, j) != (source.len(), target.len()) {
        let step = best[i * width + j].1;
        (i, j) = (i + step.lengths().0, j + step.lengths().1);
        steps.push(step);
    }
    steps
}

fn offer_steps(source: &[Key], target: &[Key], mut offer: impl FnMut(Step, f32)) {
    if let ([a, rest @ ..], [x, others @ ..]) = (source, target) {
        offer(Step::Pair, a.substitution_cost(x));
        match (rest, others) {
            ([b, ..], _) if x.joins(a, b) => offer(Step::Merge, 0.5),
            ([dash, b, ..], _) if dash.lower == "-" && x.joins(a, b) => {
                offer(Step::Unhyphenate, 0.5);
            }
            (_, [y, ..]) if a.joins(x, y) => offer(Step::Split, 0.5),
            ([b, ..], [y, ..])
                if a.lower == y.lower && b.lower == x.lower && a.is_word && b.is_word =>
            {
                offer(Step::Swap, 1.0);
            }
            _ => {}
        }
    }
    if !source.is_empty() {
        offer(Step::Delete, 1.0);
    }
    if !target.is_empty() {
        offer(Step::Insert, 1.0);
    }
}
