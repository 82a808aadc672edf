//! The product on rten-gemm's kernels, which take the levels' low bytes. The few high bytes are
//! added apart.

use std::borrow::Cow;

use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, PackedBMatrix, QuantParams};
use rten_tensor::Matrix;
use rten_tensor::prelude::*;

use super::excess::{Excess, clamp};
use crate::dispatch::vectorised;
use crate::quantise::{Quantised, bytes_of};

const CACHE_LINE: usize = 64;

type Gemm = GemmExecutor<u8, i8, i32>;

thread_local! {
    // Making one asks the CPU for its features, which is slow in a virtual machine.
    static GEMM: Gemm = Gemm::new();
}

pub struct Weights {
    packed: PackedBMatrix<i8>,
    excess: Excess,
    /// `[inputs, outputs]`. A second copy, because the packed one cannot be read.
    by_input: Vec<i8>,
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
        Self { packed, excess, by_input }
    }

    pub fn multiply(&self, block: &Quantised, sums: &mut [i32]) {
        let (low, high) = split(&block.levels);
        let low = Matrix::from_data([block.grids.len(), block.width], &low[..]);
        let zeros: Vec<_> = block.grids.iter().map(|grid| unsigned(grid.zero)).collect();
        GEMM.with(|gemm| {
            let low = gemm.prepack_a_quantized(low, QuantParams { zero_point: &zeros })?;
            let weights = GemmInputB::Packed(&self.packed);
            gemm.gemm(sums, GemmInputA::Packed(&low), weights, GemmOptions::default())
        })
        .expect("the layer checks the shapes");
        self.excess.add_to(sums, block);
        let rows = sums.chunks_exact_mut(self.packed.cols());
        let mut outliers = Vec::new();
        for (sums, high) in rows.zip(high.chunks_exact(block.width)) {
            self.find_outliers(high, &mut outliers);
            add_outliers(&outliers, sums);
        }
    }

    fn find_outliers<'a>(&'a self, high: &[i8], outliers: &mut Vec<Outlier<'a>>) {
        let outputs = self.packed.cols();
        outliers.clear();
        for (word, bytes) in high.chunks(8).enumerate() {
            let mut rest = match <[i8; 8]>::try_from(bytes) {
                Ok(bytes) => u64::from_le_bytes(bytes.map(i8::cast_unsigned)),
                Err(_) => bytes.iter().rfold(0, |all, byte| all << 8 | *byte as u8 as u64),
            };
            while rest != 0 {
                let byte = rest.trailing_zeros() as usize / 8;
                rest &= !(0xff << (8 * byte));
                let weights = &self.by_input[(8 * word + byte) * outputs..][..outputs];
                outliers.push(Outlier { amount: i32::from(bytes[byte]) << 8, weights });
            }
        }
    }
}

/// An input whose level passes a byte: by how much, and its weight for each output.
struct Outlier<'a> {
    amount: i32,
    weights: &'a [i8],
}

/// Their weights are seldom in the cache, so all are read side by side and the misses overlap.
fn add_outliers(outliers: &[Outlier], sums: &mut [i32]) {
    #[inline(always)]
    fn add<const N: usize>(outliers: &[Outlier], first: usize, sums: &mut [i32; N]) {
        let mut in_registers = *sums;
        for Outlier { amount, weights } in outliers {
            for (sum, &weight) in in_registers.iter_mut().zip(&weights[first..][..N]) {
                *sum = sum.wrapping_add(amount.wrapping_mul(weight.into()));
            }
        }
        *sums = in_registers;
    }

    vectorised(
        #[inline(always)]
        || {
            let (lines, rest) = sums.as_chunks_mut::<CACHE_LINE>();
            for (n, line) in lines.iter_mut().enumerate() {
                add(outliers, n * CACHE_LINE, line);
            }
            for (n, sum) in rest.iter_mut().enumerate() {
                add(outliers, lines.len() * CACHE_LINE + n, std::array::from_mut(sum));
            }
        },
    );
}

#[inline(always)]
fn unsigned(byte: i8) -> u8 {
    byte.cast_unsigned() ^ 0x80
}

fn split(levels: &[i16]) -> (Vec<u8>, Vec<i8>) {
    let (mut lows, mut highs) = (vec![0; levels.len()], vec![0; levels.len()]);
    vectorised(
        #[inline(always)]
        || {
            for ((low, high), &level) in lows.iter_mut().zip(&mut highs).zip(levels) {
                let bytes = bytes_of(level);
                (*low, *high) = (unsigned(bytes[0]), bytes[1]);
            }
        },
    );
    (lows, highs)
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
