//! Scaled dot-product self-attention in `f32`, over sequences that are packed without padding.

use std::array::from_fn;

use rten_simd::ops::{BitOps, NumOps};
use rten_simd::{Isa, SimdOp};
use rten_vecmath::Softmax;

use crate::dispatch::for_each;

/// Queries that are handled together, so that each load of a key or value serves several.
const QUERIES: usize = 4;
/// Vectors of running sums for each query.
const VECTORS: usize = 2;

/// Maps rows of `[query | key | value]`, each part `width` wide, to `[rows, width]`. Sequences of
/// the given `lengths` lie one after another, and each attends only to itself.
///
/// # Panics
/// If `heads` does not divide `width`, or the lengths do not add up to the rows of `qkv`.
pub fn attention(qkv: &[f32], lengths: &[usize], heads: usize, width: usize) -> Vec<f32> {
    attend(qkv, lengths, heads, width, false)
}

/// As [`attention`], but no row attends to the rows after it.
pub fn causal_attention(qkv: &[f32], lengths: &[usize], heads: usize, width: usize) -> Vec<f32> {
    attend(qkv, lengths, heads, width, true)
}

fn attend(qkv: &[f32], lengths: &[usize], heads: usize, width: usize, causal: bool) -> Vec<f32> {
    assert!(width > 0 && width.is_multiple_of(heads), "the heads must share the width evenly");
    assert_eq!(qkv.len(), lengths.iter().sum::<usize>() * 3 * width, "the lengths must fit");
    let mut output = vec![0.0; qkv.len() / 3];
    let mut rest = (qkv, &mut output[..]);
    let sequences = lengths.iter().filter(|&&length| length > 0).map_while(|length| {
        let qkv = rest.0.split_off(..length * 3 * width)?;
        let output = rest.1.split_off_mut(..length * width)?;
        Some(Sequence { qkv, output, heads, width, causal })
    });
    for_each(sequences, Sequence::dispatch);
    output
}

struct Sequence<'a> {
    qkv: &'a [f32],
    output: &'a mut [f32],
    heads: usize,
    width: usize,
    causal: bool,
}

impl SimdOp for Sequence<'_> {
    type Output = ();

    #[inline(always)]
    fn eval<I: Isa>(self, isa: I) {
        let Self { qkv, output, heads, width, causal } = self;
        let (length, size) = (output.len() / width, width / heads);
        let scale = (size as f32).sqrt().recip();
        let padded = |count: usize| count.next_multiple_of(VECTORS * isa.f32().len());
        let (padded_length, padded_size) = (padded(length), padded(size));
        let mut keys = vec![0.0; size * padded_length];
        let mut values = vec![0.0; length * padded_size];
        let mut scores = vec![0.0; QUERIES * padded_length];
        let mut mixed = vec![0.0; QUERIES * padded_size];

        for head in (0..width).step_by(size) {
            let part = |row: usize, part: usize| &qkv[(3 * row + part) * width + head..][..size];
            for row in 0..length {
                for (column, key) in keys.chunks_exact_mut(padded_length).zip(part(row, 1)) {
                    column[row] = key * scale;
                }
                values[row * padded_size..][..size].copy_from_slice(part(row, 2));
            }
            for first in (0..length).step_by(QUERIES) {
                let queries = from_fn(|query| part((first + query).min(length - 1), 0));
                multiply(isa, queries, &keys, &mut scores);
                for (row, scores) in (first..).zip(scores.chunks_exact_mut(padded_length)) {
                    let seen = if causal { length.min(row + 1) } else { length };
                    Softmax::new_mut(&mut scores[..seen]).eval(isa);
                    scores[seen..length].fill(0.0);
                }
                let weights = from_fn(|query| &scores[query * padded_length..][..length]);
                multiply(isa, weights, &values, &mut mixed);
                for (row, mixed) in (first..length).zip(mixed.chunks_exact(padded_size)) {
                    output[row * width + head..][..size].copy_from_slice(&mixed[..size]);
                }
            }
        }
    }
}

/// Sets `product` to `rows` times `matrix`, whose width is a multiple of `VECTORS` vectors.
#[inline(always)]
fn multiply<I: Isa>(isa: I, rows: [&[f32]; QUERIES], matrix: &[f32], product: &mut [f32]) {
    let ops = isa.f32();
    let (depth, width) = (rows[0].len(), product.len() / QUERIES);
    assert!(rows.iter().all(|row| row.len() == depth));
    for column in (0..width).step_by(VECTORS * ops.len()) {
        let mut sums = [[ops.zero(); VECTORS]; QUERIES];
        for (index, line) in (0..depth).zip(matrix.chunks_exact(width)) {
            let line = ops.load_many::<VECTORS>(&line[column..]);
            for (sums, row) in sums.iter_mut().zip(rows) {
                let factor = ops.splat(row[index]);
                for (sum, vector) in sums.iter_mut().zip(line) {
                    *sum = ops.mul_add(factor, vector, *sum);
                }
            }
        }
        for (sums, line) in sums.into_iter().zip(product.chunks_exact_mut(width)) {
            for (vector, sum) in sums.into_iter().enumerate() {
                ops.store(sum, &mut line[column + vector * ops.len()..]);
            }
        }
    }
}
