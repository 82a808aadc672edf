//! The tags that take a draft one pass closer to its correction.

use super::align::{Step, align};
use super::class::{Class, is_terminal, is_word, is_writable};
use super::{Draft, Language, Op, OpSet, Slot, Tag};
use crate::Word;

/// The right answer for one slot.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub slot: Slot,
    pub tag: Tag,
    /// `tag.op`, and the others that give the same text.
    pub ops: OpSet,
    /// The tag word or candidate that the operation takes, if any.
    pub word: String,
    /// Whether the token is wrong, or follows a missing word.
    pub wrong: bool,
}

impl Label {
    fn new(slot: Slot, tag: Tag, word: &str) -> Self {
        Self { slot, ops: OpSet::from_iter([tag.op]), tag, word: word.into(), wrong: false }
    }

    pub fn plain(slot: Slot, op: Op) -> Self {
        Self::new(slot, Tag::new(op, ""), "")
    }
}

/// A label for each slot of `draft`. `is_tag_word` says which words and pairs a tag can write.
pub fn labels(
    draft: &Draft,
    target: &[Word],
    language: Language,
    is_tag_word: &dyn Fn(&str) -> bool,
) -> Vec<Label> {
    let labeller = Labeller { draft, language, is_tag_word };
    let source: Vec<&str> = draft.tokens.iter().map(|token| token.text.as_str()).collect();
    let steps = align(&source, &target.iter().map(|word| word.text.as_str()).collect::<Vec<_>>());

    let mut own: Vec<Option<Label>> = vec![None; source.len()];
    let mut wrong = vec![false; source.len() + 1];
    // The target words that are missing before each token, and at the end.
    let mut missing: Vec<&[Word]> = vec![&[]; source.len() + 1];
    let (mut i, mut j) = (0, 0);
    for (n, step) in steps.iter().enumerate() {
        let (taken, given) = step.lengths();
        let slot = Slot::Token(i);
        if *step == Step::Insert {
            missing[i] = &target[j - missing[i].len()..=j];
            wrong[i] = true;
        } else if *step != Step::Pair || source[i] != target[j].text {
            let extra = usize::from(steps.get(n + 1) == Some(&Step::Insert));
            let label = match step {
                Step::Delete => labeller.fixed(slot, Op::Delete),
                Step::Swap => labeller.fixed(slot, Op::Swap),
                Step::Merge | Step::Unhyphenate => labeller.fixed(slot, Op::Merge),
                Step::Split => labeller.substitute(i, &target[j..j + 2], 2),
                _ => labeller.substitute(i, &target[j..=j + extra], 1),
            };
            own[i] = Some(label.unwrap_or_else(|| Label::plain(slot, Op::Unknown)));
            wrong[i..i + taken].fill(true);
        }
        (i, j) = (i + taken, j + given);
    }

    let mut labels: Vec<Label> = Vec::new();
    for slot in draft.slots(draft.all()) {
        let i = slot.token();
        let mut label = match slot {
            Slot::Start(_) => labeller.append(slot, missing[i]),
            Slot::Token(_) => own[i]
                .take()
                .filter(|label| !labeller.follows_from(label, &labels))
                .or_else(|| labeller.append(slot, missing[i + 1]))
                .or_else(|| labeller.spacing(i)),
        }
        .unwrap_or_else(|| Label::plain(slot, Op::Keep));
        label.wrong = slot == Slot::Token(i) && wrong[i];
        labels.push(label);
    }
    labels
}

struct Labeller<'a> {
    draft: &'a Draft,
    language: Language<'a>,
    is_tag_word: &'a dyn Fn(&str) -> bool,
}

