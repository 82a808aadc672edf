// Reads and writes text files, so that one is saved in the form in which it was opened.

export interface TextFile {
  name: string;
  /** With `\n` for every line end. */
  text: string;
  encoding: 'utf-8' | 'utf-16le' | 'utf-16be';
  bom: boolean;
  lineEnd: string;
}

export const NEW_FILE: TextFile = {
  name: '',
  text: '',
  encoding: 'utf-8',
  bom: false,
  lineEnd: '\n',
};

const BOM = '\uFEFF';

function encodingOf([first, second]: Uint8Array): TextFile['encoding'] {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : 'utf-8';
}

export function decodeFile(name: string, bytes: Uint8Array): TextFile {
  const encoding = encodingOf(bytes);
  let raw: string;
  try {
    raw = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error('it is not UTF-8 or UTF-16 text');
  }
  if (raw.includes('\0')) throw new Error('it is a binary file');
  const bom = raw.startsWith(BOM);
  const lineEnd = /\r\n?|\n/.exec(raw)?.[0] ?? '\n';
  return { name, encoding, bom, lineEnd, text: raw.slice(bom ? 1 : 0).replace(/\r\n?/g, '\n') };
}

export function encodeFile({ text, encoding, bom, lineEnd }: TextFile): Blob {
  const raw = (bom ? BOM : '') + text.replaceAll('\n', lineEnd);
  if (encoding === 'utf-8') return new Blob([raw], { type: 'text/plain' });
  const units = new DataView(new ArrayBuffer(raw.length * 2));
  for (let i = 0; i < raw.length; i++) {
    units.setUint16(i * 2, raw.charCodeAt(i), encoding === 'utf-16le');
  }
  return new Blob([units], { type: 'text/plain' });
}
