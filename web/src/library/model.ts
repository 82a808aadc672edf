import { shippedLanguageModel, shippedModel } from 'virtual:runtime';
import type { Asset } from './download.ts';
import { networkError } from './errors.ts';
import { MODEL_INDEX, parseModelFiles } from './model-index.ts';
import { folderUrl, open } from './platform.ts';
import type { Bytes, Kind } from './protocol.ts';

export interface Model {
  kind: Kind;
  assets: Asset[];
  /** The index of a user's own bundle, which has to be read before its files are known. */
  index?: Bytes;
}

export async function locateModel(folder?: string | URL, signal?: AbortSignal): Promise<Model> {
  if (folder === undefined) return { kind: 'Engine', assets: shippedModel };
  return readIndex('Engine', folder, signal);
}

export async function locateLanguageModel(
  folder?: string | URL,
  signal?: AbortSignal,
): Promise<Model> {
  if (folder !== undefined) return readIndex('Scorer', folder, signal);
  if (shippedLanguageModel.length > 0) return { kind: 'Scorer', assets: shippedLanguageModel };
  throw new DOMException(
    'Corrigo was built without the language model; name the folder of one in `languageModel`',
    'NotSupportedError',
  );
}

async function readIndex(kind: Kind, folder: string | URL, signal?: AbortSignal): Promise<Model> {
  const url = new URL(MODEL_INDEX, folderUrl(folder));
  let index: Bytes;
  try {
    const response = await open(url, { cache: 'no-cache', signal });
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    index = new Uint8Array(await response.arrayBuffer());
  } catch (error) {
    throw networkError(url, error);
  }
  const files = parseModelFiles(index, url.href);
  return { kind, index, assets: files.map((file) => ({ ...file, url: new URL(file.name, url) })) };
}
