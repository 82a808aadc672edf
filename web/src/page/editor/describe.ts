// The parts of a suggestion that both the card and the side list show.
import type { EditorState } from '@codemirror/state';
import { element } from '../dom.ts';
import type { Finding } from './findings.ts';

export const kindOf = (finding: Finding) => finding.types[0] ?? 'grammar';

export const kindLabel = (finding: Finding) =>
  element('span', { className: 'kind' }, finding.types.join(', '));

/** A change of white space alone would otherwise be invisible. */
export const legible = (text: string) =>
  text.trim() ? text : text.replaceAll('\n', '↵').replace(/\s/g, '␣');

/** Few screen readers announce `del` and `ins`, so hidden words say which is which. */
function marked(tag: 'del' | 'ins', verb: string, text: string): (Node | string)[] {
  if (!text) return [];
  const spoken = element('span', { className: 'visually-hidden' }, ` ${verb} `);
  const [, lead = '', core = '', trail = ''] = /^(\s*)(.*?)(\s*)$/s.exec(legible(text)) ?? [];
  return [spoken, lead, element(tag, {}, core), trail];
}

export function change(state: EditorState, { from, to, correction }: Finding): (Node | string)[] {
  return [
    ...marked('del', 'remove', state.sliceDoc(from, to)),
    ...marked('ins', 'insert', correction),
  ];
}
