import { test as base, expect } from '@playwright/test';
import { START_TIMEOUT_MS } from '../../../scripts/editor/editor';
import type { Files } from '../../support/scratch';
import type { Settings } from './window';
import { Workbench } from './workbench';

export { expect, type Workbench };

/** Gives the test a window with these files and user settings, and a newly activated Hookbench. */
export type Start = (files: Files, settings?: Settings) => Promise<Workbench>;

interface TestFixtures {
  start: Start;
  /** The activity-bar container that `start` shows. Otherwise the side bar is closed. */
  container: string | undefined;
  windowSize: { width: number; height: number };
}

/** Opening a window takes seconds, so tests that agree on its options share one in each worker. */
interface WorkerFixtures {
  trusted: boolean;
  roots: string[] | undefined;
  workbench: Workbench | null;
}

export const test = base.extend<TestFixtures, WorkerFixtures>({
  container: [undefined, { option: true }],
  windowSize: [{ width: 1280, height: 800 }, { option: true }],
  trusted: [true, { option: true, scope: 'worker' }],
  roots: [undefined, { option: true, scope: 'worker' }],

  workbench: [
    async ({ trusted, roots }, use) => {
      const extensions = process.env.HOOKBENCH_EXTENSIONS;
      if (!extensions) return use(null);
      const ide = new Workbench();
      try {
        await ide.start({ trusted, roots, extensions });
        await use(ide);
      } finally {
        await ide.close();
      }
    },
    { scope: 'worker', timeout: 2 * START_TIMEOUT_MS },
  ],

  start: async ({ workbench: ide, container, windowSize }, use, testInfo) => {
    if (!ide) return testInfo.skip(true, 'No editor was found.');
    await use(async (files, settings) => {
      await ide.reset(files, settings);
      await ide.page.setViewportSize(windowSize);
      if (container) await ide.showContainer(container);
      return ide;
    });
    if (testInfo.status === testInfo.expectedStatus) return;
    const path = testInfo.outputPath('window.png');
    await ide.screenshot(path);
    testInfo.attachments.push({ name: 'screenshot', path, contentType: 'image/png' });
  },
});

/** Declares a test that runs in Restricted Mode. */
export const restricted = test.extend({ trusted: false });

/** `expect.poll`, without the long pauses that it makes by default. */
export const poll = <T>(read: () => T | Promise<T>) =>
  expect.poll(read, { intervals: [30, 60, 100, 100, 100, 200] });
