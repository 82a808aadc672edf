//! Tags whole windows once, then each changed sentence alone until nothing changes.

use std::ops::Range;

use corrigo_model::{ModelError, Thresholds};
use corrigo_text::tag::{Draft, Language, Op, Slot, Tag};

use crate::job::Job;
use crate::propose::{Proposal, Question, Reading};
use crate::readings::Reader;

/// The most times that a sentence is tagged.
pub const MAX_PASSES: usize = 4;

/// How far one job has come.
struct Progress {
    /// The stretches that the next pass reads.
    open: Vec<Range<usize>>,
    /// The texts that the draft has had. Meeting one again is a cycle.
    seen: Vec<String>,
}

pub(crate) async fn correct(
    reader: &Reader,
    jobs: &mut [Job],
    thresholds: Thresholds,
) -> Result<(), ModelError> {
    let start = |job: &Job| Progress { open: vec![job.draft.all()], seen: vec![job.draft.line()] };
    let mut progress: Vec<Progress> = jobs.iter().map(start).collect();
    for _ in 0..MAX_PASSES {
        let questions = jobs.iter().zip(&progress).flat_map(|(job, progress)| {
            progress.open.iter().map(|tokens| job.question(tokens.clone()))
        });
        let mut readings = reader.read(&questions.collect::<Vec<Question>>()).await?.into_iter();
        for (job, progress) in jobs.iter_mut().zip(&mut progress) {
            let answered = progress.open.drain(..).zip(&mut readings);
            let tags: Vec<_> = answered
                .flat_map(|(tokens, reading)| accepted(&job.draft, tokens, &reading, thresholds))
                .collect();
            if tags.is_empty() {
                continue;
            }
            let lexicon = &reader.tagger.vocabulary.lexicon;
            job.draft.apply(tags, Language { lexicon, dialect: job.dialect });
            let line = job.draft.line();
            if !progress.seen.contains(&line) {
                progress.seen.push(line);
                progress.open = job.draft.touched_sentences();
            }
        }
    }
    Ok(())
}

fn accepted(
    draft: &Draft,
    tokens: Range<usize>,
    reading: &Reading,
    thresholds: Thresholds,
) -> Vec<(Slot, Tag)> {
    let slots: Vec<Slot> = draft.slots(tokens).collect();
    let sentence_error = |slot: usize| {
        let is_start = |n: &usize| matches!(slots[*n], Slot::Start(_));
        let first = (0..=slot).rfind(is_start).unwrap_or(0);
        let end = (slot + 1..slots.len()).find(is_start).unwrap_or(slots.len());
        reading.wrong[first..end].iter().copied().fold(0.0, f32::max)
    };
    let passes = |Proposal { slot, tag, keep }: &&Proposal| {
        tag.confidence >= thresholds.edit
            && tag.confidence >= keep + thresholds.keep_bias
            && sentence_error(*slot) >= thresholds.sentence_error
    };
    let likely = reading.proposals.iter().filter(passes);
    let mut tags: Vec<_> = likely.map(|p| (slots[p.slot], p.tag.clone())).collect();
    // Each of two doubled words looks like the spare one, but one must stay.
    tags.dedup_by(|(slot, tag), (earlier_slot, earlier)| {
        let text = |slot: &Slot| &draft.tokens[slot.token()].text;
        (tag.op, earlier.op) == (Op::Delete, Op::Delete)
            && slot.token() == earlier_slot.token() + 1
            && text(slot).eq_ignore_ascii_case(text(earlier_slot))
    });
    tags
}