impl Labeller<'_> {
    fn with_word(&self, slot: Slot, op: Op, word: &str) -> Option<Label> {
        Some(Label::new(slot, self.draft.tag(slot, op, word, self.language)?, word))
    }

    fn fixed(&self, slot: Slot, op: Op) -> Option<Label> {
        self.with_word(slot, op, "")
    }

    /// Writes the first two of `words` if they are one tag word, or else the first.
    fn write(&self, slot: Slot, op: Op, words: &[Word], at_least: usize) -> Option<Label> {
        let spelling = |word: &Word| {
            let usual = word.starts_sentence.then(|| self.language.lexicon.usual_case(&word.text));
            let text = usual.flatten().unwrap_or_else(|| word.text.clone());
            (is_writable(&text) && !(text == "-" && word.spaced)).then_some(text)
        };
        (at_least..=words.len().min(2)).rev().find_map(|count| {
            let phrase = words[..count].iter().map(spelling).collect::<Option<Vec<_>>>()?.join(" ");
            (self.is_tag_word)(&phrase).then(|| self.with_word(slot, op, &phrase))?
        })
    }

    fn append(&self, slot: Slot, words: &[Word]) -> Option<Label> {
        // Between two sentences, a missing stop ends the first and a missing word begins the next.
        let index = slot.token();
        let before_start = self.draft.tokens.get(index + 1).is_some_and(|t| t.starts_sentence);
        let elsewhere = match slot {
            Slot::Start(_) => !is_word(&words.first()?.text),
            Slot::Token(_) => is_word(&words.first()?.text) && before_start,
        };
        let unknown = || Label::plain(slot, Op::Unknown);
        (!elsewhere).then(|| self.write(slot, Op::Append, words, 1).unwrap_or_else(unknown))
    }

    /// Turns a token into the first `needed` of `words`, or into all of them.
    fn substitute(&self, index: usize, words: &[Word], needed: usize) -> Option<Label> {
        let (slot, token) = (Slot::Token(index), &self.draft.tokens[index]);
        let wanted = words[..needed].iter().map(|w| w.text.as_str()).collect::<Vec<_>>().join(" ");
        let (lower, wanted_lower) = (token.text.to_lowercase(), wanted.to_lowercase());
        // A later pass sees to the case, unless the case is all that differs.
        let fits = |text: &str| match lower == wanted_lower {
            true => text == wanted,
            false => text.to_lowercase() == wanted_lower,
        };
        let rewrite = || {
            let fitting = |op| self.fixed(slot, op).filter(|label| fits(&label.tag.text));
            let found: Vec<Label> = Op::rewrites().filter_map(fitting).collect();
            let ops = found.iter().map(|label| label.tag.op).collect();
            Some(Label { ops, ..found.into_iter().next()? })
        };
        let replace = || self.write(slot, Op::Replace, words, needed);
        let spell = || {
            let candidates = self.language.lexicon.candidates(&token.text, self.language.dialect);
            let candidate = candidates.iter().find(|candidate| fits(&candidate.text))?;
            self.with_word(slot, Op::Spell, &candidate.text)
        };
        let function_word = Class::of(&lower).is_some() || Class::of(&wanted_lower).is_some();
        if lower == wanted_lower {
            rewrite()
        } else if is_word(&lower) && !self.language.lexicon.contains(&token.text) {
            spell().or_else(rewrite).or_else(replace)
        } else if function_word && needed == 1 {
            replace().or_else(rewrite).or_else(spell)
        } else {
            rewrite().or_else(replace).or_else(spell)
        }
    }

    /// Corpora often leave bad spacing unmarked, so this does not look at the target.
    fn spacing(&self, index: usize) -> Option<Label> {
        let op = if self.draft.has_space_before_stop(index) { Op::Merge } else { Op::Space };
        self.fixed(Slot::Token(index), op)
    }

    /// Whether `label` is a change of case that the edit before it brings about by itself.
    fn follows_from(&self, label: &Label, earlier: &[Label]) -> bool {
        let moves_start = |before: &Label| {
            let token = &self.draft.tokens[before.slot.token()];
            match (before.slot, before.tag.op) {
                (Slot::Start(_), op) => op == Op::Append,
                (_, Op::Delete) => token.starts_sentence || is_terminal(&token.text),
                (_, Op::Replace) => is_terminal(&token.text) != is_terminal(&before.tag.text),
                (_, Op::Append) => is_terminal(&before.tag.text),
                _ => false,
            }
        };
        let reach = 1 + usize::from(self.draft.tokens[label.slot.token()].starts_sentence);
        matches!(label.tag.op, Op::Lower | Op::Capitalise)
            && earlier.iter().rev().take(reach).any(moves_start)
    }
}
