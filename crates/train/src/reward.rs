//! The fluency reward of Goto and Watanabe: how much less perplexing than the rest of its batch a
//! sentence is once the model's greedy tags are applied.

use anyhow::{Context, Result};
use burn::tensor::Tensor;
use burn::tensor::activation::softmax;
use corrigo_model::{Decisions, LanguageModel, Tagger, WORD_OPS};
use corrigo_text::tag::{Language, Op, OpSet, Slot};

use crate::data::{Example, Target};

/// The negated perplexities that earn a reward of 0 and of 1.
const MIN: f32 = -300.0;
const MAX: f32 = -1.0;

/// A sentence's likeliest tags and detection labels, and the text that those tags make of it.
pub struct Greedy {
    pub targets: Vec<Target>,
    text: String,
}

/// Each sentence's reward, less the mean of them all.
pub fn advantages(language_model: &LanguageModel, sentences: &[Greedy]) -> Result<Vec<f32>> {
    let texts: Vec<&str> = sentences.iter().map(|sentence| sentence.text.trim()).collect();
    Ok(centred_rewards(&pollster::block_on(language_model.perplexities(&texts))?))
}

fn reward(perplexity: f32) -> f32 {
    (MIN.max(-perplexity) - MIN) / (MAX - MIN)
}

fn centred_rewards(perplexities: &[f32]) -> Vec<f32> {
    let rewards = || perplexities.iter().copied().map(reward);
    let mean = rewards().sum::<f32>() / perplexities.len() as f32;
    rewards().map(|reward| reward - mean).collect()
}

/// Takes the tag with the greatest P(operation) × P(word | operation) at each slot. One that the
/// text does not allow changes nothing. `writer` has the word heads.
pub fn greedy(
    decisions: Decisions,
    writer: &Tagger,
    slots: &Tensor<2>,
    batch: &[Example],
) -> Result<Vec<Greedy>> {
    let (lexicon, tag_words) = (&writer.vocabulary.lexicon, writer.vocabulary.tag_words());
    let texts = batch.iter().map(|example| example.text.as_ref()).collect::<Option<Vec<_>>>();
    let texts = texts.context("the reward needs each example's text")?;
    let places = texts.iter().flat_map(|(draft, dialect)| {
        draft.slots(draft.all()).map(move |slot| (slot, &draft.tokens[slot.token()], *dialect))
    });
    let places: Vec<_> = places.collect();

    let both = Tensor::cat(vec![softmax(decisions.ops, 1), decisions.wrong], 1);
    let read = pollster::block_on(Tagger::read(both))?;
    let rows: Vec<&[f32]> = read.chunks(Op::ALL.len() + 1).collect();
    let mut best: Vec<Choice> = rows.iter().map(|row| Choice::wordless(row)).collect();
    let mut candidates = vec![Vec::new(); rows.len()];
    for op in WORD_OPS {
        let mut rivals: Vec<usize> = (0..rows.len()).collect();
        rivals.retain(|&n| rows[n][op as usize] > best[n].probability);
        if op == Op::Spell {
            rivals.retain(|&n| {
                if let (Slot::Token(_), token, dialect) = places[n] {
                    candidates[n] = lexicon.candidates(&token.text, dialect);
                }
                !candidates[n].is_empty()
            });
        }
        if rivals.is_empty() {
            continue;
        }
        let lists: Vec<_> = rivals.iter().map(|&n| candidates[n].as_slice()).collect();
        let logits = writer.words(slots, &rivals, op, &lists)?;
        let shares = pollster::block_on(Tagger::read(softmax(logits, 1)))?;
        for (&n, shares) in rivals.iter().zip(shares.chunks(shares.len() / rivals.len())) {
            best[n].consider(op, rows[n][op as usize], shares);
        }
    }

    let mut chosen = best.into_iter().zip(candidates).zip(rows);
    let sentences = batch.iter().zip(texts).map(|(example, (draft, dialect))| {
        let language = Language { lexicon, dialect: *dialect };
        let (mut targets, mut tags) = (Vec::new(), Vec::new());
        let slots = draft.slots(draft.all()).zip(&example.targets);
        for ((slot, label), ((Choice { op, word, .. }, candidates), row)) in slots.zip(&mut chosen)
        {
            let written = match op {
                Op::Spell => candidates[word].text.as_str(),
                Op::Replace | Op::Append => tag_words[word].as_str(),
                _ => "",
            };
            tags.extend(draft.tag(slot, op, written, language).map(|tag| (slot, tag)));
            let (ops, wrong) = (OpSet::from_iter([op]), f32::from(row[Op::ALL.len()] > 0.0));
            targets.push(Target { counts: label.counts, ops, wrong, word, candidates });
        }
        let mut draft = draft.clone();
        draft.apply(tags, language);
        Greedy { targets, text: draft.line() }
    });
    Ok(sentences.collect())
}

/// The likeliest tag so far at one slot.
struct Choice {
    op: Op,
    word: usize,
    probability: f32,
}

impl Choice {
    fn wordless(probabilities: &[f32]) -> Self {
        let mut best = Self { op: Op::Keep, word: 0, probability: 0.0 };
        for op in Op::ALL.into_iter().filter(|op| !WORD_OPS.contains(op)) {
            best.consider(op, probabilities[op as usize], &[1.0]);
        }
        best
    }

    /// `shares` divides the operation's `probability` among its words.
    fn consider(&mut self, op: Op, probability: f32, shares: &[f32]) {
        for (word, share) in shares.iter().enumerate() {
            if probability * share > self.probability {
                *self = Self { op, word, probability: probability * share };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reward_falls_from_one_to_zero_and_stays_there() {
        assert_eq!([1.0, 150.5, 300.0, 9000.0].map(reward), [1.0, 0.5, 0.0, 0.0]);
    }

    #[test]
    fn the_batch_mean_is_the_baseline() {
        assert_eq!(centred_rewards(&[1.0, 150.5, 9000.0]), [0.5, 0.0, -0.5]);
    }

    #[test]
    fn a_likely_operation_loses_when_its_words_are_in_doubt() {
        let choice = |shares: &[f32]| {
            let mut best = Choice { op: Op::Keep, word: 0, probability: 0.4 };
            best.consider(Op::Replace, 0.6, shares);
            (best.op, best.word)
        };
        assert_eq!([choice(&[0.5, 0.5]), choice(&[0.2, 0.8])], [(Op::Keep, 0), (Op::Replace, 1)]);
    }
}
