import { defineConfig } from 'vite';
import { library } from './build/library.ts';
import { offline } from './build/offline.ts';

export default defineConfig({
  base: './',
  plugins: [library(), offline()],
  build: {
    target: 'es2023',
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: 'licenses/page.md' },
    reportCompressedSize: false,
    rolldownOptions: { checks: { bundlerTimings: false } },
  },
});
