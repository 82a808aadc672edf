// The suggestions that the editor holds, and how they follow the text.
import { invertedEffects } from '@codemirror/commands';
import {
  Annotation,
  StateEffect,
  StateField,
  type ChangeDesc,
  type EditorState,
  type Transaction,
} from '@codemirror/state';
import type { Correction } from '../../library/index.ts';

export interface Span {
  from: number;
  to: number;
}

export interface Finding extends Span, Omit<Correction, 'startIndex' | 'endIndex'> {
  /** Stays the same while rechecks make the same suggestion in the same place. */
  id: number;
  /** The last check that made it. */
  check: number;
}

/** Marks a transaction that applies the findings with these ids exactly as they were made. */
export const acceptedIds = Annotation.define<Set<number>>();

/** About the length of the model's window: an edit cannot bear on a suggestion further away. */
const CONTEXT_LENGTH = 500;

export const addCorrections = StateEffect.define<{ check: number; corrections: Correction[] }>();
/** Drops what the given check did not confirm. */
export const finishCheck = StateEffect.define<number>();
export const clearFindings = StateEffect.define();

function mapSpan<T extends Span>(span: T, changes: ChangeDesc): T {
  const from = changes.mapPos(span.from, 1);
  return { ...span, from, to: Math.max(from, changes.mapPos(span.to, -1)) };
}

export const dismissFinding = StateEffect.define<Finding>({ map: mapSpan });
const restoreFinding = StateEffect.define<Finding>({ map: mapSpan });

const keyOf = ({ from, to, correction }: Span & Pick<Finding, 'correction'>) =>
  `${from} ${to} ${correction}`;

/** The text before `transaction` that shares a window with its changes. Windows end at blank lines. */
function affectedSpans({ changes, startState }: Transaction): Span[] {
  const spans: Span[] = [];
  changes.iterChangedRanges((from, to) => {
    const before = startState.sliceDoc(Math.max(0, from - CONTEXT_LENGTH), from);
    const after = startState.sliceDoc(to, to + CONTEXT_LENGTH);
    spans.push({
      from: from - (before.split('\n\n').at(-1)?.length ?? 0),
      to: to + (after.split('\n\n')[0]?.length ?? 0),
    });
  });
  return spans;
}

/** Both lists ascend. */
function outside(findings: Finding[], spans: Span[]): Finding[] {
  let next = 0;
  return findings.filter(({ from, to }) => {
    while ((spans[next]?.to ?? Infinity) < from) next++;
    return (spans[next]?.from ?? Infinity) > to;
  });
}

let nextId = 0;

function merge(findings: Finding[], check: number, corrections: Correction[]): Finding[] {
  const [first, last] = [corrections[0], corrections.at(-1)];
  if (!first || !last) return findings;
  const isReplaced = (old: Finding) =>
    old.check !== check && old.to >= first.startIndex && old.from <= last.endIndex;
  const ids = new Map(findings.filter(isReplaced).map((old) => [keyOf(old), old.id]));
  const fresh = corrections.map(({ startIndex: from, endIndex: to, ...rest }) => {
    const finding = { ...rest, from, to, check };
    return { ...finding, id: ids.get(keyOf(finding)) ?? nextId++ };
  });
  const kept = findings.filter((old) => !isReplaced(old));
  return [...kept, ...fresh].sort((a, b) => a.from - b.from || a.to - b.to);
}

const allFindings = StateField.define<Finding[]>({
  create: () => [],
  update(findings, transaction) {
    if (transaction.docChanged) {
      // Suggestions are parts of one corrected text, so accepting some leaves the others true.
      const accepted = transaction.annotation(acceptedIds);
      const valid = accepted
        ? findings.filter(({ id }) => !accepted.has(id))
        : outside(findings, affectedSpans(transaction));
      findings = valid.map((finding) => mapSpan(finding, transaction.changes));
    }
    for (const effect of transaction.effects) {
      if (effect.is(addCorrections))
        findings = merge(findings, effect.value.check, effect.value.corrections);
      if (effect.is(finishCheck)) findings = findings.filter(({ check }) => check === effect.value);
      if (effect.is(clearFindings)) findings = [];
    }
    return findings;
  },
});

const dismissedFindings = StateField.define<Finding[]>({
  create: () => [],
  update(dismissed, { changes, effects }) {
    if (!changes.empty) {
      const remaining = dismissed.filter(
        ({ from, to }) => changes.touchesRange(from, to) !== 'cover',
      );
      dismissed = remaining.map((finding) => mapSpan(finding, changes));
    }
    for (const effect of effects) {
      if (effect.is(dismissFinding)) dismissed = [...dismissed, effect.value];
      if (effect.is(restoreFinding))
        dismissed = dismissed.filter(({ id }) => id !== effect.value.id);
    }
    return dismissed;
  },
});

const undoableDismissal = invertedEffects.of(({ effects }) =>
  effects.flatMap((effect) => {
    if (effect.is(dismissFinding)) return [restoreFinding.of(effect.value)];
    return effect.is(restoreFinding) ? [dismissFinding.of(effect.value)] : [];
  }),
);

/** The suggestions on show: ascending, and valid for the current text. */
export const shownFindings = StateField.define<Finding[]>({
  create: () => [],
  update(shown, { state, startState }) {
    const sources = [allFindings, dismissedFindings];
    if (sources.every((field) => state.field(field) === startState.field(field))) return shown;
    const dismissed = new Set(state.field(dismissedFindings).map(keyOf));
    return state.field(allFindings).filter((finding) => !dismissed.has(keyOf(finding)));
  },
});

export const findingById = (state: EditorState, id: number | undefined) =>
  state.field(shownFindings).find((finding) => finding.id === id);

export const findings = [allFindings, dismissedFindings, shownFindings, undoableDismissal];
