use rten_simd::SimdOp;

/// Self-attention over sequences that lie one after another in rows of `[q | k | v]`.
pub fn attention(qkv: &[f32], lengths: &[usize], heads: usize, width: usize) -> Vec<f32> {
    let size = width / heads;
    let mut output = vec![0.0; qkv.len() / 3];
    let mut start = 0;
    for &length in lengths {
        let rows = start..start + length;
        for (row, head) in rows.clone().flat_map(|row| (0..heads).map(move |h| (row, h * size))) {
            let part = |row: usize, part: usize| &qkv[(row * 3 + part) * width + head..][..size];
            let score =
                |key| part(row, 0).iter().zip(part(key, 1)).map(|(q, k)| q * k).sum::<f32>();
            let mut scores: Vec<_> =
                rows.clone().map(|k| score(k) / (size as f32).sqrt()).collect();
            rten_vecmath::Softmax::new_mut(&mut scores).dispatch();
            for (key, score) in rows.clone().zip(scores) {
                let sums = output[row * width + head..].iter_mut();
                sums.zip(part(key, 2)).for_each(|(sum, value)| *sum += score * value);
            }
        }
        start += length;
    }
    output
}
