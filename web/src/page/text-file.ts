// Reads and writes text files, so that one is saved in the form in which it was opened.

export const ENCODINGS = ['utf-8', 'utf-16le', 'utf-16be'] as const;
export const LINE_ENDS = ['\n', '\r\n', '\r'];

export interface FileForm {
  name: string;
  encoding: (typeof ENCODINGS)[number];
  bom: boolean;
  lineEnd: string;
}

export interface TextFile extends FileForm {
  /** With `\n` for every line end. */
  text: string;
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

/** `mixed` tells of more than one kind of line end. The file then takes its first. */
export function decodeFile(name: string, bytes: Uint8Array): { file: TextFile; mixed: boolean } {
  const encoding = encodingOf(bytes);
  let raw: string;
  try {
    raw = new TextDecoder(encoding, { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error('it is not UTF-8 or UTF-16 text');
  }
  if (raw.includes('\0')) throw new Error('it is a binary file');
  const bom = raw.startsWith(BOM);
  const [lineEnd = '\n', ...others] = new Set(raw.match(/\r\n?|\n/g));
  const text = raw.slice(bom ? 1 : 0).replace(/\r\n?/g, '\n');
  return { file: { name, encoding, bom, lineEnd, text }, mixed: others.length > 0 };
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
