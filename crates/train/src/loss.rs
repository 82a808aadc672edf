//! Cross-entropy against a mix of the labels and a teacher's probabilities, and the same
//! terms for the model's own greedy choices, weighted by their reward.

use anyhow::Result;
use burn::tensor::activation::{log_sigmoid, log_softmax, sigmoid, softmax};
use burn::tensor::{Tensor, TensorData};
use corrigo_model::{Sequence, Tagger, WORD_OPS};
use corrigo_text::tag::Op;

use crate::data::{Example, Target};
use crate::recipe::Stage;
use crate::reward;
use crate::trainer::Helpers;

/// The teacher's choice of word is learned only where it gives the operation this much.
const LEAST_TAUGHT: f32 = 0.08;

/// A slot, and how much of its target comes from its label and from the teacher.
struct Row<'a> {
    target: &'a Target,
    label: f32,
    teacher: f32,
}

/// What the teacher makes of a batch.
struct Lesson<'a> {
    teacher: &'a Tagger,
    slots: Tensor<2>,
    ops: Vec<f32>,
    wrong: Vec<f32>,
}

/// The sum over the batch's slots, divided by their number.
pub fn loss(
    student: &Tagger,
    helpers: &Helpers,
    batch: &[Example],
    stage: &Stage,
) -> Result<Tensor<1>> {
    let sequences: Vec<&Sequence> = batch.iter().map(|example| &example.sequence).collect();
    let teacher = helpers.teacher.as_ref().filter(|_| stage.uses_teacher());
    let lesson = teacher.map(|teacher| Lesson::new(teacher, &sequences)).transpose()?;
    let rows = batch.iter().flat_map(|example| {
        let teacher = if example.labelled { stage.distil } else { 1.0 };
        example.targets.iter().map(move |target| {
            let counts = f32::from(target.counts);
            Row { target, label: counts * (1.0 - teacher), teacher: counts * teacher }
        })
    });
    let rows: Vec<Row> = rows.collect();
    let counted = rows.iter().filter(|row| row.target.counts).count().max(1);
    let frozen = helpers.frozen.as_ref().filter(|_| stage.frozen);
    let slots = match frozen {
        Some(frozen) => frozen.encode(&sequences, 0.0).autodiff(),
        None => student.encode_dropping(&sequences, stage.dropout, stage.embedding_dropout),
    };
    let terms = Terms { student, slots: slots.clone(), rows, lesson };
    let mut total = terms.total(stage, stage.detection_weight)?;

    if let Some(language_model) = helpers.language_model.as_ref().filter(|_| stage.lambda < 1.0) {
        let (current, fixed) = (student.for_inference(), slots.clone().without_autodiff());
        let writer = frozen.unwrap_or(&current);
        let greedy = reward::greedy(current.decide(fixed.clone()), writer, &fixed, batch)?;
        let advantages = reward::advantages(language_model, &greedy)?;
        let rows = greedy.iter().zip(advantages).flat_map(|(sentence, label)| {
            sentence.targets.iter().map(move |target| Row {
                target,
                label: label * f32::from(target.counts),
                teacher: 0.0,
            })
        });
        let rewarded = Terms { student, slots, rows: rows.collect(), lesson: None };
        total = total * stage.lambda + rewarded.total(stage, 1.0)? * (1.0 - stage.lambda);
    }
    Ok(-total / counted as f32)
}

impl<'a> Lesson<'a> {
    fn new(teacher: &'a Tagger, sequences: &[&Sequence]) -> Result<Self> {
        let slots = teacher.encode(sequences, 0.0);
        let decisions = teacher.decide(slots.clone());
        let ops = pollster::block_on(Tagger::read(softmax(decisions.ops, 1)))?;
        let wrong = pollster::block_on(Tagger::read(sigmoid(decisions.wrong)))?;
        Ok(Self { teacher, slots, ops, wrong })
    }
}

/// The log-likelihoods of a batch, each summed over its slots.
struct Terms<'a> {
    student: &'a Tagger,
    slots: Tensor<2>,
    rows: Vec<Row<'a>>,
    lesson: Option<Lesson<'a>>,
}

