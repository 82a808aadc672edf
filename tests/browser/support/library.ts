import type { Page } from '@playwright/test';
import type * as Corrigo from '../../../web/src/library/index.ts';
import type { Site } from './site.ts';

declare global {
  var Proofreader: typeof Corrigo.Proofreader;
  var proofreader: Corrigo.Proofreader;
}

/** corrigo.js, imported into a bare page as another site would. */
export class Library {
  /** The warnings that told of a move from WebGPU to the CPU. */
  readonly fallbacks: string[] = [];

  constructor(
    readonly page: Page,
    readonly site: Site,
  ) {
    page.on('console', (line) => {
      if (line.text().includes('to the CPU')) this.fallbacks.push(line.text());
    });
  }

  async load(): Promise<void> {
    await this.page.goto(this.site.bareUrl);
    await this.page.evaluate(async (url) => {
      globalThis.Proofreader = ((await import(url)) as typeof Corrigo).Proofreader;
    }, `${this.site.url}corrigo.js`);
  }

  create(
    options: Pick<Corrigo.CreateOptions, 'backend' | 'model' | 'languageModel' | 'fluent'> = {},
  ) {
    return this.page.evaluate(async (options) => {
      globalThis.proofreader?.destroy();
      globalThis.proofreader = await Proofreader.create(options).catch(
        ({ name, message }: Error) => {
          throw new Error(`${name}: ${message}`);
        },
      );
    }, options);
  }

  proofread(text: string, options: Corrigo.TextOptions = {}) {
    return this.page.evaluate(({ text, options }) => proofreader.proofread(text, options), {
      text,
      options,
    });
  }

  async fix(text: string, options?: Corrigo.TextOptions): Promise<string> {
    return (await this.proofread(text, options)).correctedInput;
  }

  async fixEach(texts: readonly string[]): Promise<string[]> {
    const fixed = [];
    for (const text of texts) fixed.push(await this.fix(text));
    return fixed;
  }

  score(text: string, options: Corrigo.TextOptions = {}) {
    return this.page.evaluate(({ text, options }) => proofreader.score(text, options), {
      text,
      options,
    });
  }

  backend() {
    return this.page.evaluate(() => proofreader.backend);
  }

  /** Makes the adapter pass for hardware or for software in the eyes of `auto`. */
  disguiseAdapter(as: 'hardware' | 'software') {
    return this.page.evaluate((isFallbackAdapter) => {
      Object.defineProperty(GPUAdapter.prototype, 'info', { value: { isFallbackAdapter } });
    }, as === 'software');
  }

  /** Runs `fault` in the next worker, ahead of the library's own code. */
  sabotageNextWorker(fault: () => void) {
    return this.page.evaluate((source) => {
      const Original = Worker;
      globalThis.Worker = class extends Original {
        constructor(url: string | URL) {
          super(
            URL.createObjectURL(
              new Blob([`(${source})(); importScripts('${String(url)}');`], {
                type: 'text/javascript',
              }),
            ),
          );
          globalThis.Worker = Original;
        }
      };
    }, fault.toString());
  }

  async sabotageRunningWorker(fault: () => void): Promise<void> {
    const worker = this.page.workers().at(-1) ?? (await this.page.waitForEvent('worker'));
    await worker.evaluate(fault);
  }
}
