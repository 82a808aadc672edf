//! WGSL kernels for inference on wgpu, in f32 and within WebGPU's default limits.
//!
//! Sizes are run-time arguments, so each kernel compiles once. None has a barrier or workgroup
//! memory: on a software adapter one barrier costs seconds of compilation, and half the speed.

#[cfg_attr(not(feature = "gpu"), path = "absent.rs")]
mod launch;

use burn::tensor::{Device, Int, Tensor, TensorData};
use corrigo_kernel::Activation;

use crate::dense::{indices, tensor, transposed};
pub(crate) use launch::run_on;
use launch::{Buffer, buffer, launch};

/// The rows, and the outputs, that one thread of a linear layer sums.
const TILE: usize = 8;
/// The levels in a word of weights, and the floats in a vector.
const QUAD: usize = 4;

/// WGSL, and the constants that complete it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Shader {
    template: &'static str,
    /// A line with a `$` is written this many times, numbered. That keeps values in registers,
    /// where a loop over an array might not.
    repeats: usize,
    /// The floats in the type `Part`: four or one.
    lanes: usize,
}

/// A linear layer whose weights stay int8 on the device.
#[derive(Clone, Debug)]
pub(crate) struct ShaderLinear {
    weights: Buffer,
    scale_and_bias: Buffer,
    outputs: usize,
}

impl ShaderLinear {
    pub fn accepts(inputs: usize) -> bool {
        inputs.is_multiple_of(QUAD)
    }

    /// `levels` has a row for each output.
    pub fn new(levels: &[i8], scales: &[f32], bias: &[f32], device: &Device) -> Self {
        let outputs = scales.len();
        let (padded, quads) = (outputs.next_multiple_of(TILE), levels.len() / outputs / QUAD);
        let mut words = vec![0i32; padded * quads];
        bytemuck::cast_slice_mut(&mut words)[..levels.len()].copy_from_slice(levels);
        let words = TensorData::new(transposed(&words, padded, quads), [words.len()]);
        let pairs = scales.iter().zip(bias).flat_map(|(&scale, &bias)| [scale, bias]);
        Self {
            weights: buffer(Tensor::<1, Int>::from_data(words, device)),
            scale_and_bias: buffer(tensor(pairs.collect(), [2 * outputs], device)),
            outputs,
        }
    }

    pub fn forward(&self, input: Tensor<2>, activation: Activation) -> Tensor<2> {
        let [rows, inputs] = input.dims();
        let activation = match activation {
            Activation::None => 0,
            Activation::Gelu => 1,
            Activation::GeluTanh => 2,
        };
        launch(
            Shader { template: include_str!("linear.wgsl"), repeats: TILE, lanes: QUAD },
            &[&buffer(input), &self.weights, &self.scale_and_bias],
            [rows, self.outputs],
            [rows, inputs / QUAD, self.outputs, activation],
            [self.outputs.div_ceil(TILE), rows.div_ceil(TILE)],
        )
    }
}

/// Self-attention over sequences that lie one after another.
pub(crate) struct ShaderAttention {
    spans: Buffer,
}

impl ShaderAttention {
    pub fn new(lengths: &[usize], causal: bool, device: &Device) -> Self {
        let mut spans = Vec::new();
        for &length in lengths {
            let first = spans.len() / 2;
            let seen = (1..=length).map(|so_far| if causal { so_far } else { length });
            spans.extend(seen.flat_map(|seen| [first, first + seen]));
        }
        Self { spans: buffer(indices(&spans, device)) }
    }

    pub fn forward(&self, qkv: Tensor<2>, heads: usize) -> Tensor<2> {
        let [rows, width] = [qkv.dims()[0], qkv.dims()[1] / 3];
        let (size, template) = (width / heads, include_str!("attention.wgsl"));
        let shader = Shader { template, repeats: size / lanes(size), lanes: lanes(size) };
        let inputs = [&buffer(qkv), &self.spans];
        launch(shader, &inputs, [rows, width], [rows, heads, 0, 0], [rows, heads])
    }
}

pub(crate) fn layer_norm(
    input: Tensor<2>,
    gamma: Tensor<1>,
    beta: Tensor<1>,
    epsilon: f64,
) -> Tensor<2> {
    let [rows, width] = input.dims();
    launch(
        Shader { template: include_str!("norm.wgsl"), repeats: 0, lanes: lanes(width) },
        &[&buffer(input), &buffer(gamma), &buffer(beta)],
        [rows, width],
        [rows, width, (epsilon as f32).to_bits() as usize, 0],
        [rows, 1],
    )
}

fn lanes(floats: usize) -> usize {
    if floats.is_multiple_of(QUAD) { QUAD } else { 1 }
}
