//! Some dot-product instructions are exact only for 7-bit weights. Larger weights are rare, so they
//! are clamped, and what the clamp cuts off is added apart.

use crate::dispatch::vectorised;
use crate::quantise::Quantised;

/// Rows that each cut is applied to at once. A fine bundle has a cut in every hundred weights.
const LANES: usize = 32;

#[inline(always)]
pub fn clamp(weight: i8) -> i8 {
    weight.clamp(-64, 63)
}

/// What [`clamp`] cuts off a matrix.
#[derive(Default)]
pub struct Excess {
    /// The inputs that have a cut.
    inputs: Vec<usize>,
    /// The outputs that have any, with their cuts.
    outputs: Vec<(usize, Vec<Cut>)>,
}

struct Cut {
    /// Its input's place in `inputs`.
    column: u32,
    amount: i16,
}

impl Excess {
    pub fn of(weights: &[i8], inputs: usize) -> Self {
        let (mut excess, mut columns) = (Self::default(), vec![None; inputs]);
        for (output, row) in weights.chunks_exact(inputs).enumerate() {
            // This test vectorises, and most rows of a coarse bundle end with it.
            if row.iter().fold(0, |bits, weight| bits | weight.wrapping_add(64)) >= 0 {
                continue;
            }
            let large = row.iter().enumerate().filter(|&(_, &weight)| weight != clamp(weight));
            let cuts = large.map(|(input, &weight)| {
                let column = *columns[input].get_or_insert_with(|| {
                    excess.inputs.push(input);
                    excess.inputs.len() as u32 - 1
                });
                Cut { column, amount: (weight - clamp(weight)).into() }
            });
            excess.outputs.push((output, cuts.collect()));
        }
        excess
    }

    pub fn add_to(&self, sums: &mut [i32], block: &Quantised) {
        let (width, outputs) = (block.width, sums.len() / block.grids.len());
        let mut columns = vec![[0; LANES]; self.inputs.len()];
        let groups = block.levels.chunks(LANES * width).zip(block.grids.chunks(LANES));
        for (sums, (levels, grids)) in sums.chunks_mut(LANES * outputs).zip(groups) {
            for (column, &input) in columns.iter_mut().zip(&self.inputs) {
                for (row, (lane, grid)) in column.iter_mut().zip(grids).enumerate() {
                    *lane = levels[row * width + input].wrapping_sub(grid.zero.into());
                }
            }
            for (output, cuts) in &self.outputs {
                for (row, total) in (0..grids.len()).zip(totals(cuts, &columns)) {
                    let sum = &mut sums[row * outputs + output];
                    *sum = sum.wrapping_add(total);
                }
            }
        }
    }
}

/// What one output's cuts add to each row.
fn totals(cuts: &[Cut], columns: &[[i16; LANES]]) -> [i32; LANES] {
    vectorised(
        #[inline(always)]
        || {
            let mut totals = [0i32; LANES];
            for cut in cuts {
                for (total, &level) in totals.iter_mut().zip(&columns[cut.column as usize]) {
                    *total = total.wrapping_add(i32::from(level) * i32::from(cut.amount));
                }
            }
            totals
        },
    )
}
