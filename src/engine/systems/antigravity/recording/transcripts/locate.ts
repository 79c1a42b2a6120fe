// Finds the transcripts that Antigravity writes of past conversations.
import { basename, dirname, join, parse, resolve } from 'node:path';
import type { Context } from '../../../../model/context';
import { listFolder, tryStat } from '../../../../text/paths';
import {
  COMPACT_TRANSCRIPT,
  CONVERSATIONS_FOLDER,
  PRODUCT_FOLDERS,
  FULL_TRANSCRIPT,
  LOGS_FOLDER,
} from '../../facts/transcripts';

export interface Transcript {
  id: string;
  path: string;
  modifiedMs: number;
}

/** One for each conversation of the app, the CLI and the IDE: the full file, or else the compact. */
export function listTranscripts({ home }: Context): Transcript[] {
  return PRODUCT_FOLDERS.flatMap((flavour) => {
    const folder = join(home, '.gemini', flavour, CONVERSATIONS_FOLDER);
    return listFolder(folder).flatMap((id) => {
      const logs = join(folder, id, ...LOGS_FOLDER);
      return (
        statTranscript(join(logs, FULL_TRANSCRIPT)) ??
        statTranscript(join(logs, COMPACT_TRANSCRIPT)) ??
        []
      );
    });
  });
}

/** Null unless it is a file with something in it. */
export function statTranscript(file: string): Transcript | null {
  const path = resolve(file);
  const stats = tryStat(path);
  if (!stats?.isFile() || stats.size === 0) return null;
  const folder = getConversationFolder(path);
  return { id: folder ? basename(folder) : parse(path).name, path, modifiedMs: stats.mtimeMs };
}

/** Null for a transcript that was copied elsewhere. */
export function getConversationFolder(path: string): string | null {
  const folder = dirname(dirname(dirname(path)));
  return join(folder, ...LOGS_FOLDER) === dirname(path) ? folder : null;
}
