import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  summarizeEvent,
  escapeControlCharacters,
  findEvent,
  formatCount,
  formatTime,
  isNote,
  redactSecrets,
  type Context,
} from '../../engine/index';
import {
  antigravity,
  ConversationCatalog,
  matchesFilter,
  type EventFilter,
  type RecordedEvent,
} from '../../engine/systems/antigravity/index';
import { JsonList } from '../json-list';
import { NoteLog, toNoteTexts } from '../notes';
import { createCommandContext, addExamples, type CommonOptions } from '../options';
import { paint, print, printJson, write } from '../output';
import { keepHeapSmall } from '../small-heap';

interface EventsOptions extends CommonOptions, EventFilter {
  limit?: number;
  conversation?: string;
  conversations?: boolean;
  redact?: boolean;
}

const TERMINAL_LIMIT = 40;
const SHORT_ID_LENGTH = 8;

export function registerEvents(program: Command): void {
  const command: Command = program
    .command('events')
    .description('list the recorded events, newest first')
    .option(
      '--limit <n>',
      `at most this many (default: all, or ${TERMINAL_LIMIT} on a terminal)`,
      parseCount,
    )
    .option('--event <name>', 'only this event')
    .option('--tool <name>', 'only calls of this tool')
    .option('--text <text>', 'only payloads that contain this text')
    .option('--conversation <id>', 'only this conversation')
    .option('--redact', 'hide the secrets that can be recognised')
    .addOption(
      new Option(
        '--conversations',
        'list conversations instead, including those with only a transcript',
      ).conflicts(['event', 'tool', 'text', 'conversation', 'redact']),
    )
    .action(async () => {
      await keepHeapSmall();
      const options = command.optsWithGlobals<EventsOptions>();
      const limit =
        options.limit ?? (process.stdout.isTTY && !options.json ? TERMINAL_LIMIT : Infinity);
      return (options.conversations ? listConversations : listEvents)(
        createCommandContext(options),
        options,
        limit,
      );
    });
  addExamples(
    command,
    'hookbench events --limit 10',
    'hookbench events --tool run_command --text "git push" --json',
    'hookbench events --conversations',
  );
}

function parseCount(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('It must be a whole number.');
}

async function listEvents(context: Context, options: EventsOptions, limit: number): Promise<void> {
  const catalog = new ConversationCatalog(context);
  const { store } = catalog;
  const name = options.event && findEvent(options.event, [antigravity]).event.name;
  const all =
    options.conversation === undefined
      ? await store.listEntries()
      : (await catalog.find(options.conversation)).recordings.toReversed();
  const [list, notes] = [new JsonList('events'), new NoteLog()];
  let shown = 0;
  for await (const read of store.readAll(name ? all.filter(({ event }) => event === name) : all)) {
    if (shown === limit) break;
    if (isNote(read)) notes.add(read);
    if (isNote(read) || !matchesFilter(read.event, options)) continue;
    const { id, event, receivedAt, conversationId } = read;
    const payload = options.redact ? await redactSecrets(event.payload) : event.payload;
    if (options.json)
      await list.add({ id, event: event.name, receivedAt, conversationId, payload });
    else await write(formatEventLine({ ...read, event: { ...event, payload } }, context));
    shown++;
  }
  const skipped = notes.finish();
  if (options.json) await list.end({ notes: toNoteTexts(skipped) });
  else if (all.length === 0)
    print('No event has been recorded. Run "hookbench record start", then use the agent.');
  else if (shown === 0) print(`No match among ${formatCount(all.length, 'recorded event')}.`);
  else if (shown === limit && options.limit === undefined)
    print(paint('quiet', `Showing the newest ${shown} of ${all.length}. Use --limit N for more.`));
}

function formatEventLine(
  { event, receivedAt, conversationId }: RecordedEvent,
  context: Context,
): string {
  const { tool, detail } = summarizeEvent(event, context);
  const prefix = `${formatTime(receivedAt)}  ${escapeControlCharacters(conversationId.slice(0, SHORT_ID_LENGTH)).padEnd(SHORT_ID_LENGTH)}`;
  const label = escapeControlCharacters(
    [event.name.padEnd(14), tool, detail].filter(Boolean).join('  '),
  );
  return `${paint('quiet', prefix)}  ${label.trimEnd()}\n`;
}

async function listConversations(
  context: Context,
  { json }: EventsOptions,
  limit: number,
): Promise<void> {
  const all = await new ConversationCatalog(context).listTitled();
  const shown = all
    .sort((a, b) => Number(b.isInWorkspace) - Number(a.isInWorkspace))
    .slice(0, limit);
  if (json) {
    return printJson({
      conversations: shown.map(
        ({ id, title, lastActiveMs, isInWorkspace, recordings, transcript }) => ({
          id,
          title,
          lastActiveAt: new Date(lastActiveMs).toISOString(),
          inWorkspace: isInWorkspace,
          recordedEvents: recordings.length,
          transcript: transcript?.path ?? null,
        }),
      ),
    });
  }
  if (all.length === 0) print('There are no recordings, and no transcripts of past conversations.');
  shown.forEach(({ id, title, lastActiveMs, isInWorkspace, recordings }, at) => {
    if (isInWorkspace !== shown[at - 1]?.isInWorkspace)
      print(paint('strong', isInWorkspace ? 'This workspace' : 'Other workspaces'));
    const source = recordings.length > 0 ? `${recordings.length} recorded` : 'transcript';
    print(
      `  ${paint('quiet', formatTime(lastActiveMs))}  ${escapeControlCharacters(id)}  ${paint('quiet', source.padEnd(13))} ${escapeControlCharacters(title ?? '')}`,
    );
  });
  if (shown.length < all.length)
    print(paint('quiet', `Showing ${shown.length} of ${all.length}. Use --limit N for more.`));
}
