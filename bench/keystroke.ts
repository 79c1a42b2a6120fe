import type { Connection, PublishDiagnosticsParams, TextDocuments } from 'vscode-languageserver';
import { createContext, HookCache } from '../src/engine/index';
import { buildRows, createShownRows } from '../src/extension/views/hook-rows';
import type { Row } from '../src/extension/views/row';
import { createScopeTree } from '../src/extension/views/tree-model';
import { toUri } from '../src/server/document';
import { Publisher } from '../src/server/publisher';
import { Workspace } from '../src/server/workspace';

type Notifications = Parameters<TextDocuments<{ uri: string }>['listen']>[0];

export interface OpenFile {
  /** Changes an argument of one command to a new one, and does all the work that follows. */
  type(): Promise<void>;
  /** The same, after a change on disk, when nothing is cached. */
  typeUncached(): Promise<void>;
}

/** The language server's own workspace and publisher, without a connection. */
export function openInServer(folder: string, home: string, path: string, text: string): OpenFile {
  const handlers = new Map<string | symbol, (params: object) => void>();
  const notifications = new Proxy({} as Notifications, {
    get: (_, name) => (handler: (params: object) => void) => void handlers.set(name, handler),
  });
  let report: PublishDiagnosticsParams | undefined;
  const sendDiagnostics = async (sent: PublishDiagnosticsParams): Promise<void> => {
    report = sent;
  };
  const workspace = new Workspace({ workspaces: [folder], home });
  const publisher = new Publisher(workspace, { sendDiagnostics } as Connection);
  workspace.buffers.listen(notifications);
  workspace.buffers.onDidChangeContent(publisher.onTyped);
  const uri = toUri(path);
  handlers.get('onDidOpenTextDocument')?.({
    textDocument: { uri, languageId: 'json', version: 0, text },
  });

  const offset = text.indexOf('TYPED');
  const start = workspace.buffers.get(uri)?.positionAt(offset) ?? { line: 0, character: 0 };
  const range = { start, end: { ...start, character: start.character + 'TYPED'.length } };
  let version = 0;
  const type = async (): Promise<void> => {
    const contentChanges = [{ range, text: String(++version).padStart('TYPED'.length, '0') }];
    handlers.get('onDidChangeTextDocument')?.({ textDocument: { uri, version }, contentChanges });
    await publisher.publish();
    if (report?.version !== version || report.diagnostics.length > 0) {
      throw new Error('The sample file should be checked, and have no findings');
    }
  };
  return {
    type,
    typeUncached: () => {
      publisher.refresh();
      return type();
    },
  };
}

/**
 * What the extension host does with the Hooks view shown and expanded: `HookStore` loads and checks,
 * and `HooksView` builds the rows and finds those that changed. VS Code's own drawing is left out.
 */
async function openInExtension(
  folder: string,
  home: string,
  path: string,
  text: string,
): Promise<OpenFile> {
  const cache = new HookCache(
    () => createContext({ workspaces: [folder], home }),
    () => {},
  );
  let loaded = await cache.load(new Map([[path, text]]), { scan: true });
  const rows = createShownRows(() => buildRows(loaded.set, loaded.reports, createScopeTree));
  const expand = async (parent?: Row): Promise<void> => {
    for (const row of await rows.getChildren(parent)) await expand(row);
  };
  await expand();

  let version = 0;
  const type = async (): Promise<void> => {
    const typed = text.replace('TYPED', String(++version).padStart('TYPED'.length, '0'));
    loaded = await cache.load(new Map([[path, typed]]), { scan: true });
    cache.watch([loaded.set]);
    if ((await rows.update())?.length !== 1) throw new Error('One row should be redrawn');
  };
  return {
    type,
    typeUncached: () => {
      cache.invalidateAll();
      return type();
    },
  };
}

/** A keystroke in VS Code costs both processes their share. */
export async function openInEditor(...args: Parameters<typeof openInServer>): Promise<OpenFile> {
  const [server, extension] = [openInServer(...args), await openInExtension(...args)];
  return {
    type: () => server.type().then(extension.type),
    typeUncached: () => server.typeUncached().then(extension.typeUncached),
  };
}
