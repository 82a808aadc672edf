//! Makes a bundle from a BERT or RoBERTa checkpoint in the Hugging Face layout.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use corrigo_model::{
    Array, Bundle, EncoderConfig, MARKS, SUBWORDS, Thresholds, Vocabulary, Weights,
};
use corrigo_text::Lexicon;
use corrigo_text::lexicon::CANDIDATE_FEATURES;
use corrigo_text::tag::Op;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde::Deserialize;

use super::{hub, prune::prune};
use crate::recipe::Start;

/// Our name for each linear layer of an encoder layer, and the checkpoint's layers that it stacks.
const LINEAR: [(&str, &[&str]); 4] = [
    ("qkv", &["attention.self.query", "attention.self.key", "attention.self.value"]),
    ("attention_out", &["attention.output.dense"]),
    ("up", &["intermediate.dense"]),
    ("down", &["output.dense"]),
];
const NORMS: [(&str, &str); 2] =
    [("attention_norm", "attention.output.LayerNorm"), ("norm", "output.LayerNorm")];
/// The masked-language-model head's dense layer and norm, in RoBERTa and in BERT.
const LANGUAGE_HEADS: [(&str, &str); 2] = [
    ("lm_head.dense", "lm_head.layer_norm"),
    ("cls.predictions.transform.dense", "cls.predictions.transform.LayerNorm"),
];
/// Most words are right, and a new model starts by believing so.
const KEEP_LOGIT: f32 = 5.0;

#[derive(Deserialize)]
struct Config {
    model_type: String,
    hidden_act: String,
    hidden_size: usize,
    intermediate_size: usize,
    layer_norm_eps: f64,
    max_position_embeddings: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
}

pub struct Pretrained {
    encoder: EncoderConfig,
    family: String,
    tokenizer: serde_json::Value,
    checkpoint: Weights,
    arrays: Vec<(String, Array<'static>)>,
}

impl Pretrained {
    /// `model` is a folder, or a name on the Hugging Face Hub.
    pub fn open(model: &str) -> Result<Self> {
        let config: Config = serde_json::from_slice(&hub::read(model, "config.json")?)
            .context("config.json is not that of a BERT or RoBERTa model")?;
        // RoBERTa counts positions from after its padding index.
        let unused_positions = match (config.model_type.as_str(), config.hidden_act.as_str()) {
            ("roberta", "gelu") => 2,
            ("bert", "gelu") => 0,
            (kind, activation) => bail!("{kind} with {activation} is neither BERT nor RoBERTa"),
        };
        Ok(Self {
            encoder: EncoderConfig {
                layers: config.num_hidden_layers,
                width: config.hidden_size,
                heads: config.num_attention_heads,
                feed_forward: config.intermediate_size,
                positions: config.max_position_embeddings.saturating_sub(unused_positions),
                epsilon: config.layer_norm_eps,
            },
            family: config.model_type,
            tokenizer: serde_json::from_slice(&hub::read(model, "tokenizer.json")?)
                .context("tokenizer.json is damaged")?,
            checkpoint: Weights::from_bytes(
                hub::read(model, "model.safetensors")?,
                "model.safetensors",
            )?,
            arrays: Vec::new(),
        })
    }

    pub(super) fn into_bundle(
        mut self,
        start: &Start,
        tag_words: Vec<(String, f32)>,
        lexicon: Lexicon,
        seed: u64,
    ) -> Result<Bundle> {
        ensure!(self.encoder.is_possible(), "config.json has impossible sizes");
        let (tag_words, counts): (Vec<String>, Vec<f32>) = tag_words.into_iter().unzip();
        self.add_embeddings(start)?;
        self.add_layers()?;
        self.add_heads(&counts, &mut StdRng::seed_from_u64(seed))?;
        Ok(Bundle {
            encoder: self.encoder,
            thresholds: Thresholds::default(),
            known_answer: Vec::new(),
            vocabulary: Arc::new(Vocabulary::new(self.tokenizer.to_string(), tag_words, lexicon)?),
            weights: Weights::new(self.arrays),
        })
    }

    /// A checkpoint's array, with or without the family's prefix.
    fn floats(&self, name: &str) -> Result<Vec<f32>> {
        let prefixed = format!("{}.{name}", self.family);
        let found = self.checkpoint.names().find(|known| *known == prefixed);
        Ok(self.checkpoint.get(found.as_deref().unwrap_or(name))?.into_floats())
    }

    fn add_vector(&mut self, name: String, values: Vec<f32>) {
        self.arrays.push((name, Array::float(&[values.len()], values)));
    }

    fn add_linear(&mut self, name: &str, weight: Vec<f32>, bias: Vec<f32>) {
        let shape = [bias.len(), weight.len() / bias.len()];
        self.arrays.push((format!("{name}.weight"), Array::float(&shape, weight)));
        self.add_vector(format!("{name}.bias"), bias);
    }

