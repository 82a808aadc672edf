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
use rayon::prelude::*;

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
    pub fn simulate(&self, network: Network) -> Network {
        let mut shift = None;
        parameters::map(network, |Parameter { name, values, .. }| {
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

/// Rounds the matrices that are still floats, unless `fineness` is infinite, and records the
/// result's known answer.
pub fn round(bundle: &mut Bundle, fineness: f32, compute: &Compute) -> Result<()> {
    if fineness.is_finite() {
        bundle.weights = rounded_weights(bundle, fineness, compute)?;
    }
    bundle.known_answer = pollster::block_on(Tagger::new(bundle, Compute::cpu())?.known_answer())?;
    Ok(())
}

fn rounded_weights(bundle: &Bundle, fineness: f32, compute: &Compute) -> Result<Weights> {
    let rounding = Rounding::new(&Tagger::new(bundle, compute.clone())?, fineness)?;
    let mut means = HashMap::new();
    for (layer, mean) in rounding.input_means {
        means.insert(layer, pollster::block_on(Tagger::read(mean))?);
    }
    let weights = &bundle.weights;
    let rounded = |name: String| -> Result<Vec<(String, Array)>> {
        let array = weights.get(&name)?;
        let (layer, part) = name.rsplit_once('.').unwrap_or_default();
        Ok(match (means.get(layer), part) {
            (Some(_), "bias") => Vec::new(),
            (Some(mean), _) => {
                let bias_name = format!("{layer}.bias");
                let (array, bias) = round_layer(array, weights.get(&bias_name)?, mean, fineness);
                vec![(name, array), (bias_name, bias)]
            }
            (None, "weight" | "positions") => vec![(name, array.rounded(FINE))],
            (None, _) => vec![(name, array)],
        })
    };
    let arrays = Vec::from_iter(weights.names()).into_par_iter().map(rounded);
    Ok(Weights::new(arrays.collect::<Result<Vec<_>>>()?.concat()))
}

/// The rounded weight, and the bias with which it maps `mean` as before.
fn round_layer<'a>(
    weight: Array<'a>,
    bias: Array<'a>,
    mean: &[f32],
    fineness: f32,
) -> (Array<'a>, Array<'a>) {
    if weight.is_rounded() {
        return (weight, bias);
    }
    let rounded = weight.clone().rounded(fineness);
    let (old, new) = (weight.into_floats(), rounded.clone().into_floats());
    let mut bias = bias.into_floats();
    for ((bias, old), new) in
        bias.iter_mut().zip(old.chunks(mean.len())).zip(new.chunks(mean.len()))
    {
        *bias += old.iter().zip(new).zip(mean).map(|((old, new), x)| (old - new) * x).sum::<f32>();
    }
    (rounded, Array::float(&[bias.len()], bias))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bias_takes_back_what_rounding_does_to_a_large_feature() {
        let (weight, bias) = (Array::float(&[1, 2], vec![0.2, 1.4]), Array::float(&[1], vec![1.0]));
        let (weight, bias) = round_layer(weight, bias, &[20.0, 0.0], 1.0);
        assert_eq!(weight.into_floats()[0], 0.0);
        assert!((bias.into_floats()[0] - 5.0).abs() < 1e-5);
    }
}
