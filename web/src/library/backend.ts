import { relaxedSimd, simd } from 'wasm-feature-detect';
import { hasWorkers } from './platform.ts';
import type { Build } from './protocol.ts';
import type { AvailabilityOptions } from './types.ts';

const SOFTWARE_ADAPTER = /swiftshader|llvmpipe|lavapipe|basic render|\bwarp\b/i;

/** The build to run, and the one that takes over if that is the GPU's and it fails. */
export interface Plan {
  first: Build;
  cpu: Build;
  /** A GPU that fails at start-up is an error. */
  insistsOnGpu: boolean;
}

async function findAdapter(): Promise<GPUAdapter | null> {
  const gpu = globalThis.navigator?.gpu as GPU | undefined;
  return gpu ? gpu.requestAdapter({ powerPreference: 'high-performance' }).catch(() => null) : null;
}

function isHardware(adapter: GPUAdapter): boolean {
  const info = adapter.info as GPUAdapterInfo | undefined;
  if (!info || info.isFallbackAdapter) return false;
  return !SOFTWARE_ADAPTER.test(`${info.vendor} ${info.architecture} ${info.description}`);
}

const unsupported = (message: string) => new DOMException(message, 'NotSupportedError');

/** Rejects with a `NotSupportedError` when the options cannot be met here. */
export async function makePlan(options: AvailabilityOptions): Promise<Plan> {
  const { backend = 'auto', expectedInputLanguages = [], correctionExplanationLanguage } = options;
  if (!['auto', 'webgpu', 'cpu'].includes(backend)) {
    throw new TypeError(`backend must be 'auto', 'webgpu' or 'cpu', not '${backend}'`);
  }
  const languages = [...expectedInputLanguages, correctionExplanationLanguage ?? 'en'];
  const foreign = languages.find((tag) => new Intl.Locale(tag).language !== 'en');
  if (foreign !== undefined) throw unsupported(`Corrigo knows English only, not '${foreign}'`);
  if (!hasWorkers || typeof WebAssembly === 'undefined' || !(await simd())) {
    throw unsupported('Corrigo needs workers and WebAssembly with SIMD');
  }

  const cpu = (await relaxedSimd()) ? 'relaxed' : 'cpu';
  const adapter = backend === 'cpu' ? null : await findAdapter();
  if (backend === 'webgpu' && !adapter) throw unsupported('There is no WebGPU adapter here');
  const useGpu = adapter && (backend === 'webgpu' || isHardware(adapter));
  return { first: useGpu ? 'gpu' : cpu, cpu, insistsOnGpu: backend === 'webgpu' };
}
