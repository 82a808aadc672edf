import { X } from 'lucide';
import { byId, element, iconButton } from '../dom.ts';
import {
  addWords,
  CAUTIONS,
  changeSettings,
  dictionary,
  eraseEverything,
  settings,
  type Settings,
} from '../storage.ts';
import { toast } from '../toast.ts';

const CAUTION_NAMES = ['Very eager', 'Eager', 'Balanced', 'Careful', 'Very careful'];

function connectControls(): void {
  const caution = byId<HTMLInputElement>('caution');
  const minimal = byId<HTMLInputElement>('minimal');
  const fluent = byId<HTMLInputElement>('fluent');
  const markdown = byId<HTMLInputElement>('markdown');
  const theme = byId<HTMLSelectElement>('theme');
  const backend = byId<HTMLSelectElement>('backend-choice');
  caution.oninput = () => changeSettings({ caution: caution.valueAsNumber });
  byId('edits').onchange = () => changeSettings({ fluent: fluent.checked });
  markdown.onchange = () => changeSettings({ markdown: markdown.checked });
  theme.onchange = () => changeSettings({ theme: theme.value as Settings['theme'] });
  backend.onchange = () => changeSettings({ backend: backend.value as Settings['backend'] });

  settings.watch((value) => {
    caution.valueAsNumber = value.caution;
    caution.ariaValueText = CAUTION_NAMES[CAUTIONS.indexOf(value.caution)] ?? null;
    (value.fluent ? fluent : minimal).checked = true;
    markdown.checked = value.markdown;
    backend.value = value.backend;
    document.documentElement.dataset.theme = theme.value = value.theme;
  });
}

function connectDictionary(): void {
  const input = byId<HTMLInputElement>('new-word');
  byId('add-word').onsubmit = (event) => {
    event.preventDefault();
    addWords(...input.value.split(/[\s,]+/).filter(Boolean));
    input.value = '';
  };
  const entry = (word: string) => {
    const remove = iconButton(X, `Remove ${word}`, () => {
      dictionary.set(dictionary.value.filter((other) => other !== word));
      input.focus();
    });
    return element('li', {}, word, remove);
  };
  dictionary.watch((words) => byId('words').replaceChildren(...words.map(entry)));
}

export function connectSettings(): void {
  const dialog = byId<HTMLDialogElement>('settings');
  byId('open-settings').onclick = () => dialog.showModal();
  byId('close-settings').onclick = () => dialog.close();
  byId('erase').onclick = () => {
    eraseEverything();
    dialog.close();
    toast('Erased your draft, dictionary and settings.');
  };
  connectControls();
  connectDictionary();
}
