import { mkdirSync, renameSync, rmSync } from 'node:fs';
import type { ReplaySession } from '../replay/session';

/** Empties the session's scratch folder, and returns its path. */
export function resetScratchFolder({ scratch }: ReplaySession): string {
  try {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 2 });
  } catch {
    // A hook left something that can't be deleted, such as a read-only folder.
    renameSync(scratch, `${scratch}-${crypto.randomUUID()}`);
  }
  mkdirSync(scratch);
  return scratch;
}
