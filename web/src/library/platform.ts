// All that differs between browsers and Node. Node's modules are looked up at run time, where
// bundlers do not see them.
import { workerSource } from 'virtual:runtime';
import type { Reply } from './protocol.ts';

const inNode = typeof Worker === 'undefined' && typeof process !== 'undefined';

export const hasWorkers = inNode || typeof Worker !== 'undefined';

interface Thread {
  post(message: unknown, transfer: ArrayBuffer[]): void;
  terminate(): void;
}

let workerUrl: string | undefined;

/** A blob's worker inherits the page's content security policy, and may come from any origin. */
function spawnWebWorker(receive: (reply: Reply) => void): Thread {
  workerUrl ??= URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));
  const worker = new Worker(workerUrl, { name: 'corrigo' });
  worker.onmessage = ({ data }: MessageEvent<Reply>) => receive(data);
  worker.onerror = (event) => {
    event.preventDefault();
    receive({ failure: event.message || 'its worker was refused; allow `worker-src blob:`' });
  };
  return {
    post: (message, transfer) => worker.postMessage(message, transfer),
    terminate: () => worker.terminate(),
  };
}

const WEB_WORKER_GLOBALS = `{
  const { parentPort } = process.getBuiltinModule('node:worker_threads');
  globalThis.postMessage = (message) => parentPort.postMessage(message);
  parentPort.on('message', (data) => globalThis.onmessage({ data }));
}`;

/** The worker keeps the process alive only while it owes a reply. */
function spawnNodeWorker(receive: (reply: Reply) => void): Thread {
  const threads = process.getBuiltinModule('node:worker_threads');
  const worker = new threads.Worker(WEB_WORKER_GLOBALS + workerSource, {
    eval: true,
    execArgv: [],
  });
  worker.on('message', (reply: Reply) => {
    worker.unref();
    receive(reply);
  });
  worker.on('error', (error) => receive({ failure: error.message }));
  return {
    post(message, transfer) {
      worker.ref();
      worker.postMessage(message, transfer);
    },
    terminate: () => void worker.terminate(),
  };
}

export const spawnWorker = inNode ? spawnNodeWorker : spawnWebWorker;

/** `fetch`, and in Node `file:` URLs too. */
export async function open(url: URL, init: RequestInit): Promise<Response> {
  if (!inNode || url.protocol !== 'file:') return fetch(url, init);
  const file = await process.getBuiltinModule('node:fs/promises').readFile(url);
  return new Response(file);
}

/** Resolves a folder against the page or, in Node, the working directory. */
export function folderUrl(folder: string | URL): URL {
  const url =
    inNode && typeof folder === 'string' && !/^(https?|file):/.test(folder)
      ? process.getBuiltinModule('node:url').pathToFileURL(folder)
      : new URL(folder, globalThis.document?.baseURI ?? globalThis.location?.href);
  if (!url.pathname.endsWith('/')) url.pathname += '/';
  return url;
}
