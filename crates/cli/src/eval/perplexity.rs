//! The perplexity of a system's output, for `corrigo eval`.

use std::fmt;

use anyhow::{Result, ensure};
use corrigo::{Scorer, SentenceScore};

use crate::batch::find_in;

#[derive(Debug, PartialEq, serde::Serialize)]
pub struct Perplexity {
    /// As Corrigo divides them: a line of the output may hold two, or none.
    sentences: usize,
    mean: f64,
    median: f64,
}

impl Perplexity {
    pub fn measure(scorer: &Scorer, outputs: &[String]) -> Result<Self> {
        let scores: Vec<Vec<SentenceScore>> = find_in(scorer, outputs)?;
        Self::of(scores.iter().flatten().map(|score| score.perplexity.into()).collect())
    }

    fn of(mut values: Vec<f64>) -> Result<Self> {
        let sentences = values.len();
        ensure!(sentences > 0, "the output is blank, so it has no perplexity");
        values.sort_by(f64::total_cmp);
        let mean = values.iter().sum::<f64>() / sentences as f64;
        let median = values[(sentences - 1) / 2].midpoint(values[sentences / 2]);
        Ok(Self { sentences, mean, median })
    }
}

impl fmt::Display for Perplexity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { sentences, mean, median } = self;
        write!(f, "  Sentences      Mean    Median\n{sentences:11} {mean:9.1} {median:9.1}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_moves_only_the_mean() {
        let summary = Perplexity::of(vec![30.0, 940.0, 10.0, 20.0]).unwrap();
        assert_eq!(summary, Perplexity { sentences: 4, mean: 250.0, median: 25.0 });
    }
}
