// Keeps downloads in Cache Storage, one cache a folder. A missing, refused or full cache is no error.
import type { Asset } from './download.ts';
import type { Bytes } from './protocol.ts';

export const isRemote = ({ url }: Asset) => url.protocol.startsWith('http');

const keyOf = ({ url, sha256 }: Asset) => new URL(`?sha256=${sha256}`, url).href;
const cacheOf = ({ url }: Asset) => `corrigo files ${new URL('.', url).href}`;

async function withCache<T>(asset: Asset, use: (cache: Cache) => Promise<T>) {
  try {
    return isRemote(asset) ? await use(await caches.open(cacheOf(asset))) : undefined;
  } catch {
    return undefined;
  }
}

export async function isCached(asset: Asset): Promise<boolean> {
  return (await withCache(asset, (cache) => cache.match(keyOf(asset)))) !== undefined;
}

export function readCached(asset: Asset): Promise<Bytes | undefined> {
  return withCache(asset, async (cache) => {
    const response = await cache.match(keyOf(asset));
    return response && new Uint8Array(await response.arrayBuffer());
  });
}

export function writeCached(asset: Asset, bytes: Bytes): Promise<void> {
  return withCache(asset, (cache) => cache.put(keyOf(asset), new Response(bytes)));
}

/** Drops what other versions left in the folders of `current`. */
export async function pruneCached(current: Asset[]): Promise<void> {
  const remote = current.filter(isRemote);
  const keep = new Set(remote.map(keyOf));
  for (const asset of new Map(remote.map((asset) => [cacheOf(asset), asset])).values()) {
    await withCache(asset, async (cache) => {
      for (const key of await cache.keys()) if (!keep.has(key.url)) await cache.delete(key);
    });
  }
}
