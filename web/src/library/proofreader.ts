import { makePlan } from './backend.ts';
import { isCached, isRemote } from './cache.ts';
import { locateModel } from './model.ts';
import { DEFAULT_SETTINGS, resolveRange, resolveSettings, type Settings } from './options.ts';
import { monitorProgress } from './progress.ts';
import type { Method, Results } from './protocol.ts';
import { Scoring } from './scoring.ts';
import { assetsFor, Session } from './session.ts';
import { slices } from './slices.ts';
import type {
  Availability,
  AvailabilityOptions,
  Backend,
  Correction,
  CreateOptions,
  Detection,
  ProofreadOptions,
  ProofreadResult,
  ScoreOptions,
  SentenceScore,
} from './types.ts';

/** Progress, aborting and other calls get their turn between slices. */
const SLICE_LENGTH = 8000;

let creationsInProgress = 0;

/** Rejects as soon as `signal` aborts, without waiting for `work`. */
function abortable<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const abort = () => reject(signal.reason);
    signal.addEventListener('abort', abort);
    void work()
      .then(resolve, reject)
      .finally(() => signal.removeEventListener('abort', abort));
  });
}

const either = (own: AbortSignal, callers?: AbortSignal) =>
  AbortSignal.any(callers ? [own, callers] : [own]);

function applyCorrections(text: string, corrections: Correction[]): string {
  let result = '';
  let position = 0;
  for (const { startIndex, endIndex, correction } of corrections) {
    result += text.slice(position, startIndex) + correction;
    position = endIndex;
  }
  return result + text.slice(position);
}

function requireAbilities({ abilities }: Session, { fluent }: Settings): void {
  if (fluent && !abilities.hasFluent) {
    throw new DOMException('This model has no fluent setting', 'NotSupportedError');
  }
}

/** Corrects English in a worker on this device, in the shape of the proposed Proofreader API. */
export class Proofreader {
  readonly includeCorrectionTypes = true;
  readonly includeCorrectionExplanations = true;
  readonly expectedInputLanguages: readonly string[] | null;
  readonly correctionExplanationLanguage: string | null;
  readonly #session: Session;
  readonly #scoring: Scoring;
  readonly #settings: Settings;
  readonly #destroyer: AbortController;

  private constructor(
    session: Session,
    options: CreateOptions,
    settings: Settings,
    destroyer: AbortController,
  ) {
    const { expectedInputLanguages: languages, correctionExplanationLanguage } = options;
    this.expectedInputLanguages = languages?.length ? Object.freeze([...languages]) : null;
    this.correctionExplanationLanguage = correctionExplanationLanguage ?? null;
    this.#session = session;
    this.#scoring = new Scoring(session, options.languageModel);
    this.#settings = settings;
    this.#destroyer = destroyer;
  }

  /** Tells whether `create` can succeed with these options, and whether it has to download. */
  static async availability(options: AvailabilityOptions = {}): Promise<Availability> {
    try {
      const assets = assetsFor(await makePlan(options), await locateModel(options.model));
      if ((await Promise.all(assets.filter(isRemote).map(isCached))).every(Boolean))
        return 'available';
      return creationsInProgress > 0 ? 'downloading' : 'downloadable';
    } catch (error) {
      if (error instanceof DOMException) return 'unavailable';
      throw error;
    }
  }

  /** Loads the engine and the model, from the cache where it can. */
  static async create(options: CreateOptions = {}): Promise<Proofreader> {
    const settings = resolveSettings(options, DEFAULT_SETTINGS);
    const destroyer = new AbortController();
    const closed = either(destroyer.signal, options.signal);
    creationsInProgress++;
    try {
      return await abortable(closed, async () => {
        const onProgress = monitorProgress(options.monitor);
        const plan = await makePlan(options);
        const model = await locateModel(options.model, closed);
        closed.throwIfAborted();
        const session = new Session(plan, model, closed);
        await session.start(onProgress);
        requireAbilities(session, settings);
        return new Proofreader(session, options, settings, destroyer);
      });
    } catch (error) {
      destroyer.abort(error);
      throw error;
    } finally {
      creationsInProgress--;
    }
  }

  /** The backend in use. It turns to `cpu` if the GPU fails. */
  get backend(): Backend {
    return this.#session.build === 'gpu' ? 'webgpu' : 'cpu';
  }

  /** Whether the model can honour the `fluent` option. */
  get hasFluent(): boolean {
    return this.#session.abilities.hasFluent ?? false;
  }

  /** Finds the corrections for a text. Everything outside them comes back untouched. */
  async proofread(input: string, options: ProofreadOptions = {}): Promise<ProofreadResult> {
    const corrections = await this.#run('proofread', input, options);
    return { correctedInput: applyCorrections(input, corrections), corrections };
  }

  /** Gives each word of a text the probability that it is part of an error. */
  detect(input: string, options: ProofreadOptions = {}): Promise<Detection[]> {
    return this.#run('detect', input, options);
  }

  /** Gives each sentence its perplexity, and each word its surprisal. It loads the language model. */
  score(input: string, options: ScoreOptions = {}): Promise<SentenceScore[]> {
    return this.#run('score', input, options, (signal) =>
      this.#scoring.session(signal, monitorProgress(options.monitor)),
    );
  }

  /** Frees the models. Calls in progress and later ones reject with an `AbortError`. */
  destroy(): void {
    this.#destroyer.abort(new DOMException('The proofreader was destroyed', 'AbortError'));
  }

  async #run<M extends Method>(
    method: M,
    text: string,
    options: ProofreadOptions,
    otherSession?: (signal: AbortSignal) => Promise<Session>,
  ) {
    const settings = resolveSettings(options, this.#settings);
    requireAbilities(this.#session, settings);
    const [from, to] = resolveRange(text, options);
    const signal = either(this.#session.closed, options.signal);
    return abortable(signal, async () => {
      const session = (await otherSession?.(signal)) ?? this.#session;
      const parts: Results[M][][] = [];
      for (const range of slices([from, to], SLICE_LENGTH)) {
        parts.push(await session.check({ method, text, options: { ...settings, range } }, signal));
        signal.throwIfAborted();
        options.onProgress?.((range[1] - from) / (to - from));
      }
      return parts.flatMap((part) => part);
    });
  }
}
