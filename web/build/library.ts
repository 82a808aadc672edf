import { generateDtsBundle } from 'dts-bundle-generator';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type { Plugin } from 'vite';
import { bundle, inWeb, virtualModules } from './bundle.ts';
import { readRuntime, runtimeModule, type Runtime } from './runtime.ts';

const ENTRY = 'src/library/index.ts';

/** In the repository's root. */
const NOTICES = ['LICENSE', 'THIRD-PARTY-NOTICES.md'];

/** Vite's own list of licences covers the page's scripts only. */
const LICENSED = [
  'wasm-feature-detect',
  '@fontsource-variable/inter',
  '@fontsource-variable/newsreader',
];

function bundleLibrary(runtime: Runtime): Promise<string> {
  const source = runtimeModule(runtime, './', true);
  return bundle(ENTRY, {
    plugins: [virtualModules(() => ({ 'virtual:runtime': source }))],
    output: { format: 'es' },
  });
}

function declarations(): string {
  const entry = {
    filePath: inWeb(ENTRY),
    output: { noBanner: true, exportReferencedTypes: false },
  };
  return generateDtsBundle([entry], { preferredConfigPath: inWeb('build/tsconfig.dts.json') }).join(
    '',
  );
}

function licenseOf(name: string): Uint8Array {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const file = folders.map((folder) => `${folder}/${name}/LICENSE`).find(existsSync);
  if (!file) throw new Error(`${name} has no LICENSE file`);
  return readFileSync(file);
}

/**
 * Emits corrigo.js, its types and its runtime files. The page bundles a copy of the library under a
 * hashed name, so a cached corrigo.js of another version can never reach it.
 */
export function library(): Plugin {
  let runtime: Runtime;
  return {
    ...virtualModules(() => ({ 'virtual:runtime': runtimeModule(runtime, '../', false) })),
    name: 'corrigo:library',
    async buildStart() {
      runtime = await readRuntime();
      const emit = (fileName: string, source: string | Uint8Array) =>
        this.emitFile({ type: 'asset', fileName, source });
      const { engines, model, languageModel } = runtime;
      for (const file of [...engines, ...model, ...languageModel]) emit(file.path, file.bytes);
      for (const name of NOTICES) emit(`licenses/${name}`, readFileSync(inWeb('..', name)));
      for (const name of LICENSED) emit(`licenses/${basename(name)}.txt`, licenseOf(name));
      emit('corrigo.js', await bundleLibrary(runtime));
      emit('corrigo.d.ts', declarations());
    },
  };
}
