//! Error patterns counted in real corpora: what writers put for a phrase, between which neighbours.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;

use corrigo_text::{Annotated, Edit};

use crate::classes::*;
use crate::rewrite::{Site, Source};
use crate::tagger::{Token, hash, tag};
use crate::vocabulary::Vocabulary;

const LONGEST_PHRASE: usize = 3;
/// An error seen fewer times than this may be an annotator's slip or taste.
const FEWEST_SIGHTINGS: u32 = 2;
/// What a sighting proves in each of its contexts: parts of speech alone prove less than a word.
/// A stray word proves one less, since it has no phrase to tie it to the place.
const EVIDENCE: [u32; 3] = [4, 4, 2];
const ENOUGH_EVIDENCE: u32 = 4;
/// Added to the count of each context, since one error in one occurrence proves little.
const SMOOTHING: f32 = 6.0;
/// Turns a probability into a weight, so that about a third of all errors come from these patterns.
const WEIGHT: f32 = 135.0;

struct Pattern {
    wrong: String,
    weight: f32,
}

#[derive(Default)]
pub struct Learned {
    /// The hashes of the correct phrases that have patterns.
    phrases: HashSet<u64>,
    /// By the hash of a correct phrase in its context.
    patterns: HashMap<u64, Vec<Pattern>>,
    /// The hashes of the runs of three tokens in the corrected texts.
    trigrams: HashSet<u64>,
}

struct Sighting {
    phrase: u64,
    contexts: [u64; 3],
    wrong: String,
    reliability: f32,
}

