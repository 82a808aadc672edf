import { spawnWorker } from './platform.ts';
import type { Abilities, Check, Method, Reply, Results, Start } from './protocol.ts';

/** One engine in one worker. Any failure ends it, since a wasm instance that trapped is unsound. */
export class EngineThread {
  readonly #thread = spawnWorker((reply) => this.#receive(reply));
  #waiting?: { resolve(value: unknown): void; reject(reason: unknown): void };
  #end?: { reason: unknown };

  get ended(): boolean {
    return this.#end !== undefined;
  }

  /** Hands the bytes over: they are empty here afterwards. */
  start(request: Start): Promise<Abilities> {
    const buffers = [request.wasm, ...request.files.values()].map((bytes) => bytes.buffer);
    return this.#call(request, buffers) as Promise<Abilities>;
  }

  check<M extends Method>(request: Check<M>): Promise<Results[M][]> {
    return this.#call(request, []) as Promise<Results[M][]>;
  }

  end(reason: unknown): void {
    this.#end ??= { reason };
    this.#thread.terminate();
    this.#waiting?.reject(reason);
  }

  #call(request: Start | Check, transfer: ArrayBuffer[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#end) return reject(this.#end.reason);
      this.#waiting = { resolve, reject };
      this.#thread.post(request, transfer);
    });
  }

  #receive(reply: Reply): void {
    if ('value' in reply) this.#waiting?.resolve(reply.value);
    else this.end(new DOMException(`The engine failed: ${reply.failure}`, 'OperationError'));
  }
}
