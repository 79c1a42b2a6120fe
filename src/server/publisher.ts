import { isDeepStrictEqual } from 'node:util';
import type { Connection, PublishDiagnosticsParams } from 'vscode-languageserver';
import { describeError } from '../engine/index';
import { toUri, type CheckedDocument } from './document';
import { getDiagnostics } from './features/diagnostics';
import type { Workspace } from './workspace';

const DEBOUNCE_MS = 120;
/** A few things that findings depend on aren't watched, so files are read again once typing ends. */
const END_OF_TYPING_MS = 1500;

/** Keeps the diagnostics of every hook file, open or not, up to date with the buffers and the disk. */
export class Publisher {
  private timer: NodeJS.Timeout | undefined;
  private endOfTyping: NodeJS.Timeout | undefined;
  private generation = 0;
  /** By URI. A closed file has no version. */
  private readonly published = new Map<string, PublishDiagnosticsParams>();

  constructor(
    private readonly workspace: Workspace,
    private readonly connection: Connection,
  ) {
    workspace.onDiskChange = () => this.publishSoon();
  }

  /** Reads the settings and the hook files again. */
  readonly refresh = (): void => {
    clearTimeout(this.endOfTyping);
    this.workspace.cache.invalidateAll();
    this.publishSoon();
  };

  /** Checks again after a change to a buffer, with what was read from the disk before. */
  readonly onTyped = (): void => {
    clearTimeout(this.endOfTyping);
    this.endOfTyping = setTimeout(this.refresh, END_OF_TYPING_MS);
    this.publishSoon();
  };

  private publishSoon(): void {
    this.workspace.forgetDocuments();
    this.generation++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.publish().catch((error) => this.connection.console.error(describeError(error)));
    }, DEBOUNCE_MS);
  }

  async publish(): Promise<void> {
    const { generation } = this;
    clearTimeout(this.timer);
    const { workspace } = this;
    const open = await workspace.getDocuments();
    if (generation !== this.generation) return;
    // The open files go first, so that typing never waits for the others.
    await Promise.all(open.map((document) => this.send(document, document.buffer.version)));
    const set = await workspace.loadSet();
    const closed = await workspace.getClosedDocuments(set, open);
    if (generation !== this.generation) return;
    workspace.cache.watch([set, ...open.map((document) => document.set)]);

    const uris = new Set([...open, ...closed].map(({ buffer }) => buffer.uri));
    const gone = [...this.published.keys()].filter((uri) => !uris.has(uri));
    await Promise.all([
      ...gone.map((uri) => this.clear(uri)),
      ...closed.map((document) => this.send(document)),
    ]);
  }

  private async send(document: CheckedDocument, version?: number): Promise<void> {
    const { settings } = this.workspace;
    const { uri } = document.buffer;
    // An editor may spell a URI differently, and clearing ours later would clear its own too.
    const ours = toUri(document.file.path);
    if (ours !== uri && this.published.has(ours)) void this.clear(ours);
    const before = this.published.get(uri);
    const report = { uri, version, diagnostics: getDiagnostics(document, settings) };
    this.published.set(uri, report);
    // A repeat would cancel a quick fix that VS Code is fetching. Other editors may forget a file's
    // diagnostics as it opens or closes.
    const isKept =
      before?.version === version || (settings.hasExtension && before?.version === undefined);
    if (isKept && isDeepStrictEqual(before?.diagnostics, report.diagnostics)) return;
    await this.connection.sendDiagnostics(report);
  }

  private clear(uri: string): Promise<void> {
    this.published.delete(uri);
    return this.connection.sendDiagnostics({ uri, diagnostics: [] });
  }
}
