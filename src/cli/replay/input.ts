import { addAbortSignal } from 'node:stream';
import {
  createSampleEvent,
  didYouMean,
  formatList,
  InputError,
  quote,
  readPayloads,
  type Context,
  type HookSystem,
  type PayloadRecord,
  type PayloadInput,
  type Skipped,
  type SourcedEvent,
} from '../../engine/index';
import {
  ConversationCatalog,
  EventStore,
  isTranscriptRow,
  openTranscriptFile,
  readConversationEvents,
  toSourcedEvent,
  type Conversation,
} from '../../engine/systems/antigravity/index';
import { eventNamed, eventsListed, type ReplayCommandOptions } from './options';

export interface ReplayInput {
  /** What to call it in a message. */
  name: string;
  items: AsyncIterable<SourcedEvent | Skipped> | (SourcedEvent | Skipped)[];
  conversation?: Conversation;
}

export interface InputSetting {
  context: Context;
  /** Where an event's name is looked up first. */
  systems: readonly HookSystem[];
  signal: AbortSignal;
}

export async function openInput(
  file: string | undefined,
  options: ReplayCommandOptions,
  setting: InputSetting,
): Promise<ReplayInput> {
  const { context, signal } = setting;
  const { last, conversation: id, event, tool } = options;
  const isRecorded = last || id !== undefined;
  if (file !== undefined && isRecorded)
    throw new InputError('Give a file, --last or --conversation, but only one of them.');
  if (file !== undefined && tool !== undefined)
    throw new InputError('--tool chooses a sample, so it goes with --event and no file.');
  if (last) return lastRecorded(event ?? options.events, setting);

  const conversation =
    id === undefined
      ? file !== undefined && file !== '-' && (await openTranscriptFile(file))
      : await new ConversationCatalog(context).find(id);
  if (conversation) {
    const name = file ?? `The conversation ${conversation.id}`;
    return {
      name,
      conversation,
      items: readConversationEvents(conversation, context, { withVerdicts: !options.dryRun }),
    };
  }
  if (file === undefined) return sample(options, setting);
  const source = file === '-' ? { bytes: addAbortSignal(signal, process.stdin) } : { path: file };
  return {
    name: file === '-' ? 'The input' : file,
    items: payloadsIn(source, event, setting.systems),
  };
}

function sample(
  { event: name, tool }: ReplayCommandOptions,
  { context, systems }: InputSetting,
): ReplayInput {
  if (name === undefined) {
    throw new InputError(
      'Say what to replay: a file, - for stdin, --event NAME for a sample, --last, or --conversation ID.',
    );
  }
  const { system, event } = eventNamed(name, systems);
  if (tool !== undefined && !event.hasTool)
    throw new InputError(`${event.name} is not about a tool call, so it takes no --tool.`);
  const items: (SourcedEvent | Skipped)[] = [
    toSourcedEvent(createSampleEvent(system, event.name, tool ?? null, context)),
  ];
  const tools = system.getTools(context).map((known) => known.name);
  if (tool !== undefined && !tools.includes(tool)) {
    items.push({
      kind: 'skipped',
      note: `There is no sample for the tool ${quote(tool)}, so its call had no arguments.${didYouMean(tool, tools)}`,
    });
  }
  return { name: 'The sample', items };
}

/** `wanted` lists the names of events, of which the newest is taken. */
async function lastRecorded(
  wanted: string | undefined,
  { context, systems }: InputSetting,
): Promise<ReplayInput> {
  const names = wanted === undefined ? null : eventsListed(wanted, systems);
  const store = new EventStore(context);
  const entries = (await store.entries()).filter(({ event }) => names?.includes(event) ?? true);
  const items: (SourcedEvent | Skipped)[] = [];
  for await (const read of store.readAll(entries)) {
    items.push(read.kind === 'skipped' ? read : toSourcedEvent(read.event));
    if (read.kind !== 'skipped') break;
  }
  if (items.length > 0) return { name: 'The store of recordings', items };
  throw new InputError(
    `No ${names ? `${formatList(names, 'or')} ` : ''}event has been recorded. Run "hookbench record start", then use the agent.`,
  );
}

async function* payloadsIn(
  source: PayloadInput,
  name: string | undefined,
  systems: readonly HookSystem[],
): AsyncGenerator<SourcedEvent | Skipped> {
  const named = name === undefined ? undefined : eventNamed(name, systems);
  const event = named && { system: named.system.id, name: named.event.name };
  for await (const record of readPayloads(source, { event })) {
    if (record.kind === 'skipped') {
      yield record;
      continue;
    }
    const { candidates, line } = record;
    const [only] = candidates;
    if (only && candidates.length === 1) yield toSourcedEvent(only);
    else yield { kind: 'skipped', note: `Line ${line} was skipped: ${whyUnnamed(record)}` };
  }
}

function whyUnnamed({ candidates, payload }: PayloadRecord): string {
  if (isTranscriptRow(payload))
    return "it is a row of a transcript. Give the transcript's path, with one row on each line and LF or CRLF line ends, as the host wrote it.";
  const names = candidates.map(({ name }) => name);
  return names.length > 0
    ? `its shape fits ${formatList(names, 'and')}. Choose with --event.`
    : 'it names no known event, and has the shape of none. --event NAME names the event of a single payload.';
}
