//! Makes a correction's confidence say how often such corrections match the gold edits.

use anyhow::Result;
use corrigo::Corrector;
use corrigo_eval::Gold;

use crate::dev::{applied, corrections};

/// The lower ends of the bands of probability that are reported.
const BANDS: [f32; 5] = [0.0, 0.6, 0.7, 0.8, 0.9];

/// The corrections from some probability up.
#[derive(Clone, Default)]
struct Tally {
    probabilities: Vec<f32>,
    matching: f32,
    edits: f32,
}

/// The power of the probabilities whose mean is the precision. It also prints how well that fits.
/// The `corrector` must be uncalibrated.
pub fn power(corrector: &Corrector, golds: &[&Gold]) -> Result<f32> {
    let mut tallies = vec![Tally::default(); BANDS.len() + 1];
    for gold in golds {
        let mut found = corrections(corrector, gold.sources())?;
        for (least, tally) in BANDS.into_iter().zip(&mut tallies) {
            found.iter_mut().for_each(|found| found.retain(|it| it.confidence >= least));
            let score = gold.score_spans(&applied(gold.sources(), &found));
            tally.probabilities.extend(found.iter().flatten().map(|it| it.confidence));
            tally.matching += score.tp as f32;
            tally.edits += (score.tp + score.fp) as f32;
        }
    }
    let all = &tallies[0];
    let power = fitting_power(&all.probabilities, all.matching / all.edits.max(1.0));
    for (this, above) in tallies.iter().zip(&tallies[1..]) {
        let count = this.probabilities.len() - above.probabilities.len();
        let said = total(&this.probabilities, power) - total(&above.probabilities, power);
        let matching = (this.matching - above.matching) / (this.edits - above.edits).max(1.0);
        let said = said / count.max(1) as f32;
        eprintln!("{count} corrections of mean confidence {said:.2}: {matching:.2} match");
    }
    Ok(power)
}

fn total(probabilities: &[f32], power: f32) -> f32 {
    probabilities.iter().map(|probability| probability.powf(power)).sum()
}

/// In tenths, from 1 to 4.
fn fitting_power(probabilities: &[f32], precision: f32) -> f32 {
    let fits = |power: &f32| total(probabilities, *power) <= precision * probabilities.len() as f32;
    (10..40).map(|tenths| tenths as f32 / 10.0).find(fits).unwrap_or(4.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_power_brings_the_mean_confidence_down_to_the_precision() {
        assert_eq!([0.9, 0.63, 0.1].map(|p| fitting_power(&[0.5, 1.0], p)), [1.0, 2.0, 4.0]);
    }
}
