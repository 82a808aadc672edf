import type { Reply } from '../../web/src/library/protocol.ts';
import type { Correction } from '../../web/src/library/types.ts';
import { expect, test } from './support/test.ts';
import { longText, RIGHT, TYPO, TYPO_FIXED, WRONG } from './support/texts.ts';

const TWO_ERRORS = `${WRONG}\n\n${TYPO}`;

test('a card explains a suggestion, which can be accepted, dismissed or undone', async ({
  app,
  page,
}) => {
  await app.open(TWO_ERRORS);
  await expect(page.locator('#backend')).toHaveText(/Running on (CPU|WebGPU)/);
  await expect(page.locator('.underline.grammar')).toHaveText(['lasts']);
  await expect(page.locator('.underline.spelling')).toHaveText(['teh']);

  await app.underlines.first().click();
  await expect(app.card.locator('del, ins')).toHaveText(['lasts', 'last']);
  await expect(app.card).toContainText(/\d+% sure/);
  await expect(app.card.locator('.explanation')).toContainText('last');
  await app.card.getByRole('button', { name: 'Accept' }).click();
  await app.hasText(`${RIGHT}\n\n${TYPO}`);
  await app.button('Undo').click();
  await app.hasText(TWO_ERRORS);
  await expect(app.items).toHaveCount(2);

  await app.items.first().getByRole('button', { name: 'Dismiss' }).click();
  await expect(app.underlines).toHaveText(['teh']);
  await app.button('Undo').click();
  await expect(app.underlines).toHaveText(['lasts', 'teh']);
  await expect(app.items).toHaveCount(2);

  await app.items.first().getByRole('button', { name: 'Dismiss' }).click();
  await app.editor.press('ControlOrMeta+Home');
  await page.keyboard.insertText('Hello.\n\n');
  await app.hasText(`Hello.\n\n${TWO_ERRORS}`);
  await app.checked();
  await app.button('Accept all').click();
  await app.hasText(`Hello.\n\n${WRONG}\n\n${TYPO_FIXED}`);
});

test('other candidates, the dictionary and the caution control', async ({ app, page }) => {
  await page.addInitScript(() => {
    // Records the requests, and gives every suggestion a known other candidate.
    globalThis.Worker = class extends Worker {
      constructor(url: string | URL) {
        super(url);
        this.addEventListener('message', ({ data }: MessageEvent<Reply>) => {
          // The reply to `start` holds the engine's abilities, not a list.
          if (!('value' in data && Array.isArray(data.value))) return;
          for (const correction of data.value as Correction[]) correction.alternatives = ['my'];
        });
      }
      override postMessage(request: { options?: { caution: number } }) {
        document.body.dataset.caution = String(request.options?.caution);
        super.postMessage(request);
      }
    };
  });
  await app.open(TYPO);
  await app.items.getByRole('button').first().click();
  await app.button('my').click();
  await app.hasText('I left my keys at home.');
  await app.button('Undo').click();

  await app.underlines.click();
  await app.button('Add to dictionary').click();
  await expect(page.getByText('All clear')).toBeVisible();
  await app.button('Settings').click();
  await app.button('Remove teh').click();
  await app.button('Close').click();
  await expect(app.underlines).toHaveText(['teh']);

  await page.getByRole('slider', { name: 'Caution' }).press('End');
  await expect(page.locator('body')).toHaveAttribute('data-caution', '1');
});

test('the heat map, the comparison, accepting all and copying', async ({ app, page, context }) => {
  await app.open(TWO_ERRORS);
  await page.getByRole('radio', { name: 'Heat map' }).check();
  const likelihood = async (word: string) =>
    parseInt((await page.locator('.heat', { hasText: word }).getAttribute('title')) ?? '');
  expect(await likelihood('teh')).toBeGreaterThan(await likelihood('home'));

  await page.getByRole('radio', { name: 'Compare' }).check();
  await expect(page.locator('.compare .before')).toHaveText([WRONG, TYPO]);
  await expect(page.locator('.compare .after')).toHaveText([RIGHT, TYPO_FIXED]);

  await app.button('Accept all').click();
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await app.button('Copy the text').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toBe(`${RIGHT}\n\n${TYPO_FIXED}`);

  await page.getByRole('radio', { name: 'Write' }).check();
  await app.editor.press('ControlOrMeta+z');
  await app.hasText(TWO_ERRORS);
});

