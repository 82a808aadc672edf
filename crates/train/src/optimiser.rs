//! AdamW with one clip over all gradients, and a higher rate for the layers that start new.

use std::collections::HashMap;

use anyhow::{Result, ensure};
use burn::module::{Module, ModuleVisitor, Param, ParamId};
use burn::optim::{AdamW, AdamWConfig, AdamWState, Optimizer};
use burn::tensor::Tensor;
use corrigo_model::{Network, Tagger};

use crate::parameters::{self, Parameter, as_matrix};

const MAX_GRADIENT_NORM: f32 = 1.0;

pub struct Optimiser {
    adam: AdamW,
    fixed_layers: usize,
    states: HashMap<ParamId, AdamWState<2>>,
}

pub struct Rates {
    pub encoder: f64,
    pub heads: f64,
}

/// A loss's gradients, by parameter.
pub struct Gradients(HashMap<ParamId, Tensor<2>>);

impl Gradients {
    pub fn of(loss: &Tensor<1>, network: &Network) -> Self {
        struct Collector<'a>(&'a mut burn::tensor::Gradients, HashMap<ParamId, Tensor<2>>);
        impl ModuleVisitor for Collector<'_> {
            fn visit_float<const D: usize>(&mut self, param: &Param<Tensor<D>>) {
                self.1.extend(param.val().grad_remove(self.0).map(|g| (param.id, as_matrix(g))));
            }
        }
        let mut all = loss.backward();
        let mut collector = Collector(&mut all, HashMap::new());
        network.visit(&mut collector);
        Self(collector.1)
    }

    fn norm(&self) -> Result<f32> {
        let squares = self.0.values().map(|gradient| gradient.clone().square().sum()).collect();
        let squares = pollster::block_on(Tagger::read(Tensor::cat(squares, 0)))?;
        Ok(squares.into_iter().map(f64::from).sum::<f64>().sqrt() as f32)
    }
}

impl Optimiser {
    pub fn new(fixed_layers: usize) -> Self {
        let config = AdamWConfig::new().with_beta_2(0.98).with_epsilon(1e-7).with_weight_decay(0.0);
        Self { adam: config.build(), fixed_layers, states: HashMap::new() }
    }

    pub fn step(
        &mut self,
        network: Network,
        mut gradients: Gradients,
        rates: Rates,
    ) -> Result<Network> {
        let norm = gradients.norm()?;
        ensure!(norm.is_finite(), "the gradients are not finite; try a lower learning rate");
        Ok(parameters::map(network, self.fixed_layers, |Parameter { name, id, values, .. }| {
            let Some(mut gradient) = gradients.0.remove(&id) else { return values };
            if norm > MAX_GRADIENT_NORM {
                gradient = gradient * (MAX_GRADIENT_NORM / norm);
            }
            let new = name.starts_with("heads") || name == "encoder.marks";
            let rate = if new { rates.heads } else { rates.encoder };
            let (values, state) = self.adam.step(rate, values, gradient, self.states.remove(&id));
            self.states.extend(state.map(|state| (id, state)));
            values
        }))
    }
}
