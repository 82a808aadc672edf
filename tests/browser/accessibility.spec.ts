import type { Page } from '@playwright/test';
import axe from 'axe-core';
import { expect, test } from './support/test.ts';
import { RIGHT, TYPO, WRONG } from './support/texts.ts';

async function expectAccessible(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof axe }).axe.run(),
  );
  expect(
    violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
    ),
  ).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth)).toBe(true);
}

const LOOKS = [
  { name: 'light, on a desktop', colorScheme: 'light', viewport: { width: 1280, height: 800 } },
  { name: 'dark, on a phone', colorScheme: 'dark', viewport: { width: 320, height: 700 } },
] as const;

for (const { name, ...look } of LOOKS) {
  test.describe(name, () => {
    test.use({ ...look, reducedMotion: 'reduce' });

    test('axe-core finds nothing in any view', async ({ app, page }) => {
      await app.open();
      await app.items.getByRole('button').first().click();
      await expect(app.card).toBeInViewport({ ratio: 1 });
      await expectAccessible(page);
      await page.keyboard.press('Escape');
      await page.getByRole('radio', { name: 'Heat map' }).check();
      await expect(page.locator('.heat').first()).toBeVisible();
      await expectAccessible(page);
      await page.getByRole('radio', { name: 'Compare' }).check();
      await expectAccessible(page);
      await page.getByRole('radio', { name: 'Fluency' }).check();
      await expect(page.locator('#fluency-status')).toContainText('model');
      await expectAccessible(page);
      await app.button('Settings').click();
      await expectAccessible(page);
    });
  });
}

test('the keyboard alone is enough', async ({ app, page }) => {
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await app.open(`${WRONG}\n\n${TYPO}`);
  await expect(page.locator('#announcer')).toHaveText('2 suggestions');

  await press('F8', 'F8');
  await expect(app.card.locator('del')).toHaveText('teh');
  await press('Escape');
  await expect(app.card).toBeHidden();
  await expect(app.editor).toBeFocused();
  await press('F8', 'Shift+F8', 'Enter');
  await app.hasText(`${RIGHT}\n\n${TYPO}`);
  await expect(app.items).toHaveCount(1);

  await press('Tab', 'Tab', 'Tab', 'Tab', 'Tab');
  await expect(app.button('Dismiss')).toBeFocused();
  await press('Enter');
  await expect(page.getByRole('list', { name: 'Suggestions' })).toBeFocused();
  await expect(page.locator('#announcer')).toHaveText('No suggestions');
});
