#!/bin/sh
# Runs the kernel's tests on both WebAssembly kernels, in Node. Arguments go to `cargo test`.
set -eu
cd "$(dirname "$0")"
export CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUNNER="node tests/run-wasm.mjs"
for features in "" relaxed-simd; do
  cargo test --target wasm32-unknown-unknown --test reference --features "$features" "$@"
done
