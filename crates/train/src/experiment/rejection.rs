//! Whether precision rises when edits that worsen a sentence's perplexity are rejected.

use std::path::Path;

use anyhow::Result;
use corrigo::{Correction, corrected};
use corrigo_eval::Gold;

use super::fluency::perplexities;
use super::{Bench, Scores, every};
use crate::{Recipe, dev};

/// Any filter trades recall for precision, so the control drops as many edits by confidence alone.
pub fn measure(m2: &Path, recipe: &Recipe, bench: &mut Bench) -> Result<Scores> {
    let gold = Gold::read(m2)?.every(every(recipe));
    let (trained, sources) = (bench.fit(recipe)?, gold.sources());
    let found = dev::corrections(&bench.corrector(&trained), sources)?;
    let edits: Vec<(usize, &Correction)> =
        found.iter().enumerate().flat_map(|(n, all)| all.iter().map(move |it| (n, it))).collect();

    let alone = edits.iter().map(|&(n, edit)| corrected(&sources[n], std::slice::from_ref(edit)));
    let after = perplexities(bench, &Vec::from_iter(alone))?;
    let before = perplexities(bench, sources)?;
    let helpful: Vec<bool> = edits.iter().zip(after).map(|(&(n, _), it)| it <= before[n]).collect();
    let rejected = helpful.iter().filter(|&&helps| !helps).count();

    let mut by_confidence: Vec<usize> = (0..edits.len()).collect();
    by_confidence.sort_by(|&a, &b| edits[a].1.confidence.total_cmp(&edits[b].1.confidence));
    let mut confident = vec![true; edits.len()];
    by_confidence[..rejected].iter().for_each(|&index| confident[index] = false);

    let mut scores = Scores::default();
    scores.add("Edits", edits.len() as f64);
    scores.add("Rejected", rejected as f64);
    let all = vec![true; edits.len()];
    for (name, keep) in [("All", all), ("By perplexity", helpful), ("By confidence", confident)] {
        let mut kept = vec![Vec::new(); sources.len()];
        for (&(n, edit), _) in edits.iter().zip(keep).filter(|(_, keep)| *keep) {
            kept[n].push(edit.clone());
        }
        scores.add_counts(name, &gold.score_spans(&dev::applied(sources, &kept)));
    }
    Ok(scores)
}
