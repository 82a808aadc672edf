import type { Plugin } from 'vite';
import { bundle, sha256, virtualModules } from './bundle.ts';

/** Emits the service worker, which holds this version's HTML and the names of its assets. */
export function offline(): Plugin {
  return {
    name: 'corrigo:offline',
    enforce: 'post',
    async generateBundle(_, files) {
      const page = files['index.html'];
      if (page?.type !== 'asset') this.error('index.html was not built');
      const html = page.source.toString();
      const assets = Object.keys(files).filter((name) => name.startsWith('assets/'));
      const shell = JSON.stringify({ html, assets, version: sha256(html + assets.join()) });
      const source = await bundle('src/service-worker.ts', {
        plugins: [virtualModules(() => ({ 'virtual:shell': `export default ${shell};` }))],
        output: { format: 'iife', minify: true },
      });
      this.emitFile({ type: 'asset', fileName: 'service-worker.js', source });
    },
  };
}
