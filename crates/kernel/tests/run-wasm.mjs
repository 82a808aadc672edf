// Runs a Rust test binary built for wasm32-unknown-unknown. That target cannot print, so a failed
// test shows as a trap whose stack names it.
import { readFileSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';

if (parseInt(process.versions.node) < 22) {
  // Relaxed SIMD is behind a flag there, and the baseline compiler gets its dot product wrong.
  setFlagsFromString('--experimental-wasm-relaxed-simd');
  setFlagsFromString('--no-liftoff');
}
Error.stackTraceLimit = 30;

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
process.exitCode = instance.exports.main(0, 0);
console.log(process.exitCode === 0 ? 'wasm tests passed' : 'wasm tests failed');
