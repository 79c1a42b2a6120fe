// Connects the protocol's requests and notifications to the workspace and the features.
import {
  DidChangeWatchedFilesNotification,
  MessageType,
  ShowMessageNotification,
  TextDocumentSyncKind,
  type Connection,
  type InitializeParams,
  type ServerCapabilities,
  type TextDocumentIdentifier,
} from 'vscode-languageserver';
import { version } from '../../package.json';
import { describeError, describeUnknownRule, escapeNotification, needsScan } from '../engine/index';
import { adaptCodeActions, adaptCodeLenses, adaptCompletion, adaptHover } from './client-support';
import { executeCommand, getServedCommands } from './commands';
import { isHookDocument, toPath, type CheckedDocument } from './document';
import { CODE_ACTION_KINDS, getCodeActions } from './features/code-actions';
import { getCodeLenses } from './features/code-lens';
import { COMPLETION_TRIGGERS, getCompletions } from './features/completion';
import { getDataCompletions, getDataHover } from './features/data-file';
import { getDefinitions } from './features/definition';
import { getHover } from './features/hover';
import { Publisher } from './publisher';
import { readSettings, type Settings } from './settings';
import { Workspace, type ServerOptions } from './workspace';

export function serve(connection: Connection, options: ServerOptions): void {
  const workspace = new Workspace(options);
  const { refresh, onTyped } = new Publisher(workspace, connection);

  connection.onInitialize((params) => {
    workspace.settings = readSettings(params.initializationOptions);
    workspace.folders = getFolders(params);
    workspace.clientCapabilities = params.capabilities;
    const serverInfo = { name: 'hookbench', version };
    return { capabilities: getCapabilities(workspace), serverInfo };
  });
  const keepScanFresh = followFileChanges(connection, workspace, refresh);
  const warnOfUnknownRule = createRuleWarning(connection);
  const applySettings = (): void => {
    warnOfUnknownRule(workspace.settings);
    if (workspace.settings.scansWorkspace && !workspace.hasScanned) keepScanFresh();
    refresh();
  };
  connection.onInitialized(() => {
    applySettings();
    if (!workspace.clientCapabilities.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      const kept = workspace.folders.filter((path) => !toPaths(removed).includes(path));
      workspace.folders = [...kept, ...toPaths(added)];
      workspace.cache.clear();
      refresh();
    });
  });
  connection.onDidChangeConfiguration(({ settings }) => {
    // Some editors send this with no settings, and only mean that something has changed.
    if (settings?.hookbench) workspace.settings = readSettings(settings);
    applySettings();
  });
  workspace.buffers.onDidChangeContent(onTyped);
  workspace.buffers.onDidClose(refresh);
  connection.onExecuteCommand(({ command, arguments: [argument] = [] }) =>
    executeCommand(command, argument, workspace, connection).finally(refresh),
  );

  answerRequests(connection, workspace);
  workspace.buffers.listen(connection);
  connection.listen();
}

/** Warns once of each mistake. The extension does that itself, since it knows where a setting is. */
function createRuleWarning(connection: Connection): (settings: Settings) => void {
  let warned: string | null = null;
  return ({ ignoredRules, hasExtension }) => {
    const warning = hasExtension ? null : describeUnknownRule(ignoredRules);
    if (warning !== null && warning !== warned) {
      void connection.sendNotification(ShowMessageNotification.type, {
        type: MessageType.Warning,
        message: escapeNotification(`The setting hookbench.ignoredRules has a mistake. ${warning}`),
      });
    }
    warned = warning;
  };
}

/** The cache watches hook files and scripts itself. A scan of the workspace needs the editor's help. */
function followFileChanges(
  connection: Connection,
  workspace: Workspace,
  refresh: () => void,
): () => void {
  const { buffers, cache } = workspace;
  let watching: 'no' | 'asked' | 'yes' = 'no';
  const keepScanFresh = (): void => {
    workspace.hasScanned = true;
    if (watching === 'yes') return;
    // With no watcher, opening or saving such a file is the only sign that the scan may be stale.
    cache.clear();
    refresh();
    if (watching === 'asked') return;
    if (!workspace.clientCapabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration) return;
    watching = 'asked';
    connection.client
      .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: '**/*' }] })
      .then(
        () => (watching = 'yes'),
        (error: unknown) => connection.console.error(describeError(error)),
      );
  };
  const scanIfNeeded = (uri: string): void => {
    const path = toPath(uri);
    if (path !== null && needsScan(path, workspace.getContext())) keepScanFresh();
  };
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const path of toPaths(changes)) cache.invalidate(path);
  });
  buffers.onDidOpen(({ document }) => {
    scanIfNeeded(document.uri);
    refresh();
  });
  buffers.onDidSave(({ document }) => {
    for (const path of toPaths([document])) cache.invalidate(path);
    scanIfNeeded(document.uri);
  });
  return keepScanFresh;
}

function answerRequests(connection: Connection, workspace: Workspace): void {
  const answer =
    <Params extends { textDocument: TextDocumentIdentifier }, Result>(
      feature: (document: CheckedDocument, params: Params) => Result | Promise<Result>,
    ) =>
    async (params: Params): Promise<Result | null> => {
      const document = await workspace.getDocument(params.textDocument.uri);
      return document && feature(document, params);
    };

  connection.onCompletion(
    answer((document, { position }) => {
      const items = isHookDocument(document)
        ? getCompletions(document, position, workspace.settings)
        : getDataCompletions(document, position);
      return items.map((item) => adaptCompletion(item, workspace.clientCapabilities));
    }),
  );
  connection.onHover(
    answer((document, { position }) => {
      const hover = isHookDocument(document)
        ? getHover(document, position)
        : getDataHover(document, position);
      return hover && adaptHover(hover, workspace.clientCapabilities);
    }),
  );
  connection.onDefinition(
    answer((document, { position }) =>
      isHookDocument(document)
        ? getDefinitions(document, position, workspace.clientCapabilities)
        : null,
    ),
  );
  connection.onCodeAction(
    answer(async (document, { range, context }) => {
      const actions = await getCodeActions(document, range, context, workspace.settings);
      return adaptCodeActions(actions, workspace.clientCapabilities);
    }),
  );
  connection.onCodeLens(
    answer((document) =>
      adaptCodeLenses(
        isHookDocument(document) ? getCodeLenses(document, workspace.settings) : [],
        workspace.clientCapabilities,
      ),
    ),
  );
}

function getCapabilities({ settings, clientCapabilities }: Workspace): ServerCapabilities {
  const hasLiterals = clientCapabilities.textDocument?.codeAction?.codeActionLiteralSupport;
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    completionProvider: { triggerCharacters: COMPLETION_TRIGGERS },
    hoverProvider: true,
    definitionProvider: true,
    codeActionProvider: hasLiterals ? { codeActionKinds: CODE_ACTION_KINDS } : true,
    codeLensProvider: {},
    executeCommandProvider: { commands: getServedCommands(settings) },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

function getFolders({ workspaceFolders, rootUri }: InitializeParams): string[] {
  return toPaths(workspaceFolders ?? (rootUri ? [{ uri: rootUri }] : []));
}

function toPaths(items: readonly { uri: string }[]): string[] {
  return items.flatMap(({ uri }) => toPath(uri) ?? []);
}
