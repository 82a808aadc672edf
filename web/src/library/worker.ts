// Runs the engine off the calling thread. After any failure the caller discards this worker.
import modules from 'virtual:engines';
import { messageOf } from './errors.ts';
import { free, Handover } from './handover.ts';
import type { Abilities, Bytes, Check, Engine, Reply, Start } from './protocol.ts';

let engine: Engine | undefined;

const reply = (message: Reply) => postMessage(message);
const fail = (error: unknown) => reply({ failure: messageOf(error) });

/** A lost device or a failed allocation throws nothing in WebGPU: it just yields wrong numbers. */
function watchGpuDevices() {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- called on its adapter below
  const { requestDevice } = GPUAdapter.prototype;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    const device = await requestDevice.call(this, descriptor);
    void device.lost.then(({ message }) => fail(`the GPU device was lost: ${message}`));
    device.addEventListener('uncapturederror', ({ error }) => fail(`GPU error: ${error.message}`));
    return device;
  };
}

function unzipped(wasm: Bytes): Response {
  const stream = new Response(wasm).body?.pipeThrough(new DecompressionStream('gzip'));
  free(wasm);
  return new Response(stream, { headers: { 'Content-Type': 'application/wasm' } });
}

async function start({ build, kind, wasm, files }: Start): Promise<Abilities> {
  if (build === 'gpu') watchGpuDevices();
  await modules[build].default({ module_or_path: unzipped(wasm) });
  const handover = new Handover(files);
  engine = await modules[build][kind].create(handover);
  handover.close();
  return { hasFluent: engine.hasFluent };
}

async function handle(request: Start | Check) {
  if (request.method === 'start') return start(request);
  const results = engine?.[request.method]?.(request.text, request.options);
  if (!results) throw new Error(`no model that can ${request.method} has started`);
  return results;
}

globalThis.onmessage = ({ data }: MessageEvent<Start | Check>) => {
  handle(data)
    .then((value) => reply({ value }))
    .catch(fail);
};

// A panic inside a Rust future surfaces here or as an uncaught error; its promise never settles.
globalThis.onunhandledrejection = (event) => fail(event.reason);
