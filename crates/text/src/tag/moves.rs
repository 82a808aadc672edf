//! Words that move further than a swap can take them, by a deletion and an append.

use std::ops::RangeInclusive;

use super::class::{Class, is_word};
use super::{Draft, Lock, Op, Slot, Tag};

/// In tokens. Further apart, the two edits are likelier to have nothing to do with each other.
const LONGEST_MOVE: usize = 8;

impl Draft {
    /// If `tag` appends what `others` delete nearby, the tokens from the one place to the other.
    pub fn move_of(
        &self,
        (slot, tag): (Slot, &Tag),
        others: &[(Slot, Tag)],
    ) -> Option<RangeInclusive<usize>> {
        // One sentence often has such a word too many in one place, and too few in another.
        let is_everywhere = matches!(
            Class::of(&tag.text.to_lowercase()),
            Some(Class::Determiner | Class::Preposition | Class::Conjunction)
        );
        if tag.op != Op::Append || is_everywhere || !tag.text.split(' ').all(is_word) {
            return None;
        }
        others.windows(tag.text.split(' ').count()).find_map(|run| {
            let (first, last) = (run[0].0.token(), run[run.len() - 1].0.token());
            let deleted = self.tokens[first..=last].iter().map(|token| token.text.as_str());
            let reach = first.min(slot.token())..=last.max(slot.token());
            let passed = &self.tokens[reach.clone()];
            let is_move = run.iter().all(|(_, tag)| tag.op == Op::Delete)
                && Vec::from_iter(deleted).join(" ").eq_ignore_ascii_case(&tag.text)
                && passed.len() <= LONGEST_MOVE
                && passed.iter().all(|token| token.lock == Lock::Free)
                && !passed[1..].iter().any(|token| token.starts_sentence);
            is_move.then_some(reach)
        })
    }
}
