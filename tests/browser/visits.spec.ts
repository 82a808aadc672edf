// The first visit, later ones, two tabs at once, and an update.
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { App } from './support/app.ts';
import { DIST, ENGINE } from './support/site.ts';
import { expect, test } from './support/test.ts';
import { TYPO, WRONG } from './support/texts.ts';

test('the first visit shows progress and a sample, and the editor works meanwhile', async ({
  app,
  page,
  context,
  site,
}) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await context.route(ENGINE, (route) => released.then(() => route.continue()));
  await page.goto(site.url);
  await expect(app.editor).toContainText('These batteries lasts');
  await expect(page.getByRole('progressbar')).toBeVisible();
  await expect(page.locator('#sizes')).toHaveText(/^[1-9][\d.]+ of [\d.]+ MB$/);
  await app.replace(TYPO);
  release();
  await expect(app.underlines).toHaveText(['teh']);
  await expect(page.getByRole('progressbar')).toBeHidden();
});

test('the draft, dictionary and settings are shared by tabs, kept, and erased', async ({
  app,
  page,
  context,
  site,
}) => {
  await app.open(WRONG);
  const other = new App(await context.newPage(), site.url);
  await other.open();
  await other.hasText(WRONG);

  await other.replace(TYPO);
  await other.button('Settings').click();
  await other.page.getByLabel('Appearance').selectOption('dark');
  await other.page.getByLabel('New word').fill('teh');
  await other.button('Add').click();
  await app.hasText(TYPO);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  await app.reload();
  await app.hasText(TYPO);
  await expect(app.status).toHaveText('No suggestions');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  await other.button('Erase my data').click();
  for (const tab of [other, app]) {
    await tab.hasText('');
    await expect(tab.button('Undo')).toBeDisabled();
    await expect(tab.page.locator('html')).toHaveAttribute('data-theme', 'system');
  }
  await other.page.close();
  await app.reload();
  expect(await page.evaluate(() => Object.keys(localStorage))).toEqual([]);
});

test("another release's data opens, and outlasts a neighbour that clears storage", async ({
  app,
  page,
  context,
  site,
}) => {
  const neighbour = await context.newPage();
  await neighbour.goto(site.bareUrl);
  await neighbour.evaluate((text) => {
    const store = (name: string, value: unknown) =>
      localStorage.setItem(`corrigo:${name}`, JSON.stringify(value));
    store('draft', { name: 'a.txt', text, encoding: 'koi8-r', bom: false, lineEnd: '\r\n' });
    store('settings', { caution: 7, backend: 'npu', theme: 'dark', tone: 'formal' });
    store('dictionary', ['teh', { word: 'lasts' }]);
  }, `${WRONG}\n\n${TYPO}`);
  await app.open();
  await expect(app.underlines).toHaveText(['lasts']);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  await neighbour.evaluate(() => {
    localStorage.clear();
    localStorage.setItem('corrigo:settings', '{"theme":"light"}');
  });
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
  expect(await app.saveFile()).toEqual(['a.txt', Buffer.from(`${WRONG}\r\n\r\n${TYPO}`)]);
});

/** A copy of the site in which the page's script and one engine have other names, as after a change. */
function nextVersion(folder: string): string {
  cpSync(DIST, folder, { recursive: true });
  const find = (subfolder: string, pattern: RegExp) =>
    `${subfolder}/${readdirSync(`${folder}/${subfolder}`).find((name) => pattern.test(name))}`;
  const replaceIn = (file: string, old: string | RegExp, replacement: string) =>
    writeFileSync(
      `${folder}/${file}`,
      readFileSync(`${folder}/${file}`, 'utf8').replaceAll(old, replacement),
    );
  const rename = (old: string, name: string, ...referrers: string[]) => {
    for (const referrer of referrers) replaceIn(referrer, old, name);
    renameSync(`${folder}/${old}`, `${folder}/${name}`);
  };
  const script = find('assets', /\.js$/);
  rename(find('runtime', /^relaxed-/), 'runtime/relaxed-next.bin', script);
  rename(script, 'assets/next.js', 'index.html', 'service-worker.js');
  replaceIn('service-worker.js', /[0-9a-f]{64}/g, 'next');
  return folder;
}

test('later visits work offline, and an update replaces the old version whole', async ({
  app,
  page,
  site,
}, testInfo) => {
  const visitOffline = async () => {
    await app.offlineReady();
    site.goOffline();
    await app.reload();
    await expect(app.underlines).toHaveText(['lasts']);
    site.intercept = () => false;
  };
  const cached = () =>
    page.evaluate(async () => {
      const keys = (await caches.keys()).map(async (name) => (await caches.open(name)).keys());
      const paths = (await Promise.all(keys)).flat().map(({ url }) => new URL(url).pathname);
      return paths.flatMap((path) => /[^/]+\.js$|relaxed-.*/.exec(path) ?? []).sort();
    });

  await app.open(WRONG);
  await visitOffline();

  site.folder = nextVersion(testInfo.outputPath('next'));
  site.requests.length = 0;
  await app.reload();
  expect(site.requestsFor(/runtime/)).toEqual([expect.stringContaining('relaxed-next.bin')]);
  await expect.poll(cached).toEqual(['next.js', 'relaxed-next.bin']);
  await visitOffline();
  await expect(page.locator('script')).toHaveAttribute('src', /next\.js$/);
});
