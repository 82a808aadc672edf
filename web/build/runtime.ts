// Turns what ./build.sh leaves in web/generated into the files that the library loads at run time.
import { existsSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { parseModelFiles, MODEL_INDEX } from '../src/library/model-index.ts';
import { BUILDS } from '../src/library/protocol.ts';
import { bundle, inWeb, sha256, virtualModules } from './bundle.ts';

/** A folder of its own in dist, so that the npm package can leave it out. */
const LANGUAGE_MODEL = 'language-model';

interface RuntimeFile {
  name: string;
  /** Inside dist. It holds a hash of the content, so two versions never share a URL. */
  path: string;
  bytes: Uint8Array;
  sha256: string;
}

export interface Runtime {
  engines: RuntimeFile[];
  model: RuntimeFile[];
  languageModel: RuntimeFile[];
  workerSource: string;
}

function readGenerated(path: string): Uint8Array {
  const source = inWeb('generated', path);
  if (!existsSync(source)) throw new Error(`${source} is missing; ./build.sh makes it`);
  return readFileSync(source);
}

/** Hosts and development servers leave a .bin file alone. */
function runtimeFile(name: string, bytes: Uint8Array, folder = 'runtime'): RuntimeFile {
  const hash = sha256(bytes);
  return { name, bytes, sha256: hash, path: `${folder}/${name}-${hash.slice(0, 12)}.bin` };
}

/** Compressed here, since not every host does it. */
const readEngine = (build: string) =>
  runtimeFile(build, gzipSync(readGenerated(`${build}/engine_bg.wasm`), { level: 9 }));

function readModel(source: string, folder?: string): RuntimeFile[] {
  const read = (name: string) => runtimeFile(name, readGenerated(`${source}/${name}`), folder);
  const index = read(MODEL_INDEX);
  const files = parseModelFiles(index.bytes, index.name).map((listed) => {
    const file = read(listed.name);
    if (file.sha256 !== listed.sha256) throw new Error(`${file.name} does not match ${index.name}`);
    return file;
  });
  return [index, ...files];
}

function bundleWorker(): Promise<string> {
  const engines = BUILDS.map((build) => {
    const glue = JSON.stringify(inWeb('generated', build, 'engine.js'));
    return `import * as ${build} from ${glue};`;
  });
  const source = `${engines.join('')} export default { ${BUILDS.join()} };`;
  return bundle('src/library/worker.ts', {
    plugins: [virtualModules(() => ({ 'virtual:engines': source }))],
    // wasm-bindgen only uses this to find a module that it was not handed.
    transform: { define: { 'import.meta.url': 'undefined' } },
    output: { format: 'iife', minify: true },
  });
}

export async function readRuntime(): Promise<Runtime> {
  return {
    engines: BUILDS.map(readEngine),
    model: readModel('model'),
    languageModel: existsSync(inWeb('generated', LANGUAGE_MODEL))
      ? readModel(LANGUAGE_MODEL, LANGUAGE_MODEL)
      : [],
    workerSource: await bundleWorker(),
  };
}

/**
 * The source of `virtual:runtime`, for a script from which `root` leads to dist. Other people's
 * bundlers copy a file along if its URL names `import.meta.url` itself, so only a packaged one does.
 */
export function runtimeModule(runtime: Runtime, root: string, packaged: boolean): string {
  const asset = ({ name, path, bytes, sha256 }: RuntimeFile) => {
    const base = packaged && !path.startsWith(LANGUAGE_MODEL) ? 'import.meta.url' : 'scriptUrl';
    const listed = JSON.stringify({ name, size: bytes.length, sha256 });
    return `{ ...${listed}, url: new URL('${root}${path}', ${base}) }`;
  };
  const engines = runtime.engines.map((file) => `${file.name}: ${asset(file)}`);
  return `
    const scriptUrl = import.meta.url;
    export const engines = { ${engines.join()} };
    export const shippedModel = [${runtime.model.map(asset).join()}];
    export const shippedLanguageModel = [${runtime.languageModel.map(asset).join()}];
    export const workerSource = ${JSON.stringify(runtime.workerSource)};`;
}
