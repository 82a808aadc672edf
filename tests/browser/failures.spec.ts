// What goes wrong in real browsers: GPUs, downloads, caches and the engine itself.
import type { Library } from './support/library.ts';
import { ENGINE, type Site } from './support/site.ts';
import { expect, GPU_TIMEOUT_MS, test } from './support/test.ts';
import { RIGHT, WRONG } from './support/texts.ts';

function wrongAnswers() {
  GPUBuffer.prototype.getMappedRange = function (offset = 0, size) {
    return new ArrayBuffer(size ?? this.size - offset);
  };
}

/** WebGPU throws nothing: it hands back an invalid buffer, and reports an error later. */
function failAllocations() {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- called on its device below
  const { createBuffer } = GPUDevice.prototype;
  GPUDevice.prototype.createBuffer = function (descriptor) {
    return createBuffer.call(this, { ...descriptor, size: 2 * this.limits.maxBufferSize });
  };
}

function loseDevice() {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- called on its device below
  const { createCommandEncoder } = GPUDevice.prototype;
  GPUDevice.prototype.createCommandEncoder = function (descriptor) {
    this.destroy();
    return createCommandEncoder.call(this, descriptor);
  };
}

async function expectMoveToCpu(library: Library, cause: RegExp): Promise<void> {
  expect([await library.fix(WRONG), await library.backend()]).toEqual([RIGHT, 'cpu']);
  expect(library.fallbacks).toEqual([expect.stringMatching(cause)]);
}

test.describe('on a GPU', () => {
  test.describe.configure({ timeout: GPU_TIMEOUT_MS });
  test.beforeEach(({ library }) => library.disguiseAdapter('hardware'));

  for (const [name, fault, cause] of [
    ['a wrong known answer', wrongAnswers, /start-up check/],
    ['a failed allocation', failAllocations, /buffer/i],
  ] as const) {
    test(`${name} at start-up moves to the CPU`, async ({ library }) => {
      await library.sabotageNextWorker(fault);
      await library.create();
      await expectMoveToCpu(library, cause);
    });
  }

  for (const [name, fault, cause] of [
    ['a lost device', loseDevice, /lost/],
    ['a failed allocation', failAllocations, /buffer/i],
  ] as const) {
    test(`${name} moves to the CPU without losing the request`, async ({ library, site }) => {
      await library.create();
      expect(await library.backend()).toBe('webgpu');
      site.goOffline();
      await library.sabotageRunningWorker(fault);
      await expectMoveToCpu(library, cause);
    });
  }

  test('a failure at start-up rejects if WebGPU was asked for', async ({ library }) => {
    await library.sabotageNextWorker(failAllocations);
    await expect(library.create({ backend: 'webgpu' })).rejects.toThrow('OperationError');
  });
});

test('asking for WebGPU where there is none says so', async ({ library, page }) => {
  await page.evaluate(() => void (navigator.gpu.requestAdapter = () => Promise.resolve(null)));
  await expect(library.create({ backend: 'webgpu' })).rejects.toThrow(/NotSupportedError.*adapter/);
});

test('a panic rejects the call, and the next call works', async ({ library }) => {
  await library.create({ backend: 'cpu' });
  await library.sabotageRunningWorker(() => {
    // As with a panic in a Rust future: a trap that nobody catches, and no reply.
    onmessage = () =>
      queueMicrotask(() => {
        throw new WebAssembly.RuntimeError('unreachable');
      });
  });
  await expect(library.fix(WRONG)).rejects.toThrow(/engine failed.*unreachable/);
  expect(await library.fix(WRONG)).toBe(RIGHT);
});

/** Cuts the connection in the middle of the engine's first `times` downloads. */
function cutDownloads(site: Site, times: number): void {
  site.intercept = ({ url }, response) => {
    if (!ENGINE.test(url ?? '') || times-- <= 0) return false;
    response
      .writeHead(200, { 'content-length': 2000 })
      .write(Buffer.alloc(1000), () => response.destroy());
    return true;
  };
}

test('a cut download is retried, and a damaged cached file is fetched again', async ({
  library,
  page,
  site,
}) => {
  cutDownloads(site, 1);
  await library.create({ backend: 'cpu' });
  expect(site.requestsFor(ENGINE)).toHaveLength(2);

  const damaged = await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0] ?? '');
    const key = (await cache.keys()).findLast(({ url }) => url.includes('/weights-'))!;
    const bytes = new Uint8Array(await (await cache.match(key))!.arrayBuffer());
    await cache.put(key, new Response(bytes.reverse()));
    return new URL(key.url).pathname;
  });
  site.requests.length = 0;
  await library.create({ backend: 'cpu' });
  expect(site.requestsFor(/runtime/)).toEqual([damaged]);
  expect(await library.fix(WRONG)).toBe(RIGHT);
});

test('the page names a download that keeps failing, and can try again', async ({
  app,
  page,
  site,
}) => {
  cutDownloads(site, Infinity);
  await page.goto(site.url);
  await expect(page.getByRole('alert')).toContainText(/Could not load .*relaxed-/);
  cutDownloads(site, 0);
  await app.button('Try again').click();
  await app.checked();
});

const STORAGE_FAULTS = {
  full: () => {
    const full = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
    Cache.prototype.put = Storage.prototype.setItem = full;
  },
  refused: () => {
    const get = () => {
      throw new DOMException('refused', 'SecurityError');
    };
    for (const name of ['caches', 'localStorage']) Object.defineProperty(window, name, { get });
    Object.defineProperty(navigator, 'serviceWorker', { get });
  },
};

for (const [name, fault] of Object.entries(STORAGE_FAULTS)) {
  test(`${name} storage is no error, but the page asks before it closes`, async ({ app, page }) => {
    await page.addInitScript(fault);
    await app.open(WRONG);
    await expect(app.underlines).toHaveText(['lasts']);
    await expect(page.getByText('not keeping your draft')).toBeVisible();
    const question = page.waitForEvent('dialog');
    await page.close({ runBeforeUnload: true });
    await (await question).dismiss();
    await app.hasText(WRONG);
  });
}
