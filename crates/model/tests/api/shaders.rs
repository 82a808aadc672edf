//! The WGSL kernels give what float tensors give on the CPU. Mesa's software Vulkan is enough.

use corrigo_model::{Backend, Compute, EncoderConfig, LanguageModel, Precision, Sequence, Tagger};
use corrigo_text::tag::Op;
use pollster::block_on;

use crate::random::{language_model, sizes, tagger};

#[track_caller]
fn check(run: impl Fn(Compute) -> Vec<f32>) {
    let expected = run(Compute { precision: Precision::Float, ..Compute::cpu() });
    let found = run(block_on(Compute::open(Backend::Gpu)).unwrap());
    assert_eq!(found.len(), expected.len());
    let gaps = found.iter().zip(&expected).map(|(a, b)| (a - b).abs());
    let largest = gaps.max_by(f32::total_cmp).unwrap();
    assert!(largest < 5e-5, "they differ by {largest}");
}

#[track_caller]
fn check_tagger(config: EncoderConfig, lengths: &[usize]) {
    let sequence = |&length: &usize| Sequence {
        ids: (0..length).map(|n| ((7 * n + length) % 100) as u32).collect(),
        marks: (0..length).map(|n| std::array::from_fn(|bit| n >> bit & 1 == 1)).collect(),
        slots: (0..length).collect(),
    };
    let (bundle, sequences) = (tagger(config), Vec::from_iter(lengths.iter().map(sequence)));
    check(|compute| {
        let tagger = Tagger::new(&bundle, compute).unwrap();
        let slots = tagger.encode(&Vec::from_iter(&sequences), 0.0);
        let decisions = tagger.decide(slots.clone());
        let words = tagger.words(&slots, &[0], Op::Replace, &[]).unwrap();
        let outputs = [slots, decisions.ops, decisions.wrong, words];
        outputs.map(|output| block_on(Tagger::read(output)).unwrap()).concat()
    });
}

#[track_caller]
fn check_gpt2(decoder: EncoderConfig, sentences: &[&str]) {
    let bundle = language_model(decoder);
    check(|compute| {
        let model = LanguageModel::new(&bundle, compute).unwrap();
        let tokens = block_on(model.surprisals(sentences)).unwrap();
        tokens.iter().flatten().map(|token| token.nats).collect()
    });
}

/// One test, since only one thread may open the adapter.
#[test]
fn shaders_match_float_tensors() {
    // More rows and outputs than a workgroup has, and neither in whole tiles.
    check_tagger(sizes(128, 2, 260), &[45, 1, 9, 20]);
    check_tagger(sizes(128, 2, 260), &[1]);
    // Widths that are no multiples of four.
    check_tagger(sizes(18, 3, 20), &[5, 12]);
    check_gpt2(sizes(32, 4, 64), &["The first sentence is the longer one of the two.", "Yes."]);
}
