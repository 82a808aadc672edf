//! The network and the bundle that stores it: one definition for training, native code and wasm.
//!
//! A [`Vocabulary`] turns a draft into a [`Sequence`] of subwords. A [`Tagger`] runs its
//! [`Network`] on sequences. [`Weights`] are the network's numbers by name, and a [`Bundle`] holds
//! them with everything else that correction needs.
//!
//! A [`LanguageModel`] is GPT-2, made of the same parts and stored as a [`LanguageBundle`].

mod archive;
mod backend;
mod bundle;
mod dense;
mod embeddings;
mod encoder;
mod error;
mod heads;
mod language;
mod layout;
mod norm;
mod platform;
mod shaders;
mod tagger;
mod tokenizer;
mod vocabulary;
mod weights;

pub use archive::MANIFEST;
pub use backend::{Backend, Compute, Precision};
pub use bundle::{Bundle, Thresholds};
pub use dense::transposed;
pub use encoder::EncoderConfig;
pub use error::ModelError;
pub use heads::{Decisions, WORD_OPS};
pub use language::{LanguageBundle, LanguageModel, TokenSurprisal, perplexity};
pub use tagger::{Network, SUBWORDS, Tagger};
pub use vocabulary::{MARKS, Sequence, Vocabulary};
pub use weights::{Array, Weights};
