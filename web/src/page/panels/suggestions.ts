// The side list of suggestions.
import type { EditorView } from '@codemirror/view';
import { Check, X } from 'lucide';
import { byId, element, iconButton, oncePerFrame } from '../dom.ts';
import { accept, acceptAll, dismiss } from '../editor/actions.ts';
import { openCard, reveal } from '../editor/card.ts';
import { change, kindLabel, kindOf } from '../editor/describe.ts';
import type { Editor } from '../editor/editor.ts';
import { findingById, shownFindings, type Finding } from '../editor/findings.ts';
import { pager } from './pager.ts';

const CONTEXT_LENGTH = 18;

/** The change between the whole words that fit on either side of it. */
function inContext({ state }: EditorView, finding: Finding): (Node | string)[] {
  const start = Math.max(state.doc.lineAt(finding.from).from, finding.from - CONTEXT_LENGTH);
  const end = Math.min(state.doc.lineAt(finding.to).to, finding.to + CONTEXT_LENGTH);
  let before = state.sliceDoc(start, finding.from);
  let after = state.sliceDoc(finding.to, end);
  if (before.length === CONTEXT_LENGTH) before = before.replace(/^\S*\s?/, '…');
  if (after.length === CONTEXT_LENGTH) after = after.replace(/\s?\S*$/, '…');
  return [before, ...change(state, finding), after];
}

function renderItem(view: EditorView, finding: Finding, showEditor: () => void): HTMLElement {
  const { id } = finding;
  const onclick = () => {
    showEditor();
    reveal(view, findingById(view.state, id));
  };
  return element(
    'li',
    { className: kindOf(finding) },
    element('button', { className: 'suggestion', onclick }),
    iconButton(Check, 'Accept', () => accept(view, id)),
    iconButton(X, 'Dismiss', () => dismiss(view, id)),
  );
}

function fillItem(item: HTMLElement, view: EditorView, finding: Finding): void {
  const parts = [
    kindLabel(finding),
    element('span', { className: 'change' }, ...inContext(view, finding)),
    element('span', { className: 'explanation' }, finding.explanation),
  ];
  // Replacing the nodes under a pressed pointer would swallow its click.
  const summary = item.firstElementChild;
  if (summary?.textContent !== parts.map((part) => part.textContent).join(''))
    summary?.replaceChildren(...parts);
  item.classList.toggle('open', view.state.field(openCard)?.id === finding.id);
}

export function connectSuggestions(editor: Editor, showEditor: () => void): void {
  const { view } = editor;
  const list = byId('suggestions');
  const firstPage = pager('suggestions-more', draw);
  let items = new Map<number, HTMLElement>();

  /** Items that stay are never moved, so they keep the focus; one that goes hands it on. */
  function draw(): void {
    const focused = [...list.children].findIndex((item) => item.contains(document.activeElement));
    const old = items;
    items = new Map();
    for (const finding of firstPage(view.state.field(shownFindings))) {
      const item = old.get(finding.id) ?? renderItem(view, finding, showEditor);
      fillItem(item, view, finding);
      items.set(finding.id, item);
    }
    for (const [id, item] of old) if (!items.has(id)) item.remove();
    for (const [index, item] of [...items.values()].entries()) {
      if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
    }
    if (focused >= 0 && !list.contains(document.activeElement)) {
      const heir = list.children[focused] ?? list.lastElementChild;
      (heir?.querySelector('button') ?? list).focus({ preventScroll: true });
    }
  }

  editor.onUpdate(oncePerFrame(draw));
  byId('accept-all').onclick = () => acceptAll(view);
}
