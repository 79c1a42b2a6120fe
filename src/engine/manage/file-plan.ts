import { basename, dirname } from 'node:path';
import type { HookSet } from '../model/hook';
import type { FileOperation } from '../model/workspace-edit';
import { formatPath, tryStat } from '../text/paths';
import type { HookInFile } from './locate';
import { findUnusedPath } from './names';
import { findOwnFiles, type OwnFiles, type TextFile } from './own-files';

/** Collects the operations on a hook's files, and a sentence for the user about each. */
export class FilePlan {
  readonly operations: FileOperation[] = [];
  /** What is done as a matter of course. */
  readonly notes: string[] = [];
  /** What is left for the user to look at. */
  readonly warnings: string[] = [];
  /** The new path of each script or policy that follows the hook. */
  readonly scripts = new Map<string, string>();
  readonly files: OwnFiles;
  /** The files that the plan creates. */
  readonly written = new Set<string>();

  constructor(
    located: HookInFile,
    readonly set: HookSet,
  ) {
    this.files = findOwnFiles(located, set);
    for (const path of this.files.unreadable) {
      this.warnings.push(`${this.show(path)} can't be read, so it is left as it is. Check it.`);
    }
  }

  show(path: string): string {
    return formatPath(path, this.set.context);
  }

  /** Writes `text` to a new file at or near `wanted`, saved as `source` is. Returns its path. */
  copy(source: TextFile, text: string, wanted: string): string {
    const path = findUnusedPath(wanted, this.written);
    this.written.add(path);
    const [bytes, mode] = [encode(source, text), tryStat(source.path)?.mode];
    this.operations.push({ kind: 'write', path, bytes, mode, expected: null });
    return path;
  }

  move(source: TextFile, text: string, wanted: string): string {
    const path = this.copy(source, text, wanted);
    this.replace(source, null);
    this.notes.push(`${this.show(source.path)} is renamed to ${basename(path)}.`);
    return path;
  }

  keep(path: string, reason: string): void {
    this.notes.push(`${this.show(path)} is kept: ${reason}.`);
  }

  remove(source: TextFile): void {
    this.replace(source, null);
    this.notes.push(`${this.show(source.path)} is deleted.`);
  }

  /** Null deletes the file. The edit fails if the file has changed since it was read. */
  replace(source: TextFile, text: string | null, isHookFile = false): void {
    const base = { path: source.path, isHookFile, expected: encode(source, source.text) };
    if (text === null) {
      const folder = dirname(source.path);
      this.operations.push({ ...base, kind: 'delete' }, { kind: 'delete-folder', path: folder });
    } else if (text !== source.text) {
      this.operations.push({ ...base, kind: 'write', bytes: encode(source, text) });
    }
  }
}

function encode({ hasBom }: TextFile, text: string): Uint8Array {
  return Buffer.from((hasBom ? '\uFEFF' : '') + text);
}
