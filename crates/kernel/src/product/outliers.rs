//! Adds the levels' high bytes to a product of their low bytes.

use crate::dispatch::vectorised;
use crate::quantise::{Quantised, bytes_of};

/// Outputs that are summed in registers at once.
const TILE: usize = 256;
/// High bytes whose sizes add up to no more than this can be multiplied and summed in 16 bits.
const NARROW_TOTAL: u16 = 255;

pub struct Outliers {
    /// `[inputs, outputs]`. A second copy of the weights, because the packed one cannot be read.
    pub by_input: Vec<i8>,
}

/// An input whose level passes a byte: its high byte, and its weight for each output.
struct Outlier<'a> {
    high: i16,
    weights: &'a [i8],
}

impl Outliers {
    pub fn add_to(&self, sums: &mut [i32], block: &Quantised) {
        let outputs = self.by_input.len() / block.width;
        let rows = sums.chunks_exact_mut(outputs).zip(block.levels.chunks_exact(block.width));
        let mut highs = vec![0; block.width.next_multiple_of(8)];
        let (mut places, mut found) = (vec![0; highs.len() / 8], Vec::new());
        vectorised(
            #[inline(always)]
            || {
                for (sums, levels) in rows {
                    for (high, &level) in highs.iter_mut().zip(levels) {
                        *high = bytes_of(level)[1].cast_unsigned();
                    }
                    let (words, mut total) = (highs.as_chunks().0, 0);
                    for &place in places_in_use(words, &mut places) {
                        let mut rest = u64::from_le_bytes(words[place]);
                        while rest != 0 {
                            let byte = rest.trailing_zeros() as usize / 8;
                            rest &= !(0xff << (8 * byte));
                            let high = i16::from(words[place][byte].cast_signed());
                            total += high.unsigned_abs();
                            if total > NARROW_TOTAL {
                                add_and_clear(&mut found, sums);
                                total = high.unsigned_abs();
                            }
                            let weights = &self.by_input[(8 * place + byte) * outputs..][..outputs];
                            found.push(Outlier { high, weights });
                        }
                    }
                    add_and_clear(&mut found, sums);
                }
            },
        );
    }
}

/// The places of the words that are not zero. They cannot be predicted, so nothing here branches.
#[inline(always)]
fn places_in_use<'a>(words: &[[u8; 8]], places: &'a mut [usize]) -> &'a [usize] {
    let mut count = 0;
    for (place, word) in words.iter().enumerate() {
        places[count] = place;
        count += usize::from(*word != [0; 8]);
    }
    &places[..count]
}

/// Their weights are seldom in the cache, so all are read side by side and the misses overlap.
#[inline(always)]
fn add_and_clear(outliers: &mut Vec<Outlier>, sums: &mut [i32]) {
    let (tiles, rest) = sums.as_chunks_mut::<TILE>();
    for (n, tile) in tiles.iter_mut().enumerate() {
        add_tile(outliers, n * TILE, tile);
    }
    add_tile(outliers, tiles.len() * TILE, rest);
    outliers.clear();
}

#[inline(always)]
fn add_tile(outliers: &[Outlier], first: usize, sums: &mut [i32]) {
    let mut narrow = [0i16; TILE];
    for Outlier { high, weights } in outliers {
        for (sum, &weight) in narrow.iter_mut().zip(&weights[first..][..sums.len()]) {
            *sum = sum.wrapping_add(high.wrapping_mul(weight.into()));
        }
    }
    for (sum, narrow) in sums.iter_mut().zip(narrow) {
        *sum = sum.wrapping_add(i32::from(narrow) << 8);
    }
}
