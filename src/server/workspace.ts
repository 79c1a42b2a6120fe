import { homedir } from 'node:os';
import { TextDocuments, type ClientCapabilities } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import {
  checkDataFiles,
  createProjectContext,
  getSystem,
  HookCache,
  resolveRealPath,
  type Context,
  type HookSet,
} from '../engine/index';
import {
  openDataDocument,
  openDocument,
  getTextsByPath,
  toUri,
  type CheckedDocument,
} from './document';
import { readSettings, type Settings } from './settings';

/** The options of `hookbench lsp`. Its workspaces replace the editor's. */
export interface ServerOptions {
  workspaces?: readonly string[];
  agyVersion?: string | null;
  home?: string;
}

/** The editor's folders, settings and buffers, and the hook files that the buffers load as. */
export class Workspace {
  // Each change makes a new buffer, so that a file that is being loaded keeps its positions.
  readonly buffers = new TextDocuments<TextDocument>({
    create: TextDocument.create,
    update: (buffer, changes, version) => {
      const copy = TextDocument.create(buffer.uri, buffer.languageId, version, buffer.getText());
      return TextDocument.update(copy, changes, version);
    },
  });
  clientCapabilities: ClientCapabilities = {};
  folders: string[] = [];
  settings: Settings = readSettings(null);
  /** Set once a file is opened whose hooks only a scan finds. */
  hasScanned = false;
  private readonly loaded = new Map<string, Promise<CheckedDocument | null>>();

  readonly cache = new HookCache(
    () => this.createContext(),
    () => this.onDiskChange(),
  );
  /** Called after a change on disk that may alter a document's findings. */
  onDiskChange = (): void => {};

  constructor(private readonly options: ServerOptions) {}

  /** A change to one buffer can alter any file's findings, since one file can shadow another. */
  forgetDocuments(): void {
    this.loaded.clear();
  }

  getContext(): Context {
    return this.cache.getContext(getTextsByPath(this.buffers.all()));
  }

  async getDocument(uri: string): Promise<CheckedDocument | null> {
    const buffer = this.buffers.get(uri);
    if (!buffer) return null;
    const loading = this.loaded.get(uri) ?? this.open(buffer);
    this.loaded.set(uri, loading);
    return loading;
  }

  async getDocuments(): Promise<CheckedDocument[]> {
    const all = await Promise.all(this.buffers.keys().map((uri) => this.getDocument(uri)));
    return all.filter((document) => document !== null);
  }

  /** Every hook file that applies. The workspace is scanned only once something has needed that. */
  loadSet(): Promise<HookSet> {
    return this.cache.loadSet(getTextsByPath(this.buffers.all()), { scan: this.hasScanned });
  }

  /** The files of the set that have findings and aren't open, under their own path or a link's. */
  async getClosedDocuments(
    set: HookSet,
    open: readonly CheckedDocument[],
  ): Promise<CheckedDocument[]> {
    const openPaths = new Set(open.map(({ file }) => file.path));
    const linkTargets = new Set(
      open
        .filter(({ file }) => !set.files.some(({ path }) => path === file.path))
        .map(({ file }) => resolveRealPath(file.path)),
    );
    const hookDocuments = set.files.flatMap((file) => {
      if (openPaths.has(file.path)) return [];
      const { findings } = this.cache.check(file, set);
      if (findings.length === 0 || linkTargets.has(resolveRealPath(file.path))) return [];
      const buffer = TextDocument.create(toUri(file.path), '', 0, file.text);
      return { buffer, file, set, findings, system: getSystem(file.system) };
    });
    const dataDocuments = (await checkDataFiles(set, { check: this.cache.check }))
      .filter(({ path, report }) => !openPaths.has(path) && report.findings.length > 0)
      .map((file) => {
        const buffer = TextDocument.create(toUri(file.path), '', 0, file.text);
        return { buffer, file, set, findings: file.report.findings };
      });
    return [...hookDocuments, ...dataDocuments];
  }

  private async open(buffer: TextDocument): Promise<CheckedDocument | null> {
    const context = this.getContext();
    return (
      (await openDocument(buffer, context)) ?? openDataDocument(buffer, context, this.cache.check)
    );
  }

  private createContext(): Context {
    // Paths are compared as text, and one that comes from a URI has a lower-case drive letter.
    const normalizePath = (path: string): string => URI.file(path).fsPath;
    return createProjectContext({
      workspaces: (this.options.workspaces ?? this.folders).map(normalizePath),
      home: normalizePath(this.options.home ?? homedir()),
      agyVersion: this.settings.agyVersion ?? this.options.agyVersion,
      ignoredRules: this.settings.ignoredRules,
    });
  }
}
