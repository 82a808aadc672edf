//! Chooses the words that tags can write: those that the training text calls for most.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use corrigo_model::{Array, Bundle, Vocabulary, Weights};
use corrigo_text::Lexicon;
use corrigo_text::tag::{Language, Op, labels};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::data::{Corpora, Pair, Passages};
use crate::export;
use crate::recipe::{Errors, Source, Start};

/// The most text that is read from one source.
const MAX_BYTES: usize = 8_000_000;
/// A pair takes probability from its first word, so only common pairs are worth having.
const LEAST_PAIR_COUNT: f32 = 10.0;
/// The arrays that have a value for each tag word.
const PRIORS: [&str; 2] = ["heads.replace_bias", "heads.append_bias"];

/// The tag words of a new model with their counts, commonest first.
pub fn choose(start: &Start, corpora: &Corpora, lexicon: &Lexicon) -> Result<Vec<(String, f32)>> {
    let mut words = counted(&start.tag_words_from, corpora, lexicon)?;
    let is_mark = |word: &str| !word.contains(char::is_alphabetic);
    words.retain(|(word, _)| word.contains(' ') || is_mark(word) || lexicon.contains(word));
    words.truncate(start.tag_words);
    ensure!(!words.is_empty(), "`tag_words_from` yields no word to insert or replace with");
    Ok(words)
}

/// `bundle` with the words that `add_words_from` calls for, each as likely as its average word.
/// They need not be in the lexicon, since a user's corrections can write the user's own terms.
pub fn add(bundle: Bundle, start: &Start, corpora: &Corpora) -> Result<Bundle> {
    let old = &bundle.vocabulary;
    let sources = Vec::from_iter(start.add_words_from.iter().map(|name| Source::marked(name)));
    let called_for = counted(&sources, corpora, &old.lexicon)?.into_iter().map(|(word, _)| word);
    let new = called_for.filter(|word| old.tag_word_id(word).is_none()).take(start.tag_words);
    let words = Vec::from_iter(old.tag_words().iter().cloned().chain(new));
    if words.len() == old.tag_words().len() {
        return Ok(bundle);
    }
    eprintln!("new words that tags can write: {}", words.len() - old.tag_words().len());
    let mut arrays = export::arrays(&bundle.weights, |name| !PRIORS.contains(&name))?;
    for name in PRIORS {
        let mut prior = bundle.weights.get(name)?.into_floats();
        prior.resize(words.len(), prior.iter().sum::<f32>() / prior.len() as f32);
        arrays.push((name.into(), Array::float(&[words.len()], prior)));
    }
    let lexicon = Lexicon::from_bytes(old.lexicon.as_bytes().into())?;
    let vocabulary = Arc::new(Vocabulary::new(old.tokenizer_json().into(), words, lexicon)?);
    Ok(Bundle { vocabulary, ..export::with_weights(&bundle, Weights::new(arrays)) })
}

/// What the sources' corrections write, commonest first. A source's `share` weighs its counts.
fn counted(sources: &[Source], corpora: &Corpora, lexicon: &Lexicon) -> Result<Vec<(String, f32)>> {
    let mut counts: BTreeMap<String, f32> = BTreeMap::new();
    let mut rng = StdRng::seed_from_u64(0);
    for source in sources {
        let mut passages = Passages::new(source, corpora, lexicon)?;
        let pairs_too = source.errors == Errors::Marked;
        let bytes = passages.bytes().min(MAX_BYTES);
        let drawn =
            passages.draw(bytes, lexicon, &mut rng, |pair, _| written(&pair, lexicon, pairs_too));
        for word in drawn.into_iter().flatten() {
            *counts.entry(word).or_default() += source.share as f32;
        }
    }
    let usable = |(word, count): &(String, f32)| !word.contains(' ') || *count >= LEAST_PAIR_COUNT;
    let mut words: Vec<_> = counts.into_iter().filter(usable).collect();
    words.sort_by(|a, b| b.1.total_cmp(&a.1));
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