fn combine(keys: impl IntoIterator<Item = u64>) -> u64 {
    keys.into_iter()
        .fold(1, |sum, key| (sum.rotate_left(23) ^ key).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

fn phrase_key(tokens: &[Token]) -> u64 {
    combine(tokens.iter().map(|token| token.key))
}

/// A phrase after a word, before a word, and between two parts of speech.
fn contexts(tokens: &[Token], target: &Range<usize>, phrase: u64) -> [u64; 3] {
    let part = |token: &Token| match token.classes & (CLOSED | (DET - 1)) {
        0 if !token.is(WORD) => token.key,
        classes => classes as u64,
    };
    let (before, after) = (&tokens[target.start - 1], &tokens[target.end]);
    [(before.key, part(after)), (part(before), after.key), (!part(before), !part(after))]
        .map(|(left, right)| combine([left, phrase, right]))
}

/// Every run of up to `LONGEST_PHRASE` tokens, the empty ones too.
fn targets(tokens: &[Token]) -> impl Iterator<Item = Range<usize>> {
    let last = tokens.len() - 1;
    (1..=last).flat_map(move |start| {
        (start..=last.min(start + LONGEST_PHRASE)).map(move |end| start..end)
    })
}

impl Learned {
    pub fn new(real: &[Annotated], corrected: &[String], vocabulary: &Vocabulary) -> Self {
        let texts: Vec<_> = corrected.iter().map(|text| tag(text, vocabulary)).collect();
        let pairs = real.iter().zip(&texts);
        let mut seen: Vec<_> =
            pairs.flat_map(|(essay, right)| sightings(essay, right, vocabulary)).collect();
        let mut totals = HashMap::<_, u32>::new();
        for sighting in &seen {
            *totals.entry((sighting.phrase, hash(&sighting.wrong))).or_default() += 1;
        }
        seen.retain(|one| totals[&(one.phrase, hash(&one.wrong))] >= FEWEST_SIGHTINGS);

        let phrases = seen.iter().map(|sighting| sighting.phrase).collect();
        let mut learned = Self { phrases, ..Self::default() };
        let mut errors = BTreeMap::<_, (f32, u32)>::new();
        for sighting in &seen {
            for (context, evidence) in sighting.contexts.into_iter().zip(EVIDENCE) {
                let (count, total) = errors.entry((context, &sighting.wrong)).or_default();
                *count += sighting.reliability;
                *total += evidence - u32::from(sighting.phrase == phrase_key(&[]));
            }
        }
        errors.retain(|_, (_, evidence)| *evidence >= ENOUGH_EVIDENCE);
        let mut chances: HashMap<_, _> = errors.keys().map(|key| (key.0, SMOOTHING)).collect();
        for tokens in &texts {
            learned.trigrams.extend(tokens.windows(3).map(phrase_key));
            for (_, context) in learned.occurrences(tokens) {
                chances.entry(context).and_modify(|count| *count += 1.0);
            }
        }
        for ((context, wrong), (count, _)) in errors {
            let pattern =
                Pattern { wrong: wrong.clone(), weight: WEIGHT * count / chances[&context] };
            learned.patterns.entry(context).or_default().push(pattern);
        }
        learned
    }

    fn occurrences(&self, tokens: &[Token]) -> impl Iterator<Item = (Range<usize>, u64)> {
        targets(tokens)
            .map(|target| (phrase_key(&tokens[target.clone()]), target))
            .filter(|(phrase, _)| self.phrases.contains(phrase))
            .flat_map(|(phrase, target)| {
                contexts(tokens, &target, phrase).map(|context| (target.clone(), context))
            })
    }

    pub fn add_sites<'a>(&'a self, tokens: &[Token], sites: &mut Vec<Site<'a>>) {
        for (target, context) in self.occurrences(tokens) {
            sites.extend(self.patterns.get(&context).into_iter().flatten().map(|pattern| Site {
                source: Source::Learned(&pattern.wrong),
                target: target.clone(),
                context: target.start - 1..target.end + 1,
                weight: pattern.weight,
                checked: true,
            }));
        }
    }

    /// Whether correct text has `phrase` between the neighbours of `target`, so that it may be right.
    pub fn attests(&self, tokens: &[Token], target: &Range<usize>, phrase: &str) -> bool {
        let reach = if phrase.is_empty() { 2 } else { 1 };
        let before = &tokens[target.start.saturating_sub(reach)..target.start];
        let keys: Vec<u64> = (before.iter().map(|token| token.key))
            .chain(phrase.split_whitespace().map(hash))
            .chain(tokens[target.end..].iter().take(reach).map(|token| token.key))
            .collect();
        keys.windows(3).all(|run| self.trigrams.contains(&combine(run.iter().copied())))
    }
}

/// The short edits of `essay` that have correct neighbours. `right` is its corrected text.
fn sightings(essay: &Annotated, right: &[Token], vocabulary: &Vocabulary) -> Vec<Sighting> {
    let wrong = tag(&essay.text, vocabulary);
    let (mut removed, mut added) = (0, 0);
    let sighting = |Edit { span, replacement }: &Edit| {
        let start = span.start + added - removed;
        (removed, added) = (removed + span.len(), added + replacement.len());
        let source = covering(&wrong, span.range());
        let target = covering(right, start..start + replacement.len());
        let is_aligned = wrong[source.start - 1].key == right[target.start - 1].key
            && wrong[source.end].key == right[target.end].key;
        if !is_aligned || source.len().max(target.len()) > LONGEST_PHRASE {
            return None;
        }
        let (wrong, phrase) = (&wrong[source], phrase_key(&right[target.clone()]));
        let reliability =
            reliability(&right[target.clone()], wrong, &right[target.end], vocabulary);
        (reliability > 0.0).then(|| Sighting {
            phrase,
            contexts: contexts(right, &target, phrase),
            wrong: spell_out(wrong),
            reliability,
        })
    };
    essay.edits.iter().filter_map(sighting).collect()
}

fn covering(tokens: &[Token], bytes: Range<usize>) -> Range<usize> {
    let inner = &tokens[1..tokens.len() - 1];
    let start = inner.partition_point(|token| token.span.end <= bytes.start);
    let end = inner.partition_point(|token| token.span.start < bytes.end);
    1 + start..1 + end.max(start)
}

fn spell_out(tokens: &[Token]) -> String {
    let spaced = |token: &Token| format!("{}{}", if token.is(WORD) { " " } else { "" }, token.text);
    tokens.iter().map(spaced).collect::<String>().trim_start().to_owned()
}

/// How surely `wrong` is also an error in other sentences that have `right`, from 0 to 1.
fn reliability(right: &[Token], wrong: &[Token], after: &Token, vocabulary: &Vocabulary) -> f32 {
    const CONTENT: Classes = OPEN | NAME | NUMBER | OWNER;
    let both = || right.iter().chain(wrong);
    let (right_text, wrong_text) = (spell_out(right), spell_out(wrong));
    let is_odd =
        |token: &Token| token.opaque || token.is(NAME) || !token.is(WORD) && token.text != ",";
    let has = |tokens: &[Token], classes| tokens.iter().any(|token| token.is(classes));
    let count = |tokens: &[Token]| tokens.iter().filter(|token| token.is(CONTENT)).count();
    let is_alike = strsim::jaro_winkler(&right_text, &wrong_text) > 0.8;
    let is_misspelt = wrong.iter().any(|t| t.is(WORD) && !vocabulary.lexicon.contains(&t.text));
    let changes = |classes| has(right, classes) != has(wrong, classes);
    match (right, wrong) {
        _ if both().any(is_odd) || right_text.eq_ignore_ascii_case(&wrong_text) => 0.0,
        ([], _) | (_, []) if both().any(|token| token.is(CONTENT) || token.text == "not") => 0.0,
        ([comma], []) | ([], [comma]) if comma.text == "," => {
            if after.is(CONJ) {
                0.05
            } else {
                0.3
            }
        }
        ([one], []) | ([], [one]) if one.is(ADV | DEGREE | SUB | MODAL) => 0.0,
        ([one], []) | ([], [one]) if one.is(CONJ | HAVE | POSSESSIVE) => 0.3,
        // Most plurals, and many phrases that open with an adjective, can take "the" as well.
        ([], [one]) if one.text == "the" && after.is(NOUNS | ADJ) => 0.2,
        ([one], []) | ([], [one]) if one.text == "the" => 0.55,
        _ if is_misspelt => 0.5,
        _ if changes(CONTRACTION) && right.len() != wrong.len() => 0.1,
        _ if both().all(|token| token.is(MODAL)) => 0.1,
        _ if changes(PAST | WAS) || changes(MODAL) => 0.2,
        _ if changes(NOUNS) && is_alike => 0.3,
        _ if count(right) + count(wrong) > 0 && !is_alike => 0.2,
        ([one], [other])
            if !is_alike
                && one.is(DET | POSSESSIVE | SUBJECT | OBJECT | CONJ | SUB)
                && other.is(CLOSED) =>
        {
            0.15
        }
        _ => 1.0,
    }
}
