//! Errors that a spelling checker passes: another ordinary word in place of the right one.

use corrigo_text::{Candidate, Dialect, Form};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::classes::*;
use crate::tagger::Token;
use crate::typo;
use crate::vocabulary::Vocabulary;

// Limits on the features of a `Candidate`.
const RAREST: f32 = -0.9;
const HARDEST_SLIP: f32 = -0.4;
/// Slips this easy mostly keep the sound, so they may change two letters.
const EASY_SLIP: f32 = 0.75;
/// A shorter word has many neighbours of its own part of speech, and the sentence may suit them too.
const SHORTEST_DISTINCT: usize = 6;

/// A word that looks or sounds like `token`: "plan" for "plant", "reel" for "real".
pub fn lookalike(token: &Token, vocabulary: &Vocabulary, rng: &mut impl Rng) -> Option<String> {
    let right = token.text.as_str();
    let weight = |Candidate { text, features: [_, ease, frequency, same_stem] }: &Candidate| {
        let is_easy = *ease >= EASY_SLIP;
        let is_near = strsim::osa_distance(right, text) <= 1 + usize::from(is_easy);
        let is_distinct = *same_stem == 0.0 && (is_easy || right.len() >= SHORTEST_DISTINCT);
        let is_error = is_near
            && *ease >= HARDEST_SLIP
            && *frequency >= RAREST
            && is_another_word(right, text, vocabulary)
            && (is_distinct || !may_stand_for(token, text, vocabulary));
        if is_error { (2.0 * ease).exp() } else { 0.0 }
    };
    let candidates = vocabulary.candidates(right);
    let weighed: Vec<_> = candidates.iter().map(|one| (&one.text, weight(one))).collect();
    let (wrong, _) = weighed.choose_weighted(rng, |(_, weight)| *weight).ok()?;
    can_be_undone(wrong, right, vocabulary).then(|| (*wrong).clone())
}

/// Another part of speech of the same stem: "success" for "successful".
pub fn derived(token: &Token, vocabulary: &Vocabulary, rng: &mut impl Rng) -> Option<String> {
    let relatives: Vec<_> = typo::with_other_suffixes(&token.text)
        .filter(|wrong| {
            vocabulary.is_familiar(wrong)
                && is_another_word(&token.text, wrong, vocabulary)
                && !may_stand_for(token, wrong, vocabulary)
        })
        .collect();
    relatives.choose(rng).filter(|wrong| can_be_undone(wrong, &token.text, vocabulary)).cloned()
}

/// Whether `wrong` is a plain word, and more than another number, tense or spelling of `right`.
fn is_another_word(right: &str, wrong: &str, vocabulary: &Vocabulary) -> bool {
    let lemma = |word: &str, form| vocabulary.inflect(word, form).unwrap_or_else(|| word.into());
    let respells = |dialect| vocabulary.lexicon.respell(right, dialect).as_deref() == Some(wrong);
    wrong.len() > 2
        && wrong.bytes().all(|byte| byte.is_ascii_lowercase())
        && [Form::Singular, Form::Base].iter().all(|&form| lemma(right, form) != lemma(wrong, form))
        && ![Dialect::American, Dialect::British].into_iter().any(respells)
}

/// Whether `word` can be the part of speech that `token` is.
fn may_stand_for(token: &Token, word: &str, vocabulary: &Vocabulary) -> bool {
    const KINDS: [Classes; 5] =
        [NOUN | NOUNS, VERB | PAST, VERBS | PAST, ADJ | PARTICIPLE | GERUND, ADVERB | ADV];
    let classes = vocabulary.entry(word).classes;
    KINDS.iter().any(|kind| token.is(*kind) && classes & kind != 0)
}

/// The model corrects such a word by choosing among its candidates.
fn can_be_undone(wrong: &str, right: &str, vocabulary: &Vocabulary) -> bool {
    vocabulary.candidates(wrong).iter().any(|one| one.text == right)
}
