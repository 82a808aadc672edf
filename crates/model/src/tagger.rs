//! The network on a device, with the frozen embeddings that feed it.

use std::sync::Arc;

use burn::module::Module;
use burn::tensor::{DType, Int, Tensor};
use corrigo_text::Candidate;
use corrigo_text::lexicon::{CANDIDATE_FEATURES, MAX_CANDIDATES};
use corrigo_text::tag::Op;
use corrigo_text::tag::class::is_word;

use crate::dense::{Dense, Loader, indices, read, tensor};
use crate::embeddings::Embeddings;
use crate::encoder::{Encoder, LINEAR_LAYERS, Pass, Watch};
use crate::heads::Heads;
use crate::layout::{Layout, MASKED, product_type};
use crate::platform::join;
use crate::{
    Array, Bundle, Compute, Decisions, EncoderConfig, MARKS, ModelError, Sequence, Thresholds,
    Vocabulary,
};

/// The name of the subword embeddings, the one array that is no part of the [`Network`].
pub const SUBWORDS: &str = "subwords";

/// Present where a bundle has a second set of operation and detection heads, under `fluent.`.
const FLUENT_THRESHOLDS: &str = "fluent.thresholds";

/// Everything that trains. A parameter's path is its name among the weights.
#[derive(Module, Debug)]
pub struct Network {
    encoder: Encoder,
    heads: Heads,
}

#[derive(Clone)]
pub struct Tagger {
    pub network: Network,
    pub vocabulary: Arc<Vocabulary>,
    config: EncoderConfig,
    pub compute: Compute,
    subwords: Embeddings,
    tag_word_table: Dense,
    /// No part of the network, since training the encoder would leave it behind.
    fluent: Option<(Heads, Thresholds)>,
}

impl Tagger {
    pub fn new(bundle: &Bundle, compute: Compute) -> Result<Self, ModelError> {
        let Bundle { encoder: config, vocabulary, weights, .. } = bundle;
        let shape = [vocabulary.subword_count(), config.width];
        let subwords = weights.shaped(SUBWORDS, &shape)?;
        let loader = Loader { weights, compute: &compute, path: String::new() };
        let tag_words = vocabulary.tag_words().len();
        let table = || tag_word_table(&subwords, vocabulary, &compute);
        let embeddings = || Embeddings::new(subwords.clone(), &compute);
        let heads = || Heads::load(config, tag_words, &loader.at("heads"));
        let encoder = || Encoder::load(config, &loader.at("encoder"));
        let ((tag_word_table, subwords), (heads, encoder)) =
            join(|| join(table, embeddings), || join(heads, encoder));
        let heads = heads?;
        let mut fluent = None;
        if weights.names().any(|name| name == FLUENT_THRESHOLDS) {
            let row = weights.shaped(FLUENT_THRESHOLDS, &[3])?.into_floats();
            let (edit, keep_bias, sentence_error) = (row[0], row[1], row[2]);
            let thresholds = Thresholds { edit, keep_bias, sentence_error, ..bundle.thresholds };
            fluent = Some((heads.deciding_by(config, &loader.at("fluent"))?, thresholds));
        }
        Ok(Self {
            fluent,
            tag_word_table: tag_word_table?,
            network: Network { encoder: encoder?, heads },
            vocabulary: vocabulary.clone(),
            config: config.clone(),
            subwords,
            compute,
        })
    }

