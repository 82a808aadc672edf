//! Puts a model on a backend. A GPU can give wrong numbers without any error, so it must first
//! reproduce the bundle's known answer.

use corrigo_model::{Backend, Compute, ModelError, Precision};

use crate::Error;

/// What a model must compute for a fixed input. It comes from int8 products, so floats match it
/// only to within a tolerance.
pub(crate) struct KnownAnswer<'a> {
    pub values: &'a [f32],
    pub tolerance: f32,
}

/// `Auto` falls back to the CPU where the GPU fails.
pub(crate) async fn load<Model>(
    backend: Backend,
    make: impl Fn(Compute) -> Result<Model, ModelError>,
    answer: impl AsyncFn(&Model) -> Result<Vec<f32>, ModelError>,
    known: KnownAnswer<'_>,
) -> Result<Model, Error> {
    let compute = Compute::open(backend).await?;
    if compute.precision == Precision::Int8 {
        return Ok(make(compute)?);
    }
    let on_gpu = async {
        let model = make(compute)?;
        let close = |(a, b): (&f32, &f32)| (a - b).abs() <= known.tolerance;
        let found = answer(&model).await?;
        let trusted =
            found.len() == known.values.len() && found.iter().zip(known.values).all(close);
        trusted.then_some(model).ok_or(Error::WrongAnswer)
    };
    match on_gpu.await {
        Err(_) if backend == Backend::Auto => Ok(make(Compute::cpu())?),
        model => model,
    }
}
