//! Scores the fluency of a model's corrections, at the thresholds with the best GLEU on dev.

use std::path::PathBuf;

use anyhow::{Context, Result};
use corrigo::{Correction, Corrector, Thresholds};
use corrigo_eval::{Gold, References};
use corrigo_model::Tagger;
use serde::Deserialize;

use super::{Bench, Scores, every, mean, scorer};
use crate::dev::{self, Axis, as_strs};
use crate::{Recipe, export, parameters};

/// GLEU favours recall, so these reach lower than the thresholds of minimal edits.
const AXES: [Axis; 4] = [
    (|t| &mut t.keep_bias, &[-0.6]),
    (|t| &mut t.edit, &[0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6]),
    (|t| &mut t.keep_bias, &[-0.4, -0.3, -0.2, -0.1, 0.0, 0.2]),
    (|t| &mut t.sentence_error, &[0.3, 0.5, 0.7]),
];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Fluency {
    /// Source files with their references beside them, as JFLEG is laid out.
    dev: PathBuf,
    test: PathBuf,
    /// Minimal edits, to show what fluency costs.
    m2: Option<PathBuf>,
    /// The bundle of a SOME-style scorer.
    scorer: Option<PathBuf>,
}

impl Fluency {
    pub(super) fn measure(&self, recipe: &Recipe, bench: &mut Bench) -> Result<Scores> {
        let tuning = References::read(&self.dev)?.every(every(recipe));
        let trained = bench.fit(recipe)?;
        let gleu = |corrector: &Corrector| {
            Ok(tuning.score_gleu(&dev::outputs(corrector, tuning.sources())?).gleu)
        };

        let corrector = if recipe.stages.iter().any(|stage| stage.frozen) {
            let (start, heads) = (bench.trainer.bundle, parameters::weights(&trained));
            let untuned = export::with_fluent(start, &heads, Thresholds::default())?;
            let tagger = Tagger::new(&untuned, bench.trainer.compute.clone())?;
            let (tagger, thresholds) = tagger.fluent().context("the fluent head did not load")?;
            let mut corrector = Corrector::from_tagger(tagger, thresholds);
            let thresholds = dev::search(&mut corrector, &AXES, gleu)?;
            if recipe.export.runs {
                let bundle = export::with_fluent(start, &heads, thresholds)?;
                export::write(&bundle, &recipe.output.join("bundle"))?;
            }
            corrector
        } else {
            let mut corrector = bench.corrector(&trained);
            bench.export(recipe, &trained, dev::search(&mut corrector, &AXES, gleu)?)?;
            corrector
        };

        let mut scores = self.test(&corrector, recipe, bench)?;
        scores.add("Dev GLEU", gleu(&corrector)?);
        scores.add("Threshold", corrector.thresholds.edit);
        scores.add("Keep bias", corrector.thresholds.keep_bias);
        scores.add("Sentence error", corrector.thresholds.sentence_error);
        Ok(scores)
    }

    fn test(&self, corrector: &Corrector, recipe: &Recipe, bench: &Bench) -> Result<Scores> {
        let test = References::read(&self.test)?.every(every(recipe));
        let corrections = dev::corrections(corrector, test.sources())?;
        let outputs = dev::applied(test.sources(), &corrections);
        let mut scores = Scores::default();
        for correction in corrections.iter().flatten() {
            *scores.edits.entry(edit_type(correction)).or_default() += 1;
        }

        scores.add("GLEU", test.score_gleu(&outputs).gleu);
        if let Some(folder) = &self.scorer {
            let scorer = scorer::open(folder, &bench.trainer.compute)?;
            scores.add("SOME fluency", mean(&scorer::rate(&scorer, &outputs)?));
        }
        let mut perplexities = perplexities(bench, &outputs)?;
        scores.add("Perplexity", mean(&perplexities));
        scores.add("Median perplexity", median(&mut perplexities));
        scores.add("Edit rate", test.sentences().edit_rate(&outputs).rate);
        if let Some(m2) = &self.m2 {
            let gold = Gold::read(m2)?.every(every(recipe));
            scores.add_counts("M²", &gold.score_m2(&dev::outputs(corrector, gold.sources())?));
        }
        Ok(scores)
    }
}

pub fn perplexities(bench: &Bench, texts: &[String]) -> Result<Vec<f64>> {
    let model = bench.trainer.helpers.language_model.as_ref();
    let model = model.context("this experiment needs a `language_model`")?;
    Ok(pollster::block_on(model.perplexities(&as_strs(texts)))?
        .into_iter()
        .map(f64::from)
        .collect())
}

fn edit_type(Correction { edit, kinds, .. }: &Correction) -> String {
    let operation = match () {
        () if edit.span.is_empty() => "inserted",
        () if edit.replacement.is_empty() => "deleted",
        () => "replaced",
    };
    format!("{:?}, {operation}", kinds[0])
}

/// `values` must not be empty.
fn median(values: &mut [f64]) -> f64 {
    values.sort_by(f64::total_cmp);
    mean(&values[(values.len() - 1) / 2..=values.len() / 2])
}
