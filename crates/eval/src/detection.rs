//! Token-level error detection (Rei and Yannakoudakis 2016).

use std::{ops::Range, path::Path};

use corrigo_text::{Annotated, Byte, Span};

use crate::{
    CorpusError, Counts, Gold, Sentences, file::read_trimmed_lines, sentences::every, spans::edits,
};

/// A word's place in its typed sentence, and the probability that it is wrong.
pub type WordProbability = (Span<Byte>, f32);

/// Sentences in which each token is labelled correct or wrong.
#[derive(Clone, Debug)]
pub struct Labels {
    sentences: Sentences,
    wrong: Vec<Vec<bool>>,
}

impl Labels {
    /// Reads a token, a tab and `c` or `i` on each line, with a blank line between sentences.
    pub fn read(path: &Path) -> Result<Self, CorpusError> {
        let lines = read_trimmed_lines(path, 0)?;
        let lines: Vec<_> = lines.iter().map(|line| line.trim()).enumerate().collect();
        let parse = |&(index, line): &(usize, &str)| match line.split_once('\t') {
            Some((token, label @ ("c" | "i"))) => Ok((token.to_owned(), label == "i")),
            _ => Err(CorpusError::line(path, index, "expected a token, a tab and `c` or `i`")),
        };
        let blocks = lines.split(|(_, line)| line.is_empty()).filter(|block| !block.is_empty());
        let (tokens, wrong): (Vec<Vec<_>>, _) = blocks
            .map(|block| block.iter().map(parse).collect::<Result<(Vec<_>, Vec<_>), _>>())
            .collect::<Result<_, _>>()?;
        Ok(Self { sentences: Sentences::from_file(path, tokens)?, wrong })
    }

    /// Labels the whole span of each of the first annotator's edits.
    pub fn from_gold(gold: &Gold) -> Self {
        let sentences = gold.sentences().clone();
        let wrong = sentences.tokens.iter().zip(&gold.annotations).map(|(tokens, annotators)| {
            let edits = annotators[0].iter().map(|edit| edit.tokens.clone());
            mark(tokens.len(), edits)
        });
        Self { wrong: wrong.collect(), sentences }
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
        Self { sentences: self.sentences.every(n), wrong: every(&self.wrong, n) }
    }

    /// The sentences as training data: each wrong token is an `unfixed` span.
    pub fn annotated(&self) -> Vec<Annotated> {
        let annotate = |(index, text): (usize, &String)| {
            let labelled = self.sentences.spans(index).into_iter().zip(&self.wrong[index]);
            let unfixed = labelled.filter(|(_, wrong)| **wrong).map(|(span, _)| span);
            Annotated { text: text.clone(), edits: Vec::new(), unfixed: unfixed.collect() }
        };
        self.sources().iter().enumerate().map(annotate).collect()
    }

    /// Gives each gold token the highest probability among the words that overlap it.
    /// `words` has one entry for each of [`Self::sources`].
    pub fn token_probabilities(&self, words: &[Vec<WordProbability>]) -> Vec<Vec<f32>> {
        assert_eq!(words.len(), self.wrong.len(), "one list of words for each sentence");
        let sentence = |(index, words): (usize, &Vec<WordProbability>)| {
            let highest = |token: &Span<Byte>| {
                let overlapping = words.iter().filter(|(word, _)| word.overlaps(token));
                overlapping.map(|&(_, probability)| probability).fold(0.0, f32::max)
            };
            self.sentences.spans(index).iter().map(highest).collect()
        };
        words.iter().enumerate().map(sentence).collect()
    }

    /// Scores [`Self::token_probabilities`]. A token is flagged from `threshold` upwards.
    pub fn score(&self, tokens: &[Vec<f32>], threshold: f32) -> Counts {
        assert!(
            tokens.iter().map(Vec::len).eq(self.wrong.iter().map(Vec::len)),
            "one for each token"
        );
        self.count(tokens.iter().flatten().map(|&probability| probability >= threshold))
    }

    /// Scores a corrector as a detector: it flags the tokens that it edits.
    pub fn score_corrections(&self, outputs: &[String]) -> Counts {
        let pairs = self.sentences.tokens.iter().zip(self.sentences.tokenise(outputs));
        self.count(pairs.flat_map(|(source, output)| {
            mark(source.len(), edits(source, &output).into_iter().map(|(tokens, _)| tokens))
        }))
    }

    /// Scores a detector's labels, in a file laid out like the gold one.
    pub fn score_file(&self, path: &Path) -> Result<Counts, CorpusError> {
        let predicted = Self::read(path)?;
        let (ours, theirs) = (&self.sentences.tokens, &predicted.sentences.tokens);
        let differing = (0..ours.len().max(theirs.len())).find(|&i| ours.get(i) != theirs.get(i));
        if let Some(index) = differing {
            let cause = format!("sentence {} does not have the gold tokens", index + 1);
            return Err(CorpusError::file(path, cause));
        }
        Ok(self.count(predicted.wrong.iter().flatten().copied()))
    }

    fn count(&self, flags: impl Iterator<Item = bool>) -> Counts {
        let mut counts = Counts::default();
        for (wrong, flagged) in self.wrong.iter().flatten().zip(flags) {
            match (wrong, flagged) {
                (true, true) => counts.tp += 1,
                (true, false) => counts.fn_ += 1,
                (false, true) => counts.fp += 1,
                _ => {}
            }
        }
        counts
    }
}

/// The tokens that `edits` cover. An insertion marks the token after it, or else the last.
fn mark(length: usize, edits: impl Iterator<Item = Range<usize>>) -> Vec<bool> {
    let mut marked = vec![false; length];
    for edit in edits {
        let start = edit.start.min(length.saturating_sub(1));
        marked[start..edit.end.max(start + 1).min(length)].fill(true);
    }
    marked
}
