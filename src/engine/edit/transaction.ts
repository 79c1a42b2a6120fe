// One edit in progress. It holds the locks, performs each operation, and records how to reverse it.
import {
  accessSync,
  chmodSync,
  constants,
  mkdirSync,
  renameSync,
  rmdirSync,
  statSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { DeleteFile, FileContent, FileOperation, WriteFile } from '../model/workspace-edit';
import { describeError, EditError, getErrorCode, InputError } from '../text/errors';
import { isFile, isFolder, resolveRealPath, tryStat } from '../text/paths';
import { applyTextEdits, diffText, type TextEdit } from '../text/span';
import {
  encodeContent,
  exists,
  isSameBytes,
  readAnyEncoding,
  readBytes,
  readContent,
  replaceFile,
} from './file-update';

/** An editor's unsaved text, which is edited in place of its file. */
export interface TextBuffer {
  getText(): string;
  /** Whether saving it will write a byte order mark. */
  hasBom: boolean;
  edit(edits: TextEdit[]): Promise<void>;
}

/** Unsaved buffers, by file path. */
export type Buffers = ReadonlyMap<string, TextBuffer>;

/** A lock that has not been refreshed for this long was left by a killed process. */
const STALE_LOCK_MS = 5000;
const LOCK_TIMEOUT_MS = 20_000;

export class Transaction {
  private readonly releases: (() => Promise<void>)[] = [];
  /** For each change made so far, the operation that reverses it. */
  private reversals: FileOperation[] = [];
  /** The folders that this edit created, outermost first. */
  private readonly createdFolders: string[] = [];
  private foldersToKeep: string[] = [];
  private foldersToDelete: string[] = [];
  private isRollingBack = false;

  constructor(
    private readonly buffers: Buffers,
    private readonly isUndo: boolean,
  ) {}

  /** Locks every file for the whole edit, so that no other edit builds on one that is rolled back. */
  async begin(operations: readonly FileOperation[], signal: AbortSignal): Promise<void> {
    for (const operation of operations) {
      if (operation.kind !== 'create-folder') continue;
      await explainFailure(operation.path, () => this.createFolder(operation.path, operation.mode));
    }
    const files = new Map<string, string>();
    for (const path of operations.flatMap((operation) => this.getPathsToLock(operation))) {
      await explainFailure(path, () => this.createFolder(dirname(path)));
      files.set(resolveRealPath(join(resolveRealPath(dirname(path)), basename(path))), path);
    }
    const locks = new Map(Array.from(files, ([file, path]) => [getLockName(file, files), path]));
    // Every process locks in the same order, so two edits never wait for each other.
    for (const [name, path] of [...locks].sort(([a], [b]) => (a < b ? -1 : 1))) {
      await explainFailure(path, () => this.lock(name, path, signal));
    }
    await this.checkPreconditions(operations);
  }

  apply(operation: FileOperation): Promise<void> {
    return explainFailure(operation.path, () => this.perform(operation));
  }

  commit(operations: readonly FileOperation[]): void {
    const getPaths = (wanted: FileOperation['kind']): string[] =>
      operations.filter(({ kind }) => kind === wanted).map(({ path }) => path);
    this.foldersToKeep = getPaths('create-folder');
    this.foldersToDelete = getPaths('delete-folder');
  }

  /** Stops at the first failure, so that a hook file that stays changed keeps its scripts. */
  async rollBack(): Promise<void> {
    this.isRollingBack = true;
    const reversals = this.reversals.toReversed();
    this.reversals = [];
    for (const reversal of reversals) await this.apply(reversal);
  }

  /**
   * Releases the locks, and then deletes folders: a lock would keep its folder from being empty.
   */
  async end(): Promise<void> {
    await Promise.allSettled(this.releases.map((release) => release()));
    for (const path of this.createdFolders.toReversed()) {
      if (!this.foldersToKeep.includes(path)) deleteIfEmpty(path);
    }
    for (const path of this.foldersToDelete.toSorted().reverse()) {
      const mode = tryStat(path)?.mode;
      if (deleteIfEmpty(path)) this.reversals.push({ kind: 'create-folder', path, mode });
    }
  }

  getUndoOperations(): FileOperation[] {
    const folders = this.createdFolders.filter(isFolder);
    return [
      ...this.reversals.toReversed(),
      ...folders.map((path): FileOperation => ({ kind: 'delete-folder', path })),
    ];
  }

  private getPathsToLock(operation: FileOperation): string[] {
    const { kind, path } = operation;
    if (kind === 'move') return [path, operation.to];
    const isFolderOperation = kind === 'create-folder' || kind === 'delete-folder';
    if (isFolderOperation || (kind === 'set-mode' && isFolder(path))) return [];
    // A read-only folder has no room for a lock, but its files' modes can still be changed.
    const isModeChange = kind === 'set-mode' || kind === 'make-executable';
    if (isModeChange && !isWritable(dirname(resolveRealPath(path)))) return [];
    return this.getBuffer(operation) ? [] : [path];
  }

  private getBuffer(operation: FileOperation): TextBuffer | undefined {
    const canUseBuffer =
      operation.kind === 'edit' || (operation.kind === 'write' && Boolean(operation.expected));
    return canUseBuffer ? this.buffers.get(operation.path) : undefined;
  }

  private async lock(name: string, path: string, signal: AbortSignal): Promise<void> {
    const { lock } = await import('proper-lockfile');
    const deadline = Date.now() + LOCK_TIMEOUT_MS;
    // The library can retry by itself, but nothing can interrupt it then.
    for (;;) {
      signal.throwIfAborted();
      try {
        this.releases.push(await lock(name, { realpath: false, stale: STALE_LOCK_MS }));
        return;
      } catch (error) {
        const code = getErrorCode(error);
        if ((code !== 'ELOCKED' && code !== 'ENOENT') || Date.now() > deadline) throw error;
      }
      await setTimeout(10 + Math.random() * 50);
      // The edit that held the lock removes the folders that it created and left empty.
      this.createFolder(dirname(path));
    }
  }

  /** Refuses a conflict before anything is written. */
  private async checkPreconditions(operations: readonly FileOperation[]): Promise<void> {
    const seen = new Set<string>();
    for (const operation of operations) {
      const { kind, path } = operation;
      if ((kind === 'write' || kind === 'delete') && !seen.has(resolveRealPath(path))) {
        await explainFailure(path, () => {
          // A deletion, or the undo of a saved change, would discard or miss the unsaved text.
          const isSaved = (): boolean => isSameBytes(readBytes(path), operation.expected ?? null);
          if (this.buffers.has(path) && (kind === 'delete' || (this.isUndo && isSaved()))) {
            throw this.refuse(`${path} has unsaved changes. Save or revert them first.`);
          }
          this.requireExpected(operation);
        });
      }
      // A mode leaves the content alone, so a later operation's precondition can be checked now.
      if (kind !== 'set-mode') seen.add(resolveRealPath(path));
      if (kind === 'move') seen.add(resolveRealPath(operation.to));
    }
  }

  private requireExpected(operation: WriteFile | DeleteFile): void {
    const { path, expected } = operation;
    if (expected === undefined) return;
    const buffer = this.getBuffer(operation);
    if (buffer && expected) {
      if (buffer.getText() === new TextDecoder().decode(expected)) return;
    } else {
      const current = readBytes(path);
      const wanted = operation.kind === 'write' ? operation.bytes : null;
      if (isSameBytes(current, expected) || isSameBytes(current, wanted)) return;
    }
    throw this.refuse(
      this.isUndo
        ? `${path} has changed since that edit, and undoing would lose the change.`
        : `${path} changed while it was being edited. Try again.`,
    );
  }

  private refuse(reason: string): InputError {
    if (this.isRollingBack) return new InputError(reason);
    return this.isUndo ? new InputError(`Nothing was undone: ${reason}`) : new EditError(reason);
  }

  private async perform(operation: FileOperation): Promise<void> {
    const { path } = operation;
    const buffer = this.getBuffer(operation);
    switch (operation.kind) {
      case 'create': {
        const bytes = Buffer.from(operation.text);
        // A killed run of the same edit leaves an identical file, which must not block the retry.
        if (exists(path) && !isSameBytes(readBytes(path), bytes)) {
          throw this.refuse(`${path} already exists, and is never overwritten.`);
        }
        await this.write(path, bytes);
        return operation.executable ? this.makeExecutable(path) : undefined;
      }
      case 'edit':
        if (buffer) return this.editBuffer(path, buffer, operation.edit(buffer.getText()));
        return this.update(path, (current) => {
          const text = current?.text ?? operation.emptyText;
          const hasBom = current?.hasBom ?? false;
          return { text: applyTextEdits(text, operation.edit(text)), hasBom };
        });
      case 'update':
        return this.update(path, operation.update, operation.mode);
      case 'write': {
        this.requireExpected(operation);
        if (!buffer) return this.write(path, operation.bytes, operation);
        const text = new TextDecoder().decode(operation.bytes);
        return this.editBuffer(path, buffer, diffText(buffer.getText(), text));
      }
      case 'delete':
        this.requireExpected(operation);
        return this.write(path, null, operation);
      case 'move':
        return this.move(path, operation.to);
      case 'set-mode':
        return this.setMode(path, operation.mode);
      case 'make-executable':
        return this.makeExecutable(path);
      case 'save-as-utf8':
        return this.write(path, Buffer.from(readAnyEncoding(path)));
      case 'convert-line-ends':
        return this.rewriteScript(path, (text) => text.replaceAll('\r\n', '\n'));
      case 'prepend':
        return this.rewriteScript(path, (text) =>
          text.startsWith(operation.text) ? text : operation.text + text,
        );
      case 'create-folder':
      case 'delete-folder':
        // `begin` creates folders and `end` deletes them, outside the locks.
        return;
    }
  }

  /** Drops a byte order mark, which would hide the #! line. */
  private rewriteScript(path: string, change: (text: string) => string): Promise<void> {
    return this.update(path, (current) => current && { text: change(current.text), hasBom: false });
  }

  private async update(
    path: string,
    change: (current: FileContent) => FileContent | Promise<FileContent>,
    mode?: number,
  ): Promise<void> {
    await this.write(path, encodeContent(await change(readContent(path))), { mode });
  }

  /** Null deletes the file. */
  private async write(
    path: string,
    bytes: Uint8Array | null,
    options: Pick<WriteFile, 'mode' | 'allowReadOnly'> = {},
  ): Promise<void> {
    const before = readBytes(path);
    if (!isSameBytes(before, bytes)) {
      const [target, mode] = [resolveRealPath(path), tryStat(path)?.mode];
      await replaceFile(target, bytes, options);
      const allowReadOnly = options.mode !== undefined && (options.mode & 0o200) === 0;
      const reversal = { path, expected: bytes, allowReadOnly };
      if (before === null) this.reversals.push({ ...reversal, kind: 'delete' });
      else {
        // Deleting through a symlink leaves the link broken, so the file is restored by its real
        // path.
        const restored = bytes ? { mode: options.mode && mode } : { mode, path: target };
        this.reversals.push({ ...reversal, ...restored, kind: 'write', bytes: before });
      }
    }
    if (bytes && options.mode !== undefined) this.setMode(path, options.mode);
  }

  private async editBuffer(path: string, buffer: TextBuffer, edits: TextEdit[]): Promise<void> {
    const read = (): Uint8Array => Buffer.from((buffer.hasBom ? '\uFEFF' : '') + buffer.getText());
    const before = read();
    if (edits.length > 0) await buffer.edit(edits);
    // The editor may have changed the new text's line ends to match the document's.
    const after = read();
    if (isSameBytes(before, after)) return;
    this.reversals.push({ kind: 'write', path, bytes: before, expected: after });
  }

  private move(path: string, to: string): void {
    if (exists(to)) throw this.refuse(`${path} can't be moved to ${to}, which already exists.`);
    renameSync(path, to);
    this.reversals.push({ kind: 'move', path: to, to: path });
  }

  /** Adds execute permission wherever the file has read permission. */
  private makeExecutable(path: string): void {
    const { mode } = statSync(path);
    this.setMode(path, mode | ((mode & 0o444) >> 2));
  }

  private setMode(path: string, mode: number): void {
    const before = statSync(path).mode;
    if ((before & 0o7777) === (mode & 0o7777)) return;
    chmodSync(path, mode);
    this.reversals.push({ kind: 'set-mode', path, mode: before });
  }

  private createFolder(path: string, mode?: number): void {
    if (tryStat(path) !== null || dirname(path) === path) return;
    this.createFolder(dirname(path), mode);
    // With `recursive`, it is no error if another process has just created the folder.
    if (mkdirSync(path, { recursive: true, mode }) !== undefined) this.createdFolders.push(path);
  }
}

/** The lock of NAME is a folder NAME.lock, and a real file may have that name, as Gemfile.lock does. */
function getLockName(file: string, editedFiles: ReadonlyMap<string, string>): string {
  const lock = `${file}.lock`;
  return editedFiles.has(lock) || isFile(lock) ? getLockName(lock, editedFiles) : file;
}

function isWritable(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

function deleteIfEmpty(folder: string): boolean {
  try {
    rmdirSync(folder);
    return true;
  } catch {
    return false;
  }
}

/** Turns a system error into a message that names the file. */
async function explainFailure(path: string, run: () => unknown): Promise<void> {
  try {
    await run();
  } catch (error) {
    if (getErrorCode(error) === undefined) throw error;
    const outcome = exists(path) ? 'was not changed' : "can't be created";
    throw new InputError(`${path} ${outcome}: ${describeError(error)}.`);
  }
}
