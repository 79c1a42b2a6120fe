import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import type * as vscode from 'vscode';
import { START_TIMEOUT_MS, WAIT_MS } from '../../../scripts/editor/editor';
import { findEditor } from '../../../scripts/editor/find';
import { installExtensions, createScratchEnv } from '../../../scripts/editor/install';
import { remove, createScratchFolders, type Files } from '../../support/scratch';
import { listenForDriver } from './driver';
import { QUIET_SETTINGS } from './settings';

export type Settings = Record<string, unknown>;

/** The driver gives this to the functions that it runs: see `driver/restart.cjs`. */
declare const hookbench: { activate(): unknown; deactivate(): Promise<void> };

const WORKSPACE_FILE = 'project.code-workspace';

export interface WindowOptions {
  files?: Files;
  /** User settings, `workbench.colorTheme` among them. */
  settings?: Settings;
  /** False gives Restricted Mode. */
  trusted?: boolean;
  /** Subfolders to open as the roots of a multi-root workspace. `[]` gives an empty window. */
  roots?: string[];
  /** The folder from `installExtensions`, where several windows share one. */
  extensions?: string;
  size?: { width: number; height: number };
}

/** One editor process with Hookbench installed, and its own workspace, home and settings. */
export class EditorWindow {
  page!: Page;
  private scratch!: ReturnType<typeof createScratchFolders>;
  private driver!: ReturnType<typeof listenForDriver>;
  private readonly undoSteps: (() => unknown)[] = [];
  private readonly changedSettings = new Set<string>();
  private roots: string[] = [];

  async start(options: WindowOptions = {}) {
    const extensions = options.extensions ?? (await installExtensions());
    const editor = await findEditor();
    this.roots = options.roots ?? [];
    this.scratch = createScratchFolders();
    this.driver = listenForDriver(this.scratch.base);
    this.undoSteps.push(this.scratch.dispose, this.driver.close);
    this.write({
      ...options.files,
      '../data/User/settings.json': { ...QUIET_SETTINGS, ...options.settings },
    });

    const env = { ...createScratchEnv(this.home), HOOKBENCH_DRIVER: this.driver.address };
    [this.page] = await Promise.all([
      editor.open({
        userData: join(this.scratch.base, 'data'),
        extensions,
        env: editor.env(env),
        target: this.prepareTarget(options.roots),
        trusted: options.trusted ?? true,
        size: options.size ?? { width: 1400, height: 900 },
        onClose: (undo) => this.undoSteps.push(undo),
      }),
      this.driver.nextConnection(START_TIMEOUT_MS),
    ]);
    this.page.setDefaultTimeout(WAIT_MS);
    await this.page.locator('.monaco-workbench .part.activitybar').waitFor();
    await this.api(async ({ extensions }) => {
      await extensions.getExtension('hookbench.hookbench')!.activate();
    });
  }

  /** Leaves nothing of what was done in the window, and activates Hookbench anew on these files. */
  async reset(files: Files, settings: Settings = {}) {
    await this.page.mouse.move(0, 0);
    await this.page.keyboard.press('Escape');
    await this.api(clearWorkbench);
    await this.api(() => hookbench.deactivate());

    const folders =
      this.roots.length > 0 ? this.roots.map((root) => this.path(root)) : [this.workspace];
    for (const folder of [...folders, this.home]) {
      for (const name of readdirSync(folder)) remove(join(folder, name));
    }
    this.write(files);
    for (const key of this.changedSettings) await this.setting(key, undefined);
    this.changedSettings.clear();
    for (const [key, value] of Object.entries(settings)) await this.setting(key, value);

    await this.api(async ({ commands }) => {
      await commands.executeCommand('notifications.clearAll');
      await hookbench.activate();
    });
  }

  async close() {
    for (const undo of this.undoSteps.splice(0).reverse()) await undo();
  }

  get workspace() {
    return this.scratch.workspace;
  }

  get home() {
    return this.scratch.home;
  }

  path(name: string) {
    return this.scratch.path(name);
  }

  exists(name: string) {
    return existsSync(this.path(name));
  }

  /** Undefined for a missing file, so that a test can poll for it. */
  read(name: string) {
    return this.exists(name) ? this.scratch.read(name) : undefined;
  }

  json(name: string) {
    return JSON.parse(this.scratch.read(name));
  }

  write(files: Files) {
    this.scratch.write(files);
  }

  remove(name: string) {
    remove(this.path(name));
  }

  async setting(key: string, value: unknown) {
    this.changedSettings.add(key);
    await this.api(
      (vscode, key, value) =>
        vscode.workspace.getConfiguration().update(key, value ?? undefined, true),
      key,
      value,
    );
  }

  /**
   * Runs `action` in the extension host. It travels as source text, so it sees none of the test's
   * variables: pass them as arguments. Those and the result travel as JSON.
   */
  api<Args extends unknown[], Result>(
    action: (api: typeof vscode, ...args: Args) => Result,
    ...args: Args
  ): Promise<Awaited<Result>> {
    return this.driver.call(action.toString(), args);
  }

  /** The editor's own command saves its storage first, which reloading the page doesn't wait for. */
  async reload() {
    const connected = this.driver.nextConnection(START_TIMEOUT_MS);
    await this.api(({ commands }) => void commands.executeCommand('workbench.action.reloadWindow'));
    await connected;
  }

  private prepareTarget(roots: string[] | undefined) {
    if (!roots) return this.workspace;
    if (roots.length === 0) return null;
    roots.forEach((root) => mkdirSync(this.path(root), { recursive: true }));
    this.write({ [WORKSPACE_FILE]: { folders: roots.map((path) => ({ path })) } });
    return this.path(WORKSPACE_FILE);
  }
}

/** Runs in the extension host. Ends what is under way, and closes every part and document. */
async function clearWorkbench({ commands, env, window, workspace, WorkspaceEdit }: typeof vscode) {
  await Promise.all(
    [
      'workbench.action.closeQuickOpen',
      'workbench.action.closePanel',
      'workbench.action.closeSidebar',
      'testing.cancelRun',
      'testing.stopContinuousRun',
      'testing.clearTestResults',
    ].map((id) => commands.executeCommand(id)),
  );
  await env.clipboard.writeText('');
  for (const document of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(document);
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await commands.executeCommand('workbench.action.closeAllGroups');

  // The editor keeps a document that an extension opened for minutes, unless it deletes the file itself.
  const openFiles = () => workspace.textDocuments.filter(({ uri }) => uri.scheme === 'file');
  const deletion = new WorkspaceEdit();
  for (const { uri } of openFiles()) deletion.deleteFile(uri, { ignoreIfNotExists: true });
  await workspace.applyEdit(deletion);
  for (let turn = 0; openFiles().length > 0; turn++) {
    if (turn === 1000) throw new Error(`${openFiles()[0]!.uri} stays open after the last test.`);
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}
