import { engines, shippedLanguageModel, shippedModel } from 'virtual:runtime';
import type { Plan } from './backend.ts';
import { pruneCached } from './cache.ts';
import { download, type Asset, type ByteProgress } from './download.ts';
import { EngineThread } from './engine-thread.ts';
import { messageOf } from './errors.ts';
import { MODEL_INDEX } from './model-index.ts';
import type { Model } from './model.ts';
import type { Abilities, Build, Check, Method, Results } from './protocol.ts';

/** The CPU's engine comes along with the GPU's, so that falling back works offline. */
export const assetsFor = ({ first, cpu }: Plan, model: Model): Asset[] => [
  ...new Set([engines[first], engines[cpu], ...model.assets]),
];

/** Keeps an engine running: queues calls, replaces a crashed worker, and leaves a failing GPU. */
export class Session {
  #plan: Plan;
  readonly #model: Model;
  readonly closed: AbortSignal;
  abilities: Abilities = {};
  #thread?: EngineThread;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(plan: Plan, model: Model, closed: AbortSignal) {
    this.#plan = plan;
    this.#model = model;
    this.closed = closed;
    closed.addEventListener('abort', () => this.#thread?.end(closed.reason));
  }

  get build(): Build {
    return this.#plan.first;
  }

  /** A session for another model, on the backend now in use, which closes with this one. */
  alongside(model: Model): Session {
    return new Session(this.#plan, model, this.closed);
  }

  async start(onProgress: ByteProgress): Promise<void> {
    const launch = () => this.#launch(onProgress);
    await (this.#plan.insistsOnGpu ? launch() : this.#withCpuFallback(launch));
    const shipped = [...Object.values(engines), ...shippedModel, ...shippedLanguageModel];
    await pruneCached([...shipped, ...this.#model.assets]);
  }

  check<M extends Method>(request: Check<M>, signal: AbortSignal): Promise<Results[M][]> {
    const turn = this.#queue.then(() => {
      signal.throwIfAborted();
      return this.#withCpuFallback(async () => (await this.#runningThread()).check(request));
    });
    this.#queue = turn.catch(() => undefined);
    return turn;
  }

  async #runningThread(): Promise<EngineThread> {
    // A GPU worker that died while idle is kept: its next call fails, and that moves to the CPU.
    if (this.#thread && (!this.#thread.ended || this.build === 'gpu')) return this.#thread;
    return this.#launch();
  }

  async #withCpuFallback<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (this.build !== 'gpu' || this.closed.aborted) throw error;
      console.warn(`Corrigo moves from WebGPU to the CPU. ${messageOf(error)}`);
      this.#plan = { ...this.#plan, first: this.#plan.cpu };
      return work();
    }
  }

  async #launch(onProgress?: ByteProgress): Promise<EngineThread> {
    const { build } = this;
    const bytesOf = await download(assetsFor(this.#plan, this.#model), this.closed, onProgress);
    this.closed.throwIfAborted();
    const files = new Map(this.#model.assets.map((asset) => [asset.name, bytesOf(asset)]));
    if (this.#model.index) files.set(MODEL_INDEX, this.#model.index.slice());
    const thread = (this.#thread = new EngineThread());
    const [{ kind }, wasm] = [this.#model, bytesOf(engines[build])];
    this.abilities = await thread.start({ method: 'start', build, kind, wasm, files });
    return thread;
  }
}
