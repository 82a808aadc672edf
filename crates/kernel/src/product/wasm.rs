//! The product in WebAssembly SIMD: a tile of rows times a panel of outputs, summed in registers.

#[cfg_attr(feature = "relaxed-simd", path = "wasm/relaxed.rs")]
#[cfg_attr(not(feature = "relaxed-simd"), path = "wasm/plain.rs")]
mod tile;

use std::arch::wasm32::*;
use std::array::from_fn;
use std::mem::transmute;

use super::excess::{Excess, clamp};
use crate::quantise::Quantised;
use tile::{ROWS, Tile};

/// Vectors of four outputs in a panel.
const VECTORS: usize = 4;
/// Outputs in a panel.
const PANEL: usize = 4 * VECTORS;
/// Added to each clamped weight, because the relaxed dot product is defined only for `0..=127`.
const OFFSET: i8 = 64;

/// A panel's weights for four neighbouring inputs: one 32-bit lane for each output.
type Step = [v128; VECTORS];
/// A tile's levels for four neighbouring inputs.
type Levels = [[i16; 4]; ROWS];
type Sums = [[v128; VECTORS]; ROWS];

pub struct Weights {
    /// `[panels, steps]`
    panels: Vec<Step>,
    /// The sum of each output's clamped weights.
    totals: Vec<[v128; VECTORS]>,
    excess: Excess,
}

impl Weights {
    pub fn new(weights: &[i8], inputs: usize) -> Self {
        let count = weights.len().div_ceil(PANEL * inputs);
        let mut panels = Vec::with_capacity(count * inputs.div_ceil(4));
        let mut totals = Vec::with_capacity(count);
        for rows in weights.chunks(PANEL * inputs) {
            let shifted: Vec<_> = rows.iter().map(|&weight| clamp(weight) + OFFSET).collect();
            let steps = interleave::<_, PANEL>(&shifted, inputs).into_iter();
            // SAFETY: both types are the same number of bytes, and any bits are valid for both.
            panels.extend(steps.map(|step| unsafe { transmute::<[[i8; 4]; PANEL], Step>(step) }));
            let mut total = [i32x4_splat(-i32::from(OFFSET) * inputs as i32); VECTORS];
            for step in &panels[panels.len() - inputs.div_ceil(4)..] {
                let sum =
                    |weights| i32x4_extadd_pairwise_i16x8(i16x8_extadd_pairwise_i8x16(weights));
                total = from_fn(|v| i32x4_add(total[v], sum(step[v])));
            }
            totals.push(total);
        }
        Self { panels, totals, excess: Excess::of(weights, inputs) }
    }

    pub fn multiply(&self, block: &Quantised, sums: &mut [i32]) {
        let (width, outputs) = (block.width, sums.len() / block.grids.len());
        let tiles =
            block.levels.chunks(ROWS * width).map(|rows| Tile::new(interleave(rows, width)));
        let tiles: Vec<_> = tiles.collect();
        // What the rows' zero points and the weights' offset add to the sums.
        let surplus = block.levels.chunks_exact(width).zip(&block.grids).map(|(levels, grid)| {
            let total = levels.iter().fold(0, |sum: i32, &level| sum.wrapping_add(level.into()));
            (i32x4_splat(grid.zero.into()), i32x4_splat(total.wrapping_mul(OFFSET.into())))
        });
        let surplus: Vec<_> = surplus.collect();

        let panels = self.panels.chunks_exact(width.div_ceil(4)).zip(&self.totals);
        for ((panel, totals), first) in panels.zip((0..).step_by(PANEL)) {
            let mut start = first;
            for (tile, surplus) in tiles.iter().zip(surplus.chunks(ROWS)) {
                for (raw, &(zero, offset)) in tile.multiply(panel).iter().zip(surplus) {
                    let exact =
                        |v: usize| i32x4_sub(i32x4_sub(raw[v], offset), i32x4_mul(zero, totals[v]));
                    // SAFETY: both types are the same number of bytes, and any bits are valid for both.
                    let exact = unsafe { transmute::<Step, [i32; PANEL]>(from_fn(exact)) };
                    if first + PANEL <= outputs {
                        sums[start..][..PANEL].copy_from_slice(&exact);
                    } else {
                        sums[start..][..outputs - first].copy_from_slice(&exact[..outputs - first]);
                    }
                    start += outputs;
                }
            }
        }
        self.excess.add_to(sums, block);
    }
}

/// Regroups up to `N` rows by fours of columns, padding with zeros.
fn interleave<T: Copy + Default, const N: usize>(rows: &[T], width: usize) -> Vec<[[T; 4]; N]> {
    let mut steps = vec![[[T::default(); 4]; N]; width.div_ceil(4)];
    for (lane, row) in (0..N).zip(rows.chunks_exact(width)) {
        let (fours, rest) = row.as_chunks();
        steps.iter_mut().zip(fours).for_each(|(step, four)| step[lane] = *four);
        if let Some(last) = steps.get_mut(fours.len()) {
            last[lane][..rest.len()].copy_from_slice(rest);
        }
    }
    steps
}
