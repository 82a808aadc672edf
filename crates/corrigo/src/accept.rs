//! Chooses which of the model's proposals a pass applies.

use corrigo_model::Thresholds;
use corrigo_text::tag::{Draft, Op, Slot, Tag};

use crate::propose::{Proposal, Reading};

pub(crate) fn accepted(
    draft: &Draft,
    slots: &[Slot],
    reading: &Reading,
    thresholds: Thresholds,
) -> Vec<(Slot, Tag)> {
    let sentence_error = |slot: usize| {
        let is_start = |n: &usize| matches!(slots[*n], Slot::Start(_));
        let first = (0..=slot).rfind(is_start).unwrap_or(0);
        let end = (slot + 1..slots.len()).find(is_start).unwrap_or(slots.len());
        reading.wrong[first..end].iter().copied().fold(0.0, f32::max)
    };
    let passes = |Proposal { slot, tag, keep, .. }: &&Proposal| {
        tag.confidence >= thresholds.edit
            && tag.confidence >= keep + thresholds.keep_bias
            && sentence_error(*slot) >= thresholds.sentence_error
    };
    let placed = |proposal: &Proposal| (slots[proposal.slot], proposal.tag.clone());
    let likely = Vec::from_iter(reading.proposals.iter().filter(passes).map(placed));
    // Where a word goes is less sure than that it must go, but half a move would lose it.
    let choose = |proposal: &Proposal| {
        let (slot, own) = (slots[proposal.slot], passes(&proposal).then_some(&proposal.tag));
        let moved =
            proposal.append.as_ref().filter(|it| draft.move_of((slot, it), &likely).is_some());
        Some((slot, own.or(moved)?.clone()))
    };
    let mut tags = Vec::from_iter(reading.proposals.iter().filter_map(choose));
    // Each of two doubled words looks like the spare one, but one must stay.
    tags.dedup_by(|(slot, tag), (earlier_slot, earlier)| {
        let text = |slot: &Slot| &draft.tokens[slot.token()].text;
        (tag.op, earlier.op) == (Op::Delete, Op::Delete)
            && slot.token() == earlier_slot.token() + 1
            && text(slot).eq_ignore_ascii_case(text(earlier_slot))
    });
    tags
}

/// Leaves out the deletion of a word that belongs elsewhere, if no tag puts it there.
pub(crate) fn without_half_moves(draft: &Draft, mut tags: Vec<(Slot, Tag)>) -> Vec<(Slot, Tag)> {
    let moves =
        Vec::from_iter(tags.iter().filter_map(|(slot, tag)| draft.move_of((*slot, tag), &tags)));
    let deleted = tags.iter().filter(|(_, tag)| tag.op == Op::Delete).map(|(slot, _)| slot.token());
    let lost = deleted.filter(|index| !moves.iter().any(|reach| reach.contains(index)));
    let halves = Vec::from_iter(lost.filter_map(|index| draft.must_move(index)));
    tags.retain(|(slot, _)| !halves.iter().any(|half| half.contains(&slot.token())));
    tags
}
