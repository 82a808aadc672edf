//! Rounds weights to coarse steps without shifting what the layers compute.
//!
//! A few of RoBERTa's features are nearly constant and fifty times larger than the rest, so the
//! rounding errors in their columns move every output. Each bias takes that shift back.

use std::collections::HashMap;

use anyhow::Result;
use burn::tensor::Tensor;
use corrigo_model::{Array, Bundle, Compute, Network, Sequence, Tagger, Weights};
use corrigo_text::read;
use corrigo_text::tag::{Draft, Window};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use crate::Recipe;
use crate::parameters::{self, Parameter};

/// For small matrices, where coarse steps would save nothing.
pub const FINE: f32 = 20.0;
/// Ordinary text, a passage a line, on which the layers' mean inputs are measured.
const SAMPLE: &str = include_str!("rounding-sample.txt");
/// Passages are cut to one length, so that no padding is counted.
const SAMPLE_LENGTH: usize = 32;

pub struct Rounding {
    fineness: f32,
    /// `[1, inputs]`, for each linear layer that is rounded coarsely.
    input_means: HashMap<String, Tensor<2>>,
}

impl Rounding {
    pub fn new(tagger: &Tagger, fineness: f32) -> Result<Self> {
        let sequence = |line: &str| -> Result<Sequence> {
            let words = read::words(line);
            let draft = Draft::new(&words, &Window::whole(0..words.len()), false);
            let mut sequence = tagger.vocabulary.sequence(&draft, draft.all())?;
            let cut = SAMPLE_LENGTH - 1..sequence.ids.len().max(SAMPLE_LENGTH) - 1;
            sequence.ids.drain(cut.clone());
            sequence.marks.drain(cut);
            sequence.slots.retain(|&slot| slot < SAMPLE_LENGTH - 1);
            Ok(sequence)
        };
        let sequences = SAMPLE.lines().map(sequence).collect::<Result<Vec<_>>>()?;
        let means = tagger.for_inference().input_means(&Vec::from_iter(&sequences));
        Ok(Self { fineness, input_means: means.into_iter().collect() })
    }

    /// The network as [`round`] will leave it, computed on the device. Its gradients are applied
    /// to the unrounded network: the straight-through estimator.
    pub fn simulate(&self, network: Network, fixed_layers: usize) -> Network {
        let mut shift = None;
        parameters::map(network, fixed_layers, |Parameter { name, values, .. }| {
            // A layer's bias comes straight after its weight.
            if let Some(shift) = shift.take() {
                return values + shift;
            }
            let Some(mean) = self.input_mean(name) else { return values };
            let spread = values.clone().square().mean_dim(0).sqrt();
            let step = (spread / self.fineness).max_pair(values.clone().abs().max_dim(0) / 127.0);
            let rounded = (values.clone() / step.clone()).round() * step;
            shift = Some(((values - rounded.clone()) * mean.clone().transpose()).sum_dim(0));
            rounded
        })
    }

    fn input_mean(&self, weight: &str) -> Option<&Tensor<2>> {
        self.input_means.get(weight.strip_suffix(".weight")?)
    }
}

/// Rounds the matrices that are still floats, unless the fineness is infinite, and records the
/// result's known answer. `start`, after training, holds the weights that it began with.
pub fn round(
    bundle: &mut Bundle,
    start: Option<&Weights>,
    recipe: &Recipe,
    compute: &Compute,
) -> Result<()> {
    if recipe.export.fineness.is_finite() {
        bundle.weights = rounded_weights(bundle, start, recipe, compute)?;
    }
    bundle.known_answer = pollster::block_on(Tagger::new(bundle, Compute::cpu())?.known_answer())?;
    Ok(())
}

fn rounded_weights(
    bundle: &Bundle,
    start: Option<&Weights>,
    recipe: &Recipe,
    compute: &Compute,
) -> Result<Weights> {
    let fineness = recipe.export.fineness;
    let rounding = Rounding::new(&Tagger::new(bundle, compute.clone())?, fineness)?;
    let mut means = HashMap::new();
    for (layer, mean) in rounding.input_means {
        means.insert(layer, pollster::block_on(Tagger::read(mean))?);
    }
    // The nearest level is the old one for every small update, unless training has allowed for it.
    let start = start.filter(|_| recipe.stages.last().is_some_and(|stage| !stage.rounded));
    let weights = &bundle.weights;
    let export = |(n, name): (usize, String)| -> Result<Vec<(String, Array)>> {
        let array = weights.get(&name)?;
        let rounded = |fineness| -> Result<Array> {
            let Some(start) = start else { return Ok(array.clone().rounded(fineness)) };
            let mut rng = StdRng::seed_from_u64(recipe.seed ^ (n as u64) << 32);
            Ok(array.clone().rounded_at_random(fineness, &start.get(&name)?, || rng.random()))
        };
        let (layer, part) = name.rsplit_once('.').unwrap_or_default();
        Ok(match (means.get(layer), part) {
            (Some(_), "bias") => Vec::new(),
            (Some(mean), _) => {
                let (rounded, bias_name) = (rounded(fineness)?, format!("{layer}.bias"));
                let bias = corrected_bias(weights.get(&bias_name)?, array, rounded.clone(), mean);
                vec![(name, rounded), (bias_name, bias)]
            }
            (None, "weight" | "positions") => vec![(name.clone(), rounded(FINE)?)],
            (None, _) => vec![(name, array)],
        })
    };
    let arrays = Vec::from_iter(weights.names()).into_par_iter().enumerate().map(export);
    Ok(Weights::new(arrays.collect::<Result<Vec<_>>>()?.concat()))
}

/// The bias with which `rounded` maps `mean` as `weight` did.
fn corrected_bias<'a>(bias: Array<'a>, weight: Array, rounded: Array, mean: &[f32]) -> Array<'a> {
    if weight.is_rounded() {
        return bias;
    }
    let (old, new) = (weight.into_floats(), rounded.into_floats());
    let rows = old.chunks(mean.len()).zip(new.chunks(mean.len()));
    let mut bias = bias.into_floats();
    for (bias, (old, new)) in bias.iter_mut().zip(rows) {
        *bias += old.iter().zip(new).zip(mean).map(|((old, new), x)| (old - new) * x).sum::<f32>();
    }
    Array::float(&[bias.len()], bias)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bias_takes_back_what_rounding_does_to_a_large_feature() {
        let (weight, bias) = (Array::float(&[1, 2], vec![0.2, 1.4]), Array::float(&[1], vec![1.0]));
        let bias = corrected_bias(bias, weight.clone(), weight.rounded(1.0), &[20.0, 0.0]);
        assert!((bias.into_floats()[0] - 5.0).abs() < 1e-5);
    }
}
