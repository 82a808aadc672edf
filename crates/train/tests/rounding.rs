//! The random rounding that keeps a short run's updates.

use corrigo_model::Array;

/// How far a coarsely rounded row's values move when `change` is added and it is rounded again.
fn moved(change: f32, fineness: f32) -> Vec<f32> {
    let values = Vec::from_iter((0..10_000).map(|n| (n as f32).sin()));
    let before = Array::float(&[1, values.len()], values).rounded(4.0);
    let old = before.clone().into_floats();
    let trained = Array::float(&before.shape, old.iter().map(|x| x + change).collect());
    let mut draws = (0..).map(|n| (f64::from(n) * 0.618_033_988_7).fract() as f32);
    let new = trained.rounded_at_random(fineness, &before, || draws.next().unwrap());
    new.into_floats().iter().zip(old).map(|(new, old)| new - old).collect()
}

#[test]
fn random_rounding_leaves_untouched_values_exact() {
    for fineness in [4.0, 10.0, 20.0, 1000.0] {
        assert!(moved(0.0, fineness).iter().all(|by| by.abs() < 1e-6), "{fineness}");
    }
}

#[test]
fn random_rounding_keeps_a_change_of_a_twentieth_of_a_step() {
    for change in [0.009, -0.009] {
        let mean = moved(change, 4.0).iter().sum::<f32>() / 10_000.0;
        assert!((mean - change).abs() < 2e-4, "{mean}");
    }
}
