import { byId } from './dom.ts';

const VISIBLE_MS = 6000;
let timer = 0;

/** Shows a passing message, which screen readers speak too. */
export function toast(message: string): void {
  byId('toast').textContent = message;
  clearTimeout(timer);
  timer = window.setTimeout(() => (byId('toast').textContent = ''), VISIBLE_MS);
}
