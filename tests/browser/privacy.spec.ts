import { DIST } from './support/site.ts';
import { expect, test } from './support/test.ts';
import { TYPO, WRONG } from './support/texts.ts';

test('no request is made while text is checked, and markup stays text', async ({
  app,
  page,
  context,
  site,
}) => {
  const requests: string[] = [];
  context.on('request', (request) => requests.push(request.url()));
  await app.open();
  await app.offlineReady();
  expect(requests.filter((url) => !url.replace(/^blob:/, '').startsWith(site.bareUrl))).toEqual([]);
  await expect(app.editor).toHaveAttribute('spellcheck', 'false');
  requests.length = site.requests.length = 0;

  const markup = '<img src=x onerror=alert(1)>';
  await app.replace(`${markup} Привет.\n\n${WRONG} ${markup}\n\n${TYPO}`);
  await app.checked();
  await app.underlines.last().click();
  await page.getByRole('radio', { name: 'Heat map' }).check();
  await expect(page.locator('.heat').first()).toBeVisible();
  await page.getByRole('radio', { name: 'Compare' }).check();
  await expect(page.locator('.compare .before').first()).toContainText(markup);
  await app.button('Accept all').click();
  await app.checked();

  await expect(page.locator('main img')).toHaveCount(0);
  expect(requests).toEqual([]);
  // The browser itself looks for a new service worker shortly after a visit.
  expect(site.requests.filter((path) => !path.endsWith('/service-worker.js'))).toEqual([]);
});

test('neither the page nor its worker can reach another origin', async ({ app, page, host }) => {
  const elsewhere = await host(DIST);
  await app.open();
  const reaches = (url: string) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => true,
      () => false,
    );
  expect(await page.evaluate(reaches, elsewhere.url)).toBe(false);
  expect(await page.workers()[0]?.evaluate(reaches, elsewhere.url)).toBe(false);
  expect(elsewhere.requests).toEqual([]);
});
