import { unwatchFile, watchFile, type Stats } from 'node:fs';

const POLL = { interval: 700, persistent: false };

/**
 * Watches files and folders that need not exist. It polls, since the editor's watchers miss a file
 * whose folder is made later or made again, and the target of a link.
 */
export class PathWatcher {
  private readonly listeners = new Map<string, (current: Stats, previous: Stats) => void>();

  constructor(private readonly onChange: (path: string) => void) {}

  /** Replaces the list. */
  watch(paths: Iterable<string>): void {
    const wanted = new Set(paths);
    for (const [path, listener] of this.listeners) {
      if (wanted.has(path)) continue;
      unwatchFile(path, listener);
      this.listeners.delete(path);
    }
    for (const path of wanted) {
      if (this.listeners.has(path)) continue;
      const listener = (current: Stats, previous: Stats): void => {
        // Node also calls once, with both stats empty, for a path that is missing from the start.
        if (current.ctimeMs !== 0 || previous.ctimeMs !== 0) this.onChange(path);
      };
      watchFile(path, POLL, listener);
      this.listeners.set(path, listener);
    }
  }

  dispose(): void {
    this.watch([]);
  }
}
