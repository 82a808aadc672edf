// WebGPU, wasm on the CPU and the native binary run one model, and must make the same edits.
import { diffArrays } from 'diff';
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { nativeBinary } from './support/native.ts';
import { ENGINE, inRepository } from './support/site.ts';
import { expect, GPU_TIMEOUT_MS, test } from './support/test.ts';
import { CLEAR_CASES } from './support/texts.ts';

const CPU_LINES = Number(process.env.CORRIGO_CPU_LINES ?? 300);
const GPU_LINES = Number(process.env.CORRIGO_GPU_LINES ?? 1);
const GPU_MS_PER_LINE = 300_000;

const clearInputs = CLEAR_CASES.map(([input]) => input);
const clearOutputs = CLEAR_CASES.map(([, output]) => output);

/** Lines spread evenly over the passages. */
function corpus(size: number): string[] {
  const folder = inRepository('models/passages');
  const lines = readdirSync(folder)
    .filter((name) => name.endsWith('.jsonl'))
    .sort()
    .flatMap((name) => readFileSync(`${folder}/${name}`, 'utf8').split('\n').filter(Boolean))
    .flatMap((record) => (JSON.parse(record) as { text: string }).text.split(/[\r\n]+/))
    .filter((line) => line.trim());
  const length = Math.min(size, lines.length);
  return Array.from(
    { length },
    (_, index) => lines[Math.floor(((index + 0.5) * lines.length) / length)] ?? '',
  );
}

function fixNatively(lines: readonly string[], backend = 'cpu'): string[] {
  const input = lines.map((line) => `${line}\n`).join('');
  const output = execFileSync(nativeBinary(), ['fix', '--backend', backend, '--lines', '-'], {
    input,
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  return output.split('\n').slice(0, -1);
}

/** Each changed run of words, named by its line, its place and what replaces it. */
function edits(inputs: string[], outputs: string[]): Set<string> {
  const found = new Map<string, string>();
  for (const [line, input] of inputs.entries()) {
    let position = 0;
    let runStart = 0;
    for (const { added, removed, value } of diffArrays(
      input.split(' '),
      outputs[line]?.split(' ') ?? [],
    )) {
      if (!added) position += value.length;
      const place = `${line}:${runStart}`;
      if (added || removed)
        found.set(place, `${found.get(place) ?? ''} ${added ? '+' : '-'}${value.join(' ')}`);
      else runStart = position;
    }
  }
  return new Set([...found].map(([place, change]) => place + change));
}

function compareWithNative(inputs: string[], outputs: string[], backend?: string) {
  const [ours, native] = [edits(inputs, outputs), edits(inputs, fixNatively(inputs, backend))];
  const total = ours.size + native.size;
  const unmatched = [...new Set([...ours, ...native])].filter(
    (edit) => ours.has(edit) !== native.has(edit),
  );
  console.log(
    `${inputs.length} lines: ${total - unmatched.length} of ${total} edits on both sides match`,
  );
  return { total, unmatched };
}

test('the native binary corrects the clear cases', () => {
  expect(fixNatively(clearInputs)).toEqual(clearOutputs);
});

test('wasm on the CPU agrees with native', async ({ library }) => {
  test.slow();
  await library.create({ backend: 'cpu' });
  expect(await library.fixEach(clearInputs)).toEqual(clearOutputs);
  const lines = corpus(CPU_LINES);
  const { total, unmatched } = compareWithNative(lines, await library.fixEach(lines));
  expect(total).toBeGreaterThan(0);
  expect(unmatched.length, unmatched.join('\n')).toBeLessThanOrEqual(total * 0.01);
});

test('wasm without relaxed SIMD corrects the clear cases', async ({ library, page, site }) => {
  await page.evaluate(() => {
    // The library asks about plain SIMD first, and then about relaxed SIMD.
    const answers = [true, false];
    WebAssembly.validate = () => answers.shift() ?? false;
  });
  await library.create({ backend: 'cpu' });
  expect(site.requestsFor(ENGINE)).toEqual([expect.stringContaining('/cpu-')]);
  expect(await library.fixEach(clearInputs)).toEqual(clearOutputs);
});

test('WebGPU agrees with native wgpu', async ({ library }) => {
  test.setTimeout(GPU_TIMEOUT_MS + GPU_LINES * GPU_MS_PER_LINE);
  await library.create({ backend: 'webgpu' });
  expect(await library.fixEach(clearInputs)).toEqual(clearOutputs);
  const lines = corpus(GPU_LINES);
  // A software GPU is too slow for a large sample. crates/corrigo compares floats with int8 on one.
  const { unmatched } = compareWithNative(lines, await library.fixEach(lines), 'gpu');
  expect(await library.backend()).toBe('webgpu');
  expect(unmatched).toEqual([]);
});
