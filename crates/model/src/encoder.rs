//! A BERT or RoBERTa encoder, from subword vectors to hidden states.

use burn::module::{Module, Param};
use burn::tensor::{DType, Distribution, Int, Tensor};
use corrigo_kernel::Activation;

use crate::dense::{Dense, Loader, thin_product};
use crate::layout::Layout;
use crate::norm::Norm;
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

impl EncoderConfig {
    pub fn is_possible(&self) -> bool {
        let &Self { width, heads, feed_forward, positions, layers, .. } = self;
        ![width, heads, feed_forward].contains(&0)
            && width % heads == 0
            && positions > 1
            && layers <= 1000
    }
}

/// What stays the same through the layers of one pass.
pub(crate) struct Pass {
    pub layout: Layout,
    pub heads: usize,
    pub product_type: DType,
    pub dropout: f64,
}

/// The linear layers of a [`Layer`], in the order that they run.
pub(crate) const LINEAR_LAYERS: [&str; 4] = ["qkv", "attention_out", "up", "down"];

/// Is shown the input of each linear layer in turn.
pub(crate) type Watch<'a> = &'a mut dyn FnMut(&Tensor<2>);

#[derive(Module, Debug)]
pub struct Encoder {
    positions: Param<Tensor<2>>,
    /// A vector for each of a subword's [`MARKS`], zero until training gives it a meaning.
    marks: Param<Tensor<2>>,
    norm: Norm,
    layers: Vec<Layer>,
}

impl Encoder {
    pub(crate) fn load(config: &EncoderConfig, loader: &Loader) -> Result<Self, ModelError> {
        Ok(Self {
            positions: loader.param("positions", [config.positions, config.width])?,
            marks: loader.param("marks", [MARKS, config.width])?,
            norm: Norm::load(config, &loader.at("norm"))?,
            layers: Layer::load_all(config, loader)?,
        })
    }

    /// `[rows, width]`, `[rows]` and `[rows, MARKS]` to `[rows, width]`.
    pub(crate) fn forward(
        &self,
        subwords: Tensor<2>,
        positions: Tensor<1, Int>,
        marks: Tensor<2>,
        embedding_dropout: Option<[f32; 2]>,
        pass: &Pass,
        watch: Watch,
    ) -> Tensor<2> {
        let sum = subwords + self.positions.val().select(0, positions);
        let input = self.norm.forward(sum + thin_product(marks.clone(), self.marks.val()));
        let input = match embedding_dropout {
            Some(rates) => drop_by_segment(input, marks, rates),
            None => pass.drop(input),
        };
        self.layers.iter().fold(input, |hidden, layer| layer.forward(hidden, pass, watch))
    }
}

/// Context-aware dropout: one rate for the rows that are tagged, and another for the context.
fn drop_by_segment(values: Tensor<2>, marks: Tensor<2>, [tagged, context]: [f32; 2]) -> Tensor<2> {
    let kept = (marks.narrow(1, 0, 1) * (context - tagged) + (1.0 - context)).expand(values.dims());
    let mask = values.random_like(Distribution::Uniform(0.0, 1.0)).lower(kept.clone());
    values * (mask.float() / kept)
}

#[derive(Module, Debug)]
pub(crate) struct Layer {
    qkv: Dense,
    attention_out: Dense,
    attention_norm: Norm,
    up: Dense,
    down: Dense,
    norm: Norm,
}

impl Layer {
    pub fn load_all(config: &EncoderConfig, loader: &Loader) -> Result<Vec<Self>, ModelError> {
        let layer = |n: usize| Self::load(config, &loader.at("layers").at(n));
        crate::platform::map_all((0..config.layers).collect(), layer)
    }

    fn load(config: &EncoderConfig, loader: &Loader) -> Result<Self, ModelError> {
        let &EncoderConfig { width, feed_forward, .. } = config;
        Ok(Self {
            qkv: loader.dense("qkv", width, 3 * width)?,
            attention_out: loader.dense("attention_out", width, width)?,
            attention_norm: Norm::load(config, &loader.at("attention_norm"))?,
            up: loader.dense("up", width, feed_forward)?,
            down: loader.dense("down", feed_forward, width)?,
            norm: Norm::load(config, &loader.at("norm"))?,
        })
    }

    /// BERT's order: each norm follows its sum.
    fn forward(&self, input: Tensor<2>, pass: &Pass, watch: Watch) -> Tensor<2> {
        let hidden = self.attention_norm.forward(self.attend(input.clone(), pass, watch) + input);
        self.norm.forward(self.feed_forward(hidden.clone(), Activation::Gelu, pass, watch) + hidden)
    }

    /// GPT-2's order: each norm comes first, on the branch alone.
    pub fn forward_norm_first(&self, input: Tensor<2>, pass: &Pass) -> Tensor<2> {
        let watch: Watch = &mut |_| ();
        let hidden = self.attend(self.attention_norm.forward(input.clone()), pass, watch) + input;
        let normed = self.norm.forward(hidden.clone());
        self.feed_forward(normed, Activation::GeluTanh, pass, watch) + hidden
    }

    fn attend(&self, input: Tensor<2>, pass: &Pass, watch: Watch) -> Tensor<2> {
        watch(&input);
        let qkv = self.qkv.forward(input.cast(pass.product_type), Activation::None);
        let mixed = pass.layout.attend(qkv, pass.heads);
        watch(&mixed);
        pass.drop(self.attention_out.forward(mixed, Activation::None)).cast(DType::F32)
    }

    fn feed_forward(
        &self,
        input: Tensor<2>,
        activation: Activation,
        pass: &Pass,
        watch: Watch,
    ) -> Tensor<2> {
        watch(&input);
        let wide = self.up.forward(input.cast(pass.product_type), activation);
        watch(&wide);
        pass.drop(self.down.forward(wide, Activation::None)).cast(DType::F32)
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
