import { byId } from './dom.ts';
import type { Editor } from './editor/editor.ts';
import { draft } from './storage.ts';
import { NEW_FILE } from './text-file.ts';

const SAVE_DELAY_MS = 300;

/** Keeps the draft in storage, and the same in every tab. A tab writes only after its own edits. */
export function autosave(editor: Editor): void {
  let timer: number | undefined;
  const cancel = () => {
    clearTimeout(timer);
    timer = undefined;
  };
  const flush = () => {
    if (timer === undefined) return;
    cancel();
    byId('unsaved').hidden = draft.set({ ...(draft.value ?? NEW_FILE), text: editor.text });
  };

  editor.onUpdate(({ text }) => {
    if (text) timer ??= window.setTimeout(flush, SAVE_DELAY_MS);
  });
  for (const event of ['blur', 'pagehide', 'visibilitychange']) addEventListener(event, flush);

  draft.onChange((file, fromOtherTab) => {
    if (file === null) editor.erase();
    else if (fromOtherTab && timer === undefined) editor.replaceText(file.text);
    else return;
    cancel();
  });
}
