//! Span-based scoring after ERRANT (Bryant, Felice and Briscoe 2017): an edit counts when its span
//! and its correction both equal a gold edit's.

mod align;
mod class;
mod merge;

use std::{
    collections::BTreeMap,
    fmt,
    ops::{Deref, Range},
};

use serde::Serialize;

use crate::{
    Counts,
    counts::percent,
    m2::{Annotations, GoldEdit},
};

pub(crate) use merge::edits;

/// Dereferences to its [`Counts`], so `score.tp` and `score.f05()` work.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct SpanScore {
    #[serde(flatten)]
    pub counts: Counts,
    /// The percentage of sentences with no gold edit that the system changes.
    pub correct_changed: f64,
    /// By what the edit mends: `missing`, `unnecessary` or `replacement`.
    pub by_operation: BTreeMap<&'static str, Counts>,
    /// By the gold file's error types. A false positive has no gold type, so this is recall alone.
    pub by_type: BTreeMap<String, TypeRecall>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct TypeRecall {
    pub fixed: usize,
    pub gold: usize,
}

impl TypeRecall {
    pub fn recall(&self) -> f64 {
        percent(self.fixed, self.gold)
    }
}

impl Deref for SpanScore {
    type Target = Counts;

    fn deref(&self) -> &Counts {
        &self.counts
    }
}

/// Source tokens and what the system writes in their place.
type Proposal = (Range<usize>, String);

pub(crate) fn score(
    sources: &[Vec<String>],
    outputs: &[Vec<String>],
    annotations: &[Annotations],
) -> SpanScore {
    let mut score = SpanScore::default();
    let (mut correct, mut changed) = (0, 0);
    for ((source, output), annotators) in sources.iter().zip(outputs).zip(annotations) {
        let proposals = edits(source, output);
        let merit = |gold: &&Vec<GoldEdit>| {
            let mut sentence = SpanScore::default();
            sentence.add(&proposals, gold);
            sentence.counts.merit(score.counts, 2)
        };
        // Reversed, so that the first annotator wins a tie.
        if let Some(gold) = annotators.iter().rev().max_by_key(merit) {
            score.add(&proposals, gold);
        }
        if annotators.iter().all(Vec::is_empty) {
            correct += 1;
            changed += usize::from(source != output);
        }
    }
    SpanScore { correct_changed: percent(changed, correct), ..score }
}

impl SpanScore {
    fn add(&mut self, proposals: &[Proposal], gold: &[GoldEdit]) {
        let gold = gold.iter().filter(|edit| !edit.is_unknown());
        for edit in gold.clone() {
            let fixed = usize::from(proposals.iter().any(|(span, text)| edit.accepts(span, text)));
            self.count(
                &edit.tokens,
                &edit.corrections[0],
                Counts { tp: fixed, fp: 0, fn_: 1 - fixed },
            );
            let row = self.by_type.entry(edit.kind.clone()).or_default();
            (row.fixed, row.gold) = (row.fixed + fixed, row.gold + 1);
        }
        for (span, text) in proposals {
            if !gold.clone().any(|edit| edit.accepts(span, text)) {
                self.count(span, text, Counts { fp: 1, ..Counts::default() });
            }
        }
    }

    fn count(&mut self, tokens: &Range<usize>, correction: &str, counts: Counts) {
        let operation = match (tokens.is_empty(), correction.is_empty()) {
            (true, _) => "missing",
            (_, true) => "unnecessary",
            _ => "replacement",
        };
        *self.by_operation.entry(operation).or_default() += counts;
        self.counts += counts;
    }
}

impl fmt::Display for SpanScore {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{:16}{:>7}{:>7}{:>7}", "Gold type", "Fixed", "Gold", "R")?;
        for (kind, row) in &self.by_type {
            writeln!(f, "{kind:16}{:7}{:7}{:7.2}", row.fixed, row.gold, row.recall())?;
        }
        writeln!(f, "\n{:16}{}", "Operation", Counts::HEADER)?;
        for (operation, counts) in self.by_operation.iter().chain([(&"all", &self.counts)]) {
            writeln!(f, "{operation:16}{}", counts.row())?;
        }
        write!(f, "\nCorrect sentences changed: {:.1}%", self.correct_changed)
    }
}
