//! Corpus readers and scorers, with no tensors.

pub mod corpus;
mod counts;
mod file;
mod gold;
mod m2;
mod sentences;
mod spacing;
mod spans;
mod tokens;

pub use counts::Counts;
pub use file::{CorpusError, read_lines, read_text};
pub use gold::Gold;
pub use sentences::Sentences;
pub use spans::{SpanScore, TypeRecall};
