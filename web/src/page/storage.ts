// What survives a reload, shared between tabs through localStorage.
import { ENCODINGS, LINE_ENDS, NEW_FILE } from './text-file.ts';

/** A value that is kept in storage if storage allows it, and in memory regardless. */
class Stored<T> {
  readonly #key: string;
  readonly #parse: (stored: unknown) => T;
  readonly #listeners = new Set<(value: T, fromOtherTab: boolean) => void>();
  #value: T;

  constructor(name: string, parse: (stored: unknown) => T) {
    this.#key = `corrigo:${name}`;
    this.#parse = parse;
    this.#value = this.#read();
    // Another site on this origin may clear storage (a null key), which must not empty this tab.
    addEventListener('storage', ({ key }) => {
      if (key === this.#key) this.#publish(this.#read(), true);
    });
  }

  get value(): T {
    return this.#value;
  }

  /** Returns whether the value will survive a reload. */
  set(value: T): boolean {
    this.#publish(value, false);
    try {
      localStorage.setItem(this.#key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  erase(): void {
    try {
      localStorage.removeItem(this.#key);
    } catch {
      // Storage that is refused holds nothing.
    }
    this.#publish(this.#parse(null), false);
  }

  onChange(listener: (value: T, fromOtherTab: boolean) => void): void {
    this.#listeners.add(listener);
  }

  /** Calls `listener` now and after each change. */
  watch(listener: (value: T) => void): void {
    listener(this.#value);
    this.onChange(listener);
  }

  #read(): T {
    try {
      return this.#parse(JSON.parse(localStorage.getItem(this.#key) ?? 'null'));
    } catch {
      return this.#parse(null);
    }
  }

  #publish(value: T, fromOtherTab: boolean): void {
    this.#value = value;
    for (const listener of this.#listeners) listener(value, fromOtherTab);
  }
}

type Choices<T> = { [Key in keyof T]?: readonly unknown[] };

/** Another release may have stored a field that this one cannot use. It then takes its default. */
function withDefaults<T extends object>(defaults: T, choices: Choices<T>, stored: unknown): T {
  const usable = ([key, value]: [string, unknown]) =>
    choices[key as keyof T]?.includes(value) ?? typeof value === typeof defaults[key as keyof T];
  return { ...defaults, ...Object.fromEntries(Object.entries(stored ?? {}).filter(usable)) };
}

export const CAUTIONS = [-1, -0.5, 0, 0.5, 1];
const THEMES = ['system', 'light', 'dark'] as const;
const BACKENDS = ['auto', 'webgpu', 'cpu'] as const;

export interface Settings {
  caution: number;
  fluent: boolean;
  markdown: boolean;
  theme: (typeof THEMES)[number];
  backend: (typeof BACKENDS)[number];
}

export const settings = new Stored('settings', (stored) =>
  withDefaults<Settings>(
    { caution: 0, fluent: false, markdown: false, theme: 'system', backend: 'auto' },
    { caution: CAUTIONS, theme: THEMES, backend: BACKENDS },
    stored,
  ),
);

export const dictionary = new Stored('dictionary', (stored) =>
  Array.isArray(stored) ? stored.filter((word) => typeof word === 'string') : [],
);

/** Null until something is written, and after erasing. */
export const draft = new Stored('draft', (stored) =>
  stored === null
    ? null
    : withDefaults(NEW_FILE, { encoding: ENCODINGS, lineEnd: LINE_ENDS }, stored),
);

export function changeSettings(change: Partial<Settings>): void {
  settings.set({ ...settings.value, ...change });
}

export function addWords(...words: string[]): void {
  dictionary.set([...new Set([...dictionary.value, ...words])].sort((a, b) => a.localeCompare(b)));
}

export function eraseEverything(): void {
  for (const stored of [draft, dictionary, settings]) stored.erase();
}
