import { spawnSync } from 'node:child_process';
import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import which from 'which';
import { createCodeServer } from './code-server';
import { createDesktopEditor } from './desktop';
import type { Editor } from './editor';

const CODE_SERVER_VERSION = '4.114.0';
/** The headless shell comes first because it needs the least CPU. */
const BROWSERS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
/** Outside the clone, because conda-forge's launcher fails in a path with spaces. */
const CACHE = join(homedir(), '.cache', 'hookbench');

export class NoEditorError extends Error {}

/** Finds or installs an editor. If there is none, the error says why each source failed. */
export async function findEditor(): Promise<Editor> {
  if (process.env.HOOKBENCH_EDITOR) return findNamedEditor(process.env.HOOKBENCH_EDITOR);
  const reasons = ['HOOKBENCH_EDITOR names no editor.'];
  for (const source of [findCodeServerOnPath, installCodeServer, downloadVsCode]) {
    try {
      return await source();
    } catch (error) {
      reasons.push((error as Error).message);
    }
  }
  throw new NoEditorError([...new Set(reasons)].map((reason) => `- ${reason}`).join('\n'));
}

function findOnPath(...names: string[]): string {
  const found = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!found) throw new Error(`${names.join(' or ')} is not on PATH.`);
  return found;
}

function findNamedEditor(name: string): Editor {
  const program = findOnPath(name);
  return basename(program).startsWith('code-server')
    ? createCodeServer(program, findOnPath(...BROWSERS))
    : createDesktopEditor(program);
}

function findCodeServerOnPath(): Editor {
  return createCodeServer(findOnPath('code-server'), findOnPath(...BROWSERS));
}

function installCodeServer(): Editor {
  const browser = findOnPath(...BROWSERS);
  const prefix = join(CACHE, `code-server-${CODE_SERVER_VERSION}`);
  const program = join(prefix, 'bin', 'code-server');
  if (!existsSync(program)) {
    const wanted = `code-server=${CODE_SERVER_VERSION}`;
    const args = ['create', '--yes', '--quiet', '--prefix', prefix, '-c', 'conda-forge', wanted];
    if (spawnSync(findOnPath('micromamba'), args, { stdio: 'inherit' }).status !== 0) {
      rmSync(prefix, { recursive: true, force: true });
      throw new Error(`micromamba could not install ${wanted}.`);
    }
  }
  return createCodeServer(program, browser);
}

async function downloadVsCode(): Promise<Editor> {
  const vscode = await import('@vscode/test-electron');
  try {
    const program = await vscode.downloadAndUnzipVSCode({ cachePath: CACHE });
    return createDesktopEditor(vscode.resolveCliPathFromVSCodeExecutablePath(program), program);
  } catch (cause) {
    throw new Error(`VS Code could not be downloaded: ${String(cause)}`, { cause });
  }
}
