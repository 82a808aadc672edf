//! Whole models of any size, with seeded weights.

use std::sync::Arc;

use corrigo_model::{
    Array, Bundle, EncoderConfig, LanguageBundle, MARKS, SUBWORDS, Thresholds, Vocabulary, Weights,
};
use corrigo_text::Lexicon;
use corrigo_text::lexicon::CANDIDATE_FEATURES;
use corrigo_text::tag::Op;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

const ROBERTA: &str = include_str!("../../../train/tests/fixtures/tiny-roberta/tokenizer.json");
const GPT2: &str = include_str!("../../../train/tests/fixtures/tiny-gpt2/tokenizer.json");

/// Seeded weights, with every linear layer in int8.
struct Random {
    numbers: TestRng,
    arrays: Vec<(String, Array<'static>)>,
}

impl Random {
    fn layers(config: &EncoderConfig, subwords: usize, path: &str) -> Self {
        let &EncoderConfig { width, feed_forward, .. } = config;
        let numbers = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
        let mut random = Self { numbers, arrays: Vec::new() };
        random.matrix(SUBWORDS, subwords, width);
        random.floats(&format!("{path}positions"), &[config.positions, width]);
        random.norm(&format!("{path}norm"), width);
        for n in 0..config.layers {
            let at = |name| format!("{path}layers.{n}.{name}");
            random.dense(&at("qkv"), width, 3 * width);
            random.dense(&at("attention_out"), width, width);
            random.dense(&at("up"), width, feed_forward);
            random.dense(&at("down"), feed_forward, width);
            random.norm(&at("attention_norm"), width);
            random.norm(&at("norm"), width);
        }
        random
    }

    fn array(&mut self, shape: &[usize], largest: f32) -> Array<'static> {
        let one = |_| largest * self.numbers.next_u32() as i32 as f32 / i32::MAX as f32;
        Array::float(shape, (0..shape.iter().product()).map(one).collect())
    }

    fn floats(&mut self, name: &str, shape: &[usize]) {
        let array = self.array(shape, 1.0);
        self.arrays.push((name.into(), array));
    }

    fn matrix(&mut self, name: &str, rows: usize, width: usize) {
        let array = self.array(&[rows, width], 3.0 / (width as f32).sqrt());
        self.arrays.push((name.into(), array.rounded(f32::INFINITY)));
    }

    fn dense(&mut self, name: &str, inputs: usize, outputs: usize) {
        self.matrix(&format!("{name}.weight"), outputs, inputs);
        self.floats(&format!("{name}.bias"), &[outputs]);
    }

    fn norm(&mut self, name: &str, width: usize) {
        self.floats(&format!("{name}.gamma"), &[width]);
        self.floats(&format!("{name}.beta"), &[width]);
    }
}

pub fn sizes(width: usize, heads: usize, feed_forward: usize) -> EncoderConfig {
    EncoderConfig { layers: 2, width, heads, feed_forward, positions: 48, epsilon: 1e-5 }
}

pub fn tagger(config: EncoderConfig) -> Bundle {
    let lexicon = Lexicon::from_bytes(include_bytes!("../../../../models/lexicon.bin").into());
    let vocabulary = Vocabulary::new(ROBERTA.into(), vec!["a".into()], lexicon.unwrap()).unwrap();
    let mut random = Random::layers(&config, vocabulary.subword_count(), "encoder.");
    let width = config.width;
    random.floats("encoder.marks", &[MARKS, width]);
    random.dense("heads.hidden", 2 * width, width / 2);
    random.dense("heads.ops", width / 2, Op::ALL.len());
    random.dense("heads.detection", width / 2, 1);
    for query in ["replace", "append", "spell"] {
        random.dense(&format!("heads.{query}.dense"), 2 * width, width);
        random.norm(&format!("heads.{query}.norm"), width);
    }
    random.floats("heads.replace_bias", &[1]);
    random.floats("heads.append_bias", &[1]);
    random.floats("heads.spell_features", &[CANDIDATE_FEATURES]);
    Bundle {
        encoder: config,
        thresholds: Thresholds::default(),
        known_answer: Vec::new(),
        vocabulary: Arc::new(vocabulary),
        weights: Weights::new(random.arrays),
    }
}

pub fn language_model(decoder: EncoderConfig) -> LanguageBundle {
    let tokenizer: serde_json::Value = serde_json::from_str(GPT2).unwrap();
    let tokens = tokenizer["model"]["vocab"].as_object().unwrap().len();
    let mut random = Random::layers(&decoder, tokens, "");
    random.floats("input_gain", &[decoder.width]);
    let (tokenizer_json, weights) = (GPT2.into(), Weights::new(random.arrays));
    LanguageBundle { decoder, known_answer: Vec::new(), tokenizer_json, weights }
}
