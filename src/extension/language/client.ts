import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  TransportKind,
} from 'vscode-languageclient/node';
import { getReports, getSystem, type CheckedSet, type FileAction } from '../../engine/index';

/** What the extension's view of the hooks and the server's must agree on. */
interface SharedState {
  settings: object;
  findingCount: number;
}

/** The language server's process, and the files that are sent to it. */
export class HookLanguageClient implements vscode.Disposable {
  private client: LanguageClient | undefined;
  private state: SharedState | undefined;
  private readonly fileNames = new Set<string>();

  constructor(private readonly extension: vscode.ExtensionContext) {}

  serves(fileName: string): boolean {
    return this.fileNames.has(fileName);
  }

  /** A client's document selector can't change, so a new file name restarts the client. */
  async serve(fileNames: readonly string[], checked: CheckedSet): Promise<void> {
    fileNames.forEach((name) => this.fileNames.add(name));
    await this.client?.dispose();
    this.state = getState(checked);
    const module = this.extension.asAbsolutePath('dist/server.js');
    this.client = new LanguageClient(
      'hookbench',
      'Hookbench',
      { module, transport: TransportKind.ipc },
      {
        documentSelector: [...this.fileNames].map((name) => ({
          scheme: 'file',
          pattern: `**/${name.replace(/[[\]{}*]/g, '?')}`,
        })),
        initializationOptions: () => this.state?.settings,
        middleware: {
          executeCommand: async (command, args, next) => {
            const actions = args[0] as FileAction[];
            await saveRewrittenFiles(actions);
            await next(command, args);
            await reopenWithoutBom(actions);
          },
        },
      },
    );
    await this.client.start();
  }

  /** Sending the settings makes the server read the files again, so it sees what the store saw. */
  update(checked: CheckedSet): void {
    const state = getState(checked);
    if (isDeepStrictEqual(state, this.state)) return;
    this.state = state;
    if (!this.client?.isRunning()) return;
    const { settings } = state;
    void this.client.sendNotification(DidChangeConfigurationNotification.type, { settings });
  }

  dispose(): void {
    void this.client?.dispose();
  }
}

function getState(checked: CheckedSet): SharedState {
  const { set } = checked;
  const { agyVersion, ignoredRules } = set.context;
  const scansWorkspace = set.files.some(({ system }) => getSystem(system).invalidateScan);
  return {
    settings: { hookbench: { agyVersion, ignoredRules, scansWorkspace, hasExtension: true } },
    findingCount: getReports(checked).reduce((count, { findings }) => count + findings.length, 0),
  };
}

/** A fix that rewrites a file on disk would otherwise be undone by that file's next save. */
async function saveRewrittenFiles(actions: readonly FileAction[]): Promise<void> {
  const rewritten = actions.filter(({ kind }) => kind !== 'make-executable' && kind !== 'move');
  for (const document of vscode.workspace.textDocuments) {
    const isRewritten = rewritten.some(({ path }) => path === document.uri.fsPath);
    if (isRewritten && document.isDirty) await document.save();
  }
}

/** Until its watcher reports the change, the editor would refuse to save, as the file on disk is newer. */
async function reopenWithoutBom(actions: readonly FileAction[]): Promise<void> {
  const converted = actions.filter(({ kind }) => kind === 'save-as-utf8');
  for (const { uri, encoding, isDirty } of vscode.workspace.textDocuments) {
    if (encoding === 'utf8bom' && !isDirty && converted.some(({ path }) => path === uri.fsPath)) {
      await vscode.workspace.openTextDocument(uri, { encoding: 'utf8' });
    }
  }
}
