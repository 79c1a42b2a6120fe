// What the bridge writes: a log for a replay, and feedback that waits for the next model call.

import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { LOG_FILE, type LogEntry } from './formats';
import type { Payload } from './payload';

/** Set only during a replay. */
const getScratch = (): string | undefined => process.env.HOOKBENCH_SCRATCH;

/** One line of a feedback file. */
interface Feedback {
  texts: string[];
  /** Whether a script asked to end the turn. */
  halts: boolean;
}

interface FeedbackSource {
  sourceKey: string;
  hasFeedbackHook: boolean;
}

export function appendLog(entry: LogEntry): void {
  const scratch = getScratch();
  if (scratch) appendFileSync(join(scratch, LOG_FILE), `${JSON.stringify(entry)}\n`);
}

/** A replay shows every note. Outside one, warnings go to stderr, which Antigravity logs. */
export function logNote(level: 'info' | 'warning', text: string): void {
  if (getScratch()) appendLog({ level, text });
  else if (level === 'warning') console.error(text);
}

export function createStateFolder(...names: string[]): string {
  const folder = getStatePath(...names);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return folder;
}

function getStatePath(...names: string[]): string {
  const { XDG_STATE_HOME, LOCALAPPDATA } = process.env;
  const base = getScratch() || XDG_STATE_HOME || LOCALAPPDATA || join(homedir(), '.local', 'state');
  return join(base, 'hookbench-bridge', ...names);
}

function getFeedbackPath({ sourceKey }: FeedbackSource, { conversationId }: Payload): string {
  // Version 1 identified a bridge by this URL. Keeping it lets waiting feedback survive an upgrade.
  const bridge = new URL('notes.mjs', import.meta.url).href;
  const owner = JSON.stringify([bridge, sourceKey, conversationId]);
  return getStatePath(`${createHash('sha256').update(owner).digest('hex')}.jsonl`);
}

/**
 * The reply to a tool event can't hold a message for the model, so it is saved for the next call.
 */
export function saveFeedback(
  source: FeedbackSource,
  payload: Payload,
  { texts, halts }: Feedback,
): void {
  if (texts.length === 0 && !halts) return;
  if (!source.hasFeedbackHook) {
    const request = halts ? 'end the turn' : 'add context';
    return logNote(
      'warning',
      `The script asked to ${request}, which Antigravity can't do at this event.`,
    );
  }
  try {
    createStateFolder();
    appendFileSync(getFeedbackPath(source, payload), `${JSON.stringify({ texts, halts })}\n`);
    logNote('info', `Saved for the next model call: ${texts.join('\n') || 'the end of the turn'}`);
  } catch (error) {
    logNote('warning', `The script's message for the model was lost: ${(error as Error).message}`);
  }
}

/** Reads and deletes the saved feedback. */
export function takeFeedback(source: FeedbackSource, payload: Payload): Feedback {
  const path = getFeedbackPath(source, payload);
  if (!existsSync(path)) return { texts: [], halts: false };
  const lines = readFileSync(path, 'utf8').trim().split('\n');
  rmSync(path);
  const saved = lines.map((line) => JSON.parse(line) as Feedback);
  return {
    texts: [...new Set(saved.flatMap(({ texts }) => texts))],
    halts: saved.some(({ halts }) => halts),
  };
}
