//! Layer norm: tensor operations that can train, or one kernel on a GPU.

use burn::module::{Module, Param};
use burn::tensor::Tensor;
use burn::tensor::module::layer_norm;

use crate::dense::Loader;
use crate::{EncoderConfig, ModelError, shaders};

#[derive(Module, Debug)]
pub(crate) struct Norm {
    gamma: Param<Tensor<1>>,
    beta: Param<Tensor<1>>,
    epsilon: f64,
}

impl Norm {
    pub fn load(config: &EncoderConfig, loader: &Loader) -> Result<Self, ModelError> {
        let param = |name| loader.param(name, [config.width]);
        Ok(Self { gamma: param("gamma")?, beta: param("beta")?, epsilon: config.epsilon })
    }

    /// `input` is f32, at any precision.
    pub fn forward(&self, input: Tensor<2>) -> Tensor<2> {
        let (gamma, beta) = (self.gamma.val(), self.beta.val());
        match shaders::run_on(&input.device()) && shaders::run_on(&gamma.device()) {
            true => shaders::layer_norm(input, gamma, beta, self.epsilon),
            false => layer_norm(input, gamma, Some(beta), self.epsilon),
        }
    }
}
