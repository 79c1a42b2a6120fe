// The one function that changes a user's files, with their order, rollback and undo.
import { setTimeout } from 'node:timers/promises';
import type { FileOperation, WorkspaceEdit } from '../model/workspace-edit';
import { describeError, EditError, InputError } from '../text/errors';
import { Transaction, type Buffers } from './transaction';

const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Applies all of an edit, or none of it if an operation fails or the process is interrupted. A file
 * in `buffers` is edited there, and left unsaved. Returns the edit that undoes this one, which has
 * no operations if everything was as wanted already.
 */
export function applyEdit(
  edit: WorkspaceEdit,
  buffers: Buffers = new Map(),
): Promise<WorkspaceEdit> {
  const operations = edit.isUndo
    ? edit.operations
    : edit.operations.toSorted((a, b) => getPhase(a) - getPhase(b));
  return deferInterrupts(async (signal) => {
    const transaction = new Transaction(buffers, edit.isUndo ?? false);
    try {
      await transaction.begin(operations, signal);
      for (const operation of operations) {
        await transaction.apply(operation);
        signal.throwIfAborted();
      }
      transaction.commit(operations);
    } catch (error) {
      await transaction.rollBack().catch((failure: unknown) => {
        throw new InputError(
          `The edit failed, and could not be rolled back in full. ${describeError(error)} ${describeError(failure)}`,
        );
      });
      throw error;
    } finally {
      await transaction.end();
    }
    return { operations: transaction.getUndoOperations(), isUndo: true };
  });
}

/** The files that an edit touches, each once. */
export function getEditedFiles({ operations }: WorkspaceEdit): string[] {
  const files = operations.filter(
    ({ kind }) => kind !== 'create-folder' && kind !== 'delete-folder',
  );
  return [...new Set(files.map(({ path }) => path))];
}

/**
 * Scripts are written first, then hook files, and deletions and moves come last. An agent may read
 * the files at any moment, and a hook whose script is missing can block every tool call.
 */
function getPhase({ kind, isHookFile }: FileOperation): number {
  if (isHookFile) return 1;
  return kind === 'delete' || kind === 'move' ? 2 : 0;
}

/** Turns Ctrl-C into an abort while `run` works, and lets it end the process afterwards. */
async function deferInterrupts<T>(run: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  const onInterrupt = (name: NodeJS.Signals): void => {
    received ??= name;
    controller.abort(new EditError('the edit was interrupted.'));
  };
  // Not `once`: the library that writes files raises the signal again when it has cleaned up.
  INTERRUPTS.forEach((name) => process.on(name, onInterrupt));
  try {
    return await run(controller.signal);
  } finally {
    INTERRUPTS.forEach((name) => process.off(name, onInterrupt));
    if (received) {
      // Windows can't send SIGHUP.
      process.kill(process.pid, process.platform === 'win32' ? 'SIGTERM' : received);
      // A signal is delivered on a later turn of the event loop, and doesn't keep the loop alive.
      await setTimeout(1000);
    }
  }
}
