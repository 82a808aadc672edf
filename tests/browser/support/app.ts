import { readFile } from 'node:fs/promises';
import { expect, type Page } from '@playwright/test';

/** The page as a writer meets it. */
export class App {
  readonly editor;
  readonly underlines;
  readonly card;
  readonly items;
  readonly status;

  constructor(
    readonly page: Page,
    readonly url: string,
  ) {
    this.editor = page.getByRole('textbox', { name: 'Your text' });
    this.underlines = page.locator('[data-finding]');
    this.card = page.getByRole('dialog', { name: 'Suggestion' });
    this.items = page.getByRole('list', { name: 'Suggestions' }).getByRole('listitem');
    this.status = page.locator('#status');
  }

  button(name: string) {
    return this.page.getByRole('button', { name, exact: true });
  }

  async open(text?: string): Promise<void> {
    await this.page.goto(this.url);
    if (text !== undefined) await this.replace(text);
    await this.checked();
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.checked();
  }

  async replace(text: string): Promise<void> {
    await this.editor.press('ControlOrMeta+a');
    await this.page.keyboard.press('Delete');
    await this.page.keyboard.insertText(text);
    await this.hasText(text);
  }

  async openFile(name: string, buffer: Buffer): Promise<void> {
    const chooser = this.page.waitForEvent('filechooser');
    await this.button('Open a file').click();
    await (await chooser).setFiles({ name, buffer, mimeType: 'text/plain' });
    await expect(this.page.locator('#toast')).toContainText(name);
  }

  async saveFile(): Promise<[name: string, content: Buffer]> {
    const saving = this.page.waitForEvent('download');
    await this.button('Save as a file').click();
    const download = await saving;
    return [download.suggestedFilename(), await readFile(await download.path())];
  }

  async checked(): Promise<void> {
    await expect(this.status).toHaveText(/suggestion/);
  }

  /** For short texts only: the editor draws just the lines near the screen. */
  async hasText(text: string): Promise<void> {
    if (text === '') await expect(this.page.locator('.cm-placeholder')).toBeVisible();
    else await expect(this.page.locator('.cm-line')).toHaveText(text.split('\n'));
  }

  async offlineReady(): Promise<void> {
    await expect
      .poll(() => this.page.evaluate(() => navigator.serviceWorker.controller?.state))
      .toBe('activated');
  }
}
