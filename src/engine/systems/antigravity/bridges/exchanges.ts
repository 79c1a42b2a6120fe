import { LOG_FILE, type Exchange, type LogEntry } from '../../../../runtime/bridge/formats';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createNote, type Step } from '../../../model/trace';
import { truncate } from '../../../text/format';
import { LIMITS } from '../../../text/limits';
import { getAssetPath, isFile } from '../../../text/paths';
import { readAdgCommand } from './origin';
import { readBridgeCommand } from './record';

/** Sees what passes between a bridge and its script during one run of a handler. */
export interface Observer {
  /** The environment to start the handler with. */
  env: NodeJS.ProcessEnv;
  /** Called once the handler has ended. */
  finish(): Pick<Step, 'details' | 'notes'>;
}

const UNSEEN = createNote(
  'info',
  'bridge-unseen',
  "What ADG's runner sent to the script can't be shown: it did not start the script, or not in the way that Hookbench can watch.",
);

/** Our bridge writes the exchange down itself. ADG's is watched by a module that Node preloads. */
export function observeBridge(
  command: string,
  env: NodeJS.ProcessEnv,
  scratch: string,
): Observer | null {
  const isAdg = readAdgCommand(command) !== null;
  if (!isAdg && readBridgeCommand(command) === null) return null;
  const preload = `--require ${JSON.stringify(getAssetPath('adg', 'observe.cjs'))}`;
  return {
    env: isAdg ? { ...env, NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} ${preload}` } : env,
    finish: () => {
      const records = takeRecords(join(scratch, LOG_FILE));
      const remarks = records.filter((record) => 'level' in record);
      const notes = remarks.map(({ level, text }) => createNote(level, 'bridged-script', text));
      return {
        details: records.filter((record) => 'sent' in record).flatMap(detailsOf),
        notes: isAdg && records.length === 0 ? [UNSEEN] : notes,
      };
    },
  };
}

function takeRecords(path: string): LogEntry[] {
  if (!isFile(path)) return [];
  // A bridge that was killed may have left half a line, which has no line end.
  const lines = readFileSync(path, 'utf8').split('\n').slice(0, -1);
  rmSync(path);
  return lines.map((line) => JSON.parse(line) as LogEntry);
}

function detailsOf({ sent, exitCode, timedOut, stdout, stderr }: Exchange): Step['details'] {
  const ending = timedOut ? 'timed out' : exitCode === null ? 'no exit status' : `exit ${exitCode}`;
  const outputs = Object.entries({ stdout, stderr })
    .filter(([, text]) => text.trim() !== '')
    .map(([name, text]) => `${name}: ${truncate(text.trimEnd(), LIMITS.outputBytes)}`);
  return [
    { title: 'sent', text: sent },
    {
      title: 'answered',
      text: outputs.length > 0 ? [ending, ...outputs].join('\n') : `${ending}, no output`,
    },
  ];
}
