//! Asks the model about a batch of drafts, and finds the likeliest tag for each slot.

use std::ops::Range;

use burn::tensor::Tensor;
use burn::tensor::activation::{sigmoid, softmax};
use corrigo_model::{ModelError, Sequence, Tagger, WORD_OPS};
use corrigo_text::case::is_capitalised;
use corrigo_text::lexicon::MAX_CANDIDATES;
use corrigo_text::tag::class::is_word;
use corrigo_text::tag::{Draft, Language, Op, Slot, Tag, Token};
use corrigo_text::{Candidate, Dialect, Lexicon};

/// No threshold is lower, so less likely edits are never worked out.
pub(crate) const LEAST_PROBABILITY: f32 = 0.2;
/// An operation less likely than this adds nothing to another that gives the same text.
const LEAST_OP_PROBABILITY: f32 = 0.08;
const LEAST_ALTERNATIVE: f32 = 0.02;
/// A candidate's score from which a word is misspelt whatever the model says. It sees only
/// subwords, so "recieve" can pass for a coinage with "re".
const SURE_SLIP: f32 = 1.5;
/// A candidate's score below which it is not offered. One real misspelling in a hundred is that far
/// from its word, but much jargon is that near to some word: "syscall" to "scale".
const LEAST_LIKENESS: f32 = -1.5;
/// The same for a word with a capital: "Chinedu" is no slip for "Chinese".
const LEAST_LIKENESS_OF_NAME: f32 = 0.0;
const MAX_ALTERNATIVES: usize = 3;

/// A stretch of a draft to ask about.
#[derive(Clone)]
pub(crate) struct Question<'a> {
    pub draft: &'a Draft,
    pub tokens: Range<usize>,
    pub dialect: Dialect,
}

/// What the model makes of a [`Question`], whatever the thresholds.
#[derive(Debug, Default)]
pub(crate) struct Reading {
    /// Each slot's probability of being wrong.
    pub wrong: Vec<f32>,
    pub proposals: Vec<Proposal>,
}

#[derive(Debug)]
pub(crate) struct Proposal {
    /// Its index among the question's slots.
    pub slot: usize,
    pub tag: Tag,
    /// The likeliest words to append, which may be the other half of a move.
    pub append: Option<Tag>,
    /// The probability of leaving the slot alone.
    pub keep: f32,
}

/// A slot that may need an edit, and the tags found for it so far.
struct Doubt<'a> {
    question: usize,
    /// Its index among the question's slots, and among the batch's.
    index: usize,
    row: usize,
    draft: &'a Draft,
    slot: Slot,
    language: Language<'a>,
    ops: Vec<f32>,
    candidates: Vec<Candidate>,
    tags: Vec<Tag>,
}

