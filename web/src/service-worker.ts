// Keeps the page itself for offline visits. The library caches the engine and the model.
import shell from 'virtual:shell';

// TypeScript cannot load the DOM's and a service worker's globals into one project.
interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const NETWORK_PATIENCE_MS = 4000;
const { scope } = self.registration;
const family = `corrigo page ${scope} `;
const cacheName = family + shell.version;
const assets = shell.assets.map((path) => new URL(path, scope).href);

async function install() {
  await (await caches.open(cacheName)).addAll(assets);
  await self.skipWaiting();
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(family) && name !== cacheName,
  );
  await Promise.all(others.map((name) => caches.delete(name)));
  await self.clients.claim();
}

/** The network comes first, so an update shows at once. Either HTML names only its own assets. */
async function page(request: Request): Promise<Response> {
  const response = await Promise.race([
    fetch(request, { cache: 'no-cache' }).catch(() => undefined),
    new Promise<undefined>((resolve) => setTimeout(resolve, NETWORK_PATIENCE_MS)),
  ]);
  if (response && response.status < 500) return response;
  return new Response(shell.html, { headers: { 'content-type': 'text/html; charset=utf-8' } });
}

async function asset(request: Request): Promise<Response> {
  const cached = await caches
    .match(request, { cacheName, ignoreVary: true })
    .catch(() => undefined);
  return cached ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(dropOtherVersions()));
self.addEventListener('fetch', (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const url = origin + pathname;
  if (url === scope || url === `${scope}index.html`) event.respondWith(page(event.request));
  else if (assets.includes(url)) event.respondWith(asset(event.request));
});
