//! Named arrays in the safetensors layout, as floats or as int8 rows with a scale each.

use std::borrow::Cow;
use std::ops::Range;

use safetensors::tensor::{Metadata, TensorView};
use safetensors::{Dtype, SafeTensors};

use crate::ModelError;

/// The scales of the int8 matrix `name` are stored as `name` with this ending.
const SCALES: &str = ".scales";
/// The part of a step within which a value counts as lying on a level, for all its float error.
const ON_LEVEL: f32 = 1e-4;

/// A vector or a matrix. A linear layer's matrix has a row for each output.
#[derive(Clone, Debug)]
pub struct Array<'a> {
    pub shape: Vec<usize>,
    values: Values<'a>,
}

#[derive(Clone, Debug)]
enum Values<'a> {
    Float(Vec<f32>),
    Int8 { levels: Cow<'a, [i8]>, scales: Vec<f32> },
}

impl<'a> Array<'a> {
    pub fn float(shape: &[usize], values: Vec<f32>) -> Self {
        Self { shape: shape.into(), values: Values::Float(values) }
    }

    fn width(&self) -> usize {
        self.shape.last().copied().unwrap_or(1)
    }

    pub fn is_rounded(&self) -> bool {
        matches!(self.values, Values::Int8 { .. })
    }

    /// Adds `factor` times a row to `sum`.
    pub(crate) fn add_row(&self, row: usize, factor: f32, sum: &mut [f32]) {
        let range = row * self.width()..(row + 1) * self.width();
        match &self.values {
            Values::Float(values) => {
                sum.iter_mut().zip(&values[range]).for_each(|(sum, x)| *sum += factor * x);
            }
            Values::Int8 { levels, scales } => {
                let step = factor * scales[row];
                sum.iter_mut().zip(&levels[range]).for_each(|(sum, &x)| *sum += step * x as f32);
            }
        }
    }

    /// Some rows of a matrix.
    pub(crate) fn rows(&self, rows: Range<usize>) -> Array<'_> {
        let range = rows.start * self.width()..rows.end * self.width();
        let shape = vec![rows.len(), self.width()];
        let values = match &self.values {
            Values::Float(values) => Values::Float(values[range].into()),
            Values::Int8 { levels, scales } => {
                Values::Int8 { levels: levels[range].into(), scales: scales[rows].into() }
            }
        };
        Array { shape, values }
    }

    pub fn into_floats(self) -> Vec<f32> {
        let width = self.width();
        match self.values {
            Values::Float(values) => values,
            Values::Int8 { levels, scales } => {
                let mut values = Vec::with_capacity(levels.len());
                for (row, scale) in levels.chunks(width).zip(scales) {
                    values.extend(row.iter().map(|&level| level as f32 * scale));
                }
                values
            }
        }
    }

    /// Rounds each row to steps of its root mean square over `fineness`, or as finely as int8
    /// allows. Coarse steps leave few distinct values, which is what makes a bundle compress.
    /// An array that is already rounded stays as it is.
    pub fn rounded(self, fineness: f32) -> Self {
        let width = self.width();
        let (levels, scales) = self.values.into_int8(width, fineness);
        Self { shape: self.shape, values: Values::Int8 { levels, scales } }
    }

    /// As [`rounded`](Self::rounded), but up or down at random, so that a change of much less than
    /// a step survives on average. `draw` is uniform from 0 to 1. Where it can, each step divides
    /// that of `before`, the array as it was before training, so unchanged values stay exact.
    pub fn rounded_at_random(
        self,
        fineness: f32,
        before: &Array,
        mut draw: impl FnMut() -> f32,
    ) -> Self {
        let Values::Float(values) = &self.values else { return self };
        let old_steps = match &before.values {
            Values::Int8 { scales, .. } => scales.as_slice(),
            Values::Float(_) => &[],
        };
        let (mut levels, mut scales) = (Vec::with_capacity(values.len()), Vec::new());
        for (n, row) in values.chunks(self.width()).enumerate() {
            let steps = Steps::of(row, fineness);
            let step =
                old_steps.get(n).and_then(|&old| steps.dividing(old)).unwrap_or(steps.usual());
            let mut level = |x: f32| (x / step + draw().clamp(ON_LEVEL, 1.0 - ON_LEVEL)).floor();
            levels.extend(row.iter().map(|&x| level(x).clamp(-127.0, 127.0) as i8));
            scales.push(step);
        }
        Self { shape: self.shape, values: Values::Int8 { levels: levels.into(), scales } }
    }

    pub(crate) fn into_int8(self) -> (Cow<'a, [i8]>, Vec<f32>) {
        let width = self.width();
        self.values.into_int8(width, f32::INFINITY)
    }

    pub fn into_owned(self) -> Array<'static> {
        let values = match self.values {
            Values::Float(values) => Values::Float(values),
            Values::Int8 { levels, scales } => {
                Values::Int8 { levels: levels.into_owned().into(), scales }
            }
        };
        Array { shape: self.shape, values }
    }
}

