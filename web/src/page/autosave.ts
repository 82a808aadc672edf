import { byId } from './dom.ts';
import type { Editor } from './editor/editor.ts';
import { draft } from './storage.ts';

const SAVE_DELAY_MS = 300;

/** Keeps the draft in storage, and the same in every tab. A tab writes only after its own edits. */
export function autosave(editor: Editor): void {
  let timer: number | undefined;
  /** Whether this tab has edits that storage lacks. */
  let unsaved = false;
  const settle = (saved: boolean) => {
    clearTimeout(timer);
    timer = undefined;
    unsaved = !saved;
    byId('unsaved').hidden = saved;
  };
  const flush = () => {
    if (unsaved) settle(draft.set(editor.file));
  };

  editor.onUpdate(({ text, form }) => {
    if (!text && !form) return;
    unsaved = true;
    timer ??= window.setTimeout(flush, SAVE_DELAY_MS);
  });
  for (const event of ['blur', 'pagehide', 'visibilitychange']) addEventListener(event, flush);
  addEventListener('beforeunload', (event) => {
    flush();
    if (unsaved) event.preventDefault();
  });

  draft.onChange((file, fromOtherTab) => {
    if (file === null) editor.erase();
    else if (fromOtherTab && !unsaved) editor.replace(file);
    else return;
    settle(true);
  });
}
