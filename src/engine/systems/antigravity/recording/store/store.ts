import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Context } from '../../../../model/context';
import { createNote, type HookEvent, type Note } from '../../../../model/trace';
import { DAMAGED_RECORD, parsePayload, RECORD_OVER_LIMIT } from '../../../../replay/read-payloads';
import { describeError, getErrorCode, InputError } from '../../../../text/errors';
import { asString, type JsonObject } from '../../../../text/json';
import { describeLimit, LIMITS } from '../../../../text/limits';
import { listFolder, tryStat } from '../../../../text/paths';
import { SYSTEM_ID } from '../../model';
import { getStorePaths } from './paths';

/** What is known of a recorded event without opening its file. */
export interface StoreEntry {
  file: string;
  event: string;
  conversationId: string;
  receivedMs: number;
}

export interface RecordedEvent {
  id: string;
  event: HookEvent;
  receivedAt: string;
  conversationId: string;
}

/** The prefix of the conversation id in each event that is sent to test the recorder. */
export const SELF_TEST_PREFIX = 'hookbench-trial-';
const NO_CONVERSATION = 'unknown';

const FILE_NAME = /^\d+-\d+\.(\w+)\.([\w-]*)\.json$/;
/** For this long after its last write, the recorder may still be adding to a file. */
const WRITING_MS = 1500;
const WRITING_POLL_MS = 50;
export const FILES_PER_TICK = 2000;

/** The recorded events. Each is one file, named `PID-SERIAL.EVENT.CONVERSATION.json`. */
export class EventStore {
  readonly folder: string;
  private readonly names = new Map<string, string>();
  private listed: StoreEntry[] = [];
  /** The folder's modification time when `listed` was made. Null if it was too recent to trust. */
  private listedAtMs: number | null = null;

  constructor(private readonly context: Pick<Context, 'home'>) {
    this.folder = getStorePaths(context).events;
  }

  /** Newest first. It is the same array for as long as nothing has changed. */
  async listEntries(): Promise<readonly StoreEntry[]> {
    const modifiedMs = tryStat(this.folder)?.mtimeMs ?? 0;
    if (modifiedMs === this.listedAtMs) return this.listed;
    const isStable = !isRecent(modifiedMs);
    const known = new Map(this.listed.map((entry) => [entry.file, entry]));
    const entries: StoreEntry[] = [];
    let added = 0;
    for (const file of this.listFileNames()) {
      const entry = known.get(file) ?? this.createEntry(file);
      if (!entry || entry.conversationId.startsWith(SELF_TEST_PREFIX)) continue;
      entries.push(entry);
      if (!known.has(file) && ++added % FILES_PER_TICK === 0) await setImmediate();
    }
    if (added > 0 || entries.length !== known.size) this.listed = entries.sort(compareNewestFirst);
    this.listedAtMs = isStable ? modifiedMs : null;
    return this.listed;
  }

  private listFileNames(): string[] {
    try {
      return readdirSync(this.folder).sort();
    } catch (error) {
      if (getErrorCode(error) === 'ENOENT') return [];
      throw new InputError(`${this.folder} can't be read: ${describeError(error)}.`);
    }
  }

  /** Null when it has been deleted since it was listed. */
  async read(entry: StoreEntry): Promise<RecordedEvent | Note | null> {
    const { file, event: name, conversationId, receivedMs } = entry;
    const path = join(this.folder, file);
    let payload = readPayload(path);
    while (typeof payload === 'string') {
      const stats = tryStat(path);
      if (!stats) return null;
      const isOverLimit = stats.size > LIMITS.payloadBytes;
      if (isOverLimit || !isRecent(stats.mtimeMs)) {
        const code = isOverLimit ? RECORD_OVER_LIMIT : DAMAGED_RECORD;
        return createNote('warning', code, `The recording ${file} was skipped: ${payload}.`);
      }
      await setTimeout(WRITING_POLL_MS);
      payload = readPayload(path);
    }
    return {
      id: file.slice(0, -'.json'.length),
      event: { system: SYSTEM_ID, name, payload },
      receivedAt: new Date(receivedMs).toISOString(),
      conversationId,
    };
  }

  async *readAll(entries: readonly StoreEntry[]): AsyncGenerator<RecordedEvent | Note> {
    for (const [position, entry] of entries.entries()) {
      const read = await this.read(entry);
      if (read) yield read;
      if ((position + 1) % FILES_PER_TICK === 0) await setImmediate();
    }
  }

  /** Deletes every recording, and returns their number. It doesn't stop the recorder. */
  async clear(): Promise<number> {
    const { length } = await this.listEntries();
    const { recordings } = getStorePaths(this.context);
    try {
      await rm(recordings, { recursive: true, force: true, maxRetries: 5 });
    } catch (error) {
      throw new InputError(`${recordings} could not be deleted: ${describeError(error)}.`);
    }
    return length;
  }

  /** Deletes the files of a self-test, and returns their payloads. */
  takeSelfTestPayloads(conversationId: string): (JsonObject | string)[] {
    return listFolder(this.folder)
      .filter((file) => file.endsWith(`.${conversationId}.json`))
      .map((file) => {
        const payload = readPayload(join(this.folder, file));
        rmSync(join(this.folder, file), { force: true });
        return payload;
      });
  }

  /** Saves memory: thousands of entries share one copy of each name. */
  private intern(name: string): string {
    if (!this.names.has(name)) this.names.set(name, name);
    return this.names.get(name) ?? name;
  }

  private createEntry(file: string): StoreEntry | null {
    const [, event, idInName] = FILE_NAME.exec(file) ?? [];
    const path = join(this.folder, file);
    const stats = event ? tryStat(path) : null;
    if (!event || !stats?.isFile()) return null;
    const conversationId = idInName || readConversationId(path);
    if (conversationId === null && isRecent(stats.mtimeMs)) return null;
    return {
      file,
      event: this.intern(event),
      conversationId: this.intern(conversationId ?? NO_CONVERSATION),
      receivedMs: stats.mtimeMs,
    };
  }
}

/** File times are coarse, so a tie is broken by the process id that starts the file's name. */
function compareNewestFirst(a: StoreEntry, b: StoreEntry): number {
  return b.receivedMs - a.receivedMs || parseInt(b.file) - parseInt(a.file);
}

function isRecent(timeMs: number): boolean {
  return Math.abs(Date.now() - timeMs) < WRITING_MS;
}

/** Some versions name the conversation only in the payload. Null if that can't be read. */
function readConversationId(path: string): string | null {
  const payload = readPayload(path);
  if (typeof payload === 'string') return null;
  return asString(payload.conversationId) || NO_CONVERSATION;
}

/** A string result says why the file has no payload. */
function readPayload(path: string): JsonObject | string {
  try {
    if ((tryStat(path)?.size ?? 0) > LIMITS.payloadBytes)
      return `it is ${describeLimit('payloadBytes')}`;
    return parsePayload(readFileSync(path, 'utf8'));
  } catch (error) {
    return `it can't be read: ${describeError(error)}`;
  }
}
