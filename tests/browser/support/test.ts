import { test as base, expect } from '@playwright/test';
import { App } from './app.ts';
import { Library } from './library.ts';
import { DIST, Site } from './site.ts';

export { expect };

/** A software GPU takes many seconds a sentence. */
export const GPU_TIMEOUT_MS = 900_000;

interface Fixtures {
  /** Starts a host that stops with the test. */
  host: (folder: string) => Promise<Site>;
  site: Site;
  app: App;
  library: Library;
}

export const test = base.extend<Fixtures>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads dependencies from this pattern
  async host({}, use) {
    const sites: Site[] = [];
    await use(async (folder) => {
      const site = await Site.start(folder);
      sites.push(site);
      return site;
    });
    for (const site of sites) site.stop();
  },

  site: async ({ host }, use) => use(await host(DIST)),

  async app({ page, site }, use) {
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await use(new App(page, site.url));
    expect(errors).toEqual([]);
  },

  async library({ page, site }, use) {
    const library = new Library(page, site);
    await library.load();
    await use(library);
  },
});
