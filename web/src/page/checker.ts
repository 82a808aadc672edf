// Keeps the editor's suggestions in step with its text.
import type { EditorView } from '@codemirror/view';
import { messageOf } from '../library/errors.ts';
import { Proofreader, type Backend, type TextOptions } from '../library/index.ts';
import { slices, type Range } from '../library/slices.ts';
import type { Editor } from './editor/editor.ts';
import { addCorrections, clearFindings, finishCheck } from './editor/findings.ts';
import { setHeat } from './editor/heat.ts';
import { Latest } from './latest.ts';
import { dictionary, settings } from './storage.ts';

export type Status =
  | { phase: 'loading'; loadedBytes: number; totalBytes: number }
  | { phase: 'checking'; backend: Backend; done: number }
  | { phase: 'checked'; backend: Backend }
  | { phase: 'failed'; cause: string };

const TYPING_PAUSE_MS = 200;
/** About half a second of work on a CPU. */
const SLICE_LENGTH = 1500;
/** A sentence that starts this far above the screen may still reach into it. */
const HEAT_MARGIN = 1000;

export function textOptions(): TextOptions {
  const { caution, fluent, markdown } = settings.value;
  return { caution, fluent, syntax: markdown ? 'markdown' : 'plain', dictionary: dictionary.value };
}

/** A stored fluent setting may outlive the model that offered it. */
function optionsFor({ hasFluent }: Proofreader): TextOptions {
  return { ...textOptions(), ...(!hasFluent && { fluent: false }) };
}

function visibleRange({ visibleRanges }: EditorView): Range {
  return [visibleRanges[0]?.from ?? 0, visibleRanges.at(-1)?.to ?? 0];
}

/** Takes out the slice nearest to the cursor or, if that is off screen, to what is on screen. */
function takeNearest(pending: Range[], view: EditorView): Range | undefined {
  const [top, bottom] = visibleRange(view);
  const { head } = view.state.selection.main;
  const focus = top <= head && head <= bottom ? head : (top + bottom) / 2;
  const distance = ([from, to]: Range) => Math.max(from - focus, focus - to, 0);
  return pending.sort((a, b) => distance(b) - distance(a)).pop();
}

export class Checker {
  readonly #editor: Editor;
  readonly #report: (status: Status) => void;
  readonly #fail = (error: unknown) => this.#report({ phase: 'failed', cause: messageOf(error) });
  readonly #loading = new Latest(this.#fail);
  readonly #checking = new Latest(this.#fail);
  readonly #detecting = new Latest(this.#fail);
  #proofreader?: Proofreader;
  #checks = 0;
  #showsHeat = false;

  constructor(editor: Editor, report: (status: Status) => void) {
    this.#editor = editor;
    this.#report = report;
    editor.onUpdate(({ text, viewport }) => {
      if (text) this.#check(TYPING_PAUSE_MS);
      if (text || viewport) this.#detect();
    });
    whenChanged(
      () => settings.value.backend,
      () => this.#load(),
    );
    whenChanged(
      () => JSON.stringify(textOptions()),
      () => this.#startOver(),
    );
    this.#load();
  }

  /** Undefined while it loads. */
  get proofreader(): Proofreader | undefined {
    return this.#proofreader;
  }

  retry(): void {
    if (this.#proofreader) this.#startOver();
    else this.#load();
  }

  showHeat(on: boolean): void {
    this.#showsHeat = on;
    this.#editor.view.dispatch({ effects: setHeat.of([]) });
    this.#detect();
  }

  /** Aborting the last load also destroys the proofreader that it made. */
  #load(): void {
    this.#proofreader = undefined;
    this.#startOver();
    this.#report({ phase: 'loading', loadedBytes: 0, totalBytes: 0 });
    this.#loading.start(async (signal) => {
      this.#proofreader = await Proofreader.create({
        backend: settings.value.backend,
        signal,
        monitor: (monitor) =>
          monitor.addEventListener('downloadprogress', ({ loadedBytes, totalBytes }) =>
            this.#report({ phase: 'loading', loadedBytes, totalBytes }),
          ),
      });
      this.#startOver();
    });
  }

  #startOver(): void {
    this.#editor.view.dispatch({ effects: [clearFindings.of(null), setHeat.of([])] });
    this.#check(0);
    this.#detect();
  }

  /** The engine caches by window, so going over the whole text costs model time only where it changed. */
  #check(delay: number): void {
    const proofreader = this.#proofreader;
    if (!proofreader) return this.#checking.cancel();
    const progress = (done: number) =>
      this.#report({ phase: 'checking', backend: proofreader.backend, done });
    progress(0);
    this.#checking.start(async (signal) => {
      const { view, text } = this.#editor;
      const check = ++this.#checks;
      const pending = slices([0, text.length], SLICE_LENGTH);
      const total = pending.length;
      for (let range; (range = takeNearest(pending, view));) {
        const { corrections } = await proofreader.proofread(text, {
          ...optionsFor(proofreader),
          range,
          signal,
        });
        signal.throwIfAborted();
        view.dispatch({ effects: addCorrections.of({ check, corrections }) });
        progress(1 - pending.length / total);
      }
      view.dispatch({ effects: finishCheck.of(check) });
      this.#report({ phase: 'checked', backend: proofreader.backend });
    }, delay);
  }

  #detect(): void {
    const proofreader = this.#proofreader;
    if (!proofreader || !this.#showsHeat) return this.#detecting.cancel();
    this.#detecting.start(async (signal) => {
      const { view, text } = this.#editor;
      const [top, bottom] = visibleRange(view);
      const range = [Math.max(0, top - HEAT_MARGIN), bottom] as const;
      const words = await proofreader.detect(text, { ...optionsFor(proofreader), range, signal });
      signal.throwIfAborted();
      view.dispatch({ effects: setHeat.of(words) });
    }, TYPING_PAUSE_MS);
  }
}

/** Calls `react` when a change of the settings or the dictionary changes what `read` gives. */
function whenChanged(read: () => string, react: () => void): void {
  let last = read();
  const compare = () => {
    if (last === read()) return;
    last = read();
    react();
  };
  settings.onChange(compare);
  dictionary.onChange(compare);
}
