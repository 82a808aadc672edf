// What passes between the calling thread, the worker and the wasm engine.
import type { Correction, Detection, ProofreadOptions, SentenceScore } from './types.ts';

/** The engine on plain SIMD, on relaxed SIMD and on WebGPU. */
export const BUILDS = ['cpu', 'relaxed', 'gpu'] as const;
export type Build = (typeof BUILDS)[number];

export type Bytes = Uint8Array<ArrayBuffer>;
export type EngineOptions = Required<Omit<ProofreadOptions, 'signal' | 'onProgress'>>;

export interface Results {
  proofread: Correction;
  detect: Detection;
  score: SentenceScore;
}
export type Method = keyof Results;

/** The wasm class that opens a bundle: an `Engine` proofreads and detects, and a `Scorer` scores. */
export type Kind = 'Engine' | 'Scorer';

export interface Abilities {
  hasFluent?: boolean;
}

export type Engine = Abilities & {
  [M in Method]?: (text: string, options: EngineOptions) => Promise<Results[M][]>;
};

export type EngineModule = Record<Kind, { create(files: Map<string, Bytes>): Promise<Engine> }> & {
  default: (source: { module_or_path: Response }) => Promise<unknown>;
};

export interface Start {
  method: 'start';
  build: Build;
  kind: Kind;
  /** Gzipped. */
  wasm: Bytes;
  files: Map<string, Bytes>;
}

export interface Check<M extends Method = Method> {
  method: M;
  text: string;
  options: EngineOptions;
}

/** One request is in flight at a time, so replies need no ids. */
export type Reply = { value: unknown } | { failure: string };
