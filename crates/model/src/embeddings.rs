//! A frozen table of subword vectors.

use std::sync::Arc;

use burn::tensor::{Device, Tensor};

use crate::dense::{indices, tensor};
use crate::{Array, Compute, Precision};

#[derive(Clone)]
pub(crate) struct Embeddings {
    /// Rows are gathered on the CPU: as floats the table would pass WebGPU's binding limit.
    pub table: Arc<Array<'static>>,
    /// A copy on a large GPU, where gathering on the CPU would hold training up.
    resident: Option<Tensor<2>>,
}

impl Embeddings {
    pub fn new(table: Array, compute: &Compute) -> Self {
        let shape = [table.shape[0], table.shape[1]];
        let resident = (compute.precision == Precision::Mixed)
            .then(|| tensor(table.clone().into_floats(), shape, &compute.device));
        Self { table: Arc::new(table.into_owned()), resident }
    }

    pub fn without_autodiff(self) -> Self {
        Self { resident: self.resident.map(Tensor::without_autodiff), ..self }
    }

    /// `[ids, width]`
    pub fn look_up(&self, ids: &[usize], device: &Device) -> Tensor<2> {
        if let Some(table) = &self.resident {
            return table.clone().select(0, indices(ids, device));
        }
        let width = self.table.shape[1];
        let mut values = vec![0.0; ids.len() * width];
        for (row, &id) in values.chunks_mut(width).zip(ids) {
            self.table.add_row(id, 1.0, row);
        }
        tensor(values, [ids.len(), width], device)
    }
}
