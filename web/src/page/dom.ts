import { createElement, type IconNode } from 'lucide';

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page has no #${id}`);
  return found as T;
}

/** Builds an element. Strings become text nodes, so a text can never turn into markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export function icon(shape: IconNode): SVGElement {
  return createElement(shape, { class: 'lucide', 'aria-hidden': 'true' });
}

export function iconButton(shape: IconNode, label: string, onclick: () => void) {
  const button = element('button', { onclick }, icon(shape));
  return Object.assign(button, { className: 'icon-button', ariaLabel: label, title: label });
}

export const count = (n: number, noun: string) =>
  `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

export const megabytes = (bytes: number) => (bytes / 1e6).toFixed(1);

/** Live regions speak whenever their text is written, so equal text is left alone. */
export function say(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** Wraps `draw` so that a burst of calls draws once. */
export function oncePerFrame(draw: () => void): () => void {
  let frame = 0;
  return () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  };
}
