//! The source side of a gold corpus, both as gold tokens and as typed text.

use std::path::Path;

use corrigo_text::{Byte, Span};

use crate::{
    CorpusError,
    file::{read_lines, uncompressed_name},
    spacing::straighten,
    tokens::{Convention, diff, is_tokenised, locate, span_in},
};

/// Sentences to give a corrector, and the way back from its output to the gold tokens.
#[derive(Clone, Debug)]
pub struct Sentences {
    pub(crate) tokens: Vec<Vec<String>>,
    pub(crate) typed: Vec<String>,
    pub(crate) convention: Convention,
}

impl Sentences {
    pub(crate) fn new(tokens: Vec<Vec<String>>) -> Self {
        let convention = Convention::of(tokens.iter().flatten().map(String::as_str));
        let typed = tokens.iter().map(|tokens| convention.join(tokens)).collect();
        Self { tokens, typed, convention }
    }

    /// Takes the writers' own spacing from the `.typed.txt` file beside `corpus`, if there is one.
    pub(crate) fn with_typed_sibling(mut self, corpus: &Path) -> Result<Self, CorpusError> {
        let sibling = uncompressed_name(corpus).with_extension("typed.txt");
        if sibling.exists() {
            self.typed = read_lines(&sibling, self.tokens.len())?;
        }
        Ok(self)
    }

    pub(crate) fn every(&self, n: usize) -> Self {
        Self { tokens: every(&self.tokens, n), typed: every(&self.typed, n), ..*self }
    }

    /// Where the gold tokens of sentence `index` lie in its typed text.
    pub(crate) fn spans(&self, index: usize) -> Vec<Span<Byte>> {
        locate(&self.tokens[index], &self.typed[index])
    }

    /// The tokens of one output line for each sentence. Output that is already tokenised is taken
    /// as it is; in typed output, the words left alone keep their gold tokens.
    pub(crate) fn tokenise(&self, outputs: &[String]) -> Vec<Vec<String>> {
        assert_eq!(outputs.len(), self.typed.len(), "one output line for each sentence");
        if outputs != self.typed && is_tokenised(outputs.iter().map(String::as_str)) {
            return outputs.iter().map(|line| words(line)).collect();
        }
        outputs.iter().enumerate().map(|(index, line)| self.retokenise(index, line)).collect()
    }

    fn retokenise(&self, index: usize, output: &str) -> Vec<String> {
        let (gold, typed) = (&self.tokens[index], &self.typed[index]);
        if output == typed {
            return gold.clone();
        }
        let spans = self.spans(index);
        let before: Vec<_> = typed.split_whitespace().collect();
        let after: Vec<_> = output.split_whitespace().collect();
        let first_token = |chunk: usize| match before.get(chunk) {
            Some(chunk) => spans.partition_point(|span| span.start < span_in(typed, chunk).start),
            None => gold.len(),
        };
        let known = |piece: &str| gold.iter().any(|token| token == piece);
        let mut tokens = Vec::new();
        for (equal, old, new) in diff(&before, &after) {
            if equal {
                tokens.extend_from_slice(&gold[first_token(old.start)..first_token(old.end)]);
                continue;
            }
            for piece in after[new].iter().flat_map(|chunk| self.convention.split(chunk, known)) {
                let keep = known(piece);
                tokens.push(piece.chars().map(|c| if keep { c } else { straighten(c) }).collect());
            }
        }
        tokens
    }
}

pub(crate) fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}

/// The first item and every `n`th after it. Zero counts as one.
pub(crate) fn every<T: Clone>(items: &[T], n: usize) -> Vec<T> {
    items.iter().step_by(n.max(1)).cloned().collect()
}
