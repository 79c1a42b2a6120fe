import { mkdirSync, renameSync, rmSync } from 'node:fs';
import type { ReplaySession } from '../replay/session';

/** Gives the session's scratch folder, rid of all that earlier hooks left in it. */
export function freshScratch({ scratch }: ReplaySession): string {
  try {
    rmSync(scratch, { recursive: true, force: true, maxRetries: 2 });
  } catch {
    // A hook left something that can't be deleted, such as a read-only folder.
    renameSync(scratch, `${scratch}-${crypto.randomUUID()}`);
  }
  mkdirSync(scratch);
  return scratch;
}
