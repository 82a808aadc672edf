//! The factored tag head, P(tag) = P(operation) × P(word | operation), and the detection head.
//! Each reads a slot's first subword joined with the next slot's: `[slots, 2 * width]`.

use burn::module::{Module, Param};
use burn::tensor::Tensor;
use corrigo_kernel::Activation;
use corrigo_text::lexicon::CANDIDATE_FEATURES;
use corrigo_text::tag::Op;

use crate::dense::{Dense, Loader};
use crate::norm::Norm;
use crate::{EncoderConfig, ModelError};

/// The operations that choose a word.
pub const WORD_OPS: [Op; 3] = [Op::Replace, Op::Append, Op::Spell];

pub struct Decisions {
    /// Logits, `[slots, operations]`.
    pub ops: Tensor<2>,
    /// The logit of being wrong, `[slots, 1]`.
    pub wrong: Tensor<2>,
}

#[derive(Module, Debug)]
pub struct Heads {
    hidden: Dense,
    ops: Dense,
    detection: Dense,
    replace: Query,
    append: Query,
    spell: Query,
    replace_bias: Param<Tensor<1>>,
    append_bias: Param<Tensor<1>>,
    spell_features: Param<Tensor<1>>,
}

impl Heads {
    pub(crate) fn load(
        config: &EncoderConfig,
        tag_words: usize,
        loader: &Loader,
    ) -> Result<Self, ModelError> {
        let [hidden, ops, detection] = deciding_layers(config, loader)?;
        let query = |name| Query::load(config, &loader.at(name));
        Ok(Self {
            hidden,
            ops,
            detection,
            replace: query("replace")?,
            append: query("append")?,
            spell: query("spell")?,
            replace_bias: loader.param("replace_bias", [tag_words])?,
            append_bias: loader.param("append_bias", [tag_words])?,
            spell_features: loader.param("spell_features", [CANDIDATE_FEATURES])?,
        })
    }

    /// The same word heads, under the operation and detection heads that `loader` finds.
    pub(crate) fn deciding_by(
        &self,
        config: &EncoderConfig,
        loader: &Loader,
    ) -> Result<Self, ModelError> {
        let [hidden, ops, detection] = deciding_layers(config, loader)?;
        Ok(Self { hidden, ops, detection, ..self.clone() })
    }

    pub(crate) fn decide(&self, slots: Tensor<2>) -> Decisions {
        let hidden = self.hidden.forward(slots, Activation::Gelu);
        Decisions {
            ops: self.ops.forward(hidden.clone(), Activation::None),
            wrong: self.detection.forward(hidden, Activation::None),
        }
    }

    /// Logits, `[slots, tag words]`. `table` holds the tag words' input embeddings.
    pub(crate) fn words(&self, slots: Tensor<2>, op: Op, table: &Dense) -> Tensor<2> {
        let (query, bias) = match op {
            Op::Replace => (&self.replace, &self.replace_bias),
            _ => (&self.append, &self.append_bias),
        };
        table.forward(query.forward(slots), Activation::None) + bias.val().unsqueeze()
    }

    /// Logits, `[slots, candidates]`, from the candidates' input embeddings and features,
    /// both `[slots, candidates, _]`.
    pub(crate) fn spellings(
        &self,
        slots: Tensor<2>,
        embeddings: Tensor<3>,
        features: Tensor<3>,
    ) -> Tensor<2> {
        let fit = (embeddings * self.spell.forward(slots).unsqueeze_dim(1)).sum_dim(2);
        let prior = (features * self.spell_features.val().unsqueeze()).sum_dim(2);
        (fit + prior).squeeze_dim(2)
    }
}

fn deciding_layers(config: &EncoderConfig, loader: &Loader) -> Result<[Dense; 3], ModelError> {
    let width = config.width;
    Ok([
        loader.dense("hidden", 2 * width, width / 2)?,
        loader.dense("ops", width / 2, Op::ALL.len())?,
        loader.dense("detection", width / 2, 1)?,
    ])
}

/// A vector to compare with input embeddings, in the shape of a masked-language-model head.
#[derive(Module, Debug)]
struct Query {
    dense: Dense,
    norm: Norm,
}

impl Query {
    fn load(config: &EncoderConfig, loader: &Loader) -> Result<Self, ModelError> {
        Ok(Self {
            dense: loader.dense("dense", 2 * config.width, config.width)?,
            norm: Norm::load(config, &loader.at("norm"))?,
        })
    }

    fn forward(&self, slots: Tensor<2>) -> Tensor<2> {
        self.norm.forward(self.dense.forward(slots, Activation::Gelu))
    }
}
