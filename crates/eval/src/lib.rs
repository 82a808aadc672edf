//! Corpus readers and scorers, with no tensors.
//!
//! | Gold data | Type | Scores |
//! |---|---|---|
//! | M2 file | [`Gold`], or [`Documents`] for context | spans, MaxMatch |
//! | a source with reference files | [`References`] | GLEU |
//! | token labels | [`Labels`] | detection |
//! | any of these | its [`Sentences`] | edit rate |
//!
//! Each gives its sentences as typed text through `sources()`. A scorer takes one output line for
//! each, typed or tokenised, and panics on any other number; [`read_lines`] checks a file's length.

pub mod corpus;
mod counts;
mod detection;
mod documents;
mod edit_rate;
mod file;
mod gleu;
mod gold;
mod m2;
mod max_match;
mod ratings;
mod sentences;
mod spacing;
mod spans;
mod tokens;

pub use counts::Counts;
pub use detection::{Labels, WordProbability};
pub use documents::Documents;
pub use edit_rate::EditRate;
pub use file::{CorpusError, read_lines, read_text};
pub use gleu::{Gleu, References};
pub use gold::Gold;
pub use ratings::{Rating, read_ratings};
pub use sentences::Sentences;
pub use spans::{SpanScore, TypeRecall};
