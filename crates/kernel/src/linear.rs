//! A linear layer with int8 weights, and activations that are quantised row by row.

use std::fmt;

use rten_simd::SimdUnaryOp;
use rten_vecmath::{ApproxGelu, Gelu};

use crate::dispatch::{for_each, vectorised};
use crate::product::{BLOCK_ROWS, Weights};
use crate::quantise::Quantised;

/// What a linear layer applies to its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    None,
    /// The exact form, with the error function.
    Gelu,
    /// The approximation with tanh, which GPT-2 uses.
    GeluTanh,
}

/// A linear layer, laid out for this machine's integer instructions.
pub struct PackedLinear {
    weights: Weights,
    scales: Vec<f32>,
    bias: Vec<f32>,
    inputs: usize,
}

impl PackedLinear {
    /// `weights` is row-major `[outputs, inputs]`, with one scale and one bias for each row.
    /// Weights outside `-64..=63` are exact too, but slow on some machines unless they are rare.
    ///
    /// # Panics
    /// If the layer is empty or the lengths disagree.
    pub fn new(weights: &[i8], scales: &[f32], bias: &[f32], inputs: usize) -> Self {
        assert!(!weights.is_empty(), "a layer needs inputs and outputs");
        assert_eq!(weights.len(), scales.len() * inputs, "each row of weights needs one scale");
        assert_eq!(bias.len(), scales.len(), "each row of weights needs one bias");
        let weights = Weights::new(weights, inputs);
        Self { weights, scales: scales.to_vec(), bias: bias.to_vec(), inputs }
    }

    /// Maps `[rows, inputs]` to `[rows, outputs]`. No row's result depends on the other rows.
    ///
    /// # Panics
    /// If `input` is not a whole number of rows.
    pub fn forward(&self, input: &[f32], activation: Activation) -> Vec<f32> {
        assert!(input.len().is_multiple_of(self.inputs), "the input must be whole rows");
        let outputs = self.bias.len();
        // Each cell holds an integer sum and then its float's bits, which halves the cache needed.
        let mut cells = vec![0; input.len() / self.inputs * outputs];
        let blocks = input.chunks(BLOCK_ROWS * self.inputs);
        for_each(blocks.zip(cells.chunks_mut(BLOCK_ROWS * outputs)), |(block, cells)| {
            let block = Quantised::new(block, self.inputs);
            self.weights.multiply(&block, cells);
            for (row, grid) in cells.chunks_exact_mut(outputs).zip(&block.grids) {
                self.finish_row(row, grid.step, activation);
            }
        });
        cells.into_iter().map(|bits| f32::from_bits(bits.cast_unsigned())).collect()
    }

    fn finish_row(&self, cells: &mut [i32], step: f32, activation: Activation) {
        vectorised(
            #[inline(always)]
            || {
                for ((cell, scale), bias) in cells.iter_mut().zip(&self.scales).zip(&self.bias) {
                    *cell = (*cell as f32 * step * scale + bias).to_bits().cast_signed();
                }
            },
        );
        // SAFETY: `i32` and `f32` have the same layout, and any bits are valid for both.
        let (_, values, _) = unsafe { cells.align_to_mut() };
        match activation {
            Activation::None => {}
            Activation::Gelu => Gelu {}.map_mut(values),
            Activation::GeluTanh => ApproxGelu {}.map_mut(values),
        }
    }
}

impl fmt::Debug for PackedLinear {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "PackedLinear({} -> {})", self.inputs, self.bias.len())
    }
}
