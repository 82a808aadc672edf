//! Exact integer products of quantised rows and weights.
//!
//! Each platform has a `Weights` whose `multiply` sets `sums[row, output]` to the sum over the
//! inputs of `(level - zero) * weight`.

mod excess;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(not(target_family = "wasm"))]
mod outliers;
#[cfg(target_family = "wasm")]
mod wasm;

#[cfg(not(target_family = "wasm"))]
pub use native::Weights;
#[cfg(target_family = "wasm")]
pub use wasm::Weights;

/// How many rows to multiply at once: enough to pay for reading the weights, and few enough to
/// stay in the cache.
pub const BLOCK_ROWS: usize = 64;
