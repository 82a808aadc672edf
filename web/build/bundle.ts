import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { build, type BuildOptions, type Plugin } from 'rolldown';

/** The absolute path of a file under web/. */
export const inWeb = (...path: string[]) => join(import.meta.dirname, '..', ...path);

export const sha256 = (data: string | Uint8Array) =>
  createHash('sha256').update(data).digest('hex');

/** Bundles a source file and its imports into one script. */
export async function bundle(entry: string, options: BuildOptions): Promise<string> {
  const { output } = await build({ ...options, input: inWeb(entry), write: false });
  return output[0].code;
}

/** Serves generated source as the modules that src/virtual.d.ts declares. */
export function virtualModules(sources: () => Record<string, string>) {
  return {
    name: 'corrigo:virtual',
    resolveId: (id: string) => (id.startsWith('virtual:') ? `\0${id}` : null),
    load: (id: string) => (id.startsWith('\0virtual:') ? sources()[id.slice(1)] : null),
  } satisfies Plugin;
}
