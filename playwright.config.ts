import { availableParallelism } from 'node:os';
import { defineConfig } from '@playwright/test';
import { WAIT_MS } from './scripts/editor/editor';

const RESTRICTED = /Restricted Mode/;

export default defineConfig({
  testDir: 'test/editor',
  outputDir: '.cache/editor-failures',
  globalSetup: './test/editor/support/global-setup.ts',
  reporter: [['list'], ['json', { outputFile: '.cache/playwright.json' }]],
  // Each worker is an editor and a browser.
  workers: Math.min(2, availableParallelism()),
  projects: [
    // These need a window of their own, which takes longer to open than most of them take to run.
    { name: 'restricted', grep: RESTRICTED, workers: 1 },
    { name: 'trusted', grepInvert: RESTRICTED },
  ],
  // A test that needs its retry is reported as flaky.
  retries: 1,
  timeout: 180_000,
  expect: { timeout: WAIT_MS, toPass: { timeout: WAIT_MS } },
  forbidOnly: process.env.HOOKBENCH_REQUIRE_ALL === '1',
  reportSlowTests: null,
});
