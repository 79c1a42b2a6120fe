import { unwatchFile, watchFile } from 'node:fs';

const POLL = { interval: 700, persistent: false };

/**
 * Watches files and folders that need not exist. It polls, since the editor's watchers miss a file
 * whose folder is made later or made again, and the target of a link.
 */
export class PathWatcher {
  private watched = new Set<string>();

  constructor(private readonly onChange: () => void) {}

  /** Replaces the list. */
  watch(paths: Iterable<string>): void {
    const wanted = new Set(paths);
    for (const path of this.watched) if (!wanted.has(path)) unwatchFile(path, this.onChange);
    for (const path of wanted) if (!this.watched.has(path)) watchFile(path, POLL, this.onChange);
    this.watched = wanted;
  }

  dispose(): void {
    this.watch([]);
  }
}
