import { isRemote, readCached, writeCached } from './cache.ts';
import { networkError } from './errors.ts';
import type { ListedFile } from './model-index.ts';
import { open } from './platform.ts';
import type { Bytes } from './protocol.ts';

export interface Asset extends ListedFile {
  url: URL;
}

export type ByteProgress = (loaded: number, total: number) => void;

const RETRY_DELAYS_MS = [300, 1500];
const STALL_MS = 30_000;

/** A refusal that another try would meet again. */
class Refused extends Error {}

async function isIntact(bytes: Bytes, asset: Asset): Promise<boolean> {
  if (bytes.length !== asset.size) return false;
  // Pages on plain HTTP have no digest; the engine verifies the model there.
  if (!crypto.subtle) return true;
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, '0')).join('') === asset.sha256;
}

async function readBody(response: Response, size: number, report: (loaded: number) => void) {
  if (!response.ok || !response.body) {
    const transient = response.status >= 500 || [408, 429].includes(response.status);
    throw new (transient ? Error : Refused)(`HTTP ${response.status}`);
  }
  const bytes = new Uint8Array(size);
  const reader = response.body.getReader();
  let loaded = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    if (loaded + chunk.value.length > size) throw new Error(`it is longer than ${size} bytes`);
    bytes.set(chunk.value, loaded);
    report((loaded += chunk.value.length));
  }
  if (loaded < size) throw new Error(`it ended after ${loaded} of ${size} bytes`);
  return bytes;
}

/** Loads a set of assets: each from the cache if it is intact there, else from its URL. */
class Download {
  readonly #stop = new AbortController();
  readonly #signal: AbortSignal;
  readonly #loaded = new Map<Asset, number>();
  readonly #onProgress: (loaded: number) => void;
  #lastActivity = Date.now();

  constructor(signal: AbortSignal, onProgress: (loaded: number) => void) {
    this.#signal = AbortSignal.any([signal, this.#stop.signal]);
    this.#onProgress = onProgress;
  }

  async all(assets: Asset[]): Promise<Map<Asset, Bytes>> {
    try {
      const load = async (asset: Asset) => [asset, await this.#load(asset)] as const;
      return new Map(await Promise.all(assets.map(load)));
    } finally {
      this.#stop.abort();
    }
  }

  async #load(asset: Asset): Promise<Bytes> {
    let bytes = await readCached(asset);
    if (!bytes || !(await isIntact(bytes, asset))) {
      bytes = await this.#fetchWithRetries(asset);
      await writeCached(asset, bytes);
    }
    this.#report(asset, asset.size);
    return bytes;
  }

  async #fetchWithRetries(asset: Asset): Promise<Bytes> {
    for (let attempt = 0; ; attempt++) {
      try {
        // The browser's own cache may hold the damaged copy.
        return await this.#fetch(asset, attempt === 0 ? 'default' : 'reload');
      } catch (error) {
        this.#signal.throwIfAborted();
        const delay = RETRY_DELAYS_MS[attempt];
        const hopeless = error instanceof Refused || !isRemote(asset);
        if (hopeless || delay === undefined) throw networkError(asset.url, error);
        await new Promise((resolve) => setTimeout(resolve, delay));
      }
    }
  }

  async #fetch(asset: Asset, cache: RequestCache): Promise<Bytes> {
    const attempt = new AbortController();
    this.#lastActivity = Date.now();
    // A file may queue behind the others, so only silence on all of them counts as a stall.
    const watchdog = setInterval(() => {
      if (Date.now() - this.#lastActivity > STALL_MS) attempt.abort(new Error('it stalled'));
    }, STALL_MS / 10);
    try {
      const signal = AbortSignal.any([this.#signal, attempt.signal]);
      const response = await open(asset.url, { cache, signal });
      const bytes = await readBody(response, asset.size, (loaded) => this.#report(asset, loaded));
      if (!(await isIntact(bytes, asset))) throw new Error('its checksum does not match');
      return bytes;
    } finally {
      clearInterval(watchdog);
      attempt.abort();
    }
  }

  #report(asset: Asset, loaded: number): void {
    this.#lastActivity = Date.now();
    this.#loaded.set(asset, loaded);
    if (!this.#signal.aborted) this.#onProgress(sum(this.#loaded.values()));
  }
}

const sum = (numbers: Iterable<number>) => [...numbers].reduce((a, b) => a + b, 0);

export const sizeOf = (assets: Asset[]) => sum(assets.map(({ size }) => size));

/** Resolves to a function that gives the verified bytes of each asset. */
export async function download(assets: Asset[], signal: AbortSignal, onProgress?: ByteProgress) {
  const total = sizeOf(assets);
  onProgress?.(0, total);
  const bytes = await new Download(signal, (loaded) => onProgress?.(loaded, total)).all(assets);
  return (asset: Asset) => bytes.get(asset) as Bytes;
}
