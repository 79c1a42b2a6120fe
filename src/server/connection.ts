import {
  TextDocumentSyncKind,
  type Connection,
  type InitializeParams,
  type ServerCapabilities,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { version } from '../../package.json';
import { executeCommand, servedCommands } from './commands';
import { pathOf, type HookDocument } from './document';
import { CODE_ACTION_KINDS, codeActions } from './features/code-actions';
import { codeLenses } from './features/code-lens';
import { COMPLETION_TRIGGERS, completions } from './features/completion';
import { definitions } from './features/definition';
import { hover } from './features/hover';
import { Publisher } from './publisher';
import { readSettings, type Settings } from './settings';
import { Workspace, type ServerOptions } from './workspace';

export function serve(connection: Connection, options: ServerOptions): void {
  const workspace = new Workspace(options);
  const { refresh, typed } = new Publisher(workspace, connection);

  connection.onInitialize((params) => {
    workspace.settings = readSettings(params.initializationOptions);
    workspace.folders = foldersIn(params);
    workspace.editor = params.capabilities;
    const serverInfo = { name: 'hookbench', version };
    return { capabilities: capabilities(workspace.settings), serverInfo };
  });
  connection.onInitialized(() => {
    if (!workspace.editor.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const kept = workspace.folders.filter((path) => !pathsOf(removed).includes(path));
      workspace.folders = [...kept, ...pathsOf(added)];
      refresh();
    });
  });
  connection.onDidChangeConfiguration(({ settings }) => {
    // Some editors send this with no settings, and only mean that something has changed.
    if (settings?.hookbench) workspace.settings = readSettings(settings);
    refresh();
  });
  connection.onDidChangeWatchedFiles(refresh);
  workspace.buffers.onDidOpen(refresh);
  workspace.buffers.onDidChangeContent(typed);
  workspace.buffers.onDidSave(refresh);
  workspace.buffers.onDidClose(refresh);
  connection.onExecuteCommand(({ command, arguments: [argument] = [] }) =>
    executeCommand(command, argument, workspace, connection).finally(refresh),
  );

  answerRequests(connection, workspace);
  workspace.buffers.listen(connection);
  connection.listen();
}

function answerRequests(connection: Connection, workspace: Workspace): void {
  const answer =
    <Params extends { textDocument: TextDocumentIdentifier }, Result>(
      feature: (document: HookDocument, params: Params) => Result | Promise<Result>,
    ) =>
    async (params: Params): Promise<Result | null> => {
      const document = await workspace.document(params.textDocument.uri);
      return document && feature(document, params);
    };

  connection.onCompletion(
    answer((document, { position }) => completions(document, position, workspace.settings)),
  );
  connection.onHover(
    answer((document, { position }) => hover(document, position, workspace.settings)),
  );
  connection.onDefinition(
    answer((document, { position }) => definitions(document, position, workspace.editor)),
  );
  connection.onCodeAction(
    answer((document, { range, context }) =>
      codeActions(document, range, context, workspace.settings),
    ),
  );
  connection.onCodeLens(answer((document) => codeLenses(document, workspace.settings)));
}

function capabilities(settings: Settings): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    completionProvider: { triggerCharacters: COMPLETION_TRIGGERS },
    hoverProvider: true,
    definitionProvider: true,
    codeActionProvider: { codeActionKinds: CODE_ACTION_KINDS },
    codeLensProvider: {},
    executeCommandProvider: { commands: servedCommands(settings) },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

function foldersIn({ workspaceFolders, rootUri }: InitializeParams): string[] {
  return pathsOf(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
}

function pathsOf(folders: readonly { uri: string }[]): string[] {
  return folders.flatMap(({ uri }) => pathOf(uri) ?? []);
}
