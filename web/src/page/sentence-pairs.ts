// Scores a text as it is and with every suggestion accepted, and pairs the sentences.
import { ChangeSet, type Text } from '@codemirror/state';
import type { SentenceScore } from '../library/index.ts';
import type { Range } from '../library/slices.ts';
import type { Finding, Span } from './editor/findings.ts';

/** About a second of work on a CPU. */
const STEP_LENGTH = 500;

export type Score = (text: string, range: Range) => Promise<SentenceScore[]>;

/** A text, and where it differs from its other version. */
export interface Version {
  text: string;
  changed: Span[];
}

/** A suggestion can split a sentence, or join it to the one before and leave `after` empty. */
export interface Pair {
  before: SentenceScore;
  after: SentenceScore[];
}

export class SentencePairs {
  readonly before: Version;
  readonly after: Version;
  /** Those scored so far, from the start of the text. */
  readonly pairs: Pair[] = [];
  readonly #changes: ChangeSet;
  #position = 0;

  constructor(doc: Text, findings: Finding[]) {
    const changes = findings.map(({ from, to, correction }) => ({ from, to, insert: correction }));
    this.#changes = ChangeSet.of(changes, doc.length);
    this.before = { text: doc.toString(), changed: [] };
    this.after = { text: this.#changes.apply(doc).toString(), changed: [] };
    this.#changes.iterChangedRanges((from, to, afterFrom, afterTo) => {
      if (from < to) this.before.changed.push({ from, to });
      if (afterFrom < afterTo) this.after.changed.push({ from: afterFrom, to: afterTo });
    });
  }

  get complete(): boolean {
    return this.#position >= this.before.text.length;
  }

  /** Scores the next few sentences, each in its whole text so that markup is read rightly. */
  async advance(score: Score): Promise<void> {
    const end = this.#position + STEP_LENGTH;
    const sentences = await score(this.before.text, [this.#position, end]);
    const moved = sentences.map((before) => ({
      before,
      from: this.#changes.mapPos(before.startIndex, -1),
      to: this.#changes.mapPos(before.endIndex, 1),
    }));
    const corrected = await score(this.after.text, [moved[0]?.from ?? 0, moved.at(-1)?.to ?? 0]);
    for (const { before, from, to } of moved) {
      const after = corrected.filter(({ startIndex }) => from <= startIndex && startIndex < to);
      this.pairs.push({ before, after });
    }
    this.#position = end;
  }
}
