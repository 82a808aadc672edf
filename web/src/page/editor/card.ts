// The card that opens on a suggestion, by a click or from the keyboard.
import { StateEffect, StateField } from '@codemirror/state';
import {
  EditorView,
  keymap,
  runScopeHandlers,
  showTooltip,
  ViewPlugin,
  type Tooltip,
} from '@codemirror/view';
import { Check } from 'lucide';
import { element, icon } from '../dom.ts';
import { accept, acceptAlternative, dismiss, learnWord } from './actions.ts';
import { change, kindLabel, kindOf, legible } from './describe.ts';
import { findingById, shownFindings, type Finding } from './findings.ts';

function renderCard(view: EditorView, finding: Finding): HTMLElement {
  const { id, alternatives } = finding;
  const button = (className: string, act: () => void, ...label: (Node | string)[]) => {
    const onclick = () => {
      view.focus();
      act();
    };
    return element('button', { className: `button ${className}`, onclick }, ...label);
  };

  const actions = [
    button('primary', () => accept(view, id), icon(Check), 'Accept'),
    button('quiet', () => dismiss(view, id), 'Dismiss'),
  ];
  const word = view.state.sliceDoc(finding.from, finding.to);
  if (finding.types.includes('spelling') && /^\S+$/.test(word)) {
    actions.push(button('quiet', () => learnWord(word), 'Add to dictionary'));
  }
  const others = alternatives.map((text) =>
    button('chip', () => acceptAlternative(view, id, text), legible(text) || '(remove)'),
  );
  const confidence = `${Math.round(finding.confidence * 100)}% sure`;

  const card = element(
    'div',
    { className: `card ${kindOf(finding)}`, role: 'dialog', ariaLabel: 'Suggestion' },
    element('div', { className: 'card-head' }, kindLabel(finding), confidence),
    element('p', { id: 'card-change', className: 'change' }, ...change(view.state, finding)),
    element('p', { id: 'card-reason', className: 'explanation' }, finding.explanation),
    others.length > 0 ? element('div', { className: 'alternatives' }, 'Or', ...others) : '',
    element('div', { className: 'card-actions' }, ...actions),
  );
  card.setAttribute('aria-describedby', 'card-change card-reason');
  card.onkeydown = (event) => {
    if (runScopeHandlers(view, event, 'card')) event.preventDefault();
  };
  return card;
}

interface OpenCard {
  id: number;
  /** CodeMirror keeps a tooltip's DOM, and so its focus, while this function stays the same. */
  create: Tooltip['create'];
}

const setCard = StateEffect.define<Finding | null>();

export const openCard = StateField.define<OpenCard | null>({
  create: () => null,
  update(card, transaction) {
    if (transaction.docChanged || transaction.selection) card = null;
    for (const effect of transaction.effects) {
      if (!effect.is(setCard)) continue;
      const finding = effect.value;
      card = finding && {
        id: finding.id,
        create: (view) => ({
          dom: renderCard(view, finding),
          offset: { x: -12, y: 8 },
          resize: false,
        }),
      };
    }
    return card && findingById(transaction.state, card.id) ? card : null;
  },
});

const tooltip = showTooltip.compute([openCard, shownFindings], (state) => {
  const card = state.field(openCard);
  const finding = findingById(state, card?.id);
  return card && finding ? { pos: finding.from, create: card.create } : null;
});

/** Scrolls to a suggestion and puts the focus on its Accept button. */
export function reveal(view: EditorView, finding: Finding | undefined): boolean {
  if (!finding) return false;
  view.dispatch({
    selection: { anchor: finding.from },
    effects: [setCard.of(finding), EditorView.scrollIntoView(finding.from, { yMargin: 80 })],
  });
  view.dom.querySelector<HTMLElement>('.card .primary')?.focus({ preventScroll: true });
  return true;
}

function step(view: EditorView, direction: 1 | -1): boolean {
  const findings = view.state.field(shownFindings);
  const ordered = direction === 1 ? findings : findings.toReversed();
  const cursor = view.state.selection.main.head;
  const current = ordered.findIndex(({ id }) => id === view.state.field(openCard)?.id);
  const ahead = ({ from, to }: Finding) => (direction === 1 ? to >= cursor : from <= cursor);
  return reveal(view, (current < 0 ? ordered.find(ahead) : ordered[current + 1]) ?? ordered[0]);
}

function closeCard(view: EditorView): boolean {
  if (!view.state.field(openCard)) return false;
  view.dispatch({ effects: setCard.of(null) });
  return true;
}

const scope = 'editor card';
const keys = keymap.of([
  { key: 'F8', scope, run: (view) => step(view, 1), shift: (view) => step(view, -1) },
  { key: 'Mod-.', scope, run: (view) => step(view, 1) },
  {
    key: 'Escape',
    scope,
    run(view) {
      view.focus();
      return closeCard(view);
    },
  },
]);

/** A click leaves the focus in the text, since the writer may only have meant to place the cursor. */
const clicks = EditorView.domEventHandlers({
  click({ target }, view) {
    const id = (target as Element).closest<HTMLElement>('[data-finding]')?.dataset.finding;
    const finding = findingById(view.state, Number(id));
    if (finding && view.state.selection.main.empty) view.dispatch({ effects: setCard.of(finding) });
  },
});

const closeOnPressOutside = ViewPlugin.define((view) => {
  const press = ({ target }: Event) => {
    if (!view.dom.contains(target as Node)) closeCard(view);
  };
  document.addEventListener('pointerdown', press);
  return { destroy: () => document.removeEventListener('pointerdown', press) };
});

export const card = [openCard, tooltip, keys, clicks, closeOnPressOutside];
