//! Tags whole windows once, then each changed sentence alone for as long as it is in doubt.

use std::ops::Range;

use corrigo_model::{ModelError, Thresholds};
use corrigo_text::case::is_among;
use corrigo_text::tag::{Language, Op, Slot, Tag, Token};

use crate::accept::{accepted, without_half_moves};
use crate::job::Job;
use crate::propose::{Question, Reading};
use crate::readings::Reader;

/// The most times that a sentence is tagged.
pub const MAX_PASSES: usize = 4;
/// A word that is less likely wrong than this is no reason to read its sentence again.
const LEAST_DOUBT: f32 = 0.3;
const SUBJECTS: [&str; 6] = ["he", "she", "it", "they", "this", "these"];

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
            let (mut tags, mut origins) = (Vec::new(), Vec::new());
            for (tokens, reading) in progress.open.drain(..).zip(&mut readings) {
                let slots: Vec<Slot> = job.draft.slots(tokens).collect();
                let accepted = accepted(&job.draft, &slots, &reading, thresholds);
                let suspects = suspects(&slots, &reading, &accepted);
                origins.extend(suspects.iter().map(|slot| job.draft.tokens[slot.token()].origin));
                tags.extend(without_half_moves(&job.draft, accepted));
            }
            if tags.is_empty() {
                continue;
            }
            let lexicon = &reader.tagger.vocabulary.lexicon;
            job.draft.apply(tags, Language { lexicon, dialect: job.dialect });
            let line = job.draft.line();
            if !progress.seen.contains(&line) {
                progress.seen.push(line);
                progress.open = job.draft.touched_sentences();
                progress.open.retain(|it| is_in_doubt(&job.draft.tokens[it.clone()], &origins));
            }
        }
    }
    Ok(())
}

/// The slots that get a tag or look wrong.
fn suspects(slots: &[Slot], reading: &Reading, tags: &[(Slot, Tag)]) -> Vec<Slot> {
    let tag = |n: usize| tags.iter().find(|(slot, _)| *slot == slots[n]).map(|(_, tag)| tag);
    let before = |n: usize| n.checked_sub(1).and_then(tag);
    // The word after a gap counts as wrong, but is no second error.
    let follows_gap = |n: usize| before(n).is_some_and(|tag| tag.op == Op::Append);
    // A verb that agreed with "it" looked right, but no longer agrees with "they".
    let has_new_subject = |n: usize| before(n).is_some_and(|tag| is_among(&tag.text, &SUBJECTS));
    let is_suspect = |&n: &usize| {
        tag(n).is_some() || has_new_subject(n) || reading.wrong[n] >= LEAST_DOUBT && !follows_gap(n)
    };
    (0..slots.len()).filter(is_suspect).map(|n| slots[n]).collect()
}

/// Whether a changed sentence had a second suspect, which may need an edit or clash with the first.
fn is_in_doubt(sentence: &[Token], suspect_origins: &[usize]) -> bool {
    // A deleted word may have stood just outside what is left.
    let reach = sentence[0].origin.saturating_sub(1)..=sentence[sentence.len() - 1].origin + 1;
    suspect_origins.iter().filter(|origin| reach.contains(origin)).count() > 1
}
