//! A BERT or RoBERTa encoder, from subword vectors to hidden states.

use burn::module::{Module, Param};
use burn::nn::LayerNorm;
use burn::tensor::{DType, Distribution, Int, Tensor};
use corrigo_kernel::Activation;

use crate::dense::{Dense, Loader};
use crate::layout::Layout;
use crate::{MARKS, ModelError};

#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct EncoderConfig {
    pub layers: usize,
    pub width: usize,
    pub heads: usize,
    pub feed_forward: usize,
    pub positions: usize,
    pub epsilon: f64,
}

/// What stays the same through the layers of one pass.
pub(crate) struct Pass {
    pub layout: Layout,
    pub heads: usize,
    pub product_type: DType,
    pub dropout: f64,
}

#[derive(Module, Debug)]
pub struct Encoder {
    positions: Param<Tensor<2>>,
    /// A vector for each of a subword's [`MARKS`], zero until training gives it a meaning.
    marks: Param<Tensor<2>>,
    norm: LayerNorm,
    layers: Vec<Layer>,
}

impl Encoder {
    pub(crate) fn load(config: &EncoderConfig, loader: &Loader) -> Result<Self, ModelError> {
        let layer = |n: usize| Layer::load(config, &loader.at("layers").at(n));
        Ok(Self {
            positions: loader.param("positions", [config.positions, config.width])?,
            marks: loader.param("marks", [MARKS, config.width])?,
            norm: loader.norm("norm", config.width, config.epsilon)?,
            layers: crate::platform::map_all((0..config.layers).collect(), layer)?,
        })
    }

    /// `[rows, width]`, `[rows]` and `[rows, MARKS]` to `[rows, width]`.
    pub(crate) fn forward(
        &self,
        subwords: Tensor<2>,
        positions: Tensor<1, Int>,
        marks: Tensor<2>,
        pass: &Pass,
    ) -> Tensor<2> {
        let sum = subwords + self.positions.val().select(0, positions);
        let input = pass.drop(self.norm.forward(sum + marks.matmul(self.marks.val())));
        self.layers.iter().fold(input, |hidden, layer| layer.forward(hidden, pass))
    }
}

#[derive(Module, Debug)]
struct Layer {
    qkv: Dense,
    attention_out: Dense,
    attention_norm: LayerNorm,
    up: Dense,
    down: Dense,
    norm: LayerNorm,
}

impl Layer {
    fn load(config: &EncoderConfig, loader: &Loader) -> Result<Self, ModelError> {
        let &EncoderConfig { width, feed_forward, epsilon, .. } = config;
        Ok(Self {
            qkv: loader.dense("qkv", width, 3 * width)?,
            attention_out: loader.dense("attention_out", width, width)?,
            attention_norm: loader.norm("attention_norm", width, epsilon)?,
            up: loader.dense("up", width, feed_forward)?,
            down: loader.dense("down", feed_forward, width)?,
            norm: loader.norm("norm", width, epsilon)?,
        })
    }

    fn forward(&self, input: Tensor<2>, pass: &Pass) -> Tensor<2> {
        let qkv = self.qkv.forward(input.clone().cast(pass.product_type), Activation::None);
        let mixed = pass.layout.attend(qkv, pass.heads);
        let mixed = pass.drop(self.attention_out.forward(mixed, Activation::None));
        let hidden = self.attention_norm.forward(mixed.cast(DType::F32) + input);

        let wide = self.up.forward(hidden.clone().cast(pass.product_type), Activation::Gelu);
        let output = pass.drop(self.down.forward(wide, Activation::None));
        self.norm.forward(output.cast(DType::F32) + hidden)
    }
}

impl Pass {
    fn drop(&self, values: Tensor<2>) -> Tensor<2> {
        if self.dropout == 0.0 {
            return values;
        }
        let kept = 1.0 - self.dropout;
        let mask = values.random_like(Distribution::Bernoulli(kept)) / kept;
        values * mask
    }
}
