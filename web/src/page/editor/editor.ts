import { history, historyKeymap, isolateHistory, standardKeymap } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import { EditorView, keymap, placeholder, tooltips } from '@codemirror/view';
import { NEW_FILE, type TextFile } from '../text-file.ts';
import { card } from './card.ts';
import { findings } from './findings.ts';
import { fileForm, setForm } from './form.ts';
import { heat } from './heat.ts';
import { underlines } from './underlines.ts';

/** Browsers and extensions may send a text away to check or complete it. */
const NO_OUTSIDE_HELP = {
  spellcheck: 'false',
  autocorrect: 'off',
  writingsuggestions: 'false',
  'data-gramm': 'false',
};

const SCREEN_MARGIN = 8;

const extensions = [
  findings,
  card,
  underlines,
  heat,
  history(),
  keymap.of([...standardKeymap, ...historyKeymap]),
  placeholder('Write or paste your text here…'),
  EditorView.lineWrapping,
  EditorView.contentAttributes.of({
    ...NO_OUTSIDE_HELP,
    'aria-label': 'Your text',
    'aria-describedby': 'keys',
    tabindex: '0',
  }),
  tooltips({
    tooltipSpace: () => ({
      top: SCREEN_MARGIN,
      left: SCREEN_MARGIN,
      bottom: innerHeight - SCREEN_MARGIN,
      right: document.documentElement.clientWidth - SCREEN_MARGIN,
    }),
  }),
];

interface EditorChange {
  text: boolean;
  form: boolean;
  viewport: boolean;
}

/** The CodeMirror view, with listeners that outlive a reset of its state. */
export class Editor {
  readonly view: EditorView;
  readonly #listeners = new Set<(change: EditorChange) => void>();

  constructor(parent: HTMLElement, file: TextFile) {
    this.view = new EditorView({ parent, state: this.#stateFor(file) });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get file(): TextFile {
    return { ...this.view.state.field(fileForm), text: this.text };
  }

  onUpdate(listener: (change: EditorChange) => void): void {
    this.#listeners.add(listener);
  }

  /** Replaces only the part that differs, so the cursor and distant suggestions stay. Undoable. */
  replace({ text, ...form }: TextFile): void {
    const old = this.text;
    const shorter = Math.min(old.length, text.length);
    let head = 0;
    while (head < shorter && old[head] === text[head]) head++;
    let tail = 0;
    while (tail < shorter - head && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.view.dispatch({
      changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) },
      effects: setForm.of(form),
      annotations: isolateHistory.of('full'),
    });
  }

  /** Forgets the text and its undo history. */
  erase(): void {
    this.view.setState(this.#stateFor(NEW_FILE));
    this.#notify({ text: true, form: true, viewport: true });
  }

  #stateFor({ text, ...form }: TextFile): EditorState {
    const listener = EditorView.updateListener.of((update) =>
      this.#notify({
        text: update.docChanged,
        form: update.state.field(fileForm) !== update.startState.field(fileForm),
        viewport: update.viewportChanged,
      }),
    );
    return EditorState.create({
      doc: text,
      extensions: [extensions, fileForm.init(() => form), listener],
    });
  }

  #notify(change: EditorChange): void {
    for (const listener of this.#listeners) listener(change);
  }
}
