//! The network's parameters by name.

use burn::module::{Module, ModuleMapper, Param, ParamId};
use burn::tensor::Tensor;
use corrigo_model::{Array, Network, SUBWORDS, Tagger, Weights};

/// One parameter, outside the autodiff graph. A vector is a matrix of one row.
pub struct Parameter<'a> {
    pub name: &'a str,
    pub id: ParamId,
    pub is_matrix: bool,
    pub values: Tensor<2>,
}

/// The network with new values for each parameter. Parameters keep their identities. The lowest
/// `fixed_layers`, and the embeddings under them, get no gradients.
pub fn map(
    network: Network,
    fixed_layers: usize,
    change: impl FnMut(Parameter) -> Tensor<2>,
) -> Network {
    network.map(&mut Mapper { path: Vec::new(), fixed_layers, change })
}

fn is_fixed(name: &str, fixed_layers: usize) -> bool {
    let Some(part) = name.strip_prefix("encoder.") else { return false };
    let layer = part.split('.').nth(1).and_then(|number| number.parse().ok());
    layer.unwrap_or(0) < fixed_layers
}

struct Mapper<F> {
    path: Vec<String>,
    fixed_layers: usize,
    change: F,
}

impl<F: FnMut(Parameter) -> Tensor<2>> ModuleMapper for Mapper<F> {
    fn enter_module(&mut self, name: &str, _container_type: &str) {
        self.path.push(name.into());
    }

    fn exit_module(&mut self, _name: &str, _container_type: &str) {
        self.path.pop();
    }

    fn map_float<const D: usize>(&mut self, param: Param<Tensor<D>>) -> Param<Tensor<D>> {
        let (id, values, mapper) = param.consume();
        let (name, dims) = (self.path.join("."), values.dims());
        let values = as_matrix(values.without_autodiff());
        let values = (self.change)(Parameter { name: &name, id, is_matrix: D == 2, values });
        let trains = !is_fixed(&name, self.fixed_layers);
        Param::from_mapped_value(
            id,
            values.reshape(dims).autodiff().set_require_grad(trains),
            mapper,
        )
    }
}

pub fn as_matrix<const D: usize>(values: Tensor<D>) -> Tensor<2> {
    let width = values.dims()[D - 1];
    let rows = values.shape().num_elements() / width;
    values.reshape([rows, width])
}

/// A linear layer's matrix, which has a column for each output here and a row in [`Weights`].
pub fn is_linear(name: &str) -> bool {
    name.ends_with(".weight")
}

pub fn weights(tagger: &Tagger) -> Weights {
    let mut arrays = vec![(SUBWORDS.to_owned(), tagger.subwords().clone())];
    map(tagger.network.clone(), 0, |Parameter { name, is_matrix, values, .. }| {
        let stored = if is_linear(name) { values.clone().transpose() } else { values.clone() };
        let shape = stored.dims()[usize::from(!is_matrix)..].to_vec();
        let numbers = stored.into_data().try_into_vec().expect("parameters are f32");
        arrays.push((name.into(), Array::float(&shape, numbers)));
        values
    });
    Weights::new(arrays)
}
