//! Scores the detection head against token labels.

use std::path::Path;

use anyhow::Result;
use corrigo::{Corrector, Detection, Options};
use corrigo_eval::Labels;

use super::{Bench, Scores, every};
use crate::Recipe;
use crate::dev::as_strs;

/// The threshold is the one with the best F0.5 on `dev`.
pub fn measure(dev: &Path, test: &Path, recipe: &Recipe, bench: &mut Bench) -> Result<Scores> {
    let [dev, test] = [Labels::read(dev)?, Labels::read(test)?].map(|set| set.every(every(recipe)));
    let trained = bench.fit(recipe)?;
    let corrector = bench.corrector(&trained);

    let on_dev = probabilities(&corrector, &dev)?;
    let merit = |threshold: &f32| dev.score(&on_dev, *threshold).f05();
    let thresholds = (1..20).map(|step| step as f32 / 20.0);
    let threshold = thresholds.max_by(|a, b| merit(a).total_cmp(&merit(b))).unwrap_or_default();
    let on_test = test.score(&probabilities(&corrector, &test)?, threshold);

    let mut scores = Scores::default();
    scores.add("Threshold", threshold);
    scores.add_counts("Dev", &dev.score(&on_dev, threshold));
    scores.add_counts("Test", &on_test);
    scores.add("Test F1", on_test.f1());
    bench.export(recipe, &trained, corrector.thresholds)?;
    Ok(scores)
}

/// Each gold token's probability of being wrong.
pub fn probabilities(corrector: &Corrector, labels: &Labels) -> Result<Vec<Vec<f32>>> {
    let sources = as_strs(labels.sources());
    let found = pollster::block_on(corrector.detect_all(&sources, &Options::default()))?;
    let pairs = |words: Vec<Detection>| words.iter().map(|w| (w.span, w.probability)).collect();
    Ok(labels.token_probabilities(&Vec::from_iter(found.into_iter().map(pairs))))
}
