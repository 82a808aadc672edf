import type { Start } from '../../web/src/library/protocol.ts';
import { ENGINE, inRepository } from './support/site.ts';
import { expect, test } from './support/test.ts';
import { CLEAR_CASES, longText, RIGHT, TYPO, TYPO_FIXED, WRONG } from './support/texts.ts';

test('corrections, detections and options', async ({ library, page }) => {
  await library.create({ backend: 'cpu' });
  const [, [emoji]] = CLEAR_CASES;
  const startIndex = emoji.indexOf('teh');
  const span = { startIndex, endIndex: startIndex + 3 };

  const { corrections } = await library.proofread(emoji);
  expect(corrections).toMatchObject([{ ...span, correction: 'the', types: ['spelling'] }]);
  expect(corrections[0]?.explanation).toMatch(/teh|the/);
  const words = await page.evaluate((text) => proofreader.detect(text), emoji);
  expect(words.sort((a, b) => b.probability - a.probability)[0]).toMatchObject(span);

  expect(await library.proofread('')).toEqual({ correctedInput: '', corrections: [] });
  expect(await library.fix(TYPO, { dictionary: ['teh'] })).toBe(TYPO);
  expect(await library.fix(`Run \`teh\` now.\n\n${TYPO}`, { syntax: 'markdown' })).toBe(
    `Run \`teh\` now.\n\n${TYPO_FIXED}`,
  );
  const loneSurrogateSurvives = await page.evaluate(async (text) => {
    const { correctedInput } = await proofreader.proofread(`\ud83d\n\n${text}`);
    return correctedInput.startsWith('\ud83d\n\n');
  }, WRONG);
  expect(loneSurrogateSurvives).toBe(true);

  await expect(library.fix(WRONG, { caution: 2 })).rejects.toThrow('from -1 to 1');
  await expect(page.evaluate(() => proofreader.proofread('a'.repeat(5_000_001)))).rejects.toThrow(
    'the limit is 5,000,000',
  );
  expect(await library.fix(WRONG)).toBe(RIGHT);
});

test('a long text reports progress, and ranges add up to the whole', async ({ library, page }) => {
  await library.create({ backend: 'cpu' });
  const { progress, whole, parts } = await page.evaluate(async (text) => {
    const progress: number[] = [];
    const whole = await proofreader.proofread(text, { onProgress: (done) => progress.push(done) });
    const cuts = [0, 10, 1234, text.length];
    const parts = await Promise.all(
      cuts
        .slice(1)
        .map((to, index) => proofreader.proofread(text, { range: [cuts[index] ?? 0, to] })),
    );
    return { progress, whole, parts: parts.flatMap(({ corrections }) => corrections) };
  }, longText(160));
  expect(progress).toEqual([expect.any(Number), 1]);
  expect(whole.correctedInput).toBe(longText(160).replaceAll(WRONG, RIGHT));
  expect(parts).toEqual(whole.corrections);
});

test('aborting rejects one call, and destroying rejects all', async ({ library, page }) => {
  await library.create({ backend: 'cpu' });
  const outcomes = await page.evaluate(async (text) => {
    const outcome = (work: Promise<unknown>) =>
      work.then(
        () => 'done',
        ({ name }: Error) => name,
      );
    const controller = new AbortController();
    const aborted = outcome(proofreader.proofread(text, { signal: controller.signal }));
    const other = outcome(proofreader.proofread(text));
    controller.abort();
    await other;
    const running = outcome(proofreader.proofread(text));
    proofreader.destroy();
    const late = outcome(proofreader.proofread(text));
    const uncreated = outcome(Proofreader.create({ signal: controller.signal }));
    return Promise.all([aborted, other, running, late, uncreated]);
  }, WRONG);
  expect(outcomes).toEqual(['AbortError', 'done', 'AbortError', 'AbortError', 'AbortError']);
  await expect.poll(() => page.workers()).toEqual([]);
});

test('availability and download progress follow the proposal', async ({ library, page, site }) => {
  await library.disguiseAdapter('software');
  const { states, progress, backend, attributes } = await page.evaluate(async () => {
    const states = [
      await Proofreader.availability({ expectedInputLanguages: ['de'] }),
      await Proofreader.availability({ correctionExplanationLanguage: 'de' }),
      await Proofreader.availability(),
    ];
    const progress: number[] = [];
    const creation = Proofreader.create({
      includeCorrectionTypes: true,
      expectedInputLanguages: ['en-GB'],
      monitor: (m) => (m.ondownloadprogress = ({ loaded }) => progress.push(loaded)),
    });
    states.push(await Proofreader.availability());
    const { backend, ...attributes } = await creation;
    states.push(await Proofreader.availability());
    return { states, progress, backend, attributes };
  });
  expect(states).toEqual([
    'unavailable',
    'unavailable',
    'downloadable',
    'downloading',
    'available',
  ]);
  expect(attributes).toEqual({
    includeCorrectionTypes: true,
    includeCorrectionExplanations: true,
    expectedInputLanguages: ['en-GB'],
    correctionExplanationLanguage: null,
  });
  expect([progress[0], progress.at(-1)]).toEqual([0, 1]);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(backend, 'auto must pass over a software adapter').toBe('cpu');
  expect(site.requestsFor(ENGINE)).toEqual([expect.stringContaining('/relaxed-')]);
});

test('the worker keeps none of the bytes that it was handed', async ({ library, page }) => {
  await library.sabotageNextWorker(() =>
    addEventListener('message', ({ data }) => Object.assign(globalThis, { start: data as Start })),
  );
  await library.create({ backend: 'cpu' });
  const sizes = await page.workers()[0]?.evaluate(() => {
    const { wasm, files } = Reflect.get(globalThis, 'start') as Start;
    return [wasm, ...files.values()].map(({ length }) => length);
  });
  expect(new Set(sizes)).toEqual(new Set([0]));
});

test("a user's own bundle loads from a folder", async ({ library, site, host }) => {
  const models = await host(inRepository('web/generated'));
  models.intercept = (_, response) => void response.setHeader('access-control-allow-origin', '*');
  await expect(library.create({ model: `${models.url}missing` })).rejects.toThrow(
    /NetworkError.*missing\/bundle.json: HTTP 404/,
  );
  await library.create({ backend: 'cpu', model: `${models.url}model` });
  expect(await library.fix(WRONG)).toBe(RIGHT);
  expect(site.requestsFor(/weights-|bundle/)).toEqual([]);
});
