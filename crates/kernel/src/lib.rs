//! CPU inference kernels: int8 linear layers and attention over packed sequences.

mod attention;
mod linear;

pub use attention::attention;
pub use linear::{Activation, PackedLinear};
