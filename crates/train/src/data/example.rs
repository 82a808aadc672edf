//! Turns a pair into sequences with a target for each slot.

use std::ops::Range;

use anyhow::Result;
use corrigo_model::{Sequence, Vocabulary};
use corrigo_text::tag::{Draft, Label, Language, Lock, Op, OpSet, Slot, labels};
use corrigo_text::{Candidate, Dialect, Word};
use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::Pair;
use crate::recipe::Stage;

/// The windows with errors that also yield a sentence as a later pass would meet it.
const SECOND_PASSES: f64 = 0.4;
/// The right tags that an earlier pass is taken to have found.
const FOUND_EARLIER: f64 = 0.65;

#[derive(Clone)]
pub struct Example {
    pub sequence: Sequence,
    /// The subwords that count towards a budget, which context does not.
    pub tokens: usize,
    /// The text of the sequence, where the fluency reward has to apply tags to it.
    pub text: Option<(Draft, Dialect)>,
    pub targets: Vec<Target>,
    /// Whether the targets hold labels, or only a teacher can say.
    pub labelled: bool,
}

#[derive(Clone)]
pub struct Target {
    /// False in context that another window tags.
    pub counts: bool,
    pub ops: OpSet,
    /// From 0 to 1.
    pub wrong: f32,
    /// The index of the right tag word or candidate, where the operation takes one.
    pub word: usize,
    /// Present where the label or a teacher may call for respelling.
    pub candidates: Vec<Candidate>,
}

impl Pair {
    pub fn examples(
        mut self,
        vocabulary: &Vocabulary,
        stage: &Stage,
        rng: &mut StdRng,
    ) -> Result<Vec<Example>> {
        let language = Language { lexicon: &vocabulary.lexicon, dialect: self.dialect };
        let builder = Builder { vocabulary, language, stage };
        let Some(target) = &self.target else {
            let keep = self.draft.slots(self.draft.all()).map(|slot| Label::plain(slot, Op::Keep));
            let example = builder.example(&self.draft, self.draft.all(), &Vec::from_iter(keep))?;
            return Ok(vec![Example { labelled: false, ..example }]);
        };

        let mut first = builder.labels(&self.draft, target);
        for label in &mut first {
            let Slot::Token(index) = label.slot else { continue };
            if self.unfixed[index] && label.tag.op == Op::Keep {
                *label = Label::plain(label.slot, Op::Unknown);
            }
            label.wrong |= self.marked[index] || self.unfixed[index];
        }
        let mut examples = vec![builder.example(&self.draft, self.draft.all(), &first)?];

        if !stage.detection_only && rng.random_bool(SECOND_PASSES) {
            first.retain(|label| label.tag.changes_text() && rng.random_bool(FOUND_EARLIER));
            self.draft.apply(first.into_iter().map(|label| (label.slot, label.tag)), language);
            if let Some(sentence) = self.draft.touched_sentences().choose(rng) {
                let second = builder.labels(&self.draft, target);
                examples.push(builder.example(&self.draft, sentence.clone(), &second)?);
            }
        }
        Ok(examples)
    }
}

struct Builder<'a> {
    vocabulary: &'a Vocabulary,
    language: Language<'a>,
    stage: &'a Stage,
}

impl Builder<'_> {
    fn labels(&self, draft: &Draft, target: &[Word]) -> Vec<Label> {
        labels(draft, target, self.language, &|word| self.vocabulary.tag_word_id(word).is_some())
    }

    fn example(&self, draft: &Draft, tokens: Range<usize>, labels: &[Label]) -> Result<Example> {
        let labels = labels.iter().filter(|label| tokens.contains(&label.slot.token()));
        let mut sequence = self.vocabulary.sequence(draft, tokens.clone())?;
        let before_end = &sequence.marks[..sequence.marks.len() - 1];
        let tagged = 1 + before_end.iter().filter(|[tagged, ..]| *tagged).count();
        if !self.stage.segments {
            // Their embeddings then stay at zero, so that inference needs no such setting.
            sequence.marks.iter_mut().for_each(|[segment @ .., _]| segment.fill(false));
        }
        let alone =
            || Draft { tokens: draft.tokens[tokens.clone()].into(), changes: Vec::new(), ..*draft };
        Ok(Example {
            targets: labels.map(|label| self.target(draft, label)).collect(),
            sequence,
            tokens: tagged,
            text: (self.stage.lambda < 1.0).then(|| (alone(), self.language.dialect)),
            labelled: true,
        })
    }

    fn target(&self, draft: &Draft, label: &Label) -> Target {
        let Language { lexicon, dialect } = self.language;
        let token = &draft.tokens[label.slot.token()];
        let doubtful = || matches!(label.slot, Slot::Token(_)) && token.is_unknown(lexicon);
        let candidates = match label.tag.op == Op::Spell || doubtful() && self.stage.uses_teacher()
        {
            true => lexicon.candidates(&token.text, dialect),
            false => Vec::new(),
        };
        let word = match label.tag.op {
            Op::Spell => candidates.iter().position(|candidate| candidate.text == label.word),
            _ => self.vocabulary.tag_word_id(&label.word),
        };
        Target {
            counts: token.lock != Lock::Context,
            ops: label.ops,
            wrong: f32::from(label.wrong),
            word: word.unwrap_or(0),
            candidates,
        }
    }
}
