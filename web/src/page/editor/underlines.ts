import { Decoration, EditorView, WidgetType } from '@codemirror/view';
import { element } from '../dom.ts';
import { openCard } from './card.ts';
import { kindOf } from './describe.ts';
import { shownFindings, type Finding } from './findings.ts';

/** A proofreader's caret, where something is missing and there is nothing to underline. */
class Caret extends WidgetType {
  constructor(
    readonly id: number,
    readonly className: string,
  ) {
    super();
  }

  override eq(other: Caret): boolean {
    return other.id === this.id && other.className === this.className;
  }

  override toDOM(): HTMLElement {
    const caret = element('span', { className: `caret ${this.className}` });
    caret.dataset.finding = String(this.id);
    return caret;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

function decorate(finding: Finding, isOpen: boolean) {
  const { id, from, to } = finding;
  const className = `${kindOf(finding)}${isOpen ? ' open' : ''}`;
  if (from === to)
    return Decoration.widget({ widget: new Caret(id, className), side: 1 }).range(from);
  const attributes = { 'data-finding': String(id) };
  return Decoration.mark({ class: `underline ${className}`, attributes }).range(from, to);
}

export const underlines = EditorView.decorations.compute([shownFindings, openCard], (state) => {
  const open = state.field(openCard)?.id;
  const findings = state.field(shownFindings);
  return Decoration.set(
    findings.map((finding) => decorate(finding, finding.id === open)),
    true,
  );
});