pub(crate) async fn propose(
    tagger: &Tagger,
    batch: &[(Question<'_>, Sequence)],
) -> Result<Vec<Reading>, ModelError> {
    let sequences: Vec<&Sequence> = batch.iter().map(|(_, sequence)| sequence).collect();
    let slots = tagger.encode(&sequences, 0.0);
    let decisions = tagger.decide(slots.clone());
    let both = Tensor::cat(vec![softmax(decisions.ops, 1), sigmoid(decisions.wrong)], 1);
    let probabilities = Tagger::read(both).await?;

    let mut rows = probabilities.chunks(Op::ALL.len() + 1).enumerate();
    let (mut readings, mut doubts) = (Vec::new(), Vec::new());
    for (question, (Question { draft, tokens, dialect }, _)) in batch.iter().enumerate() {
        let language = Language { lexicon: &tagger.vocabulary.lexicon, dialect: *dialect };
        let mut reading = Reading::default();
        for (index, (slot, (row, ops))) in draft.slots(tokens.clone()).zip(&mut rows).enumerate() {
            reading.wrong.push(ops[Op::ALL.len()]);
            let ops = overruled(&ops[..Op::ALL.len()], &draft.tokens[slot.token()], language);
            if ops[Op::Keep as usize] <= 1.0 - LEAST_PROBABILITY {
                let (candidates, tags) = (Vec::new(), Vec::new());
                let doubt =
                    Doubt { question, index, row, draft, slot, language, ops, candidates, tags };
                doubts.push(doubt.with_plain_tags());
            }
        }
        readings.push(reading);
    }
    add_written_tags(tagger, &slots, &mut doubts).await?;
    for doubt in doubts {
        readings[doubt.question].proposals.extend(doubt.into_proposal());
    }
    Ok(readings)
}

/// For a sure slip, what the model gives to keeping goes to respelling.
fn overruled(ops: &[f32], token: &Token, language: Language) -> Vec<f32> {
    let (mut ops, keep) = (ops.to_vec(), Op::Keep as usize);
    // Names, foreign words and short abbreviations lie close to common words by chance.
    let is_plain = token.text.len() > 3 && token.text.bytes().all(|byte| byte.is_ascii_lowercase());
    if ops[keep] >= LEAST_PROBABILITY
        && is_plain
        && !token.in_code
        && token.is_slip(SURE_SLIP, language)
    {
        ops[Op::Spell as usize] += std::mem::take(&mut ops[keep]);
    }
    ops
}

/// Runs the word heads where they are needed, with one read-back for all three.
async fn add_written_tags(
    tagger: &Tagger,
    slots: &Tensor<2>,
    doubts: &mut [Doubt<'_>],
) -> Result<(), ModelError> {
    let mut logits = Vec::new();
    for op in WORD_OPS {
        let asking = doubts.iter().filter(|doubt| doubt.asks(op));
        let (rows, lists): (Vec<_>, Vec<_>) = asking.map(|d| (d.row, &d.candidates[..])).unzip();
        if !rows.is_empty() {
            logits.push(tagger.words(slots, &rows, op, &lists)?);
        }
    }
    if logits.is_empty() {
        return Ok(());
    }
    let flat = logits.into_iter().map(|logits| softmax(logits, 1).flatten::<1>(0, 1)).collect();
    let probabilities = Tagger::read(Tensor::cat(flat, 0)).await?;

    let mut rest = probabilities.as_slice();
    let tag_words = tagger.vocabulary.tag_words();
    for op in WORD_OPS {
        for doubt in doubts.iter_mut().filter(|doubt| doubt.asks(op)) {
            let spellings: Vec<String>;
            let (words, width) = match op {
                Op::Spell => {
                    let may_be_name = is_capitalised(&doubt.draft.tokens[doubt.slot.token()].text);
                    let least = if may_be_name { LEAST_LIKENESS_OF_NAME } else { LEAST_LIKENESS };
                    let near = doubt.candidates.drain(..).take_while(|it| it.features[0] >= least);
                    spellings = near.map(|it| it.text).collect();
                    (spellings.as_slice(), MAX_CANDIDATES)
                }
                _ => (tag_words, tag_words.len()),
            };
            for (word, &share) in words.iter().zip(rest.split_off(..width).unwrap_or_default()) {
                doubt.offer(op, word, share);
            }
        }
    }
    Ok(())
}

impl Doubt<'_> {
    fn asks(&self, op: Op) -> bool {
        self.ops[op as usize] >= LEAST_OP_PROBABILITY
    }

    fn with_plain_tags(mut self) -> Self {
        for op in [Op::Delete, Op::Merge, Op::Space, Op::Swap].into_iter().chain(Op::rewrites()) {
            self.offer(op, "", 1.0);
        }
        if self.asks(Op::Spell) {
            let word = &self.draft.tokens[self.slot.token()].text;
            self.candidates = self.language.lexicon.candidates(word, self.language.dialect);
        }
        self
    }

    /// Adds a tag that has `share` of its operation's probability.
    fn offer(&mut self, op: Op, word: &str, share: f32) {
        let confidence = self.ops[op as usize] * share;
        if confidence < LEAST_ALTERNATIVE {
            return;
        }
        let respelt = self.language.lexicon.respell(word, self.language.dialect);
        let word = respelt.as_deref().unwrap_or(word);
        let Some(tag) = self.draft.tag(self.slot, op, word, self.language) else { return };
        match self.tags.iter_mut().find(|known| known.has_effect_of(&tag)) {
            Some(known) => {
                known.op = if confidence > known.confidence { op } else { known.op };
                known.confidence += confidence;
            }
            None => self.tags.push(Tag { confidence, ..tag }),
        }
    }

    fn into_proposal(mut self) -> Option<Proposal> {
        self.tags.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
        let appends_words = |tag: &&Tag| tag.op == Op::Append && is_word(&tag.text);
        let append = self.tags.iter().find(appends_words).cloned();
        let mut tags = self.tags.into_iter();
        let mut tag = tags.next().filter(|best| best.confidence >= LEAST_PROBABILITY)?;
        let original = &self.draft.tokens[self.slot.token()].text;
        let rivals = tags.filter(|other| other.competes_with(&tag)).map(|other| other.text);
        let useful = rivals.filter(|text| is_worth_offering(text, original, self.language.lexicon));
        tag.alternatives = useful.take(MAX_ALTERNATIVES).collect();
        Some(Proposal { slot: self.index, tag, append, keep: self.ops[Op::Keep as usize] })
    }
}

/// An alternative must be spelt right, and more than the original in another case.
fn is_worth_offering(text: &str, original: &str, lexicon: &Lexicon) -> bool {
    let mut words = text.split(' ').filter(|word| word.starts_with(char::is_alphabetic));
    text.to_lowercase() != original.to_lowercase() && words.all(|word| lexicon.contains(word))
}
