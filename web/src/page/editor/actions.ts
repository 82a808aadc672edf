// What a writer can do with a suggestion. Each action looks its finding up afresh, so a button
// drawn for older text does nothing.
import { isolateHistory } from '@codemirror/commands';
import type { EditorView } from '@codemirror/view';
import { count } from '../dom.ts';
import { addWords } from '../storage.ts';
import { toast } from '../toast.ts';
import {
  acceptedIds,
  dismissFinding,
  findingById,
  shownFindings,
  type Finding,
} from './findings.ts';

const ownUndoStep = isolateHistory.of('full');

function apply(view: EditorView, findings: Finding[]): void {
  view.dispatch({
    changes: findings.map(({ from, to, correction }) => ({ from, to, insert: correction })),
    annotations: [ownUndoStep, acceptedIds.of(new Set(findings.map(({ id }) => id)))],
  });
}

export function accept(view: EditorView, id: number): void {
  const finding = findingById(view.state, id);
  if (finding) apply(view, [finding]);
}

export function acceptAll(view: EditorView): void {
  const findings = view.state.field(shownFindings);
  if (findings.length === 0) return;
  apply(view, findings);
  toast(`Accepted ${count(findings.length, 'suggestion')}.`);
}

export function acceptAlternative(view: EditorView, id: number, insert: string): void {
  const finding = findingById(view.state, id);
  if (!finding) return;
  view.dispatch({
    changes: { from: finding.from, to: finding.to, insert },
    annotations: ownUndoStep,
  });
}

export function dismiss(view: EditorView, id: number): void {
  const finding = findingById(view.state, id);
  if (finding) view.dispatch({ effects: dismissFinding.of(finding), annotations: ownUndoStep });
}

export function learnWord(word: string): void {
  addWords(word);
  toast(`Added “${word}” to your dictionary.`);
}
