//! Scores a model on whole documents, with the context that it was trained on.

use std::path::Path;

use anyhow::Result;
use corrigo::Corrector;
use corrigo_eval::{Documents, SpanScore};

use super::{Bench, Scores, every};
use crate::Recipe;
use crate::dev::{self, Axis};

const EDIT_THRESHOLD: Axis = (|t| &mut t.edit, &[0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6]);

pub fn measure(m2: &Path, recipe: &Recipe, bench: &mut Bench) -> Result<Scores> {
    let documents = Documents::read(m2)?.every(every(recipe));
    let trained = bench.fit(recipe)?;
    let mut corrector = bench.corrector(&trained);
    corrector.context = recipe.stages.last().and_then(|stage| stage.context);

    let score = |corrector: &Corrector| -> Result<SpanScore> {
        let lines = documents.split(&dev::outputs(corrector, documents.texts())?);
        Ok(documents.gold().score_spans(&lines))
    };
    let thresholds = dev::search(&mut corrector, [&EDIT_THRESHOLD], |it| Ok(score(it)?.f05()))?;
    let mut scores = Scores::default();
    scores.add_counts("Documents", &score(&corrector)?.counts);
    scores.add("Lone sentences F0.5", dev::score(&corrector, documents.gold())?.f05());
    scores.add("Threshold", thresholds.edit);
    bench.export(recipe, &trained, thresholds)?;
    Ok(scores)
}