test('a file is saved in the form in which it was opened', async ({ app, page }) => {
  await app.open();
  const markdown = (prose: string) => `\uFEFF${prose}\r\n\r\nRun \`teh\` now.`;
  for (const [name, encoding] of [
    ['notes.md', 'utf8'],
    ['notepad.md', 'utf16le'],
  ] as const) {
    await app.openFile(name, Buffer.from(markdown(WRONG), encoding));
    await expect(page.getByRole('switch', { name: 'Markdown' })).toBeChecked();
    await app.checked();
    await app.button('Accept all').click();
    expect(await app.saveFile()).toEqual([name, Buffer.from(markdown(RIGHT), encoding)]);
  }

  await app.openFile('mixed.txt', Buffer.from(`${RIGHT}\r\n\n`));
  await expect(page.locator('#toast')).toContainText('mixed line ends');
  await app.openFile('latin.txt', Buffer.from('café au lait', 'latin1'));
  await expect(page.locator('#toast')).toContainText('not UTF-8 or UTF-16');
  await app.openFile('huge.txt', Buffer.alloc(5_000_001, 'a'));
  await expect(page.locator('#toast')).toContainText('longer than 5,000,000');
  await expect(app.editor).toContainText(RIGHT);
});

test('undoing an opening brings back the earlier name, form and syntax', async ({ app, page }) => {
  const earlier = Buffer.from(`${RIGHT}\r\n`);
  await app.open();
  await app.openFile('earlier.md', earlier);
  await app.openFile('later.txt', Buffer.from(`\uFEFF${TYPO}\n`, 'utf16le'));
  await app.button('Undo').click();
  await expect(page.getByRole('switch', { name: 'Markdown' })).toBeChecked();
  expect(await app.saveFile()).toEqual(['earlier.md', earlier]);
  await app.reload();
  expect(await app.saveFile()).toEqual(['earlier.md', earlier]);
});

test('a result for older text is never shown or applied', async ({ app, page }) => {
  await page.addInitScript(() => {
    // Holds requests back while the body is marked, as a slow engine would.
    globalThis.Worker = class extends Worker {
      override postMessage(request: unknown) {
        const { dataset } = document.body;
        if (!dataset.hold) return super.postMessage(request);
        dataset.hold = 'holding';
        setTimeout(() => this.postMessage(request), 20);
      }
    };
  });
  await app.open(WRONG);
  const oldAccept = await app.items.getByRole('button', { name: 'Accept' }).elementHandle();
  await page.evaluate(() => (document.body.dataset.hold = 'ready'));
  await app.editor.press('End');
  await page.keyboard.type(' Yes.');
  await expect(app.underlines).toHaveCount(0);
  await expect(page.locator('body')).toHaveAttribute('data-hold', 'holding');

  await app.replace(TYPO);
  await oldAccept?.dispatchEvent('click');
  const everUnderlined = await page.evaluateHandle(() => {
    const seen = new Set<string | null>();
    new MutationObserver(() => {
      for (const mark of document.querySelectorAll('[data-finding]')) seen.add(mark.textContent);
    }).observe(document.body, { subtree: true, childList: true });
    delete document.body.dataset.hold;
    return seen;
  });
  await app.checked();
  await app.hasText(TYPO);
  expect(await everUnderlined.evaluate((seen) => [...seen])).toEqual(['teh']);
});

test('a long document shows its visible part first, and typing goes on meanwhile', async ({
  app,
  page,
}) => {
  await app.open('');
  await app.openFile('long.txt', Buffer.from(longText(2000)));
  await app.editor.press('ControlOrMeta+End');
  await page.keyboard.type(` ${TYPO}`);
  await expect(app.underlines.last()).toHaveText('teh');
  await expect(app.status).toHaveText(/Checking… \d+%/);
});
