//! Precision, recall and F-scores.

use std::{
    cmp::Reverse,
    fmt,
    ops::{Add, AddAssign},
};

use serde::{Serialize, Serializer, ser::SerializeMap};

/// True positives, false positives and false negatives. Every rate is a percentage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    pub tp: usize,
    pub fp: usize,
    pub fn_: usize,
}

impl Counts {
    pub(crate) const HEADER: &str = "     TP     FP     FN      P      R   F0.5     F1";

    /// 100 when nothing is proposed, as in the official scorers.
    pub fn precision(&self) -> f64 {
        if self.fp == 0 { 100.0 } else { percent(self.tp, self.tp + self.fp) }
    }

    /// 100 when there is nothing to find.
    pub fn recall(&self) -> f64 {
        if self.fn_ == 0 { 100.0 } else { percent(self.tp, self.tp + self.fn_) }
    }

    pub fn f05(&self) -> f64 {
        self.f_score(0.5)
    }

    pub fn f1(&self) -> f64 {
        self.f_score(1.0)
    }

    fn f_score(&self, beta: f64) -> f64 {
        let hits = (1.0 + beta * beta) * self.tp as f64;
        let all = hits + beta * beta * self.fn_ as f64 + self.fp as f64;
        if all == 0.0 { 100.0 } else { 100.0 * hits / all }
    }

    /// Orders one sentence's counts against each annotator: the greatest does most for the corpus's
    /// F0.5 so far. F0.5 is compared to `decimals` places.
    pub(crate) fn merit(self, so_far: Self, decimals: i32) -> impl Ord {
        let f05 = ((so_far + self).f05() * 10f64.powi(decimals)).round() as u64;
        (f05, self.tp, Reverse(self.fp), Reverse(self.fn_))
    }

    /// The cells under [`Self::HEADER`].
    pub(crate) fn row(&self) -> String {
        let counts = [self.tp, self.fp, self.fn_].map(|count| format!("{count:7}"));
        let rates = [self.precision(), self.recall(), self.f05(), self.f1()];
        counts.concat() + &rates.map(|rate| format!("{rate:7.2}")).concat()
    }
}

/// Zero when `whole` is.
pub(crate) fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

impl Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { tp: self.tp + other.tp, fp: self.fp + other.fp, fn_: self.fn_ + other.fn_ }
    }
}

impl AddAssign for Counts {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}\n{}", Self::HEADER, self.row())
    }
}

impl Serialize for Counts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("tp", &self.tp)?;
        map.serialize_entry("fp", &self.fp)?;
        map.serialize_entry("fn", &self.fn_)?;
        map.serialize_entry("precision", &self.precision())?;
        map.serialize_entry("recall", &self.recall())?;
        map.serialize_entry("f05", &self.f05())?;
        map.serialize_entry("f1", &self.f1())?;
        map.end()
    }
}
