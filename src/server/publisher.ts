import type { Connection } from 'vscode-languageserver';
import {
  describeError,
  getHookAndScriptPaths,
  getWatchedPaths,
  memoize,
  PathWatcher,
  type HookSet,
} from '../engine/index';
import { diagnostics } from './features/diagnostics';
import type { Workspace } from './workspace';

const TYPING_PAUSE_MS = 120;
/** Not all that a verdict rests on is watched, PATH for one, so typing ends in a fresh look. */
const END_OF_TYPING_MS = 1500;

/** Keeps every open file's diagnostics true to the buffers and to the disk. */
export class Publisher {
  private timer: NodeJS.Timeout | undefined;
  private endOfTyping: NodeJS.Timeout | undefined;
  private round = 0;
  private published = new Set<string>();
  private readonly watcher = new PathWatcher(() => this.refresh());

  constructor(
    private readonly workspace: Workspace,
    private readonly connection: Connection,
  ) {}

  /** For when the disk or the settings may have changed. */
  readonly refresh = (): void => {
    clearTimeout(this.endOfTyping);
    this.workspace.forgetAll();
    this.publishSoon();
  };

  /** For when only a buffer has changed. */
  readonly typed = (): void => {
    clearTimeout(this.endOfTyping);
    this.endOfTyping = setTimeout(this.refresh, END_OF_TYPING_MS);
    this.workspace.forgetVerdicts();
    this.publishSoon();
  };

  private publishSoon(): void {
    this.round++;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.publish().catch((error) => this.connection.console.error(describeError(error)));
    }, TYPING_PAUSE_MS);
  }

  async publish(): Promise<void> {
    const { round } = this;
    clearTimeout(this.timer);
    const documents = await this.workspace.documents();
    if (round !== this.round) return;
    this.watcher.watch(documents.flatMap(({ set }) => pathsToWatch(set)));
    const uris = new Set(documents.map(({ buffer }) => buffer.uri));
    const gone = [...this.published].filter((uri) => !uris.has(uri));
    this.published = uris;
    const reports = documents.map((document) => {
      const { uri, version } = document.buffer;
      return { uri, version, diagnostics: diagnostics(document, this.workspace.settings) };
    });
    await Promise.all(
      [...reports, ...gone.map((uri) => ({ uri, diagnostics: [] }))].map((report) =>
        this.connection.sendDiagnostics(report),
      ),
    );
  }
}

function pathsToWatch(set: HookSet): string[] {
  const { context } = set;
  return [
    ...getHookAndScriptPaths(set),
    ...memoize(context, 'watched', '', () => getWatchedPaths(context)),
  ];
}
