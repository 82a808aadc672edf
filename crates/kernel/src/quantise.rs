//! Rounds each row of activations to integer levels.
//!
//! A few values in a transformer's row are tens of times larger than the rest, and a step that
//! fitted them into a byte would flatten everything else. So the step fits the ordinary values into
//! a byte, and the outliers run over into a second byte, which is zero almost everywhere.

use crate::dispatch::vectorised;

/// Columns are dealt into this many groups, whose peaks stand in for the row's largest values.
const GROUPS: usize = 32;
/// Outliers cost time, so a value that would widen the step by less than this factor is ordinary.
const LEAST_GAIN: f32 = 1.5;
/// Leaves room for the zero point and for rounding within an `i16`.
const MAX_LEVEL: usize = 32_000;
/// Adding this to a small float leaves the nearest integer in its low bits.
const ROUNDER: f32 = (3 << 22) as f32;

/// How one row's levels map back to values: `step * (level - zero)`.
#[derive(Clone, Copy)]
pub struct Grid {
    pub step: f32,
    pub zero: i8,
}

/// A block of quantised rows.
pub struct Quantised {
    /// `[rows, width]`
    pub levels: Vec<i16>,
    pub grids: Vec<Grid>,
    pub width: usize,
}

impl Quantised {
    pub fn new(values: &[f32], width: usize) -> Self {
        let mut levels = vec![0; values.len()];
        let rows = values.chunks_exact(width).zip(levels.chunks_exact_mut(width));
        let grids = rows.map(|(row, levels)| quantise_row(row, levels)).collect();
        Self { levels, grids, width }
    }
}

/// Splits a level into `[low, high]`, such that it equals `low + 256 * high`.
#[cfg(any(not(target_family = "wasm"), feature = "relaxed-simd"))]
#[inline(always)]
pub fn bytes_of(level: i16) -> [i8; 2] {
    [level as i8, (level.wrapping_add(128) >> 8) as i8]
}

fn quantise_row(row: &[f32], levels: &mut [i16]) -> Grid {
    vectorised(
        #[inline(always)]
        || {
            let grid = choose_grid(row);
            let (per_step, rounder) = (grid.step.recip(), ROUNDER + f32::from(grid.zero));
            for (level, value) in levels.iter_mut().zip(row) {
                *level = (value * per_step + rounder).to_bits() as i16;
            }
            grid
        },
    )
}

#[inline(always)]
fn choose_grid(row: &[f32]) -> Grid {
    // The bits of floats that are not negative sort as the floats do, and integers vectorise.
    let (mut above, mut below) = ([0; GROUPS], [0; GROUPS]);
    let (chunks, rest) = row.as_chunks::<GROUPS>();
    let mut last = [0.0; GROUPS];
    last[..rest.len()].copy_from_slice(rest);
    for chunk in chunks {
        raise(&mut above, &mut below, chunk);
    }
    raise(&mut above, &mut below, &last);
    let mut peaks = above;
    peaks.iter_mut().zip(below).for_each(|(peak, below)| *peak = below.max(*peak));
    // About one value in a hundred may become an outlier.
    let reach = nth_largest(peaks, (row.len() / 96).min(20)) * LEAST_GAIN;
    peaks.iter_mut().for_each(|peak| *peak *= i32::from(*peak <= reach.to_bits().cast_signed()));
    let ordinary = largest(peaks);
    let (above, below) = (largest(above), largest(below));
    let range = above.min(ordinary) + below.min(ordinary);

    // No sum of levels times weights may overflow, even if every value is an outlier.
    let max_level = MAX_LEVEL.min(i32::MAX as usize / 129 / row.len());
    let step = (range / 255.0).max(above.max(below) / max_level as f32).max(f32::MIN_POSITIVE);
    Grid { step, zero: ((below.min(ordinary) / step + 0.5) as u8 ^ 0x80) as i8 }
}

#[inline(always)]
fn raise(above: &mut [i32; GROUPS], below: &mut [i32; GROUPS], values: &[f32; GROUPS]) {
    for group in 0..GROUPS {
        above[group] = above[group].max(values[group].to_bits().cast_signed());
        below[group] = below[group].max((-values[group]).to_bits().cast_signed());
    }
}

#[inline(always)]
fn largest(bits: [i32; GROUPS]) -> f32 {
    f32::from_bits(bits.into_iter().fold(0, i32::max).cast_unsigned())
}

/// Counts from zero. Comparing all pairs needs no branch, which makes it faster than selection.
#[inline(always)]
fn nth_largest(mut bits: [i32; GROUPS], n: usize) -> f32 {
    let mut at_least = [0i32; GROUPS];
    for other in bits {
        for (count, value) in at_least.iter_mut().zip(bits) {
            *count = count.wrapping_add(i32::from(other >= value));
        }
    }
    for (value, count) in bits.iter_mut().zip(at_least) {
        *value = if count > n as i32 { *value } else { 0 };
    }
    largest(bits)
}
