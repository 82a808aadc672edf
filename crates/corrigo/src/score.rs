//! How expected a text is: each sentence's perplexity, and each word's surprisal.

use corrigo_model::{LanguageModel, TokenSurprisal, perplexity};
use corrigo_text::Word;

use crate::device::{self, KnownAnswer};
use crate::prose::LastText;
use crate::{Backend, Byte, Error, LanguageBundle, Options, Span, check_length};

/// The sentences that are scored together. It bounds memory.
const SENTENCES_AT_ONCE: usize = 1024;
/// In nats.
const KNOWN_ANSWER_TOLERANCE: f32 = 0.5;

#[derive(Clone, Debug, PartialEq)]
pub struct SentenceScore {
    pub span: Span<Byte>,
    /// Normalised by the language model's tokens, not by words.
    pub perplexity: f32,
    /// Its words and marks.
    pub words: Vec<WordScore>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WordScore {
    pub span: Span<Byte>,
    /// In nats, given the words before it in its sentence.
    pub surprisal: f32,
}

/// Scores texts with a language model.
pub struct Scorer {
    model: LanguageModel,
    last_text: LastText,
}

impl Scorer {
    pub async fn new(bundle: &LanguageBundle, backend: Backend) -> Result<Self, Error> {
        let known = KnownAnswer { values: &bundle.known_answer, tolerance: KNOWN_ANSWER_TOLERANCE };
        let make = |compute| LanguageModel::new(bundle, compute);
        let model = device::load(backend, make, LanguageModel::known_answer, known).await?;
        Ok(Self { model, last_text: LastText::default() })
    }

    /// The sentences of `text` that start within the options' range, in order. Each is read alone
    /// and without its markup.
    pub async fn score(&self, text: &str, options: &Options) -> Result<Vec<SentenceScore>, Error> {
        check_length(text)?;
        let prose = self.last_text.read(text, options);
        let sentences: Vec<&[Word]> = prose.paragraphs[prose.paragraphs_in_range(options)]
            .iter()
            .flat_map(|paragraph| paragraph.words.chunk_by(|_, next| !next.starts_sentence))
            .filter(|words| options.covers(&words[0]))
            .collect();
        let mut scores = Vec::with_capacity(sentences.len());
        for group in sentences.chunks(SENTENCES_AT_ONCE) {
            let group: Vec<Sentence> = group.iter().copied().map(Sentence::new).collect();
            let texts: Vec<&str> = group.iter().map(|sentence| sentence.text.as_str()).collect();
            let tokens = self.model.surprisals(&texts).await?;
            scores.extend(group.iter().zip(tokens).map(|(sentence, found)| sentence.score(&found)));
        }
        Ok(scores)
    }
}

/// A sentence as the language model reads it.
struct Sentence<'a> {
    words: &'a [Word],
    text: String,
    /// Where each word ends in `text`. The space before a word counts as its own.
    ends: Vec<usize>,
}

impl<'a> Sentence<'a> {
    fn new(words: &'a [Word]) -> Self {
        let (mut text, mut ends) = (String::new(), Vec::new());
        for word in words {
            if word.spaced && !text.is_empty() {
                text.push(' ');
            }
            text.push_str(&word.text);
            ends.push(text.len());
        }
        Self { words, text, ends }
    }

    fn score(&self, tokens: &[TokenSurprisal]) -> SentenceScore {
        let unscored = |word: &Word| WordScore { span: word.span, surprisal: 0.0 };
        let mut words: Vec<WordScore> = self.words.iter().map(unscored).collect();
        // A token such as `).` covers several marks, which share its surprisal by their bytes.
        for token in tokens {
            for byte in token.span.range() {
                let word = self.ends.partition_point(|&end| end <= byte);
                words[word].surprisal += token.nats / token.span.len() as f32;
            }
        }
        let span = Span::new(words[0].span.start, words[words.len() - 1].span.end);
        SentenceScore { span, perplexity: perplexity(tokens), words }
    }
}

/// Reads the language bundle in a folder.
#[cfg(not(target_family = "wasm"))]
pub fn read_language_folder(folder: &std::path::Path) -> Result<LanguageBundle, Error> {
    LanguageBundle::read(|name| std::fs::read(folder.join(name)).map(Into::into))
        .map_err(|cause| Error::Folder { folder: folder.display().to_string(), cause })
}
