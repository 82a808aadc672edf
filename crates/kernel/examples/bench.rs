//! Times the kernels on the encoder's shapes: `cargo run --release -p corrigo-kernel --example bench`.

use std::hint::black_box;
use std::time::Instant;

use corrigo_kernel::{Activation, PackedLinear, attention};

const LAYERS: usize = 6;
const SHAPES: [(usize, usize, Activation); 4] = [
    (768, 2304, Activation::None),
    (768, 768, Activation::None),
    (768, 3072, Activation::Gelu),
    (3072, 768, Activation::None),
];

/// The shortest of several runs, which is the least disturbed by other programs.
fn best_ms<T>(mut work: impl FnMut() -> T) -> f64 {
    let times = (0..10).map(|_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e3
    });
    times.fold(f64::INFINITY, f64::min)
}

fn main() {
    let mut rng = fastrand::Rng::with_seed(0);
    let weights: Vec<_> = (0..768 * 3072).map(|_| rng.i8(-25..=25)).collect();
    // Heavy tails, so that rows have outliers as real ones do.
    let values: Vec<_> = (0..960 * 3072).map(|_| (rng.f32() - 0.5) / (rng.f32() + 0.02)).collect();
    let pack = |(inputs, outputs, _): (usize, usize, _)| {
        let scales = vec![0.01; outputs];
        PackedLinear::new(&weights[..inputs * outputs], &scales, &scales, inputs)
    };
    let pack_all = || [SHAPES; LAYERS].map(|shapes| shapes.map(pack));
    println!("packing {LAYERS} layers: {:.1} ms", best_ms(pack_all));

    let layers = pack_all();
    for (rows, length) in [(24, 24), (96, 96), (960, 96)] {
        println!("{rows} rows through {LAYERS} layers");
        for (index, (inputs, outputs, activation)) in SHAPES.into_iter().enumerate() {
            let input = &values[..rows * inputs];
            let run = |layer: &[PackedLinear; 4]| drop(layer[index].forward(input, activation));
            let ms = best_ms(|| layers.iter().for_each(run));
            let rate = (LAYERS * rows * inputs * outputs) as f64 / ms / 1e6;
            println!("  {inputs:4} -> {outputs:4} {ms:7.2} ms, {rate:.0} G multiply-adds a second");
        }
        let lengths = vec![length; rows / length];
        let ms = best_ms(|| attention(&values[..rows * 2304], &lengths, 12, 768));
        println!("  attention    {:7.2} ms", ms * LAYERS as f64);
    }
}
