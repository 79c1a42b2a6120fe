import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import {
  DidChangeConfigurationNotification,
  LanguageClient,
  TransportKind,
} from 'vscode-languageclient/node';
import type { Context, FileAction } from '../../engine/index';

interface Manifest {
  contributes: { jsonValidation: { fileMatch: string | string[] }[] };
}

/** The language server's process, and the files that are sent to it. */
export class HookLanguageClient implements vscode.Disposable {
  private client: LanguageClient | undefined;
  private sentSettings: object | undefined;
  private readonly fileNames = new Set<string>();

  constructor(
    private readonly extension: vscode.ExtensionContext,
    private readonly getContext: () => Context,
  ) {}

  serves(fileName: string): boolean {
    return this.fileNames.has(fileName);
  }

  /** A client's document selector can't change, so a new file name restarts the client. */
  async serve(fileNames: readonly string[]): Promise<void> {
    fileNames.forEach((name) => this.fileNames.add(name));
    await this.client?.dispose();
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
        initializationOptions: () => (this.sentSettings = this.getSettings(this.getContext())),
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

  /** Sends the settings if they have changed. The server then checks every open file again. */
  updateSettings(context: Context): void {
    const settings = this.getSettings(context);
    if (!this.client?.isRunning() || isDeepStrictEqual(settings, this.sentSettings)) return;
    this.sentSettings = settings;
    void this.client.sendNotification(DidChangeConfigurationNotification.type, { settings });
  }

  dispose(): void {
    void this.client?.dispose();
  }

  private getSettings({ agyVersion, ignoredRules }: Context): object {
    const { jsonValidation } = (this.extension.extension.packageJSON as Manifest).contributes;
    const schemaPatterns = jsonValidation.flatMap(({ fileMatch }) => fileMatch);
    return { hookbench: { agyVersion, ignoredRules, schemaPatterns, hasExtension: true } };
  }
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
