//! The files that a tagger is shipped as. docs/bundle.md describes the format.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use corrigo_text::Lexicon;
use corrigo_text::tag::Op;
use serde::{Deserialize, Serialize};

use crate::archive::{Archive, Checksums, Header, TOKENIZER};
use crate::platform::join;
use crate::{EncoderConfig, ModelError, Vocabulary, Weights};

const TAG_WORDS: &str = "tag-words.txt.zst";
const LEXICON: &str = "lexicon.bin.zst";

/// When a likely edit is made, and how sure it is said to be.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Thresholds {
    /// The least probability of an edit.
    pub edit: f32,
    /// How far an edit's probability must exceed that of keeping the word; it may be negative.
    pub keep_bias: f32,
    /// The least probability of error that some word of the sentence must have.
    pub sentence_error: f32,
    /// An edit's confidence is its probability to this power.
    pub confidence_power: f32,
}

impl Default for Thresholds {
    fn default() -> Self {
        Self { edit: 0.45, keep_bias: 0.0, sentence_error: 0.0, confidence_power: 1.0 }
    }
}

pub struct Bundle {
    pub encoder: EncoderConfig,
    pub thresholds: Thresholds,
    /// What [`Tagger::known_answer`](crate::Tagger::known_answer) gives on the CPU.
    pub known_answer: Vec<f32>,
    pub vocabulary: Arc<Vocabulary>,
    pub weights: Weights,
}

#[derive(Serialize, Deserialize)]
struct TaggerHeader {
    encoder: EncoderConfig,
    operations: Vec<Op>,
    thresholds: Thresholds,
    known_answer: Vec<f32>,
}

impl Header for TaggerHeader {
    const KIND: &str = "a tagger";

    fn fault(&self) -> Option<&'static str> {
        if self.operations != Op::ALL {
            return Some("its operations are not those of its format");
        }
        (!self.encoder.is_possible()).then_some("its encoder has impossible sizes")
    }
}

impl Bundle {
    /// Reads and verifies the bundle whose files `open` gives by name.
    pub fn read<'a>(
        open: impl Fn(&str) -> io::Result<Cow<'a, [u8]>> + Sync,
    ) -> Result<Self, ModelError> {
        Self::unpack(open, Checksums::Verify)
    }

    /// As [`read`](Self::read) without the checksums, for files that are part of the program.
    pub fn read_embedded<'a>(
        open: impl Fn(&str) -> io::Result<Cow<'a, [u8]>> + Sync,
    ) -> Result<Self, ModelError> {
        Self::unpack(open, Checksums::Trust)
    }

    fn unpack<'a>(
        open: impl Fn(&str) -> io::Result<Cow<'a, [u8]>> + Sync,
        checksums: Checksums,
    ) -> Result<Self, ModelError> {
        let (archive, TaggerHeader { encoder, thresholds, known_answer, .. }) =
            Archive::open(open, checksums)?;
        let vocabulary = || {
            let lexicon = Lexicon::from_bytes(archive.bytes(LEXICON)?);
            let lexicon = lexicon.map_err(|e| ModelError::damaged(LEXICON, e))?;
            let tag_words = Vec::from_iter(archive.text(TAG_WORDS)?.lines().map(String::from));
            if tag_words.is_empty() {
                return Err(ModelError::damaged(TAG_WORDS, "it has no words"));
            }
            Vocabulary::new(archive.text(TOKENIZER)?, tag_words, lexicon).map(Arc::new)
        };
        let (vocabulary, weights) = join(vocabulary, || archive.weights());
        Ok(Self { encoder, thresholds, known_answer, vocabulary: vocabulary?, weights: weights? })
    }

    /// The bundle's files by name, the manifest last.
    #[cfg(not(target_family = "wasm"))]
    pub fn to_files(&self) -> io::Result<Vec<(String, Vec<u8>)>> {
        let tag_words = self.vocabulary.tag_words().join("\n");
        let contents = [
            (TOKENIZER, self.vocabulary.tokenizer_json().as_bytes()),
            (TAG_WORDS, tag_words.as_bytes()),
            (LEXICON, self.vocabulary.lexicon.as_bytes()),
        ];
        let header = TaggerHeader {
            encoder: self.encoder.clone(),
            operations: Op::ALL.into(),
            thresholds: self.thresholds,
            known_answer: self.known_answer.clone(),
        };
        crate::archive::pack(header, &contents, &self.weights)
    }
}