impl<'a> Values<'a> {
    fn into_int8(self, width: usize, fineness: f32) -> (Cow<'a, [i8]>, Vec<f32>) {
        let values = match self {
            Self::Int8 { levels, scales } => return (levels, scales),
            Self::Float(values) => values,
        };
        let (mut levels, mut scales) = (Vec::with_capacity(values.len()), Vec::new());
        for row in values.chunks(width) {
            let step = Steps::of(row, fineness).usual();
            levels.extend(row.iter().map(|x| (x / step + 0.5f32.copysign(*x)) as i8));
            scales.push(step);
        }
        (levels.into(), scales)
    }
}

/// What decides a row's step.
struct Steps {
    wanted: f32,
    /// The finest at which the row fits int8.
    finest: f32,
}

impl Steps {
    fn of(row: &[f32], fineness: f32) -> Self {
        let spread = (row.iter().map(|x| x * x).sum::<f32>() / row.len() as f32).sqrt();
        let largest = row.iter().fold(f32::MIN_POSITIVE, |most, x| most.max(x.abs()));
        Self { wanted: spread / fineness, finest: largest / 127.0 }
    }

    fn usual(&self) -> f32 {
        self.wanted.max(self.finest)
    }

    /// The finest whole part of `old` that is hardly finer than usual. The slack allows for a row
    /// that training has made a little larger, whose largest value may then lose half a step.
    fn dividing(&self, old: f32) -> Option<f32> {
        let parts = (old / self.wanted + 0.1).min(old / self.finest * (127.5 / 127.0)).floor();
        (parts >= 1.0).then(|| old / parts)
    }
}

/// Arrays by name, read in place from one buffer.
pub struct Weights {
    bytes: Vec<u8>,
    data_start: usize,
    metadata: Metadata,
}

impl Weights {
    /// Reads a safetensors file; `file` names it in errors.
    pub fn from_bytes(bytes: Vec<u8>, file: &str) -> Result<Self, ModelError> {
        let (header, metadata) =
            SafeTensors::read_metadata(&bytes).map_err(|e| ModelError::damaged(file, e))?;
        Ok(Self { bytes, data_start: size_of::<u64>() + header, metadata })
    }

    pub fn new<'a>(arrays: impl IntoIterator<Item = (String, Array<'a>)>) -> Self {
        let arrays: Vec<_> = arrays.into_iter().collect();
        let view = |dtype, shape: &[usize], bytes| {
            TensorView::new(dtype, shape.into(), bytes).expect("an array's values fill its shape")
        };
        let views = arrays.iter().flat_map(|(name, Array { shape, values })| match values {
            Values::Float(values) => {
                vec![(name.clone(), view(Dtype::F32, shape, bytemuck::cast_slice(values)))]
            }
            Values::Int8 { levels, scales } => vec![
                (name.clone(), view(Dtype::I8, shape, bytemuck::cast_slice(levels))),
                (
                    name.clone() + SCALES,
                    view(Dtype::F32, &shape[..1], bytemuck::cast_slice(scales)),
                ),
            ],
        });
        let bytes = safetensors::serialize(views, None).expect("arrays in memory serialise");
        Self::from_bytes(bytes, "weights").expect("what was just written can be read")
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        self.metadata.offset_keys().into_iter().filter(|name| !name.ends_with(SCALES))
    }

    pub fn get(&self, name: &str) -> Result<Array<'_>, ModelError> {
        let fault = |cause: &str| ModelError::Weight { name: name.into(), cause: cause.into() };
        let info = self.metadata.info(name).ok_or_else(|| fault("is missing"))?;
        let bytes = &self.bytes[self.data_start..][info.data_offsets.0..info.data_offsets.1];
        let values = match (info.dtype, info.shape.as_slice()) {
            (Dtype::F32, _) => {
                Values::Float(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect())
            }
            (Dtype::I8, &[rows, _]) => Values::Int8 {
                levels: bytemuck::cast_slice(bytes).into(),
                scales: self.shaped(&format!("{name}{SCALES}"), &[rows])?.into_floats(),
            },
            _ => return Err(fault("is neither f32 nor an int8 matrix")),
        };
        Ok(Array { shape: info.shape.clone(), values })
    }

    pub fn shaped(&self, name: &str, shape: &[usize]) -> Result<Array<'_>, ModelError> {
        let array = self.get(name)?;
        if array.shape != shape {
            let cause = format!("has shape {:?} in place of {shape:?}", array.shape);
            return Err(ModelError::Weight { name: name.into(), cause });
        }
        Ok(array)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounded_rows_come_back_within_half_a_step() {
        let values = vec![3.0, -3.0, 3.0, -3.0, 0.1, 0.7, -0.5, 0.5, 0.0, 0.0, 0.0, 0.0];
        let weights = Weights::new([("m".into(), Array::float(&[3, 4], values).rounded(2.0))]);
        let expected = [3.0, -3.0, 3.0, -3.0, 0.0, 0.75, -0.5, 0.5, 0.0, 0.0, 0.0, 0.0];
        let found = weights.get("m").unwrap().into_floats();
        assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-6), "{found:?}");
    }

    #[test]
    fn a_wrong_shape_is_named() {
        let weights = Weights::new([("v".into(), Array::float(&[2], vec![1.0, 2.0]))]);
        let message = weights.shaped("v", &[3]).unwrap_err().to_string();
        assert!(message.ends_with("v has shape [2] in place of [3]"), "{message}");
    }
}
