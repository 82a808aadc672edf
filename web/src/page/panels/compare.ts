// The text before and after every suggestion, paragraph by paragraph.
import { byId, element, oncePerFrame } from '../dom.ts';
import type { Editor } from '../editor/editor.ts';
import { shownFindings, type Finding } from '../editor/findings.ts';
import { pager } from './pager.ts';

const side = (className: string, ariaLabel: string) =>
  element('p', { className, ariaLabel, role: 'group' });

const newRow = () => ({ before: side('before', 'Before'), after: side('after', 'After') });

/** Rows break only in unchanged text, so that a change is never split between two. */
function* rows(text: string, findings: Finding[]) {
  let row = newRow();
  let position = 0;
  for (const finding of [...findings, undefined]) {
    const paragraphs = text.slice(position, finding?.from).split(/\n{2,}/);
    for (const [index, unchanged] of paragraphs.entries()) {
      if (index > 0) {
        yield row;
        row = newRow();
      }
      row.before.append(unchanged);
      row.after.append(unchanged);
    }
    if (!finding) break;
    const { from, to, correction } = finding;
    if (from < to) row.before.append(element('del', {}, text.slice(from, to)));
    if (correction) row.after.append(element('ins', {}, correction));
    position = to;
  }
  yield row;
}

/** Returns the function that shows or hides the comparison. */
export function connectCompare(editor: Editor): (visible: boolean) => void {
  const firstPage = pager('compare-more', draw);

  function draw(): void {
    const visible = !byId('compare').hidden;
    const page = visible
      ? firstPage(rows(editor.text, editor.view.state.field(shownFindings)))
      : [];
    byId('compare-rows').replaceChildren(
      ...page.map(({ before, after }) =>
        element('div', { className: 'compare-row' }, before, after),
      ),
    );
  }

  editor.onUpdate(oncePerFrame(draw));
  return (visible) => {
    byId('compare').hidden = !visible;
    draw();
  };
}
