//! GLEU (Napoles, Sakaguchi, Post and Tetreault 2016): n-gram precision against references, less
//! the n-grams that the output keeps from the source although the reference drops them.

use std::{
    collections::HashMap,
    fmt,
    path::{Path, PathBuf},
};

use serde::Serialize;

use crate::{CorpusError, Sentences, read_lines, sentences::every};

const ORDERS: usize = 4;

/// Source sentences, each with the same number of corrected versions.
#[derive(Clone, Debug)]
pub struct References {
    sentences: Sentences,
    /// Tokens, by reference file and then by sentence.
    references: Vec<Vec<Vec<String>>>,
}

/// Both figures are percentages.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Gleu {
    pub gleu: f64,
    /// The output's length against the references'. Under 100, the brevity penalty applies.
    pub length_ratio: f64,
}

impl References {
    /// Reads `NAME.src` with `NAME.ref0`, `NAME.ref1` and so on, as JFLEG is laid out.
    /// Each may be typed or tokenised.
    pub fn read(source: &Path) -> Result<Self, CorpusError> {
        let sentences = Sentences::read(source)?;
        let numbered = |n: usize| source.with_extension(format!("ref{n}"));
        let references: Vec<_> = (0..).map(numbered).take_while(|path| path.exists()).collect();
        if references.is_empty() {
            let cause = format!("has no references, such as {}", numbered(0).display());
            return Err(CorpusError::file(source, cause));
        }
        let read =
            |path: &PathBuf| Ok(sentences.tokenise(&read_lines(path, sentences.typed.len())?));
        let references = references.iter().map(read).collect::<Result<_, CorpusError>>()?;
        Ok(Self { sentences, references })
    }

    pub fn sentences(&self) -> &Sentences {
        &self.sentences
    }

    /// Each sentence as typed text.
    pub fn sources(&self) -> &[String] {
        self.sentences.sources()
    }

    /// The first sentence and every `n`th after it.
    pub fn every(&self, n: usize) -> Self {
        let references = self.references.iter().map(|file| every(file, n)).collect();
        Self { sentences: self.sentences.every(n), references }
    }

    /// The official script averages 500 random choices of one reference for each sentence. This
    /// sums the counts over all references, which gives their expected values without sampling.
    pub fn score_gleu(&self, outputs: &[String]) -> Gleu {
        let (mut hits, mut totals, mut reference_length) = ([0; ORDERS], [0; ORDERS], 0);
        let outputs = self.sentences.tokenise(outputs);
        for (index, (source, output)) in self.sentences.tokens.iter().zip(&outputs).enumerate() {
            for reference in self.references.iter().map(|file| &file[index]) {
                reference_length += reference.len();
                for n in 1..=ORDERS {
                    hits[n - 1] +=
                        net_hits([source, output, reference].map(|side| ngrams(side, n)));
                    totals[n - 1] += output.windows(n).len();
                }
            }
        }
        let length_ratio = totals[0] as f64 / reference_length.max(1) as f64;
        let brevity = (1.0 - 1.0 / length_ratio).min(0.0).exp();
        let precisions =
            hits.iter().zip(totals).map(|(&hits, all)| hits as f64 / all.max(1) as f64);
        let mean = precisions.product::<f64>().powf(1.0 / ORDERS as f64);
        Gleu { gleu: 100.0 * brevity * mean, length_ratio: 100.0 * length_ratio }
    }
}

type Ngrams<'a> = HashMap<&'a [String], usize>;

fn ngrams(tokens: &[String], n: usize) -> Ngrams<'_> {
    let mut counts = Ngrams::new();
    for ngram in tokens.windows(n) {
        *counts.entry(ngram).or_default() += 1;
    }
    counts
}

fn net_hits([source, output, reference]: [Ngrams; 3]) -> usize {
    let (mut rewarded, mut penalised) = (0, 0);
    for (ngram, count) in output {
        match reference.get(ngram) {
            Some(&wanted) => rewarded += count.min(wanted),
            None => penalised += source.get(ngram).map_or(0, |&kept| count.min(kept)),
        }
    }
    rewarded.saturating_sub(penalised)
}

impl fmt::Display for Gleu {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "   GLEU Length\n{:7.2}{:7.2}", self.gleu, self.length_ratio)
    }
}
