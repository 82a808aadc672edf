import { defineConfig } from '@playwright/test';
import { launchOptions } from './support/browsers.ts';

export default defineConfig({
  outputDir: '../../target/browser-tests',
  reporter: 'list',
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 45_000 },
  use: { launchOptions },
});
