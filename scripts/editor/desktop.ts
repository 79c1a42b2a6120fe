import { chromium } from '@playwright/test';
import { START_TIMEOUT_MS, getWindowArgs, type Editor } from './editor';
import { startEditor } from './process';

const DESKTOP_ARGS = [
  '--remote-debugging-port=0',
  // Keeps the launcher running, so that it prints the line with the debugging port.
  '--verbose',
  '--new-window',
  '--no-sandbox',
  '--disable-updates',
  '--skip-welcome',
  '--skip-release-notes',
  // A scratch home has no keychain.
  '--use-inmemory-secretstorage',
];

/** An Electron editor, driven over its debugging port. `launcher` is its `code` command. */
export function createDesktopEditor(launcher: string, program = launcher): Editor {
  return {
    launcher,
    env: (base) => base,
    async open(request) {
      const target = request.target === null ? [] : [request.target];
      const args = [...getWindowArgs(request), ...DESKTOP_ARGS, ...target];
      const address = await startEditor(program, args, request, /DevTools listening on (\S+)\s/);
      const browser = await chromium.connectOverCDP(address, { timeout: START_TIMEOUT_MS });
      const session = await browser.newBrowserCDPSession();
      // A launcher starts the editor outside its own process group. It may exit without replying.
      request.onClose(() => session.send('Browser.close').catch(() => undefined));

      const [context] = browser.contexts();
      if (!context) throw new Error(`${program} has no window to drive.`);
      const page =
        context.pages()[0] ?? (await context.waitForEvent('page', { timeout: START_TIMEOUT_MS }));
      await page.setViewportSize(request.size);
      return page;
    },
  };
}