impl Terms<'_> {
    fn total(&self, stage: &Stage, detection_weight: f32) -> Result<Tensor<1>> {
        let mut total = self.decisions(f32::from(!stage.detection_only), detection_weight);
        for op in WORD_OPS.into_iter().filter(|_| !stage.detection_only && !stage.frozen) {
            total = self.words(op)?.into_iter().fold(total, Tensor::add);
        }
        Ok(total)
    }

    fn matrix(&self, values: impl IntoIterator<Item = f32>, width: usize) -> Tensor<2> {
        let values = Vec::from_iter(values);
        let shape = [values.len() / width, width];
        Tensor::from_data(TensorData::new(values, shape), &self.student.compute.device)
    }

    /// How much of a slot's target is the teacher's belief in `op`.
    fn taught(&self, row: usize, op: Op) -> f32 {
        let belief = |lesson: &Lesson| lesson.ops[row * Op::ALL.len() + op as usize];
        self.rows[row].teacher * self.lesson.as_ref().map_or(0.0, belief)
    }

    fn decisions(&self, tag_weight: f32, detection_weight: f32) -> Tensor<1> {
        let (rows, width) = (&self.rows, Op::ALL.len());
        let right =
            rows.iter().flat_map(|r| Op::ALL.map(|op| f32::from(r.target.ops.contains(op))));
        let taught = (0..rows.len()).flat_map(|row| Op::ALL.map(|op| self.taught(row, op)));
        let wrong = rows.iter().enumerate().flat_map(|(n, row)| {
            let belief = self.lesson.as_ref().map_or(0.0, |lesson| lesson.wrong[n]);
            let wrong = row.label * row.target.wrong + row.teacher * belief;
            [wrong, row.label + row.teacher - wrong]
        });
        let (right, taught) = (self.matrix(right, width), self.matrix(taught, width));
        let (labelled, wrong) =
            (self.matrix(rows.iter().map(|r| r.label), 1), self.matrix(wrong, 2));

        let decisions = self.student.decide(self.slots.clone());
        let ops = log_softmax(decisions.ops, 1);
        // Where several operations give the right text, any of them will do.
        let any_right = ((ops.clone().exp() * right).sum_dim(1) + 1e-20).log();
        let sides = Tensor::cat(vec![decisions.wrong.clone(), -decisions.wrong], 1);
        ((any_right * labelled).sum() + (ops * taught).sum()) * tag_weight
            + (log_sigmoid(sides) * wrong).sum() * detection_weight
    }

    /// The term for the word that `op` writes, where the batch calls for it at all.
    fn words(&self, op: Op) -> Result<Option<Tensor<1>>> {
        let labelled =
            |n: usize| self.rows[n].label * f32::from(self.rows[n].target.ops.contains(op));
        let chosen: Vec<usize> = (0..self.rows.len())
            .filter(|&n| labelled(n) != 0.0 || self.taught(n, op) >= LEAST_TAUGHT)
            .filter(|&n| op != Op::Spell || !self.rows[n].target.candidates.is_empty())
            .collect();
        if chosen.is_empty() {
            return Ok(None);
        }
        let targets = || chosen.iter().map(|&n| self.rows[n].target);
        let candidates: Vec<_> = targets().map(|target| target.candidates.as_slice()).collect();
        let words = log_softmax(self.student.words(&self.slots, &chosen, op, &candidates)?, 1);

        let right = targets().map(|target| if target.ops.contains(op) { target.word } else { 0 });
        let right = self.student.indices(&Vec::from_iter(right)).unsqueeze_dim(1);
        let weights = self.matrix(chosen.iter().map(|&n| labelled(n)), 1);
        let mut term = (words.clone().gather(1, right) * weights).sum();
        if let Some(Lesson { teacher, slots, .. }) = &self.lesson {
            let belief = softmax(teacher.words(slots, &chosen, op, &candidates)?, 1).autodiff();
            let weights = self.matrix(chosen.iter().map(|&n| self.taught(n, op)), 1);
            term = term + (words * (belief * weights)).sum();
        }
        Ok(Some(term))
    }
}
