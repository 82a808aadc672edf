export type Backend = 'webgpu' | 'cpu';
export type Availability = 'unavailable' | 'downloadable' | 'downloading' | 'available';
export type CorrectionType = 'spelling' | 'punctuation' | 'capitalization' | 'grammar';

/** Replaces `input.slice(startIndex, endIndex)`. An empty span inserts; an empty `correction` deletes. */
export interface Correction {
  startIndex: number;
  endIndex: number;
  correction: string;
  types: CorrectionType[];
  /** One line in plain words. */
  explanation: string;
  /** From 0 to 1. */
  confidence: number;
  /** Other candidates for the same span. */
  alternatives: string[];
}

export interface ProofreadResult {
  correctedInput: string;
  /** Ascending and disjoint, with UTF-16 offsets into the input. */
  corrections: Correction[];
}

/** A word, and the probability that it is part of an error. */
export interface Detection {
  startIndex: number;
  endIndex: number;
  probability: number;
}

/** A word or mark, and how unexpected it is after the words before it, in nats. */
export interface WordScore {
  startIndex: number;
  endIndex: number;
  surprisal: number;
}

/** A sentence, and how unexpected the language model finds it. Lower is more fluent. */
export interface SentenceScore {
  startIndex: number;
  endIndex: number;
  perplexity: number;
  words: WordScore[];
}

/** How to read a text. Given to `create`, these are the defaults of every call. */
export interface TextOptions {
  /** With `markdown`, only prose is checked. Default: `plain`. */
  syntax?: 'plain' | 'markdown';
  /** Words that are left as they are. */
  dictionary?: readonly string[];
  /** From -1 (eager) to 1 (careful). Default: 0. */
  caution?: number;
  /** Also makes edits for fluency. It needs a model that `hasFluent`. Default: false. */
  fluent?: boolean;
}

export interface ProofreadOptions extends TextOptions {
  signal?: AbortSignal;
  /** Receives the share of the text that is done, from 0 to 1. */
  onProgress?: (done: number) => void;
  /** Checks only what starts in `[from, to)`. Consecutive ranges add up to the whole result. */
  range?: readonly [from: number, to: number];
}

export interface ScoreOptions extends Omit<ProofreadOptions, 'dictionary' | 'caution' | 'fluent'> {
  /** Follows the language model's download, which the first call starts. */
  monitor?: (monitor: CreateMonitor) => void;
}

export interface AvailabilityOptions {
  /** `auto`, the default, takes WebGPU on a real adapter and the CPU otherwise. */
  backend?: Backend | 'auto';
  /** The URL of a folder that holds your own bundle. */
  model?: string | URL;
  /** BCP 47 tags. Only English is supported. */
  expectedInputLanguages?: readonly string[];
  /** Likewise. */
  correctionExplanationLanguage?: string;
  /** Without effect: types are always included. */
  includeCorrectionTypes?: boolean;
  /** Without effect: explanations are always included. */
  includeCorrectionExplanations?: boolean;
}

export interface CreateOptions extends AvailabilityOptions, TextOptions {
  /** The URL of a folder that holds the language model for `score`. Default: the site's own. */
  languageModel?: string | URL;
  /** Aborts the creation or, later, destroys the proofreader. */
  signal?: AbortSignal;
  monitor?: (monitor: CreateMonitor) => void;
}

export interface DownloadProgressEvent extends Event {
  /** From 0 to 1. */
  readonly loaded: number;
  readonly total: 1;
  readonly lengthComputable: true;
  readonly loadedBytes: number;
  readonly totalBytes: number;
}

export interface CreateMonitor {
  ondownloadprogress: ((event: DownloadProgressEvent) => void) | null;
  addEventListener(
    type: 'downloadprogress',
    listener: (event: DownloadProgressEvent) => void,
  ): void;
  removeEventListener(
    type: 'downloadprogress',
    listener: (event: DownloadProgressEvent) => void,
  ): void;
}
