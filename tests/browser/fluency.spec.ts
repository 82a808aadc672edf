// Perplexity and the fluent setting, in the library and on the page.
import { execFileSync } from 'node:child_process';
import type { App } from './support/app.ts';
import { nativeBinary } from './support/native.ts';
import { HAS_LANGUAGE_MODEL, inRepository } from './support/site.ts';
import { expect, GPU_TIMEOUT_MS, test } from './support/test.ts';
import { RIGHT, SEQUEL, TYPO, WRONG } from './support/texts.ts';

const LANGUAGE_MODEL = /language-model/;
/** int8 products differ from floats by this much in a sentence's log perplexity. */
const TOLERANCE = 0.15;

function expectNativePerplexities(input: string, scores: { perplexity: number }[]): void {
  const folder = inRepository('web/generated/language-model');
  const args = ['score', '--json', '--language-model', folder];
  const output = execFileSync(nativeBinary(), args, { input, encoding: 'utf8' });
  const native = JSON.parse(output) as typeof scores;
  expect(scores).toHaveLength(native.length);
  for (const [index, { perplexity }] of scores.entries()) {
    expect(Math.abs(Math.log(perplexity / native[index]!.perplexity))).toBeLessThan(TOLERANCE);
  }
}

const showFluency = ({ page }: App) => page.getByRole('radio', { name: 'Fluency' }).check();

test.describe('with the language model', () => {
  test.skip(!HAS_LANGUAGE_MODEL, 'the build has no language model');

  test('it loads once, when first asked, and scores as native does', async ({
    library,
    page,
    site,
  }) => {
    await library.create({ backend: 'cpu' });
    await library.fix(WRONG);
    expect(site.requestsFor(LANGUAGE_MODEL)).toEqual([]);

    const text = `Thanks 😀. ${TYPO}`;
    const { scores, progress } = await page.evaluate(async (text) => {
      const progress: number[] = [];
      const controller = new AbortController();
      proofreader.score(text, { signal: controller.signal }).catch(() => undefined);
      controller.abort();
      const scores = await proofreader.score(text, {
        monitor: (m) =>
          m.addEventListener('downloadprogress', ({ loaded }) => progress.push(loaded)),
      });
      return { scores, progress };
    }, text);
    expect([progress[0], progress.at(-1)]).toEqual([0, 1]);
    const requests = site.requestsFor(LANGUAGE_MODEL);
    expect(requests).toEqual([...new Set(requests)]);

    const sliced = (span?: { startIndex: number; endIndex: number }) =>
      text.slice(span?.startIndex, span?.endIndex);
    expect(scores.map(sliced)).toEqual(['Thanks 😀.', TYPO]);
    expect(sliced(scores[1]?.words.toSorted((a, b) => b.surprisal - a.surprisal)[0])).toBe('teh');
    expectNativePerplexities(text, scores);
    expect(await library.score('```\ncode\n```', { syntax: 'markdown' })).toEqual([]);

    await page.evaluate(() => proofreader.destroy());
    await expect.poll(() => page.workers()).toEqual([]);
  });

  test('WebGPU scores as native does', async ({ library }) => {
    test.setTimeout(GPU_TIMEOUT_MS);
    await library.create({ backend: 'webgpu' });
    expectNativePerplexities('Thank you.', await library.score('Thank you.'));
    expect(library.fallbacks).toEqual([]);
  });

  test('the page scores on request, survives a failure, and works offline later', async ({
    app,
    page,
    site,
  }) => {
    const [before, after] = ['Before', 'After'].map((name) =>
      page.locator('#fluency-rows').getByRole('group', { name }),
    );
    const scored = (...texts: string[]) =>
      texts.map((text) => new RegExp(`^${text}Perplexity [\\d,]+$`));
    await app.open(`${WRONG} ${SEQUEL}`);
    await showFluency(app);
    const download = page.getByRole('button', {
      name: /Download and score \(\d+\.\d MB\)/,
    });
    await expect(download).toBeVisible();
    expect(site.requestsFor(LANGUAGE_MODEL)).toEqual([]);

    site.intercept = (_, response) => Boolean(response.writeHead(404).end());
    await download.click();
    await expect(page.locator('#fluency-status')).toHaveText(/cannot be scored.*HTTP 404$/);
    site.intercept = () => false;
    await app.button('Try again').click();
    await expect(before!).toHaveText(scored(WRONG, SEQUEL));
    await expect(after!).toHaveText(scored(RIGHT, SEQUEL));
    const figures = await page.locator('#fluency-rows b').allTextContents();
    const [wrong, fixed, ...unchanged] = figures.map((figure) => Number(figure.replace(',', '')));
    expect(fixed).toBeLessThan(wrong!);
    expect(unchanged[0]).toBe(unchanged[1]);

    await app.offlineReady();
    site.goOffline();
    await app.reload();
    await showFluency(app);
    await app.button('Accept all').click();
    await expect(before!).toHaveText(scored(RIGHT, SEQUEL));
  });
});

test('without the language model, scoring says so and correction works', async ({
  library,
  site,
}) => {
  site.intercept = ({ url }, response) =>
    LANGUAGE_MODEL.test(url ?? '') && Boolean(response.writeHead(404).end());
  await library.create({ backend: 'cpu' });
  await expect(library.score(WRONG)).rejects.toThrow(/language model.*in `languageModel`/);
  expect(await library.fix(WRONG)).toBe(RIGHT);
});

test('the fluent setting works and is kept, or is refused and hidden', async ({
  library,
  app,
  page,
}) => {
  await library.create({ backend: 'cpu' });
  const hasFluent = await page.evaluate(() => proofreader.hasFluent);
  const fixed = library.fix(WRONG, { fluent: true });
  // A fluent model must fix the verb, but is free to add more, as in "last for a week".
  if (hasFluent) expect(await fixed).toMatch(/batteries last\b/);
  else await expect(fixed).rejects.toThrow('no fluent setting');

  await app.open(WRONG);
  const fluent = page.getByRole('radio', { name: 'Fluent', exact: true });
  await expect(fluent).toBeVisible({ visible: hasFluent });
  if (hasFluent) await fluent.check();
  else await page.evaluate(() => localStorage.setItem('corrigo:settings', '{"fluent":true}'));
  await app.reload();
  await expect(page.locator('#fluent')).toBeChecked();
  await expect(app.underlines).toContainText(['lasts']);
});
