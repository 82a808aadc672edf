//! From corpora to batches of labelled sequences.

mod batches;
mod corpora;
mod example;
mod passages;

pub use batches::Batches;
pub use corpora::Corpora;
pub use example::{Example, Target};
pub use passages::{Passages, Pair};
