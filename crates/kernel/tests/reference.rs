//! The kernels against plain `f64` arithmetic. `test-wasm.sh` runs the same tests in WebAssembly.

use corrigo_kernel::{Activation, PackedLinear, attention};
use fastrand::Rng;

/// Roughly normal, with a standard deviation of one.
fn noise(count: usize, seed: u64) -> Vec<f32> {
    let mut rng = Rng::with_seed(seed);
    (0..count).map(|_| (0..12).map(|_| rng.f32()).sum::<f32>() - 6.0).collect()
}

/// Noise in which four columns are 20 to 50 times larger than the rest.
fn with_outliers(rows: usize, width: usize) -> Vec<f32> {
    let mut values = noise(rows * width, 1);
    for row in values.chunks_mut(width) {
        for (column, size) in [(77, -20.0), (78, 30.0), (453, -40.0), (588, 50.0)] {
            row[column] += size;
        }
    }
    values
}

fn gelu(x: f64) -> f64 {
    // The midpoint rule on the normal density, from zero to `x`.
    let slice = x.clamp(-8.0, 8.0) / 1000.0;
    let area: f64 = (0..1000).map(|i| (-((f64::from(i) + 0.5) * slice).powi(2) / 2.0).exp()).sum();
    x * (0.5 + area * slice / std::f64::consts::TAU.sqrt())
}

fn dot<T: Copy + Into<f64>>(a: &[f32], b: &[T]) -> f64 {
    a.iter().zip(b).map(|(&a, &b)| f64::from(a) * b.into()).sum()
}

#[track_caller]
fn assert_close(actual: &[f32], expected: &[f64], tolerance: f64) {
    assert_eq!(actual.len(), expected.len());
    let error: f64 = actual.iter().zip(expected).map(|(&a, e)| (f64::from(a) - e).powi(2)).sum();
    let size: f64 = expected.iter().map(|e| e * e).sum();
    assert!(error.sqrt() <= tolerance * size.sqrt(), "relative error {}", (error / size).sqrt());
}

struct Layer {
    weights: Vec<i8>,
    scales: Vec<f32>,
    bias: Vec<f32>,
    inputs: usize,
}

impl Layer {
    fn new(inputs: usize, outputs: usize, weight_spread: f32) -> Self {
        let weights =
            noise(inputs * outputs, 2).iter().map(|w| (w * weight_spread) as i8).collect();
        let scale = |noise: &f32| (7.0 + noise) / 7.0 / weight_spread / (inputs as f32).sqrt();
        let scales = noise(outputs, 3).iter().map(scale).collect();
        Self { weights, scales, bias: noise(outputs, 4), inputs }
    }

    fn forward(&self, input: &[f32], activation: Activation) -> Vec<f32> {
        PackedLinear::new(&self.weights, &self.scales, &self.bias, self.inputs)
            .forward(input, activation)
    }

    #[track_caller]
    fn check(&self, input: &[f32], activation: Activation, tolerance: f64) {
        let mut expected = Vec::new();
        for row in input.chunks(self.inputs) {
            for (output, weights) in self.weights.chunks(self.inputs).enumerate() {
                let sum = dot(row, weights) * f64::from(self.scales[output]);
                let sum = sum + f64::from(self.bias[output]);
                expected.push(if activation == Activation::Gelu { gelu(sum) } else { sum });
            }
        }
        assert_close(&self.forward(input, activation), &expected, tolerance);
    }
}

/// Whole numbers that get a step of one, so that nothing is lost to rounding: the range of a byte
/// is reached in many columns, and wide rows have outliers beyond it.
fn on_the_grid(rows: usize, width: usize, rng: &mut Rng) -> Vec<f32> {
    let mut values = Vec::new();
    for _ in 0..rows {
        let lowest = -rng.i16(0..128);
        let mut row: Vec<_> = (0..width).map(|_| rng.i16(lowest..=lowest + 255)).collect();
        row[..width.min(32)].fill(lowest + 255);
        row[width - 1] = lowest;
        for _ in 0..rng.usize(0..=width / 96) {
            row[rng.usize(32..width - 1)] = rng.i16(400..5000);
        }
        values.extend(row.into_iter().map(f32::from));
    }
    values
}

