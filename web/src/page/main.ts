import {
  Check,
  CheckCheck,
  Copy,
  createIcons,
  Download,
  Feather,
  FolderOpen,
  Lock,
  Redo2,
  SlidersHorizontal,
  Undo2,
  X,
} from 'lucide';
import { autosave } from './autosave.ts';
import { Checker, type Status } from './checker.ts';
import { byId } from './dom.ts';
import { Editor } from './editor/editor.ts';
import { connectCompare } from './panels/compare.ts';
import { connectFluency } from './panels/fluency.ts';
import { connectSettings } from './panels/settings.ts';
import { drawStatus } from './panels/status.ts';
import { connectSuggestions } from './panels/suggestions.ts';
import { connectToolbar } from './panels/toolbar.ts';
import { SAMPLE } from './sample.ts';
import { draft } from './storage.ts';

createIcons({
  icons: {
    Check,
    CheckCheck,
    Copy,
    Download,
    Feather,
    FolderOpen,
    Lock,
    Redo2,
    SlidersHorizontal,
    Undo2,
    X,
  },
  attrs: { 'aria-hidden': 'true' },
});

const editor = new Editor(byId('editor'), draft.value ?? SAMPLE);

let status: Status | undefined;
const redrawStatus = () => status && drawStatus(status, editor.view);
const checker = new Checker(editor, (latest) => {
  status = latest;
  redrawStatus();
});
editor.onUpdate(redrawStatus);
editor.onUpdate(() => {
  if (checker.proofreader) byId('edits').hidden = !checker.proofreader.hasFluent;
});

const showCompare = connectCompare(editor);
const showFluency = connectFluency(editor, checker);
byId('views').onchange = ({ target }) => {
  const { value } = target as HTMLInputElement;
  byId('editor').hidden = value === 'compare' || value === 'fluency';
  byId('heat-legend').hidden = value !== 'heat';
  showCompare(value === 'compare');
  showFluency(value === 'fluency');
  checker.showHeat(value === 'heat');
};

connectSuggestions(editor, () => {
  if (byId('editor').hidden) byId('views').querySelector('input')?.click();
  byId('editor').scrollIntoView({ block: 'nearest' });
});
connectToolbar(editor);
connectSettings();
autosave(editor);

byId('retry').onclick = () => checker.retry();
byId('sample').onclick = () => {
  editor.replace(SAMPLE);
  editor.view.focus();
};

try {
  await navigator.serviceWorker.register('service-worker.js');
} catch {
  // Without a service worker the page works all the same, only not offline.
}
