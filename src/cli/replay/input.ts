// Turns the arguments of `hookbench replay` into the events to replay.
import { resolve } from 'node:path';
import { addAbortSignal } from 'node:stream';
import {
  createNote,
  createSampleEvent,
  didYouMean,
  findEvent,
  getSystem,
  InputError,
  isInside,
  isNote,
  isSameEvent,
  quote,
  readPayloads,
  toSourcedEvent,
  translateEvent,
  type Context,
  type EventId,
  type Note,
  type PayloadInput,
  type PayloadRecord,
  type SourcedEvent,
  type Try,
} from '../../engine/index';
import {
  antigravity,
  ConversationCatalog,
  createTryEvent,
  EventStore,
  describeOrigin,
  getRecordedOrigin,
  isTranscriptRow,
  openConversation,
  openTranscriptFile,
  PRE_TOOL_USE,
  type Conversation,
} from '../../engine/systems/antigravity/index';
import {
  formatEventNames,
  parseEvent,
  parseEventList,
  type EventScope,
  type ReplayCommandOptions,
} from './options';

export interface ReplayInput {
  /** What to call it at the start of a message. */
  name: string;
  items: AsyncIterable<SourcedEvent | Note> | (SourcedEvent | Note)[];
  /** The only events to replay. Null means all of them. */
  events: EventId[] | null;
  conversation?: Conversation;
  /** What was typed for each item, if they are tries. */
  tries?: Map<SourcedEvent, Try>;
  /** Notes on a conversation as a whole. */
  notes?: Note[];
}

interface InputContext {
  context: Context;
  scope: EventScope;
  signal: AbortSignal;
}

export async function openInput(
  file: string | undefined,
  options: ReplayCommandOptions,
  { context, scope, signal }: InputContext,
): Promise<ReplayInput> {
  const { last, conversation: id, tool } = options;
  if (options.tries.length > 0) return openTries(file, options, context, scope);
  if (file !== undefined && (last || id !== undefined))
    throw new InputError(
      "A file can't be combined with --last or --conversation. Use only one of them.",
    );
  if (file !== undefined && tool !== undefined)
    throw new InputError(
      "--tool can't be used with a file. It chooses the tool of an --event sample.",
    );
  if (last) return openLastRecording(options, context, toRecordingScope(scope));

  const conversation =
    id === undefined
      ? file !== undefined && file !== '-' && (await openTranscriptFile(file))
      : await new ConversationCatalog(context).find(id);
  if (conversation) {
    // Hooks on other events may commit, deploy or notify, so they run only on request.
    const list = options.events ?? options.event ?? PRE_TOOL_USE;
    return {
      name: file ?? `The conversation ${conversation.id}`,
      ...(await openConversation(conversation, context, { keepsPaths: options.reroot === false })),
      events:
        parseEventList(list, toRecordingScope(scope)) ??
        antigravity.events.map(({ name }) => ({ system: antigravity.id, name })),
      conversation,
    };
  }

  const event = options.event === undefined ? undefined : parseEvent(options.event, scope);
  // --events is applied before --sdk translates Antigravity's events, so it takes their names.
  const filterScope = options.sdk === undefined ? scope : { ...scope, likely: [antigravity] };
  const events = parseEventList(options.events ?? 'all', filterScope);
  if (file === undefined)
    return { name: 'The sample', items: createSample(event, tool, context), events };
  const input = file === '-' ? { bytes: addAbortSignal(signal, process.stdin) } : { path: file };
  return {
    name: file === '-' ? 'The input' : file,
    items: readEvents(input, event, scope.named?.id),
    events,
  };
}

function openTries(
  file: string | undefined,
  options: ReplayCommandOptions,
  context: Context,
  { named }: EventScope,
): ReplayInput {
  const flag = `--${options.tries[0]?.kind}`;
  const other =
    file === undefined
      ? (['last', 'conversation', 'tool', 'events'] as const)
          .filter((name) => options[name] !== undefined)
          .map((name) => `--${name}`)[0]
      : `the file ${quote(file)}`;
  if (other) {
    const help =
      file === undefined ? 'Use only one of them.' : 'Put quotes around text with spaces.';
    throw new InputError(`${flag} can't be combined with ${other}. ${help}`);
  }
  // A try is built as Antigravity's event and then translated, so --event takes Antigravity's names.
  const name = options.event && findEvent(options.event, [antigravity]).event.name;
  const tries = new Map(
    options.tries.map((typed) => {
      const built = createTryEvent(resolveTypedPath(typed, context), context, name);
      const event = named ? translateEvent(named, built) : built;
      if (event) return [toSourcedEvent(event), typed];
      throw new InputError(`${named?.title} has no event for --${typed.kind}. Leave out --system.`);
    }),
  );
  return { name: flag, items: [...tries.keys()], events: null, tries };
}

