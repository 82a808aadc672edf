//! Which data to label (Kimura and Nagata): training corpora by test corpora, at several sizes.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use corrigo_eval::{Gold, Labels, read_text};
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use serde::Deserialize;

use super::plot::{self, Panel, Point};
use super::results::{Summary, Table, figure};
use super::{Bench, Run, Scores, detection, mean};
use crate::data::BYTES_PER_SUBWORD;
use crate::{Recipe, dev};

/// The corpus that the stages' mixes name, which stands for each run's sample.
const SAMPLE: &str = "sample";
const ERRORS: &str = "Errors";
const DETECTION_THRESHOLD: f32 = 0.5;

/// It studies detection if the stages are `detection_only`, and correction otherwise.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Study {
    /// Corpora in which each document is a sentence, as in M2 files.
    pub(super) train: Vec<String>,
    test: BTreeMap<String, PathBuf>,
    test_sentences: usize,
    sizes: Vec<Size>,
    /// A stage lasts this many passes over the sample, where that is more than its `tokens`.
    epochs: usize,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Size {
    sentences: usize,
    seeds: u64,
}

#[derive(PartialEq)]
pub struct Sample {
    corpus: String,
    sentences: usize,
}

impl Study {
    /// Every first seed comes before any second, so that a stopped study has whole curves.
    pub(super) fn runs(&self, recipe: &Recipe) -> Vec<Run> {
        let mut runs = Vec::new();
        for &Size { sentences, seeds } in self.sizes.iter().rev() {
            for (seed, corpus) in (0..seeds).flat_map(|n| self.train.iter().map(move |c| (n, c))) {
                let (name, seed) = (format!("{corpus}-{sentences}-{seed}"), recipe.seed + seed);
                let recipe = Recipe { output: recipe.output.join(&name), seed, ..recipe.clone() };
                let sample = Some(Sample { corpus: corpus.clone(), sentences });
                runs.push(Run { name, recipe, sample });
            }
        }
        runs.sort_by_key(|run| run.recipe.seed);
        runs
    }

    pub(super) fn measure(&self, run: &Run, bench: &mut Bench) -> Result<Scores> {
        let Sample { corpus, sentences } = run.sample.as_ref().context("the run has no sample")?;
        let sample = nested_sample(&bench.corpora.documents(corpus)?, *sentences, run.recipe.seed);
        ensure!(sample.len() == *sentences, "{corpus} has fewer than {sentences} sentences");
        let errors: usize = sample.iter().map(|it| it.edits.len() + it.unfixed.len()).sum();
        let bytes: usize = sample.iter().map(|sentence| sentence.text.len()).sum();
        bench.corpora.set(SAMPLE, sample);
        let mut recipe = run.recipe.clone();
        for stage in &mut recipe.stages {
            stage.tokens = stage.tokens.max(Some((self.epochs * bytes / BYTES_PER_SUBWORD) as u64));
        }
        let trained = bench.fit(&recipe)?;
        let corrector = bench.corrector(&trained);

        let mut scores = Scores::default();
        scores.add(ERRORS, errors as f64);
        for (name, m2) in &self.test {
            let gold = spread_sample(m2, self.test_sentences)?;
            let counts = if recipe.stages.iter().all(|stage| stage.detection_only) {
                let labels = Labels::from_gold(&gold);
                labels.score(&detection::probabilities(&corrector, &labels)?, DETECTION_THRESHOLD)
            } else {
                dev::score(&corrector, &gold)?.counts
            };
            scores.add_counts(name, &counts);
            scores.add(&format!("{name} F1"), counts.f1());
        }
        Ok(scores)
    }

    /// Each run as CSV; and the mean F1 over seeds with its range, as a table and as curves.
    pub(super) fn summary(&self, done: &[(&Run, Scores)]) -> Result<Summary> {
        let names = done[0].1.figures.iter().map(|(name, _)| name.clone());
        let mut runs =
            Table::new("Corpus", ["Sentences".into(), "Seed".into()].into_iter().chain(names));
        for (run, scores) in done {
            let Some(Sample { corpus, sentences }) = &run.sample else { continue };
            let figures = scores.figures.iter().map(|(_, value)| figure(*value));
            let place = [sentences.to_string(), run.recipe.seed.to_string()];
            runs.row(corpus, place.into_iter().chain(figures));
        }

        let columns = ["Sentences", ERRORS, "Seeds"].map(String::from).into_iter();
        let tests = self.test.keys().map(|name| format!("F1 on {name}"));
        let mut table = Table::new("Trained on", columns.chain(tests.clone()));
        let curves = vec![Vec::new(); self.train.len()];
        let mut panels = Vec::from_iter(tests.map(|title| Panel { title, curves: curves.clone() }));
        for (curve, corpus) in self.train.iter().enumerate() {
            for &Size { sentences, .. } in &self.sizes {
                let sample = Some(Sample { corpus: corpus.clone(), sentences });
                let seeds = done.iter().filter(|(run, _)| run.sample == sample);
                let values =
                    |name: &str| Vec::from_iter(seeds.clone().filter_map(|(_, s)| s.get(name)));
                let errors = values(ERRORS);
                if errors.is_empty() {
                    continue;
                }
                let counts = [sentences as f64, mean(&errors).round(), errors.len() as f64];
                let mut cells = Vec::from(counts.map(figure));
                for (test, panel) in self.test.keys().zip(&mut panels) {
                    let point = Point::new([counts[0], counts[1]], &values(&format!("{test} F1")));
                    cells.push(point.to_string());
                    panel.curves[curve].push(point);
                }
                table.row(corpus, cells);
            }
        }
        Ok(vec![
            ("results.md", table.markdown()),
            ("results.csv", runs.csv()?),
            ("by-sentences.svg", plot::curves(&panels, &self.train, 0, "Training sentences")?),
            (
                "by-errors.svg",
                plot::curves(&panels, &self.train, 1, "Errors in the training text")?,
            ),
        ])
    }
}

/// For one seed, each sample begins with every smaller one.
fn nested_sample<T: Clone>(all: &[T], count: usize, seed: u64) -> Vec<T> {
    let mut shuffled = Vec::from_iter(all);
    shuffled.shuffle(&mut StdRng::seed_from_u64(seed));
    shuffled.into_iter().take(count).cloned().collect()
}

/// `count` sentences from all over an M2 file, the same for every run.
fn spread_sample(m2: &Path, count: usize) -> Result<Gold> {
    let text = read_text(m2)?;
    let blocks: Vec<&str> = text.trim().split("\n\n").collect();
    let count = count.min(blocks.len());
    let chosen = Vec::from_iter((0..count).map(|n| blocks[n * blocks.len() / count]));
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, chosen.join("\n\n"))?;
    Gold::read(file.path()).with_context(|| format!("cannot use a sample of {}", m2.display()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_are_nested_and_differ_by_seed() {
        let sample = |count, seed| nested_sample(&Vec::from_iter(0..1000), count, seed);
        assert_eq!(sample(100, 1)[..30], sample(30, 1));
        assert_ne!(sample(30, 1), sample(30, 2));
    }
}
