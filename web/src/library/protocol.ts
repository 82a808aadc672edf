// What passes between the calling thread, the worker and the wasm engine.
import type { Correction, Detection, ProofreadOptions } from './types.ts';

/** The engine on plain SIMD, on relaxed SIMD and on WebGPU. */
export const BUILDS = ['cpu', 'relaxed', 'gpu'] as const;
export type Build = (typeof BUILDS)[number];

export type Bytes = Uint8Array<ArrayBuffer>;
export type EngineOptions = Required<Omit<ProofreadOptions, 'signal' | 'onProgress'>>;

export interface Results {
  proofread: Correction;
  detect: Detection;
}
export type Method = keyof Results;

export type Engine = {
  [M in Method]: (text: string, options: EngineOptions) => Promise<Results[M][]>;
};

export interface EngineModule {
  default: (source: { module_or_path: Bytes }) => Promise<unknown>;
  Engine: { create(files: Map<string, Bytes>): Promise<Engine> };
}

export interface Start {
  method: 'start';
  build: Build;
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
