//! The tile on relaxed SIMD's byte dot product, which is one instruction on recent CPUs.

use std::arch::wasm32::*;
use std::array::from_fn;

use super::{Levels, Step, Sums, VECTORS};
use crate::quantise::bytes_of;

/// Rows in a tile. This makes eight running sums; with ten, V8 runs slower on x86.
pub const ROWS: usize = 2;

pub struct Tile {
    /// The levels' low bytes, four to a word.
    low: Vec<[u32; ROWS]>,
    /// Each row's words of high bytes that are not zero, padded to the same number.
    high: Vec<[High; ROWS]>,
}

#[derive(Clone, Copy, Default)]
struct High {
    step: usize,
    bytes: u32,
}

impl Tile {
    pub fn new(levels: Vec<Levels>) -> Self {
        let words = |byte: usize| -> Vec<[u32; ROWS]> {
            let mut words = vec![[[0; 4]; ROWS]; levels.len()];
            let bytes = words.as_flattened_mut().as_flattened_mut().iter_mut();
            for (out, &level) in bytes.zip(levels.as_flattened().as_flattened()) {
                *out = bytes_of(level)[byte].cast_unsigned();
            }
            words.into_iter().map(|step| step.map(u32::from_le_bytes)).collect()
        };
        let (mut high, mut counts) = (Vec::new(), [0; ROWS]);
        for (step, words) in words(1).into_iter().enumerate() {
            for (row, bytes) in words.into_iter().enumerate().filter(|&(_, bytes)| bytes != 0) {
                if counts[row] == high.len() {
                    high.push([High::default(); ROWS]);
                }
                high[counts[row]][row] = High { step, bytes };
                counts[row] += 1;
            }
        }
        Self { low: words(0), high }
    }

    #[target_feature(enable = "relaxed-simd")]
    #[inline(never)]
    pub fn multiply(&self, panel: &[Step]) -> Sums {
        let add = |sums: &mut [v128; VECTORS], bytes: u32, step: &Step| {
            let bytes = u32x4_splat(bytes);
            *sums = from_fn(|v| i32x4_relaxed_dot_i8x16_i7x16_add(bytes, step[v], sums[v]));
        };
        let mut sums = [[i32x4_splat(0); VECTORS]; ROWS];
        for high in &self.high {
            for row in 0..ROWS {
                add(&mut sums[row], high[row].bytes, &panel[high[row].step]);
            }
        }
        sums = sums.map(|row| row.map(|sum| i32x4_shl(sum, 8)));
        for (low, step) in self.low.iter().zip(panel) {
            for row in 0..ROWS {
                add(&mut sums[row], low[row], step);
            }
        }
        sums
    }
}
