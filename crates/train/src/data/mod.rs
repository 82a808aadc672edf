//! From corpora to batches of labelled sequences.

mod batches;
mod corpora;
mod example;
mod passages;

pub use batches::{BYTES_PER_SUBWORD, Batches};
pub use corpora::{Corpora, corrections_beside};
pub use example::{Example, Target};
pub use passages::{Pair, Passages};
