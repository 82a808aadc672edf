//! Some dot-product instructions are exact only for 7-bit weights. Larger weights are rare, so they
//! are clamped, and what the clamp cuts off is added apart.

use crate::quantise::Quantised;

#[inline(always)]
pub fn clamp(weight: i8) -> i8 {
    weight.clamp(-64, 63)
}

/// What [`clamp`] cuts off a matrix.
#[derive(Default)]
pub struct Excess(Vec<Cut>);

struct Cut {
    output: u32,
    input: u32,
    amount: i8,
}

impl Excess {
    pub fn of(weights: &[i8], inputs: usize) -> Self {
        let mut cuts = Vec::new();
        for (row, output) in weights.chunks_exact(inputs).zip(0..) {
            // This test vectorises, and most rows end with it.
            if row.iter().fold(0, |bits, weight| bits | weight.wrapping_add(64)) >= 0 {
                continue;
            }
            let all = row.iter().zip(0..).map(|(&weight, input)| (input, weight - clamp(weight)));
            let cut = all.filter(|&(_, amount)| amount != 0);
            cuts.extend(cut.map(|(input, amount)| Cut { output, input, amount }));
        }
        Self(cuts)
    }

    pub fn add_to(&self, sums: &mut [i32], block: &Quantised) {
        let sums = sums.chunks_exact_mut(sums.len() / block.grids.len());
        let rows = block.levels.chunks_exact(block.width).zip(&block.grids);
        for (sums, (levels, grid)) in sums.zip(rows) {
            for cut in &self.0 {
                let level = i32::from(levels[cut.input as usize]) - i32::from(grid.zero);
                let sum = &mut sums[cut.output as usize];
                *sum = sum.wrapping_add(level * i32::from(cut.amount));
            }
        }
    }
}
