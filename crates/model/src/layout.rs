//! How a batch of sequences lies in the rows of a matrix, and attention over it.

use burn::tensor::activation::softmax;
use burn::tensor::{DType, Tensor};
use corrigo_kernel::{attention, causal_attention};

use crate::dense::{on_host, tensor};
use crate::shaders::ShaderAttention;
use crate::{Compute, Precision};

/// WGSL has no infinity, so masks are finite.
pub(crate) const MASKED: f32 = -1e4;
/// Padded lengths are multiples of this, so that a GPU meets few shapes.
pub(crate) const LENGTH_STEP: usize = 8;

pub(crate) enum Layout {
    /// One after another, with no padding.
    Packed { lengths: Vec<usize>, causal: bool },
    /// The same, on a GPU.
    PackedOnGpu(ShaderAttention),
    /// `length` rows each. The mask is `[sequences, 1, 1, length]`, or if causal
    /// `[1, 1, length, length]`.
    Padded { length: usize, mask: Tensor<4> },
}

impl Layout {
    pub fn new(lengths: Vec<usize>, compute: &Compute) -> Self {
        Self::masked(lengths, false, compute)
    }

    /// A layout in which no subword attends to those after it.
    pub fn causal(lengths: Vec<usize>, compute: &Compute) -> Self {
        Self::masked(lengths, true, compute)
    }

    fn masked(lengths: Vec<usize>, causal: bool, compute: &Compute) -> Self {
        if compute.precision == Precision::Int8 {
            return Self::Packed { lengths, causal };
        }
        if compute.uses_shaders() {
            return Self::PackedOnGpu(ShaderAttention::new(&lengths, causal, &compute.device));
        }
        let length = lengths.iter().max().map_or(0, |most| most.next_multiple_of(LENGTH_STEP));
        let row = |&used: &usize| (0..length).map(move |n| if n < used { 0.0 } else { MASKED });
        // Padding comes last, so a causal mask hides it too.
        let (shape, seen) = match causal {
            true => ([1, 1, length, length], (1..=length).collect()),
            false => ([lengths.len(), 1, 1, length], lengths),
        };
        let mask = tensor(seen.iter().flat_map(row).collect(), shape, &compute.device);
        Self::Padded { length, mask: mask.cast(product_type(compute.precision)) }
    }

    /// The rows that a sequence of `length` subwords takes.
    pub fn rows(&self, length: usize) -> usize {
        match self {
            Self::Packed { .. } | Self::PackedOnGpu(_) => length,
            Self::Padded { length, .. } => *length,
        }
    }

    /// Self-attention, from `[rows, 3 * width]` (query, key, value) to `[rows, width]`.
    pub fn attend(&self, qkv: Tensor<2>, heads: usize) -> Tensor<2> {
        let [rows, width] = [qkv.dims()[0], qkv.dims()[1] / 3];
        match self {
            Self::Packed { lengths, causal } => {
                let kernel = if *causal { causal_attention } else { attention };
                on_host(qkv, |qkv| kernel(qkv, lengths, heads, width))
            }
            Self::PackedOnGpu(attention) => attention.forward(qkv, heads),
            Self::Padded { length, mask } => {
                let size = width / heads;
                // [sequences, 3 * heads, length, size]
                let qkv = qkv.reshape([rows / length, *length, 3 * heads, size]).swap_dims(1, 2);
                let [query, key, value] =
                    [0, 1, 2].map(|n| qkv.clone().narrow(1, n * heads, heads));
                let scores = (query / (size as f32).sqrt()).matmul(key.swap_dims(2, 3));
                let weights = softmax(scores + mask.clone(), 3);
                weights.matmul(value).swap_dims(1, 2).reshape([rows, width])
            }
        }
    }
}

/// The type that the encoder's matrix products are made in.
pub(crate) fn product_type(precision: Precision) -> DType {
    if precision == Precision::Mixed { DType::BF16 } else { DType::F32 }
}
