import type { Connection } from 'vscode-languageserver';
import { describeError } from '../engine/index';
import { getDiagnostics } from './features/diagnostics';
import type { Workspace } from './workspace';

const DEBOUNCE_MS = 120;
/** A few things that findings depend on aren't watched, so files are read again once typing ends. */
const END_OF_TYPING_MS = 1500;

/** Keeps every open file's diagnostics up to date with the buffers and the disk. */
export class Publisher {
  private timer: NodeJS.Timeout | undefined;
  private endOfTyping: NodeJS.Timeout | undefined;
  private generation = 0;
  private published = new Set<string>();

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
    const documents = await this.workspace.getDocuments();
    if (generation !== this.generation) return;
    this.workspace.cache.watch(documents.map(({ set }) => set));
    const uris = new Set(documents.map(({ buffer }) => buffer.uri));
    const gone = [...this.published].filter((uri) => !uris.has(uri));
    this.published = uris;
    const reports = documents.map((document) => {
      const { uri, version } = document.buffer;
      return { uri, version, diagnostics: getDiagnostics(document, this.workspace.settings) };
    });
    await Promise.all(
      [...reports, ...gone.map((uri) => ({ uri, diagnostics: [] }))].map((report) =>
        this.connection.sendDiagnostics(report),
      ),
    );
  }
}
