export const MODEL_INDEX = 'bundle.json';

export interface ListedFile {
  name: string;
  size: number;
  sha256: string;
}

function isListedFile(file: Partial<ListedFile> | null): file is ListedFile {
  return (
    typeof file?.name === 'string' &&
    /^\w[\w.-]*$/.test(file.name) &&
    typeof file.sha256 === 'string' &&
    Number.isSafeInteger(file.size)
  );
}

/** The files that a bundle's index lists. The engine reads and judges the rest of it. */
export function parseModelFiles(index: Uint8Array, place: string): ListedFile[] {
  const damaged = (cause: string) => new DOMException(`${place} ${cause}`, 'DataError');
  let parsed: { files?: unknown } | null;
  try {
    parsed = JSON.parse(new TextDecoder().decode(index)) as typeof parsed;
  } catch {
    throw damaged('is not JSON');
  }
  const files = parsed?.files;
  if (Array.isArray(files) && files.every(isListedFile)) return files;
  throw damaged('does not list its files by name, size and sha256');
}
