//! The source side of a gold corpus, both as gold tokens and as typed text.

use std::path::Path;

use corrigo_text::{Byte, Span};

use crate::{
    CorpusError,
    file::{read_lines, read_trimmed_lines, uncompressed_name},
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
    /// Reads one sentence a line, typed or tokenised.
    pub fn read(path: &Path) -> Result<Self, CorpusError> {
        let typed = read_trimmed_lines(path, 0)?;
        if is_tokenised(&typed) {
            return Self::from_file(path, typed.iter().map(|line| words(line)).collect());
        }
        let convention = Convention::default();
        let split = |chunk| convention.split(chunk, |_| false);
        let tokens = typed.iter().map(|line| line.split_whitespace().flat_map(split));
        let tokens = tokens.map(|tokens| tokens.map(String::from).collect()).collect();
        Ok(Self { typed, convention, ..Self::from_file(path, tokens)? })
    }

    /// The tokenised sentences of the file at `path`. They take the writers' own spacing from the
    /// `.typed.txt` file beside it, if there is one.
    pub(crate) fn from_file(path: &Path, tokens: Vec<Vec<String>>) -> Result<Self, CorpusError> {
        if tokens.is_empty() {
            return Err(CorpusError::file(path, "has no sentences"));
        }
        let convention = Convention::of(tokens.iter().flatten().map(String::as_str));
        let sibling = uncompressed_name(path).with_extension("typed.txt");
        let typed = if sibling.exists() {
            read_lines(&sibling, tokens.len())?
        } else {
            tokens.iter().map(|tokens| convention.join(tokens)).collect()
        };
        Ok(Self { tokens, typed, convention })
    }

    /// Each sentence as typed text.
    pub fn sources(&self) -> &[String] {
        &self.typed
    }

    /// `outputs` as typed text, such as a language model expects, even if they come tokenised.
    pub fn as_typed(&self, outputs: &[String]) -> Vec<String> {
        if !self.are_tokenised(outputs) {
            return outputs.to_vec();
        }
        outputs.iter().map(|line| self.convention.join(&words(line))).collect()
    }

    fn are_tokenised(&self, outputs: &[String]) -> bool {
        outputs != self.typed && is_tokenised(outputs)
    }

    pub(crate) fn every(&self, n: usize) -> Self {
        Self { tokens: every(&self.tokens, n), typed: every(&self.typed, n), ..*self }
    }

    /// Whether the typed text of sentence `index` holds at least half of its gold words.
    pub(crate) fn is_spelled_alike(&self, index: usize) -> bool {
        let is_word = |token: &&String| token.chars().all(char::is_alphanumeric);
        let words = self.tokens[index].iter().filter(is_word);
        let found = words.clone().filter(|word| self.typed[index].contains(*word));
        2 * found.count() >= words.count()
    }

    /// Where the gold tokens of sentence `index` lie in its typed text.
    pub(crate) fn spans(&self, index: usize) -> Vec<Span<Byte>> {
        locate(&self.tokens[index], &self.typed[index])
    }

    /// The tokens of one output line for each sentence. Output that is already tokenised is taken
    /// as it is; in typed output, the words left alone keep their gold tokens.
    pub(crate) fn tokenise(&self, outputs: &[String]) -> Vec<Vec<String>> {
        assert_eq!(outputs.len(), self.typed.len(), "one output line for each sentence");
        if self.are_tokenised(outputs) {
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
                tokens.push(if known(piece) { piece.into() } else { in_gold_style(piece, gold) });
            }
        }
        tokens
    }
}

/// `piece` with the quotation marks of the gold token that it spells, or else with straight ones.
fn in_gold_style(piece: &str, gold: &[String]) -> String {
    let straight: String = piece.chars().map(straighten).collect();
    let twin = gold.iter().find(|token| token.chars().map(straighten).eq(straight.chars()));
    twin.cloned().unwrap_or(straight)
}

pub(crate) fn words(line: &str) -> Vec<String> {
    line.split_whitespace().map(String::from).collect()
}

/// The first item and every `n`th after it. Zero counts as one.
pub(crate) fn every<T: Clone>(items: &[T], n: usize) -> Vec<T> {
    items.iter().step_by(n.max(1)).cloned().collect()
}
