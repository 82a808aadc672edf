//! The small modules that the network is made of, and their loading from [`Weights`].

use std::sync::Arc;

use burn::module::{Module, Param};
use burn::tensor::activation::{gelu, gelu_approximate};
use burn::tensor::module::linear;
use burn::tensor::{Device, Int, Tensor, TensorData};
use corrigo_kernel::{Activation, PackedLinear};

use crate::shaders::{self, ShaderLinear};
use crate::{Array, Compute, ModelError, Precision, Weights};

/// A linear layer: a tensor product that can train, or a kernel over int8 weights.
#[derive(Module, Debug)]
pub struct Dense {
    /// `[inputs, outputs]`, the transpose of what is stored.
    weight: Option<Param<Tensor<2>>>,
    bias: Option<Param<Tensor<1>>>,
    #[module(skip)]
    packed: Option<Arc<Packed>>,
}

#[derive(Debug)]
enum Packed {
    Cpu(Box<PackedLinear>),
    Gpu(Box<ShaderLinear>),
}

impl Dense {
    pub(crate) fn new(weight: Array, bias: Vec<f32>, compute: &Compute) -> Self {
        let (outputs, inputs) = (weight.shape[0], weight.shape[1]);
        // A GPU rounds nothing, so that it gives what floats give.
        let on_gpu = compute.uses_shaders() && weight.is_rounded() && ShaderLinear::accepts(inputs);
        if on_gpu || compute.precision == Precision::Int8 {
            let (levels, scales) = weight.into_int8();
            let packed = match on_gpu {
                true => {
                    Packed::Gpu(ShaderLinear::new(&levels, &scales, &bias, &compute.device).into())
                }
                false => Packed::Cpu(PackedLinear::new(&levels, &scales, &bias, inputs).into()),
            };
            return Self { weight: None, bias: None, packed: Some(Arc::new(packed)) };
        }
        let weight = transposed(&weight.into_floats(), outputs, inputs);
        Self {
            weight: Some(Param::from_tensor(tensor(weight, [inputs, outputs], &compute.device))),
            bias: Some(Param::from_tensor(tensor(bias, [outputs], &compute.device))),
            packed: None,
        }
    }

    /// `[rows, inputs]` to `[rows, outputs]`, in the input's type.
    pub(crate) fn forward(&self, input: Tensor<2>, activation: Activation) -> Tensor<2> {
        let dtype = input.dtype();
        let output = match (self.packed.as_deref(), &self.weight) {
            (Some(Packed::Cpu(layer)), _) => {
                return on_host(input, |rows| layer.forward(rows, activation));
            }
            (Some(Packed::Gpu(layer)), _) => return layer.forward(input, activation),
            (_, Some(weight)) => {
                let bias = self.bias.as_ref().map(|bias| bias.val().cast(dtype));
                linear(input, weight.val().cast(dtype), bias)
            }
            (None, None) => unreachable!("`new` sets one of the two"),
        };
        match activation {
            Activation::None => output,
            Activation::Gelu => gelu(output),
            Activation::GeluTanh => gelu_approximate(output),
        }
    }
}

/// A matrix product whose inner size is tiny. On wgpu it avoids the general kernel, which takes
/// longer to compile than all the others together.
pub(crate) fn thin_product(left: Tensor<2>, right: Tensor<2>) -> Tensor<2> {
    match shaders::run_on(&left.device()) {
        true => (left.unsqueeze_dim::<3>(2) * right.unsqueeze()).sum_dim(1).squeeze_dim(1),
        false => left.matmul(right),
    }
}

/// Runs a kernel that keeps the number of rows on a CPU tensor's own memory.
pub(crate) fn on_host(input: Tensor<2>, kernel: impl FnOnce(&[f32]) -> Vec<f32>) -> Tensor<2> {
    let ([rows, _], device) = (input.dims(), input.device());
    let output = kernel(input.into_data().as_slice().expect("CPU activations are f32"));
    let width = output.len() / rows;
    tensor(output, [rows, width], &device)
}

pub(crate) fn tensor<const D: usize>(
    values: Vec<f32>,
    shape: [usize; D],
    device: &Device,
) -> Tensor<D> {
    Tensor::from_data(TensorData::new(values, shape), device)
}

pub(crate) fn indices(values: &[usize], device: &Device) -> Tensor<1, Int> {
    let values: Vec<i32> = values.iter().map(|&value| value as i32).collect();
    let count = values.len();
    Tensor::from_data(TensorData::new(values, [count]), device)
}

/// Waits for a result and brings it to the CPU.
pub(crate) async fn read<const D: usize>(values: Tensor<D>) -> Result<Vec<f32>, ModelError> {
    let data = values.into_data_async().await.map_err(|e| ModelError::Device(e.to_string()))?;
    data.try_into_vec().map_err(|e| ModelError::Device(e.to_string()))
}

/// The transpose of a row-major matrix.
pub fn transposed<T: Copy + Default>(values: &[T], rows: usize, columns: usize) -> Vec<T> {
    const BLOCK: usize = 16;
    let mut result = vec![T::default(); values.len()];
    for first in (0..rows).step_by(BLOCK) {
        for column in 0..columns {
            for row in first..rows.min(first + BLOCK) {
                result[column * rows + row] = values[row * columns + column];
            }
        }
    }
    result
}

/// Builds modules from the weights under one path, which is also their path in the network.
#[derive(Clone)]
pub(crate) struct Loader<'a> {
    pub weights: &'a Weights,
    pub compute: &'a Compute,
    pub path: String,
}

impl Loader<'_> {
    pub fn at(&self, name: impl std::fmt::Display) -> Self {
        Self { path: format!("{}{name}.", self.path), ..*self }
    }

    fn array(&self, name: &str, shape: &[usize]) -> Result<Array<'_>, ModelError> {
        self.weights.shaped(&format!("{}{name}", self.path), shape)
    }

    pub fn param<const D: usize>(
        &self,
        name: &str,
        shape: [usize; D],
    ) -> Result<Param<Tensor<D>>, ModelError> {
        let values = self.array(name, &shape)?.into_floats();
        Ok(Param::from_tensor(tensor(values, shape, &self.compute.device)))
    }

    pub fn dense(&self, name: &str, inputs: usize, outputs: usize) -> Result<Dense, ModelError> {
        let layer = self.at(name);
        let bias = layer.array("bias", &[outputs])?.into_floats();
        Ok(Dense::new(layer.array("weight", &[outputs, inputs])?, bias, self.compute))
    }
}
