// Refuses bad arguments up front, so that an error from the engine always means that it broke.
import type { EngineOptions } from './protocol.ts';
import type { ProofreadOptions, TextOptions } from './types.ts';

/** The engine's own limit, in UTF-16 units. */
export const MAX_TEXT_LENGTH = 5_000_000;

export type Settings = Required<TextOptions>;

export const DEFAULT_SETTINGS: Settings = {
  syntax: 'plain',
  dictionary: [],
  caution: 0,
  fluent: false,
};

export function resolveSettings(options: TextOptions, defaults: Settings): Settings {
  const {
    syntax = defaults.syntax,
    dictionary = defaults.dictionary,
    caution = defaults.caution,
    fluent = defaults.fluent,
  } = options;
  if (!['plain', 'markdown'].includes(syntax)) {
    throw new TypeError(`syntax must be 'plain' or 'markdown', not '${syntax}'`);
  }
  const words: unknown = dictionary;
  if (!Array.isArray(words) || !words.every((word) => typeof word === 'string')) {
    throw new TypeError('dictionary must be an array of strings');
  }
  if (typeof caution !== 'number' || !(Math.abs(caution) <= 1)) {
    throw new RangeError(`caution must be a number from -1 to 1, not ${caution}`);
  }
  if (typeof fluent !== 'boolean') throw new TypeError('fluent must be true or false');
  return { syntax, dictionary: [...words], caution, fluent };
}

export function resolveRange(text: string, { range }: ProofreadOptions): EngineOptions['range'] {
  if (typeof text !== 'string')
    throw new TypeError(`The text must be a string, not ${typeof text}`);
  if (text.length > MAX_TEXT_LENGTH) {
    const [length, limit] = [text.length, MAX_TEXT_LENGTH].map((n) => n.toLocaleString('en'));
    throw new RangeError(`The text has ${length} characters; the limit is ${limit}`);
  }
  const [from, to] = range ?? [0, text.length];
  if (!Number.isInteger(from) || !Number.isInteger(to) || from < 0 || from > to) {
    throw new RangeError(`range must be two ascending offsets, not [${from}, ${to}]`);
  }
  return [Math.min(from, text.length), Math.min(to, text.length)];
}
