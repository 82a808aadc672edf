//! GPT-2, from token ids to the surprisal of each next token.

use burn::module::Param;
use burn::tensor::Tensor;
use corrigo_kernel::Activation;

use super::LanguageBundle;
use crate::dense::{Dense, Loader, indices};
use crate::embeddings::Embeddings;
use crate::encoder::{Layer, Pass};
use crate::layout::{Layout, product_type};
use crate::norm::Norm;
use crate::platform::map_all;
use crate::{Compute, EncoderConfig, ModelError, SUBWORDS};

/// The tokens in one part of the output matrix. Whole, it would pass WebGPU's binding limit of
/// 128 MiB, and so would a batch's logits.
const PART: usize = 4096;

pub(super) struct Decoder {
    pub config: EncoderConfig,
    pub compute: Compute,
    subwords: Embeddings,
    /// Undoes the stretching of the embeddings' columns, which serves the output.
    input_gain: Param<Tensor<1>>,
    positions: Param<Tensor<2>>,
    layers: Vec<Layer>,
    norm: Norm,
    /// The embeddings again, `PART` at a time.
    output: Vec<Dense>,
}

impl Decoder {
    pub fn new(
        bundle: &LanguageBundle,
        tokens: usize,
        compute: Compute,
    ) -> Result<Self, ModelError> {
        let LanguageBundle { decoder: config, weights, .. } = bundle;
        let loader = Loader { weights, compute: &compute, path: String::new() };
        let subwords = weights.shaped(SUBWORDS, &[tokens, config.width])?;
        let output = map_all((0..tokens).step_by(PART).collect(), |first| {
            let rows = first..tokens.min(first + PART);
            let bias = vec![0.0; rows.len()];
            Ok::<_, ModelError>(Dense::new(subwords.rows(rows), bias, &compute))
        })?;
        Ok(Self {
            subwords: Embeddings::new(subwords, &compute),
            input_gain: loader.param("input_gain", [config.width])?,
            positions: loader.param("positions", [config.positions, config.width])?,
            layers: Layer::load_all(config, &loader)?,
            norm: Norm::load(config, &loader.at("norm"))?,
            output,
            config: config.clone(),
            compute,
        })
    }

    /// The surprisal of each token of `windows` that follows the window's context.
    pub fn surprisals(&self, windows: &[Window]) -> Tensor<2> {
        let targets = windows.iter().flat_map(|window| &window.ids[window.context..]);
        self.choose(self.states(windows), &Vec::from_iter(targets.map(|&id| id as usize)))
    }

    /// The last hidden state before each scored token: `[scored, width]`.
    fn states(&self, windows: &[Window]) -> Tensor<2> {
        let device = &self.compute.device;
        let layout = Layout::causal(windows.iter().map(Window::inputs).collect(), &self.compute);
        let (mut ids, mut positions, mut scored) = (vec![], vec![], vec![]);
        for window in windows {
            let (first, length) = (ids.len(), window.inputs());
            let rows = layout.rows(length);
            scored.extend(first + window.context - 1..first + length);
            ids.extend(window.ids[..length].iter().map(|&id| id as usize));
            ids.resize(first + rows, 0);
            positions.extend((0..rows).map(|n| n.min(length - 1)));
        }
        let product_type = product_type(self.compute.precision);
        let pass = Pass { layout, heads: self.config.heads, product_type, dropout: 0.0 };
        let input = self.subwords.look_up(&ids, device) * self.input_gain.val().unsqueeze()
            + self.positions.val().select(0, indices(&positions, device));
        let hidden = self.layers.iter().fold(input, |x, layer| layer.forward_norm_first(x, &pass));
        self.norm.forward(hidden.select(0, indices(&scored, device)))
    }

    /// Minus the log-probability of each state's target: `[targets, 1]`. The logits are in f32
    /// at any precision, since bfloat16 would round them by a good part of a nat.
    fn choose(&self, states: Tensor<2>, targets: &[usize]) -> Tensor<2> {
        let column = |of: &dyn Fn(usize) -> usize| {
            let values: Vec<usize> = targets.iter().map(|&target| of(target)).collect();
            indices(&values, &self.compute.device).reshape([targets.len(), 1])
        };
        let places = column(&|target| target % PART);
        let in_part = |part: &Dense| {
            let logits = part.forward(states.clone(), Activation::None);
            let places = places.clone().clamp_max(logits.dims()[1] as i32 - 1);
            (logits.clone().gather(1, places), log_sum_exp(logits))
        };
        let (chosen, totals) = self.output.iter().map(in_part).unzip();
        let chosen = Tensor::cat(chosen, 1).gather(1, column(&|target| target / PART));
        log_sum_exp(Tensor::cat(totals, 1)) - chosen
    }
}

/// Tokens that are read in one pass. The first `context`, at least one, are not scored.
pub(super) struct Window<'a> {
    pub ids: &'a [u32],
    pub context: usize,
}

impl Window<'_> {
    /// The last token is predicted, and never read.
    pub fn inputs(&self) -> usize {
        self.ids.len() - 1
    }
}

fn log_sum_exp(rows: Tensor<2>) -> Tensor<2> {
    let most = rows.clone().max_dim(1);
    (rows - most.clone()).exp().sum_dim(1).log() + most
}
