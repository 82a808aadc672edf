import { byId } from '../dom.ts';

const PAGE_LENGTH = 100;

/** Bounds the cost of drawing a long list: it shows a page at a time, with a button for more. */
export function pager(buttonId: string, redraw: () => void) {
  let limit = PAGE_LENGTH;
  byId(buttonId).onclick = () => {
    limit += PAGE_LENGTH;
    redraw();
  };
  return <T>(items: Iterable<T>): T[] => {
    const page: T[] = [];
    for (const item of items) if (page.push(item) > limit) break;
    byId(buttonId).hidden = page.length <= limit;
    return page.slice(0, limit);
  };
}