    pub fn subwords(&self) -> &Array<'static> {
        &self.subwords.table
    }

    /// The tagger of the fluent setting, which shares this one's encoder, with its thresholds.
    pub fn fluent(&self) -> Option<(Self, Thresholds)> {
        let mut tagger = self.clone();
        let (heads, thresholds) = tagger.fluent.take()?;
        tagger.network.heads = heads;
        Some((tagger, thresholds))
    }

    /// A copy of a tagger in training that records nothing, and has no fluent setting.
    pub fn for_inference(&self) -> Self {
        let mut tagger = Self { fluent: None, ..self.clone() };
        tagger.network = self.network.valid();
        tagger.tag_word_table = self.tag_word_table.valid();
        tagger.subwords = tagger.subwords.without_autodiff();
        tagger.compute.device = tagger.compute.device.without_autodiff();
        tagger
    }

    /// Each slot's hidden state joined with the next slot's: `[slots, 2 * width]`.
    pub fn encode(&self, sequences: &[&Sequence], dropout: f64) -> Tensor<2> {
        self.encode_dropping(sequences, dropout, None)
    }

    /// `embedding_dropout` gives the embeddings rates of their own, in tagged text and in context.
    pub fn encode_dropping(
        &self,
        sequences: &[&Sequence],
        dropout: f64,
        embedding_dropout: Option<[f32; 2]>,
    ) -> Tensor<2> {
        self.run(sequences, dropout, embedding_dropout, &mut |_| ())
    }

    /// The mean input of each large linear layer over `sequences`, by the layer's name.
    pub fn input_means(&self, sequences: &[&Sequence]) -> Vec<(String, Tensor<2>)> {
        let mut means = Vec::new();
        let watch: Watch = &mut |input| means.push(input.clone().cast(DType::F32).mean_dim(0));
        let slots = self.run(sequences, 0.0, None, watch).mean_dim(0);
        let layer = |n| LINEAR_LAYERS.map(|name| format!("encoder.layers.{n}.{name}"));
        let heads = ["hidden", "replace.dense", "append.dense", "spell.dense"];
        let heads = heads.map(|name| (format!("heads.{name}"), slots.clone()));
        (0..self.config.layers).flat_map(layer).zip(means).chain(heads).collect()
    }

    fn run(
        &self,
        sequences: &[&Sequence],
        dropout: f64,
        embedding_dropout: Option<[f32; 2]>,
        watch: Watch,
    ) -> Tensor<2> {
        let layout = Layout::new(sequences.iter().map(|s| s.ids.len()).collect(), &self.compute);
        let (mut ids, mut positions, mut marks, mut pairs) = (vec![], vec![], vec![], vec![]);
        for sequence in sequences {
            let (first, length) = (ids.len(), sequence.ids.len());
            let next = sequence.slots.iter().skip(1).copied().chain([length - 1]);
            pairs.extend(sequence.slots.iter().zip(next).flat_map(|(a, b)| [first + a, first + b]));
            let rows = layout.rows(length);
            ids.extend(sequence.ids.iter().map(|&id| id as usize));
            ids.resize(first + rows, 0);
            positions.extend((0..rows).map(|n| n.min(self.config.positions - 1)));
            marks.extend(sequence.marks.as_flattened().iter().map(|&mark| f32::from(mark)));
            marks.resize(ids.len() * MARKS, 0.0);
        }
        let marks = tensor(marks, [ids.len(), MARKS], &self.compute.device);
        let product_type = product_type(self.compute.precision);
        let pass = Pass { layout, heads: self.config.heads, product_type, dropout };
        let positions = self.indices(&positions);
        let pair_rows = self.indices(&pairs);
        let subwords = self.subwords.look_up(&ids, &self.compute.device);
        let encoder = &self.network.encoder;
        let hidden = encoder.forward(subwords, positions, marks, embedding_dropout, &pass, watch);
        hidden.select(0, pair_rows).reshape([pairs.len() / 2, 2 * self.config.width])
    }

    pub fn decide(&self, slots: Tensor<2>) -> Decisions {
        self.network.heads.decide(slots)
    }

    /// The logits of what one of the [`WORD_OPS`](crate::WORD_OPS) writes, for some `rows` of
    /// `slots`: over the tag words, or for spelling over each row's `candidates`, padded to
    /// `MAX_CANDIDATES`. `rows` must not be empty.
    pub fn words(
        &self,
        slots: &Tensor<2>,
        rows: &[usize],
        op: Op,
        candidates: &[&[Candidate]],
    ) -> Result<Tensor<2>, ModelError> {
        let slots = slots.clone().select(0, self.indices(rows));
        if op != Op::Spell {
            return Ok(self.network.heads.words(slots, op, &self.tag_word_table));
        }
        let all = || candidates.iter().flat_map(|list| (0..MAX_CANDIDATES).map(|n| list.get(n)));
        let texts = all().map(|candidate| Some(candidate?.text.as_str()));
        let embeddings = embed(self.subwords(), &self.vocabulary, texts)?;
        let features = all().flat_map(|one| one.map_or([0.0; CANDIDATE_FEATURES], |c| c.features));
        let mask = all().map(|candidate| candidate.map_or(MASKED, |_| 0.0));
        let (count, device) = (rows.len(), &self.compute.device);
        let logits = self.network.heads.spellings(
            slots,
            tensor(embeddings, [count, MAX_CANDIDATES, self.config.width], device),
            tensor(features.collect(), [count, MAX_CANDIDATES, CANDIDATE_FEATURES], device),
        );
        Ok(logits + tensor(mask.collect(), [count, MAX_CANDIDATES], device))
    }

    /// Waits for a result and brings it to the CPU.
    pub async fn read<const D: usize>(values: Tensor<D>) -> Result<Vec<f32>, ModelError> {
        read(values).await
    }

    /// The operation logits of a fixed input. A GPU can give wrong numbers without any error,
    /// so it must reproduce these before it is trusted.
    pub async fn known_answer(&self) -> Result<Vec<f32>, ModelError> {
        let ids = Vec::from_iter((0..12).map(|id| id % self.vocabulary.subword_count() as u32));
        let marks = vec![[true, false, false, false]; ids.len()];
        let slots = self.encode(&[&Sequence { ids, marks, slots: vec![5] }], 0.0);
        Self::read(self.decide(slots).ops).await
    }

    pub fn indices(&self, values: &[usize]) -> Tensor<1, Int> {
        indices(values, &self.compute.device)
    }
}

/// Scores a vector against the embedding of each tag word.
fn tag_word_table(
    subwords: &Array,
    vocabulary: &Vocabulary,
    compute: &Compute,
) -> Result<Dense, ModelError> {
    let words = vocabulary.tag_words();
    let table = embed(subwords, vocabulary, words.iter().map(|word| Some(word.as_str())))?;
    let mut table = Array::float(&[words.len(), subwords.shape[1]], table);
    if compute.uses_shaders() {
        // As finely as on the CPU, so that it needs no general matrix product.
        table = table.rounded(f32::INFINITY);
    }
    Ok(Dense::new(table, vec![0.0; words.len()], compute).no_grad())
}

/// A row for each word: the mean of its subwords' embeddings, or zeros where there is no word.
fn embed<'a>(
    subwords: &Array,
    vocabulary: &Vocabulary,
    words: impl Iterator<Item = Option<&'a str>>,
) -> Result<Vec<f32>, ModelError> {
    let mut values = Vec::with_capacity(words.size_hint().0 * subwords.shape[1]);
    for word in words {
        let start = values.len();
        values.resize(start + subwords.shape[1], 0.0);
        let ids = word.map(|word| vocabulary.subwords(word, is_word(word))).transpose()?;
        let ids = ids.unwrap_or_default();
        for &id in &ids {
            subwords.add_row(id as usize, 1.0 / ids.len() as f32, &mut values[start..]);
        }
    }
    Ok(values)
}
