import { isAbsolute } from 'node:path';
import type { Context } from '../../../../model/context';
import { isNote } from '../../../../model/event';
import { toOneLine } from '../../../../replay/event-summary';
import { InputError } from '../../../../text/errors';
import { quote } from '../../../../text/format';
import { asString } from '../../../../text/json';
import { isInside, resolveRealPath } from '../../../../text/paths';
import { extractPrompt } from '../../facts/transcripts';
import { getWorkspaces } from '../../payloads';
import { EventStore, type StoreEntry } from '../store/store';
import { listTranscripts, type Transcript } from '../transcripts/locate';
import {
  previewTranscript,
  recognizeTranscript,
  type ConversationPreview,
} from '../transcripts/preview';

/** A past conversation. It has recordings, a transcript, or both. */
export interface Conversation {
  id: string;
  lastActiveMs: number;
  /** Oldest first. */
  recordings: StoreEntry[];
  transcript: Transcript | null;
}

export interface TitledConversation extends Conversation {
  /** Its first prompt, on one line. */
  title: string | null;
  isInWorkspace: boolean;
}

/** More than one, so that a conversation whose first record is damaged still gets a title. */
const PREVIEW_RECORDS = 5;

/** The conversations on this machine. It caches what it has read, so listing again is cheap. */
export class ConversationCatalog {
  readonly store: EventStore;
  private readonly previews = new Map<string, { readAtMs: number; preview: ConversationPreview }>();

  constructor(private readonly context: Context) {
    this.store = new EventStore(context);
  }

  /** Newest first. It opens no file. */
  async list(): Promise<Conversation[]> {
    const byId = new Map<string, Conversation>();
    const getOrAdd = (id: string, atMs: number): Conversation => {
      const found = byId.get(id) ?? { id, lastActiveMs: atMs, recordings: [], transcript: null };
      byId.set(id, found);
      found.lastActiveMs = Math.max(found.lastActiveMs, atMs);
      return found;
    };
    // An unreadable store must not hide the transcripts. Listing recordings reports the error.
    const recorded = await this.store.listEntries().catch(() => []);
    for (const entry of recorded.toReversed()) {
      getOrAdd(entry.conversationId, entry.receivedMs).recordings.push(entry);
    }
    const transcripts = listTranscripts(this.context);
    for (const transcript of transcripts.sort((a, b) => a.modifiedMs - b.modifiedMs)) {
      getOrAdd(transcript.id, transcript.modifiedMs).transcript = transcript;
    }
    return [...byId.values()].sort((a, b) => b.lastActiveMs - a.lastActiveMs);
  }

  async listTitled(): Promise<TitledConversation[]> {
    const all: TitledConversation[] = [];
    // One after another, so that thousands of transcripts are not all open at once.
    for (const conversation of await this.list()) all.push(await this.addTitle(conversation));
    return all;
  }

  /** By its id, or by a prefix that no other id shares. */
  async find(id: string): Promise<Conversation> {
    const all = await this.list();
    const matches = all.filter(
      (known) => id !== '' && known.id.toLowerCase().startsWith(id.toLowerCase()),
    );
    const found =
      all.find((known) => known.id === id) ?? (matches.length === 1 ? matches[0] : null);
    if (found) return found;
    throw new InputError(
      matches.length > 1
        ? `${matches.length} conversations have an id that starts with ${quote(id)}. Use a longer prefix.`
        : `No recording or transcript has the conversation id ${quote(id)}. "hookbench events --conversations" lists them.`,
    );
  }

  async addTitle(conversation: Conversation): Promise<TitledConversation> {
    const { id, lastActiveMs } = conversation;
    let known = this.previews.get(id);
    if (known?.readAtMs !== lastActiveMs) {
      known = { readAtMs: lastActiveMs, preview: await this.readPreview(conversation) };
      this.previews.set(id, known);
    }
    const { prompt, paths } = known.preview;
    const roots = this.context.workspaces.flatMap((root) => [root, resolveRealPath(root)]);
    const isInWorkspace = paths.some((path) => roots.some((root) => isInside(path, root)));
    return { ...conversation, title: prompt, isInWorkspace };
  }

  /** Recordings are the better source for the workspace, and the transcript for the first prompt. */
  private async readPreview({
    recordings,
    transcript,
  }: Conversation): Promise<ConversationPreview> {
    const fromTranscript = transcript && (await previewTranscript(transcript).catch(() => null));
    let prompt = fromTranscript?.prompt ?? null;
    let paths = fromTranscript?.paths ?? [];
    for await (const read of this.store.readAll(recordings.slice(0, PREVIEW_RECORDS))) {
      if (isNote(read)) continue;
      const roots = getWorkspaces(read.event.payload);
      if (roots.length > 0) paths = roots;
      prompt ||= extractPrompt(asString(read.event.payload.lastUserInput));
      if (prompt) break;
    }
    return {
      prompt: prompt ? toOneLine(prompt) : null,
      paths: [...new Set(paths)].filter((path) => isAbsolute(path)),
    };
  }
}

/** Null for a file that is not a transcript. */
export async function openTranscriptFile(path: string): Promise<Conversation | null> {
  const transcript = await recognizeTranscript(path);
  return (
    transcript && {
      id: transcript.id,
      lastActiveMs: transcript.modifiedMs,
      recordings: [],
      transcript,
    }
  );
}
