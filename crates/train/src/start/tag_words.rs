//! Chooses the words that tags can write: those that the training text calls for most.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use corrigo_text::Lexicon;
use corrigo_text::tag::{Language, Op, labels};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::data::{Corpora, Pair, Passages};
use crate::recipe::{Errors, Start};

/// The most text that is read from one source.
const MAX_BYTES: usize = 8_000_000;
/// A pair takes probability from its first word, so only common pairs are worth having.
const LEAST_PAIR_COUNT: f32 = 10.0;

/// The tag words with their counts, commonest first. A source's `share` weighs its counts.
pub fn choose(start: &Start, corpora: &Corpora, lexicon: &Lexicon) -> Result<Vec<(String, f32)>> {
    let mut counts: BTreeMap<String, f32> = BTreeMap::new();
    let mut rng = StdRng::seed_from_u64(0);
    for source in &start.tag_words_from {
        let mut passages = Passages::new(source, corpora, lexicon)?;
        let pairs_too = source.errors == Errors::Marked;
        let bytes = passages.bytes().min(MAX_BYTES);
        let drawn =
            passages.draw(bytes, lexicon, &mut rng, |pair, _| written(&pair, lexicon, pairs_too));
        for word in drawn.into_iter().flatten() {
            *counts.entry(word).or_default() += source.share as f32;
        }
    }
    let usable = |(word, count): &(String, f32)| match word.contains(' ') {
        true => *count >= LEAST_PAIR_COUNT,
        false => !word.contains(char::is_alphabetic) || lexicon.contains(word),
    };
    let mut words: Vec<_> = counts.into_iter().filter(usable).collect();
    words.sort_by(|a, b| b.1.total_cmp(&a.1));
    words.truncate(start.tag_words);
    ensure!(!words.is_empty(), "`tag_words_from` yields no word to insert or replace with");
    Ok(words)
}

fn written(pair: &Pair, lexicon: &Lexicon, pairs_too: bool) -> Vec<String> {
    let Some(target) = &pair.target else { return Vec::new() };
    let language = Language { lexicon, dialect: pair.dialect };
    let labels = labels(&pair.draft, target, language, &|word| pairs_too || !word.contains(' '));
    let writing =
        labels.into_iter().filter(|label| matches!(label.tag.op, Op::Replace | Op::Append));
    writing
        .flat_map(|label| {
            let parts = label.word.split_once(' ').map(|(a, b)| [a.to_owned(), b.to_owned()]);
            parts.into_iter().flatten().chain([label.word])
        })
        .collect()
}
