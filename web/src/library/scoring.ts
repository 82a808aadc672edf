import { sizeOf, type ByteProgress } from './download.ts';
import { locateLanguageModel } from './model.ts';
import type { Session } from './session.ts';

const NOT_PACKAGED =
  'The npm package leaves the language model out: serve one, and name its folder in `languageModel`';

/** Starts the language model when first asked, in a worker of its own so that correction goes on. */
export class Scoring {
  readonly #corrector: Session;
  readonly #folder?: string | URL;
  readonly #watchers = new Set<ByteProgress>();
  #session?: Promise<Session>;

  constructor(corrector: Session, folder?: string | URL) {
    this.#corrector = corrector;
    this.#folder = folder;
  }

  /** Calls share one download, which outlives them. After a failure the next call tries again. */
  async session(signal: AbortSignal, onProgress: ByteProgress): Promise<Session> {
    const watcher: ByteProgress = (loaded, total) => signal.aborted || onProgress(loaded, total);
    this.#watchers.add(watcher);
    try {
      return await (this.#session ??= this.#start());
    } catch (error) {
      this.#session = undefined;
      throw this.#withAdvice(error);
    } finally {
      this.#watchers.delete(watcher);
    }
  }

  async #start(): Promise<Session> {
    const model = await locateLanguageModel(this.#folder, this.#corrector.closed);
    const size = sizeOf(model.assets);
    const session = this.#corrector.alongside(model);
    // The engine is here already, so its bytes do not count.
    await session.start((loaded, total) => {
      for (const watcher of this.#watchers) watcher(Math.max(0, loaded - (total - size)), size);
    });
    return session;
  }

  #withAdvice(cause: unknown): unknown {
    const unreachable = cause instanceof DOMException && cause.name === 'NetworkError';
    if (!unreachable || this.#folder !== undefined) return cause;
    const error = new DOMException(`${cause.message}. ${NOT_PACKAGED}`, cause.name);
    return Object.assign(error, { cause });
  }
}
