// Self-attention in one sweep, with a running softmax. Each thread has one head of one row, in
// `REPEATS` parts. Neighbouring threads have neighbouring rows, which read the same keys.

// `[rows, 3, heads, REPEATS]`
@group(0) @binding(0) var<storage, INPUT> qkv: array<Part>;
// The rows that each row attends to: the first, and the one after the last.
@group(0) @binding(1) var<storage, INPUT> spans: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> output: array<Part>;
@group(0) @binding(3) var<storage, read> sizes: Sizes;

struct Sizes { rows: u32, heads: u32 }

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let row = id.x;
    if row >= sizes.rows {
        return;
    }
    let width = sizes.heads * REPEATS;
    let head = id.y * REPEATS;
    let span = spans[row];
    let query$ = qkv[3u * row * width + head + $u];
    var mixed$ = Part();
    var most = -1e30;
    var mass = 0.0;
    for (var other = span.x; other < span.y; other++) {
        let key = (3u * other + 1u) * width + head;
        var products = Part();
        products += query$ * qkv[key + $u];
        let score = total(products) * inverseSqrt(f32(REPEATS * LANES));
        let raised = max(most, score);
        let fade = exp(most - raised);
        let weight = exp(score - raised);
        most = raised;
        mass = mass * fade + weight;
        mixed$ = mixed$ * fade + weight * qkv[key + width + $u];
    }
    output[row * width + head + $u] = mixed$ / mass;
}
