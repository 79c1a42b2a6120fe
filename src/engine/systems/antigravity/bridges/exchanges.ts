// Shows in a replay what a bridge sent to its script, and what the script replied.

import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { LOG_FILE, type Exchange, type LogEntry } from '../../../../runtime/bridge/formats';
import { createNote, type Step } from '../../../model/trace';
import { truncate } from '../../../text/format';
import { LIMITS } from '../../../text/limits';
import { getAssetPath, isFile } from '../../../text/paths';
import { parseAdgCommand } from './bridged-handler';
import { parseBridgeCommand } from './record';

/** Records what passes between a bridge and its script during one run of a handler. */
export interface BridgeObserver {
  /** The environment to start the handler with. */
  env: NodeJS.ProcessEnv;
  /** Called once the handler has ended. */
  finish(): Pick<Step, 'details' | 'notes'>;
}

const NO_EXCHANGE_NOTE = createNote(
  'info',
  'bridge-unseen',
  "The script's input and output can't be shown. ADG's runner didn't start the script, or didn't use spawnSync to start it.",
);

/**
 * Our bridge logs each exchange itself. For ADG's, a module that Node preloads writes the same log.
 */
export function observeBridge(
  command: string,
  env: NodeJS.ProcessEnv,
  scratch: string,
): BridgeObserver | null {
  const isAdg = parseAdgCommand(command) !== null;
  if (!isAdg && parseBridgeCommand(command) === null) return null;
  const preload = `--require ${JSON.stringify(getAssetPath('adg', 'observe.cjs'))}`;
  return {
    env: isAdg ? { ...env, NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} ${preload}` } : env,
    finish: () => {
      const entries = takeLog(join(scratch, LOG_FILE));
      const messages = entries.filter((entry) => 'level' in entry);
      const notes = messages.map(({ level, text }) => createNote(level, 'bridged-script', text));
      return {
        details: entries.filter((entry) => 'sent' in entry).flatMap(formatExchange),
        notes: isAdg && entries.length === 0 ? [NO_EXCHANGE_NOTE] : notes,
      };
    },
  };
}

function takeLog(path: string): LogEntry[] {
  if (!isFile(path)) return [];
  // A bridge that was killed may have left half a line, which has no line end.
  const lines = readFileSync(path, 'utf8').split('\n').slice(0, -1);
  rmSync(path);
  return lines.map((line) => JSON.parse(line) as LogEntry);
}

function formatExchange({ sent, exitCode, timedOut, stdout, stderr }: Exchange): Step['details'] {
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
