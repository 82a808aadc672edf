//! The product on rten-gemm's kernels, which take the levels' low bytes. The few high bytes are
//! added apart.

use std::borrow::Cow;

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};
use rten_tensor::Matrix;
use rten_tensor::prelude::*;

use super::excess::{Excess, clamp};
use super::outliers::Outliers;
use crate::dispatch::vectorised;
use crate::quantise::{Quantised, bytes_of};

type Gemm = GemmExecutor<u8, i8, i32>;

thread_local! {
    // Making one asks the CPU for its features, which is slow in a virtual machine.
    static GEMM: Gemm = Gemm::new();
}

pub struct Weights {
    packed: PackedBMatrix<i8>,
    excess: Excess,
    outliers: Outliers,
}

impl Weights {
    pub fn new(weights: &[i8], inputs: usize) -> Self {
        Self::pack(weights, inputs, GEMM.with(Gemm::may_saturate))
    }

    fn pack(weights: &[i8], inputs: usize, seven_bits: bool) -> Self {
        let (dense, excess) = if seven_bits {
            (weights.iter().copied().map(clamp).collect(), Excess::of(weights, inputs))
        } else {
            (Cow::Borrowed(weights), Excess::default())
        };
        let dense = Matrix::from_data([weights.len() / inputs, inputs], &*dense).transposed();
        let (packed, by_input) =
            rayon::join(|| GEMM.with(|gemm| gemm.prepack_b(dense)), || dense.to_vec());
        Self { packed, excess, outliers: Outliers { by_input } }
    }

    pub fn multiply(&self, block: &Quantised, sums: &mut [i32]) {
        let low = low_bytes(&block.levels);
        let low = Matrix::from_data([block.grids.len(), block.width], &low[..]);
        let zeros: Vec<_> = block.grids.iter().map(|grid| unsigned(grid.zero)).collect();
        GEMM.with(|gemm| {
            let low = gemm.prepack_a_quantized(low, QuantParams { zero_point: &zeros })?;
            let weights = GemmInputB::Packed(&self.packed);
            gemm.gemm(sums, GemmInputA::Packed(&low), weights, GemmOptions::default())
        })
        .expect("the layer checks the shapes");
        self.excess.add_to(sums, block);
        self.outliers.add_to(sums, block);
    }
}

#[inline(always)]
fn unsigned(byte: i8) -> u8 {
    byte.cast_unsigned() ^ 0x80
}

fn low_bytes(levels: &[i16]) -> Vec<u8> {
    let mut lows = vec![0; levels.len()];
    vectorised(
        #[inline(always)]
        || {
            lows.iter_mut()
                .zip(levels)
                .for_each(|(low, &level)| *low = unsigned(bytes_of(level)[0]))
        },
    );
    lows
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::quantise::Grid;

    #[test]
    fn seven_bit_weights_give_the_same_sums_on_any_cpu() {
        let weights = [127, 127, -127, -128, 64, -65, 63, -64];
        let grids = vec![Grid { step: 1.0, zero: -128 }];
        let block = Quantised { levels: vec![127, 127, -128, 872], grids, width: 4 };
        let mut sums = [0; 2];
        Weights::pack(&weights, 4, true).multiply(&block, &mut sums);
        assert_eq!(sums, [2 * 255 * 127 - 1000 * 128, -255 - 1000 * 64]);
    }
}