/** In a folder of the workspace, a relative path starts there, as it does for any other program. */
function resolveTypedPath({ kind, text }: Try, { workspaces }: Context): Try {
  const isRelativePath = (kind === 'read' || kind === 'write') && /^(?!\w:)[^~/\\\s]/.test(text);
  const isInWorkspace = workspaces.some((root) => isInside(process.cwd(), root));
  return { kind, text: isRelativePath && isInWorkspace ? resolve(text) : text };
}

/** Only Antigravity has recordings and transcripts. */
function toRecordingScope({ named }: EventScope): EventScope {
  if (!named || named === antigravity) return { named, likely: [antigravity] };
  throw new InputError(
    `Recordings and transcripts hold only Antigravity's events. Leave out --system ${named.id}; --sdk FILE sends them to SDK hooks.`,
  );
}

function createSample(
  id: EventId | undefined,
  tool: string | undefined,
  context: Context,
): (SourcedEvent | Note)[] {
  if (!id) {
    throw new InputError(
      'Nothing to replay. Give --command LINE, a file, - for stdin, --event NAME for a sample, --last, or --conversation ID.',
    );
  }
  const { system, event } = findEvent(id.name, [getSystem(id.system)]);
  if (tool !== undefined && !event.hasTool)
    throw new InputError(`${event.name} is not about a tool call, so it takes no --tool.`);
  const sample = toSourcedEvent(createSampleEvent(system, event.name, tool ?? null, context));
  const tools = system.getTools(context).map(({ name }) => name);
  if (tool === undefined || tools.includes(tool)) return [sample];
  const text = `There is no sample for the tool ${quote(tool)}, so its call had no arguments.${didYouMean(tool, tools)}`;
  return [sample, createNote('warning', 'no-sample', text)];
}

async function openLastRecording(
  options: ReplayCommandOptions,
  context: Context,
  scope: EventScope,
): Promise<ReplayInput> {
  const wanted = parseEventList(options.event ?? options.events ?? 'all', scope);
  const store = new EventStore(context);
  const entries = (await store.listEntries()).filter(
    ({ event: name }) =>
      wanted?.some((event) => isSameEvent(event, { system: antigravity.id, name })) ?? true,
  );
  const items: (SourcedEvent | Note)[] = [];
  for await (const item of store.readAll(entries)) {
    items.push(isNote(item) ? item : toSourcedEvent(item.event));
    if (isNote(item)) continue;
    const origin = getRecordedOrigin(antigravity.getWorkspaces(item.event.payload), context);
    if (origin && !options.reroot) {
      const note = describeOrigin(origin, false);
      items.push({ ...note, text: `${note.text} --reroot replaces them.` });
    }
    break;
  }
  if (items.length > 0) {
    const events = parseEventList(options.events ?? 'all', scope);
    return { name: 'The recordings folder', items, events };
  }
  throw new InputError(
    `No ${wanted ? `${formatEventNames(wanted, 'or')} ` : ''}event has been recorded. Run "hookbench record start", then use the agent.`,
  );
}

async function* readEvents(
  input: PayloadInput,
  event: EventId | undefined,
  system: string | undefined,
): AsyncGenerator<SourcedEvent | Note> {
  // Exported recordings are envelopes that name no system, and they are Antigravity's.
  const options = { event, system, envelopeSystem: antigravity.id };
  for await (const record of readPayloads(input, options)) {
    if (isNote(record)) yield record;
    else if (record.candidates[0] && record.candidates.length === 1)
      yield toSourcedEvent(record.candidates[0]);
    else {
      const text = `Line ${record.line} was skipped: ${explainUnknownEvent(record)}`;
      yield createNote('warning', 'unknown-event', text);
    }
  }
}

function explainUnknownEvent({ candidates, payload }: PayloadRecord): string {
  if (isTranscriptRow(payload))
    return 'it is a transcript row, not a payload. Give the path of the transcript as Antigravity wrote it, with one row on each line and LF or CRLF line endings.';
  if (candidates.length === 0)
    return 'it matches no known event by name or by shape. For a single payload, name the event with --event.';
  const systems = [...new Set(candidates.map(({ system }) => system))];
  const names = formatEventNames(candidates, 'and');
  if (systems.length === 1) return `its shape fits ${names}. Choose with --event.`;
  return `it fits ${names}, of different systems. Choose with ${systems.map((id) => `--system ${id}`).join(' or ')}.`;
}
