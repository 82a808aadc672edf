//! The files that a language model is shipped as. docs/bundle.md describes the format.

use std::borrow::Cow;
use std::io;

use serde::{Deserialize, Serialize};

use crate::archive::{Archive, Checksums, Header, TOKENIZER};
use crate::{EncoderConfig, ModelError, Weights};

pub struct LanguageBundle {
    pub decoder: EncoderConfig,
    /// What [`LanguageModel::known_answer`](super::LanguageModel::known_answer) gives on the CPU.
    pub known_answer: Vec<f32>,
    pub tokenizer_json: String,
    pub weights: Weights,
}

#[derive(Serialize, Deserialize)]
struct LanguageHeader {
    decoder: EncoderConfig,
    known_answer: Vec<f32>,
}

impl Header for LanguageHeader {
    const KIND: &str = "a language model";

    fn fault(&self) -> Option<&'static str> {
        (!self.decoder.is_possible()).then_some("its decoder has impossible sizes")
    }
}

impl LanguageBundle {
    /// Reads and verifies the bundle whose files `open` gives by name.
    pub fn read<'a>(
        open: impl Fn(&str) -> io::Result<Cow<'a, [u8]>> + Sync,
    ) -> Result<Self, ModelError> {
        let (archive, LanguageHeader { decoder, known_answer }) =
            Archive::open(open, Checksums::Verify)?;
        let tokenizer_json = archive.text(TOKENIZER)?;
        Ok(Self { decoder, known_answer, tokenizer_json, weights: archive.weights()? })
    }

    /// The bundle's files by name, the manifest last.
    #[cfg(not(target_family = "wasm"))]
    pub fn to_files(&self) -> io::Result<Vec<(String, Vec<u8>)>> {
        let (decoder, known_answer) = (self.decoder.clone(), self.known_answer.clone());
        let contents = [(TOKENIZER, self.tokenizer_json.as_bytes())];
        crate::archive::pack(LanguageHeader { decoder, known_answer }, &contents, &self.weights)
    }
}
