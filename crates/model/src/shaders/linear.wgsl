// A linear layer over int8 weights. Each thread sums a tile of eight outputs for each of a few
// rows. Neighbouring threads read the same inputs and neighbouring weights.

// `[rows, quads]`: a quad is four inputs.
@group(0) @binding(0) var<storage, INPUT> input: array<vec4f>;
// `[quads, tiles, 2]`: a word holds one output's levels for one quad.
@group(0) @binding(1) var<storage, INPUT> weights: array<vec4u>;
@group(0) @binding(2) var<storage, INPUT> scale_and_bias: array<vec2f>;
@group(0) @binding(3) var<storage, read_write> output: array<f32>;
@group(0) @binding(4) var<storage, read> sizes: Sizes;

struct Sizes { rows: u32, quads: u32, outputs: u32, activation: u32 }

const GELU = 1u;
const GELU_TANH = 2u;

// A level moved to the top byte has its sign, and is this many times too large.
const TOP_BYTE = 16777216.0;

fn levels(word: u32) -> vec4f {
    let moved = vec4u(word) * vec4u(0x1000000u, 0x10000u, 0x100u, 1u);
    return vec4f(bitcast<vec4i>(moved & vec4u(0xff000000u)));
}

// A column for each input of a quad, over four outputs.
fn block(words: vec4u) -> mat4x4f {
    return transpose(mat4x4f(levels(words.x), levels(words.y), levels(words.z), levels(words.w)));
}

// Written out, so that it becomes a chain of fused multiply-adds.
fn add_product(sum: vec4f, block: mat4x4f, x: vec4f) -> vec4f {
    return sum + block[0] * x.x + block[1] * x.y + block[2] * x.z + block[3] * x.w;
}

fn activate(x: f32) -> f32 {
    if sizes.activation == GELU {
        // Abramowitz and Stegun's formula 7.1.26 for the error function.
        let t = 1.0 / (1.0 + 0.3275911 * sqrt(0.5) * abs(x));
        let high = 1.421413741 + t * (-1.453152027 + t * 1.061405429);
        let tail = 0.5 * t * (0.254829592 + t * (-0.284496736 + t * high)) * exp(-0.5 * x * x);
        return max(x, 0.0) - abs(x) * tail;
    }
    if sizes.activation == GELU_TANH {
        // Some GPUs' tanh overflows.
        let inner = 0.7978845608 * (x + 0.044715 * x * x * x);
        return x / (1.0 + exp(min(-2.0 * inner, 60.0)));
    }
    return x;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let quads = sizes.quads;
    let outputs = sizes.outputs;
    let tiles = (outputs + 7u) / 8u;
    if id.x >= tiles {
        return;
    }
    let first_row = id.y * REPEATS;
    let row$ = min(first_row + $u, sizes.rows - 1u) * quads;
    var left$ = vec4f();
    var right$ = vec4f();
    for (var quad = 0u; quad < quads; quad++) {
        let at = 2u * (quad * tiles + id.x);
        let left = block(weights[at]);
        let right = block(weights[at + 1u]);
        let x$ = input[row$ + quad];
        left$ = add_product(left$, left, x$);
        right$ = add_product(right$, right, x$);
    }

    var sums = array(
        left$, right$,
    );
    for (var n = 0u; n < 8u * REPEATS; n++) {
        let row = first_row + n / 8u;
        let column = 8u * id.x + n % 8u;
        if row < sizes.rows && column < outputs {
            let line = scale_and_bias[column];
            let sum = sums[n / 4u][n % 4u] / TOP_BYTE;
            output[row * outputs + column] = activate(sum * line.x + line.y);
        }
    }
}
