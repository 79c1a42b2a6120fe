import { getSystemErrorMap } from 'node:util';

/** A problem with the user's input. Its one-line message is all that the user is shown. */
export class InputError extends Error {
  override name = 'InputError';
}

/** A problem with one payload, which doesn't keep a log's other records from being replayed. */
export class PayloadError extends InputError {}

/** An edit that was refused. A prompt that is still open shows only the `reason`. */
export class EditError extends InputError {
  constructor(readonly reason: string) {
    super(`Nothing was changed: ${reason}`);
  }
}

export function getErrorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | null)?.code;
}

/** A system error in plain words, without Node's code, call name and path around them. */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno, syscall } = error as NodeJS.ErrnoException;
  // A failed spawn keeps its message, which is the only thing that names the program.
  const isFileError = errno !== undefined && !syscall?.startsWith('spawn');
  return (isFileError && getSystemErrorMap().get(errno)?.[1]) || error.message;
}
