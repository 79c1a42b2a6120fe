import { delimiter, dirname } from 'node:path';
import { chromium, type Page } from '@playwright/test';
import { START_TIMEOUT_MS, getWindowArgs, type Editor, type WindowRequest } from './editor';
import { startEditor } from './process';

const SERVER_ARGS = [
  ...['--bind-addr', '127.0.0.1:0', '--auth', 'none'],
  '--disable-update-check',
  '--disable-proxy',
  '--disable-getting-started-override',
];

const OFFLINE_BROWSER_ARGS = [
  '--disable-gpu',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

export function createCodeServer(launcher: string, browser: string): Editor {
  return {
    launcher,
    env: (base) => ({
      ...base,
      // conda-forge's launcher runs the first `node` on PATH, and needs the one beside it.
      PATH: `${dirname(launcher)}${delimiter}${base.PATH}`,
      EXTENSIONS_GALLERY: '{}',
    }),
    async open(request) {
      const args = [...getWindowArgs(request), ...SERVER_ARGS];
      const [address, page] = await Promise.all([
        startEditor(launcher, args, request, /HTTP server listening on (\S+)\s/),
        openPage(browser, request),
      ]);
      await page.goto(`${address}?${toQuery(request.target)}`, { timeout: START_TIMEOUT_MS });
      return page;
    },
  };
}

async function openPage(executablePath: string, { size, onClose }: WindowRequest): Promise<Page> {
  const browser = await chromium.launch({ executablePath, args: OFFLINE_BROWSER_ARGS });
  onClose(() => browser.close());
  return browser.newPage({
    viewport: size,
    locale: 'en-US',
    // Otherwise the server compresses the 16 MB workbench anew for each window.
    extraHTTPHeaders: { 'Accept-Encoding': 'identity' },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
}

function toQuery(target: string | null): string {
  if (target === null) return 'ew=true';
  const kind = target.endsWith('.code-workspace') ? 'workspace' : 'folder';
  return `${kind}=${encodeURIComponent(target)}`;
}
