//! CPU inference kernels: int8 linear layers, and attention over packed sequences.
//!
//! A linear layer has three stages. `quantise` turns each row of activations into integers,
//! `product` multiplies them exactly by the weights, and `linear` scales the sums back. Only the
//! product differs between platforms, so they all compute the same sums.

mod attention;
mod dispatch;
mod linear;
mod product;
mod quantise;

pub use attention::{attention, causal_attention};
pub use linear::{Activation, PackedLinear};