    fn add_norm(&mut self, ours: &str, theirs: &str) -> Result<()> {
        // Old checkpoints use our names.
        for (part, their_part) in [("gamma", "weight"), ("beta", "bias")] {
            let values = self.floats(&format!("{theirs}.{their_part}"));
            let values = values.or_else(|_| self.floats(&format!("{theirs}.{part}")))?;
            self.add_vector(format!("{ours}.{part}"), values);
        }
        Ok(())
    }

    fn add_embeddings(&mut self, start: &Start) -> Result<()> {
        let EncoderConfig { width, positions: count, .. } = self.encoder;
        let all = self.floats("embeddings.word_embeddings.weight")?;
        let kept = prune(&mut self.tokenizer, start.subwords)?;
        let rows = kept.iter().map(|id| all.get(id * width..(id + 1) * width));
        let rows =
            rows.collect::<Option<Vec<_>>>().context("the tokenizer outgrows the embeddings")?;
        // They stay frozen, so training sees them exactly as they will be shipped.
        let subwords =
            Array::float(&[kept.len(), width], rows.concat()).rounded(start.subword_fineness);

        let mut positions = self.floats("embeddings.position_embeddings.weight")?;
        let mut positions = positions.split_off(positions.len().saturating_sub(count * width));
        let token_type = self.floats("embeddings.token_type_embeddings.weight")?;
        for row in positions.chunks_mut(width) {
            row.iter_mut().zip(&token_type).for_each(|(sum, x)| *sum += x);
        }
        self.arrays.extend([
            (SUBWORDS.into(), subwords),
            (
                "encoder.positions".into(),
                Array::float(&[positions.len() / width, width], positions),
            ),
            ("encoder.marks".into(), Array::float(&[MARKS, width], vec![0.0; MARKS * width])),
        ]);
        self.add_norm("encoder.norm", "embeddings.LayerNorm")
    }

    fn add_layers(&mut self) -> Result<()> {
        for n in 0..self.encoder.layers {
            for (ours, theirs) in LINEAR {
                let stacked = |part: &str| -> Result<Vec<f32>> {
                    let each = theirs
                        .iter()
                        .map(|name| self.floats(&format!("encoder.layer.{n}.{name}.{part}")));
                    Ok(each.collect::<Result<Vec<_>>>()?.concat())
                };
                let (weight, bias) = (stacked("weight")?, stacked("bias")?);
                self.add_linear(&format!("encoder.layers.{n}.{ours}"), weight, bias);
            }
            for (ours, theirs) in NORMS {
                self.add_norm(
                    &format!("encoder.layers.{n}.{ours}"),
                    &format!("encoder.layer.{n}.{theirs}"),
                )?;
            }
        }
        Ok(())
    }

    fn add_heads(&mut self, tag_word_counts: &[f32], rng: &mut StdRng) -> Result<()> {
        let width = self.encoder.width;
        let mut noise =
            |count| Vec::from_iter((0..count).map(|_| rng.random_range(-0.035..0.035f32)));
        let op_bias = Op::ALL.map(|op| if op == Op::Keep { KEEP_LOGIT } else { 0.0 });
        self.add_linear("heads.hidden", noise(width * width), vec![0.0; width / 2]);
        self.add_linear("heads.ops", noise(Op::ALL.len() * width / 2), op_bias.into());
        self.add_linear("heads.detection", noise(width / 2), vec![-KEEP_LOGIT / 2.0]);

        let has = |(dense, _): &(&str, &str)| self.floats(&format!("{dense}.bias")).is_ok();
        let (dense, norm) =
            LANGUAGE_HEADS.into_iter().find(has).context("it has no masked-language-model head")?;
        let (weight, bias) =
            (self.floats(&format!("{dense}.weight"))?, self.floats(&format!("{dense}.bias"))?);
        // A query reads the slot and the next one; it starts as the pretrained head on the first.
        let own: Vec<f32> =
            weight.chunks(width).flat_map(|row| [row, &vec![0.0; width]].concat()).collect();
        for (name, weight) in
            [("replace", own.clone()), ("spell", own), ("append", noise(2 * width * width))]
        {
            self.add_linear(&format!("heads.{name}.dense"), weight, bias.clone());
            self.add_norm(&format!("heads.{name}.norm"), norm)?;
        }

        let prior: Vec<f32> = tag_word_counts.iter().map(|count| count.ln() / 2.0).collect();
        self.add_vector("heads.replace_bias".into(), prior.clone());
        self.add_vector("heads.append_bias".into(), prior);
        // The first feature is a log-probability over three.
        let features = (0..CANDIDATE_FEATURES).map(|n| if n == 0 { 3.0 } else { 0.0 });
        self.add_vector("heads.spell_features".into(), features.collect());
        Ok(())
    }
}