#[test]
fn products_are_exact_for_any_shape_and_weights_of_any_size() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..60 {
        let width = if rng.bool() { rng.usize(2..40) } else { rng.usize(40..1200) };
        let input = on_the_grid(rng.usize(1..150), width, &mut rng);
        Layer::new(width, rng.usize(1..70), 60.0).check(&input, Activation::None, 1e-6);
    }
}

#[test]
fn many_large_outliers_in_one_row_are_exact() {
    let mut input = on_the_grid(1, 1200, &mut Rng::with_seed(9));
    input.iter_mut().skip(33).step_by(32).take(30).for_each(|value| *value = 12_000.0);
    let layer = Layer { weights: vec![-128; 300 * 1200], ..Layer::new(1200, 300, 8.0) };
    layer.check(&input, Activation::None, 1e-4);
}

#[test]
fn outlier_columns_cost_no_precision() {
    Layer::new(768, 96, 8.0).check(&with_outliers(20, 768), Activation::None, 0.003);
}

#[test]
fn one_sided_rows_use_the_whole_byte() {
    let input: Vec<_> = noise(4 * 3072, 6).iter().map(|&x| gelu(x.into()) as f32).collect();
    Layer::new(3072, 64, 8.0).check(&input, Activation::None, 0.004);
}

#[test]
fn the_largest_sums_do_not_overflow() {
    let input: Vec<_> = (0..3072).map(|column| if column % 32 < 20 { 1e6 } else { 1.0 }).collect();
    let layer = Layer { weights: vec![127; 3072], ..Layer::new(3072, 1, 8.0) };
    layer.check(&input, Activation::None, 1e-3);
}

#[test]
fn gelu_follows_the_bias() {
    let input = on_the_grid(5, 50, &mut Rng::with_seed(7));
    let input: Vec<_> = input.iter().map(|value| value / 64.0).collect();
    Layer::new(50, 37, 8.0).check(&input, Activation::Gelu, 1e-5);
}

#[test]
fn zero_constant_and_missing_rows_work() {
    for input in [&[0.0; 9][..], &[-2.5; 9], &[1e-42; 9], &[]] {
        Layer::new(9, 5, 8.0).check(input, Activation::None, 1e-6);
        Layer::new(1, 5, 8.0).check(input, Activation::None, 1e-6);
    }
}

#[test]
fn batching_changes_nothing() {
    let (layer, input) = (Layer::new(768, 40, 8.0), with_outliers(70, 768));
    let alone = input.chunks(768).flat_map(|row| layer.forward(row, Activation::Gelu));
    assert_eq!(alone.collect::<Vec<_>>(), layer.forward(&input, Activation::Gelu));
}

#[track_caller]
fn check_attention(lengths: &[usize], heads: usize, size: usize) {
    let qkv = noise(lengths.iter().sum::<usize>() * 3 * heads * size, 8);
    let part = |row, part, head| &qkv[((3 * row + part) * heads + head) * size..][..size];
    let (mut expected, mut rows) = (Vec::new(), 0..0);
    for length in lengths {
        rows = rows.end..rows.end + length;
        for (row, head) in rows.clone().flat_map(|row| (0..heads).map(move |head| (row, head))) {
            let score = |key| dot(part(row, 0, head), part(key, 1, head)) / (size as f64).sqrt();
            let weights: Vec<_> = rows.clone().map(|key| score(key).exp()).collect();
            expected.extend((0..size).map(|column| {
                let values: Vec<_> = rows.clone().map(|key| part(key, 2, head)[column]).collect();
                dot(&values, &weights) / weights.iter().sum::<f64>()
            }));
        }
    }
    assert_close(&attention(&qkv, lengths, heads, heads * size), &expected, 1e-5);
}

#[test]
fn attention_stays_within_each_sequence() {
    check_attention(&[24, 1, 128, 33], 2, 64);
}

#[test]
fn attention_takes_odd_and_empty_shapes() {
    check_attention(&[3, 0, 7], 3, 5);
    check_attention(&[], 1, 1);
}
