use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::SimdUnaryOp;
use rten_tensor::Matrix;

/// What a linear layer applies to its output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activation {
    None,
    Gelu,
}

/// A linear layer with int8 weights.
#[derive(Debug)]
pub struct PackedLinear {
    weights: Vec<f32>,
    bias: Vec<f32>,
    inputs: usize,
}

impl PackedLinear {
    /// `weights` is row-major `[outputs, inputs]`, with one scale and one bias for each row.
    pub fn new(weights: &[i8], scales: &[f32], bias: &[f32], inputs: usize) -> Self {
        let rows = weights.chunks(inputs).zip(scales);
        let weights = rows.flat_map(|(row, s)| row.iter().map(move |&w| f32::from(w) * s));
        Self { weights: weights.collect(), bias: bias.to_vec(), inputs }
    }

    /// Maps `[rows, inputs]` to `[rows, outputs]`.
    pub fn forward(&self, input: &[f32], activation: Activation) -> Vec<f32> {
        let (rows, outputs) = (input.len() / self.inputs, self.bias.len());
        let mut output = vec![0.0; rows * outputs];
        let a = GemmInputA::Unpacked(Matrix::from_data([rows, self.inputs], input));
        let weights = Matrix::from_data([outputs, self.inputs], &self.weights[..]);
        let options = GemmOptions { bias: Some(BiasVector::Row(&self.bias)), ..Default::default() };
        GemmExecutor::<f32>::new()
            .gemm(&mut output, a, GemmInputB::Unpacked(weights.transposed()), options)
            .expect("the shapes agree");
        if activation == Activation::Gelu {
            rten_vecmath::Gelu {}.map_mut(&mut output);
        }
        output
    }
}
