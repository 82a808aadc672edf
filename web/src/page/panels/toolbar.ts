import { redo, redoDepth, undo, undoDepth } from '@codemirror/commands';
import { messageOf } from '../../library/errors.ts';
import { MAX_TEXT_LENGTH } from '../../library/options.ts';
import { byId, count, element } from '../dom.ts';
import type { Editor } from '../editor/editor.ts';
import { fileForm } from '../editor/form.ts';
import { changeSettings, settings } from '../storage.ts';
import { decodeFile, encodeFile, type FileForm } from '../text-file.ts';
import { toast } from '../toast.ts';

/** A UTF-16 unit takes at most three bytes in any encoding that we read. */
const MAX_FILE_BYTES = 3 * MAX_TEXT_LENGTH;
const TOO_LONG = `it is longer than ${count(MAX_TEXT_LENGTH, 'character')}`;
const DOWNLOAD_LIFETIME_MS = 60_000;

/** Undoing or redoing an opening brings back a form, and with it this setting. */
const wasMarkdown = new WeakMap<FileForm, boolean>();
const formOf = ({ view }: Editor) => view.state.field(fileForm);

async function openFile(editor: Editor, source: File): Promise<void> {
  try {
    if (source.size > MAX_FILE_BYTES) throw new Error(TOO_LONG);
    const { file, mixed } = decodeFile(source.name, new Uint8Array(await source.arrayBuffer()));
    if (file.text.length > MAX_TEXT_LENGTH) throw new Error(TOO_LONG);
    const noteSyntax = () => wasMarkdown.set(formOf(editor), settings.value.markdown);
    noteSyntax();
    editor.replace(file);
    editor.view.dispatch({ selection: { anchor: 0 }, scrollIntoView: true });
    changeSettings({ markdown: /\.(md|markdown)$/i.test(file.name) });
    noteSyntax();
    const warning = mixed ? ' Its mixed line ends will be saved as one kind.' : '';
    toast(`Opened ${file.name}.${warning} Undo brings your earlier text back.`);
  } catch (error) {
    toast(`Could not open ${source.name}: ${messageOf(error)}.`);
  }
}

function saveFile({ file }: Editor): void {
  const href = URL.createObjectURL(encodeFile(file));
  const download = file.name || (settings.value.markdown ? 'draft.md' : 'draft.txt');
  element('a', { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME_MS);
}

async function copyText(editor: Editor): Promise<void> {
  try {
    await navigator.clipboard.writeText(editor.text);
    toast('Copied the text.');
  } catch {
    toast('The browser refused to copy. Select the text and copy it from the keyboard.');
  }
}

export function connectToolbar(editor: Editor): void {
  const { view } = editor;
  const picker = byId<HTMLInputElement>('file');
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (file) void openFile(editor, file);
    // Choosing the same file again must count as a change.
    picker.value = '';
  };
  byId('open').onclick = () => picker.click();
  byId('save').onclick = () => saveFile(editor);
  byId('copy').onclick = () => copyText(editor);
  byId('undo').onclick = () => undo(view);
  byId('redo').onclick = () => redo(view);

  editor.onUpdate(({ form }) => {
    const markdown = wasMarkdown.get(formOf(editor));
    if (form && markdown !== undefined) changeSettings({ markdown });
  });

  const draw = () => {
    // `disabled` would throw the keyboard's focus off the button after the last step.
    byId('undo').ariaDisabled = String(undoDepth(view.state) === 0);
    byId('redo').ariaDisabled = String(redoDepth(view.state) === 0);
    byId('length').textContent = count(view.state.doc.length, 'character');
  };
  editor.onUpdate(draw);
  draw();
}
