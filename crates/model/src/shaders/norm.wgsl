// Layer norm, with a thread for each row.

@group(0) @binding(0) var<storage, INPUT> input: array<Part>;
@group(0) @binding(1) var<storage, INPUT> gamma: array<Part>;
@group(0) @binding(2) var<storage, INPUT> beta: array<Part>;
@group(0) @binding(3) var<storage, read_write> output: array<Part>;
@group(0) @binding(4) var<storage, read> sizes: Sizes;

struct Sizes { rows: u32, width: u32, epsilon: f32 }

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= sizes.rows {
        return;
    }
    let parts = sizes.width / LANES;
    let first = id.x * parts;
    var sum = Part();
    for (var n = 0u; n < parts; n++) {
        sum += input[first + n];
    }
    let mean = total(sum) / f32(sizes.width);
    var squares = Part();
    for (var n = 0u; n < parts; n++) {
        let deviation = input[first + n] - mean;
        squares += deviation * deviation;
    }
    let scale = inverseSqrt(total(squares) / f32(sizes.width) + sizes.epsilon);
    for (var n = 0u; n < parts; n++) {
        output[first + n] = (input[first + n] - mean) * scale * gamma[n] + beta[n];
    }
}
