//! The MaxMatch scorer, M² (Dahlmeier and Ng 2012).
//!
//! Of all the ways to read an output as edits, it takes the one that agrees most with the gold
//! edits. The paper adds an arc for every possible phrase edit, which takes cubic time; here an
//! unfinished edit is part of the search state, so the search is linear in the lattice.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet},
};

use crate::{
    Counts,
    m2::{Annotations, GoldEdit},
};

/// The most unchanged tokens that one edit spans.
const MOST_UNCHANGED: usize = 2;

/// How many source and output tokens are consumed.
type Point = (usize, usize);

#[derive(Clone, Copy, PartialEq, Eq)]
struct Arc {
    to: Point,
    unchanged: bool,
}

/// The arcs from each point. Points sort in the order of the search.
type Lattice = BTreeMap<Point, Vec<Arc>>;

pub fn score(sources: &[Vec<String>], outputs: &[Vec<String>], gold: &[Annotations]) -> Counts {
    let mut total = Counts::default();
    for ((source, output), annotators) in sources.iter().zip(outputs).zip(gold) {
        let mut lattice = Lattice::new();
        for substitution_cost in [1, 2] {
            add_cheapest_alignments(&mut lattice, source, output, substitution_cost);
        }
        let counts = annotators.iter().map(|gold| best_reading(&lattice, source, output, gold));
        total += counts.rev().max_by_key(|counts| counts.merit(total, 10)).unwrap_or_default();
    }
    total
}

fn add_cheapest_alignments(lattice: &mut Lattice, old: &[String], new: &[String], swap: usize) {
    let arrivals = |(i, j): Point| {
        let same = i > 0 && j > 0 && old[i - 1] == new[j - 1];
        let diagonal = (i > 0 && j > 0).then(|| ((i - 1, j - 1), if same { 0 } else { swap }));
        [diagonal, (i > 0).then(|| ((i - 1, j), 1)), (j > 0).then(|| ((i, j - 1), 1))]
    };
    let mut distance = vec![vec![0; new.len() + 1]; old.len() + 1];
    for (i, j) in (0..=old.len()).flat_map(|i| (0..=new.len()).map(move |j| (i, j))) {
        let costs = arrivals((i, j)).into_iter().flatten();
        distance[i][j] = costs.map(|((i, j), cost)| distance[i][j] + cost).min().unwrap_or(0);
    }
    let end = (old.len(), new.len());
    lattice.entry(end).or_default();
    let mut pending = BTreeSet::from([end]);
    while let Some(to) = pending.pop_last() {
        for (from, cost) in arrivals(to).into_iter().flatten() {
            if distance[from.0][from.1] + cost == distance[to.0][to.1] {
                let (arcs, arc) =
                    (lattice.entry(from).or_default(), Arc { to, unchanged: cost == 0 });
                if !arcs.contains(&arc) {
                    arcs.push(arc);
                }
                pending.insert(from);
            }
        }
    }
}

/// A path's standing; the least is the best. It has the most gold edits, then the fewest arcs
/// outside them, then the fewest other edits.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Reading {
    matched: Reverse<usize>,
    arcs: usize,
    unmatched: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum State {
    /// Within an edit that is not gold, and that spans this many unchanged tokens so far.
    InEdit(usize),
    /// Straight after the gold edit with this index, so that an insertion cannot count twice.
    AfterGold(usize),
    Between,
}

fn best_reading(lattice: &Lattice, old: &[String], new: &[String], gold: &[GoldEdit]) -> Counts {
    let end = (old.len(), new.len());
    let mut frontier = BTreeMap::from([(((0, 0), State::Between), Reading::default())]);
    let mut finished = Vec::new();
    while let Some(((from, state), reading)) = frontier.pop_first() {
        finished.extend((from == end).then_some(reading));
        let mut reach = |to: Point, state: State, reading: Reading| {
            let best = frontier.entry((to, state)).or_insert(reading);
            *best = reading.min(*best);
        };
        for &Arc { to, unchanged } in &lattice[&from] {
            let on = Reading { arcs: reading.arcs + 1, ..reading };
            if let State::InEdit(kept) = state
                && kept + usize::from(unchanged) <= MOST_UNCHANGED
            {
                reach(to, State::InEdit(kept + usize::from(unchanged)), on);
            }
            if unchanged {
                reach(to, State::Between, on);
            } else {
                reach(to, State::InEdit(0), Reading { unmatched: on.unmatched + 1, ..on });
            }
        }
        let starting = gold.iter().enumerate().filter(|(_, edit)| edit.tokens.start == from.0);
        for (index, edit) in starting.filter(|&(index, _)| state != State::AfterGold(index)) {
            for correction in &edit.corrections {
                let words: Vec<_> = correction.split_whitespace().collect();
                let to = (edit.tokens.end, from.1 + words.len());
                let is_written = new.get(from.1..to.1).is_some_and(|written| written == words);
                if is_written && old[edit.tokens.clone()] != words && is_one_edit(lattice, from, to)
                {
                    let matched = Reverse(reading.matched.0 + 1);
                    reach(to, State::AfterGold(index), Reading { matched, ..reading });
                }
            }
        }
    }
    let best = finished.into_iter().min().unwrap_or_default();
    let tp = best.matched.0.min(gold.len());
    Counts { tp, fp: best.unmatched + best.matched.0 - tp, fn_: gold.len() - tp }
}

/// Whether a path leads from `from` to `to` with few enough unchanged tokens.
fn is_one_edit(lattice: &Lattice, from: Point, to: Point) -> bool {
    let mut frontier = BTreeMap::from([(from, 0)]);
    while let Some((point, kept)) = frontier.pop_first() {
        if point == to {
            return kept <= MOST_UNCHANGED;
        }
        for arc in lattice[&point].iter().filter(|arc| arc.to.0 <= to.0 && arc.to.1 <= to.1) {
            let fewest = frontier.entry(arc.to).or_insert(usize::MAX);
            *fewest = (kept + usize::from(arc.unchanged)).min(*fewest);
        }
    }
    false
}
