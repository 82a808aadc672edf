//! Aligns two sentences token by token, preferring to pair related words.

use std::ops::Range;

use super::class::Token;

/// The most tokens that one change of word order moves.
const LONGEST_REORDERING: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    Keep,
    Reorder,
    Substitute,
    Insert,
    Delete,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub operation: Operation,
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// The cheapest way to reach a pair of prefixes, and how many tokens its last step takes of each.
#[derive(Clone, Copy)]
struct Cell {
    cost: f64,
    operation: Operation,
    taken: (usize, usize),
}

pub fn align(old: &[Token], new: &[Token]) -> Vec<Step> {
    let start = Cell { cost: 0.0, operation: Operation::Keep, taken: (0, 0) };
    let mut table = vec![vec![start; new.len() + 1]; old.len() + 1];
    for (i, j) in (0..=old.len()).flat_map(|i| (0..=new.len()).map(move |j| (i, j))).skip(1) {
        let step = |operation, taken: (usize, usize), cost: f64| Cell {
            cost: table[i - taken.0][j - taken.1].cost + cost,
            operation,
            taken,
        };
        let last = old[..i].last().zip(new[..j].last());
        if last.is_some_and(|(a, b)| a.text == b.text) {
            table[i][j] = step(Operation::Keep, (1, 1), 0.0);
            continue;
        }
        // A reordering does not reach back across a pair that costs nothing.
        let reach = (2..=LONGEST_REORDERING.min(i).min(j))
            .take_while(|&n| table[i - n + 1][j - n + 1].cost != table[i - n][j - n].cost);
        let reordered = { reach }.find(|&n| same_words(&old[i - n..i], &new[j - n..j]));
        let choices = [
            reordered.map(|n| step(Operation::Reorder, (n, n), (n - 1) as f64)),
            last.map(|(a, b)| step(Operation::Substitute, (1, 1), substitution_cost(a, b))),
            (j > 0).then(|| step(Operation::Insert, (0, 1), 1.0)),
            (i > 0).then(|| step(Operation::Delete, (1, 0), 1.0)),
        ];
        let cheapest = choices.into_iter().flatten().min_by(|a, b| a.cost.total_cmp(&b.cost));
        table[i][j] = cheapest.unwrap_or(start);
    }
    let (mut steps, mut i, mut j) = (Vec::new(), old.len(), new.len());
    while i + j > 0 {
        let Cell { operation, taken, .. } = table[i][j];
        steps.push(Step { operation, old: i - taken.0..i, new: j - taken.1..j });
        (i, j) = (i - taken.0, j - taken.1);
    }
    steps.reverse();
    steps
}

fn same_words(old: &[Token], new: &[Token]) -> bool {
    let count =
        |side: &[Token], word: &Token| side.iter().filter(|t| t.lower == word.lower).count();
    old.iter().all(|word| count(old, word) == count(new, word))
}

/// Always under 2, the cost of a deletion and an insertion.
fn substitution_cost(a: &Token, b: &Token) -> f64 {
    if a.lower == b.lower {
        return 0.0;
    }
    let stem = if a.shares_stem(b) { 0.0 } else { 0.499 };
    let class = match (a.class == b.class, a.is_open_class() && b.is_open_class()) {
        (true, _) => 0.0,
        (_, true) => 0.25,
        _ => 0.5,
    };
    stem + class + 1.0 - a.likeness(b)
}
