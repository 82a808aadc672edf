import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

const executablePath =
  process.env.CHROMIUM ?? findOnPath('chromium', 'chromium-browser', 'google-chrome');
if (!executablePath)
  throw new Error('No chromium on PATH; install it, or set CHROMIUM to its path');

export const launchOptions = {
  executablePath,
  args: [
    // Without a GPU this gives WebGPU on SwiftShader: slow, but right.
    '--enable-unsafe-webgpu',
    '--disable-background-networking',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ],
};
