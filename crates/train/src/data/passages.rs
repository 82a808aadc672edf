//! Draws text from one source, and cuts it into windows paired with their corrections.

use std::borrow::Cow;
use std::sync::Arc;

use anyhow::Result;
use corrigo::Neighbours;
use corrigo_synth::Corrupter;
use corrigo_text::tag::{Draft, WINDOW_SIZE, windows};
use corrigo_text::{Annotated, Byte, Dialect, Edit, Lexicon, Span, Syntax, Word, apply, read};
use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::Corpora;
use crate::recipe::{Errors, Source};

/// The paragraphs that are read as lone sentences, as `--lines` and later passes read them.
const LONE_SENTENCES: f64 = 0.35;
/// The correct paragraphs that get unusual names and terms before their errors.
const VARIED: f64 = 0.25;
/// Synthetic errors to a word, from careful natives to learners.
const ERROR_RATES: [f32; 8] = [0.0, 0.02, 0.04, 0.06, 0.08, 0.1, 0.13, 0.17];

/// A window and what is known of its errors.
pub struct Pair {
    pub draft: Draft,
    pub dialect: Dialect,
    /// `None` where only a teacher can say.
    pub target: Option<Vec<Word>>,
    /// For each token, whether it lies in a marked error. Marks can be wider than minimal tags.
    pub marked: Vec<bool>,
    /// For each token, whether it lies in an error that was marked without a correction.
    pub unfixed: Vec<bool>,
}

pub struct Passages {
    pub source: Source,
    /// `None` for the product's windows.
    pub context: Option<Neighbours>,
    documents: Arc<[Annotated]>,
    corrupter: Option<Arc<Corrupter>>,
    /// The documents that are left in this epoch.
    undrawn: Vec<usize>,
}

impl Passages {
    pub fn new(source: &Source, corpora: &Corpora, lexicon: &Lexicon) -> Result<Self> {
        Ok(Self {
            source: source.clone(),
            context: None,
            documents: corpora.documents(&source.corpus)?,
            corrupter: source.errors.are_made().then(|| corpora.corrupter(lexicon)).transpose()?,
            undrawn: Vec::new(),
        })
    }

    pub fn bytes(&self) -> usize {
        self.documents.iter().map(|document| document.text.len()).sum()
    }

    /// Reads about `bytes` of text, and maps its pairs in parallel but reproducibly.
    pub fn draw<T: Send>(
        &mut self,
        bytes: usize,
        lexicon: &Lexicon,
        rng: &mut StdRng,
        each: impl Fn(Pair, &mut StdRng) -> T + Sync,
    ) -> Vec<T> {
        let (mut drawn, mut read) = (Vec::new(), 0);
        while read < bytes {
            let Some(index) = self.undrawn.pop() else {
                self.undrawn.extend(0..self.documents.len());
                self.undrawn.shuffle(rng);
                continue;
            };
            read += self.documents[index].text.len();
            drawn.push((index, rng.random::<u64>()));
        }
        let mapped = drawn.into_par_iter().flat_map_iter(|(index, seed)| {
            let mut rng = StdRng::seed_from_u64(seed);
            let pairs = self.pairs(&self.with_errors(index, &mut rng), lexicon, &mut rng);
            pairs.into_iter().map(|pair| each(pair, &mut rng)).collect::<Vec<_>>()
        });
        mapped.collect()
    }

    fn with_errors(&self, index: usize, rng: &mut StdRng) -> Cow<'_, Annotated> {
        let document = &self.documents[index];
        let Some(corrupter) = &self.corrupter else { return Cow::Borrowed(document) };
        let rate = ERROR_RATES[rng.random_range(0..ERROR_RATES.len())];
        if self.source.errors == Errors::Compounded {
            let text = corrupter.corrupt(&document.text, rate / 2.0, rng).text;
            return Cow::Owned(Annotated { text, ..Annotated::default() });
        }
        let mut correct = document.corrected();
        if rng.random_bool(VARIED) {
            correct = corrupter.vary(&correct, rng);
        }
        Cow::Owned(corrupter.corrupt(&correct, rate, rng))
    }

    fn pairs(&self, document: &Annotated, lexicon: &Lexicon, rng: &mut StdRng) -> Vec<Pair> {
        let mut pairs = Vec::new();
        for paragraph in read::paragraphs(&document.text, Syntax::Plain) {
            let limit = if rng.random_bool(LONE_SENTENCES) { 0 } else { WINDOW_SIZE };
            let dialect = lexicon.dialect(paragraph.words.iter().map(|word| word.text.as_str()));
            let packed = || windows(&paragraph.words, limit);
            for window in self.context.map_or_else(packed, |it| it.windows(&paragraph.words)) {
                let words = &paragraph.words[window.read.clone()];
                let span = Span::new(words[0].outer.start, words[words.len() - 1].outer.end);
                let Some(edits) = edits_within(&document.edits, span) else { continue };
                let labelled = !self.source.errors.need_teacher();
                if labelled && edits.is_empty() && !rng.random_bool(self.source.keep_correct) {
                    continue;
                }
                let within = |spans: &[Span<Byte>]| -> Vec<bool> {
                    words.iter().map(|w| spans.iter().any(|s| s.overlaps(&w.span))).collect()
                };
                pairs.push(Pair {
                    draft: Draft::new(&paragraph.words, &window, paragraph.fragment),
                    dialect,
                    target: labelled.then(|| target(&document.text, span, &edits)),
                    marked: within(&edits.iter().map(|edit| edit.span).collect::<Vec<_>>()),
                    unfixed: within(&document.unfixed),
                });
            }
        }
        pairs
    }
}

/// The edits inside `window`, or `None` if one crosses its edge.
fn edits_within(edits: &[Edit], window: Span<Byte>) -> Option<Vec<&Edit>> {
    // An edit may carry the one space beside the window.
    let inside = |span: Span<Byte>| window.start <= span.start + 1 && span.end <= window.end + 1;
    let touches = |span: Span<Byte>| {
        span.overlaps(&window)
            || span.is_empty() && (window.start..=window.end).contains(&span.start)
    };
    let touching = edits.iter().filter(|edit| touches(edit.span));
    touching.map(|edit| inside(edit.span).then_some(edit)).collect()
}

fn target(text: &str, window: Span<Byte>, edits: &[&Edit]) -> Vec<Word> {
    let local = |offset: usize| offset.clamp(window.start, window.end) - window.start;
    let shifted =
        |edit: &&Edit| Edit::new(local(edit.span.start), local(edit.span.end), &edit.replacement);
    read::words(&apply(window.of(text), &edits.iter().map(shifted).collect::<Vec<_>>()))
}
