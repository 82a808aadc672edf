//! Words that move further than a swap can take them, by a deletion and an append.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::class::{Class, is_word};
use super::{Draft, Lock, Op, Slot, Tag, Token};

/// In tokens. Further apart, the two edits are likelier to have nothing to do with each other.
const LONGEST_MOVE: usize = 8;
const QUESTION_WORDS: [&str; 6] = ["how", "what", "when", "where", "who", "why"];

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
                && in_any_order(deleted) == in_any_order(tag.text.split(' '))
                && !self.strands_and(last, others)
                && passed.len() <= LONGEST_MOVE
                && passed.iter().all(|token| token.lock == Lock::Free)
                && !passed[1..].iter().any(|token| token.starts_sentence);
            is_move.then_some(reach)
        })
    }

    /// Whether "me" would leave "me and him" while "and" stays in front.
    fn strands_and(&self, index: usize, tags: &[(Slot, Tag)]) -> bool {
        let swaps_and = |(slot, tag): &(Slot, Tag)| slot.token() == index + 1 && tag.op == Op::Swap;
        self.is_speaker_first(index) && !tags.iter().any(swaps_and)
    }

    /// As in "me and my wife".
    fn is_speaker_first(&self, index: usize) -> bool {
        self.tokens[index].is_among(&["me", "I"])
            && self.tokens.get(index + 1).is_some_and(|next| next.text == "and")
    }

    /// If deleting `index` makes sense only as half of a move, the tokens that such a move edits.
    pub fn must_move(&self, index: usize) -> Option<RangeInclusive<usize>> {
        let pair = (index.saturating_sub(1)..=index).find(|&at| self.is_early_very_much(at));
        (self.is_speaker_first(index).then_some(index..=index + 2))
            .or(self.is_inverted(index).then_some(index..=index))
            .or(pair.map(|at| at..=at + 1))
    }

    /// As in "we enjoyed very much the party".
    fn is_early_very_much(&self, index: usize) -> bool {
        let [very, much, next, ..] = &self.tokens[index..] else { return false };
        very.text == "very" && much.text == "much" && opens_noun_phrase(next)
    }

    /// As in "tell me where are my keys".
    fn is_inverted(&self, index: usize) -> bool {
        let [verb, next, ..] = &self.tokens[index..] else { return false };
        let before = &self.tokens[index.saturating_sub(2)..index];
        before.iter().any(|token| token.is_among(&QUESTION_WORDS))
            && verb.is_among(&["am", "is", "are", "was", "were"])
            && opens_noun_phrase(next)
    }
}

fn opens_noun_phrase(token: &Token) -> bool {
    matches!(Class::of(&token.text), Some(Class::Determiner | Class::Pronoun))
}

/// So that "me and" is the same as "and I".
fn in_any_order<'a>(words: impl Iterator<Item = &'a str>) -> BTreeSet<String> {
    words.map(str::to_lowercase).map(|word| if word == "me" { "i".into() } else { word }).collect()
}
