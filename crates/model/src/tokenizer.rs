//! A Hugging Face tokenizer, with the file that it came from.

use std::collections::HashMap;

use serde::Deserialize;
use tokenizers::{EncodeOptions, Override};

use crate::ModelError;

const GAPS: &str = "its ids have gaps";

pub(crate) struct Tokenizer {
    pub json: String,
    pub size: usize,
    inner: tokenizers::Tokenizer,
}

impl Tokenizer {
    pub fn new(json: String) -> Result<Self, ModelError> {
        check_ids(&json)?;
        let inner = tokenizers::from_str(&json).map_err(failure)?;
        Ok(Self { size: inner.get_vocab_size(true), inner, json })
    }

    /// The id of the first of `names` that it has.
    pub fn special(&self, names: &[&str]) -> Result<u32, ModelError> {
        let id = names.iter().find_map(|name| self.inner.token_to_id(name));
        self.checked(id.ok_or_else(|| failure(format!("it has no {} token", names.join(" or "))))?)
    }

    pub fn encode(&self, text: &str) -> Result<Vec<u32>, ModelError> {
        // Text that spells a special token is still only text.
        let mut options = EncodeOptions::default();
        (options.add_special_tokens, options.encode_special_tokens) = (false, true);
        (options.padding, options.truncation) = (Override::Off, Override::Off);
        let mut tokens = Vec::new();
        self.inner.encode_into(text, &options, &mut tokens).map_err(failure)?;
        tokens.iter().map(|token| self.checked(token.id())).collect()
    }

    /// An id is the number of a row of embeddings.
    fn checked(&self, id: u32) -> Result<u32, ModelError> {
        ((id as usize) < self.size).then_some(id).ok_or_else(|| failure(GAPS))
    }

    /// The bytes that a token of a byte-level vocabulary covers: it spells each as one character.
    pub fn byte_length(&self, id: u32) -> usize {
        self.inner.id_to_token(id).map_or(0, |token| token.chars().count())
    }
}

/// The library sizes its tables by the largest id, so a wild one would claim all memory.
fn check_ids(json: &str) -> Result<(), ModelError> {
    #[derive(Deserialize)]
    struct File {
        model: Model,
        added_tokens: Vec<Added>,
    }
    #[derive(Deserialize)]
    struct Model {
        vocab: HashMap<String, usize>,
    }
    #[derive(Deserialize)]
    struct Added {
        id: usize,
    }
    let File { model, added_tokens } = serde_json::from_str(json).map_err(failure)?;
    let count = model.vocab.len() + added_tokens.len();
    let mut ids = model.vocab.into_values().chain(added_tokens.iter().map(|token| token.id));
    ids.all(|id| id < count).then_some(()).ok_or_else(|| failure(GAPS))
}

fn failure(cause: impl ToString) -> ModelError {
    ModelError::Tokenizer(cause.to_string())
}
