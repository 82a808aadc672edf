//! The tile for engines without relaxed SIMD. Its dot product takes whole 16-bit levels.

use std::arch::wasm32::*;
use std::array::from_fn;

use super::{Levels, Step, Sums, VECTORS};

/// Rows in a tile. This makes eight running sums; with ten, V8 runs slower on x86.
pub const ROWS: usize = 4;

pub struct Tile(Vec<Levels>);

impl Tile {
    pub fn new(levels: Vec<Levels>) -> Self {
        Self(levels)
    }

    pub fn multiply(&self, panel: &[Step]) -> Sums {
        let columns: [_; VECTORS] = from_fn(|vector| self.multiply_vector(panel, vector));
        from_fn(|row| from_fn(|vector| columns[vector][row]))
    }

    /// Widened weights need twice the registers, so a pass covers only four outputs.
    #[inline(never)]
    fn multiply_vector(&self, panel: &[Step], vector: usize) -> [v128; ROWS] {
        let mut sums = [[i32x4_splat(0); 2]; ROWS];
        for (levels, step) in self.0.iter().zip(panel) {
            let weights = step[vector];
            let halves = [i16x8_extend_low_i8x16(weights), i16x8_extend_high_i8x16(weights)];
            for (sums, levels) in sums.iter_mut().zip(levels) {
                // SAFETY: four levels are the eight bytes that this reads, and it needs no alignment.
                let levels = unsafe { v128_load64_splat(levels.as_ptr().cast()) };
                *sums =
                    from_fn(|half| i32x4_add(sums[half], i32x4_dot_i16x8(levels, halves[half])));
            }
        }
        // Each output has two neighbouring lanes.
        sums.map(|[a, b]| {
            i32x4_add(i32x4_shuffle::<0, 2, 4, 6>(a, b), i32x4_shuffle::<1, 3, 5, 7>(a, b))
        })
    }
}
