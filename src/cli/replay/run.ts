import { resolve } from 'node:path';
import {
  describeError,
  findHook,
  formatList,
  getSystem,
  getSystemsInUse,
  InputError,
  isFile,
  loadHookSet,
  openNamedFile,
  PayloadError,
  ReplaySession,
  requireReadable,
  rerootEvent,
  translateEvent,
  type Context,
  type Hook,
  type HookSet,
  type HookSystem,
  type OpenedFile,
} from '../../engine/index';
import {
  addSourceNotes,
  antigravity,
  PRE_TOOL_USE,
  Summarizer,
} from '../../engine/systems/antigravity/index';
import { abortOnInterrupt } from '../interrupt';
import { Notes } from '../notes';
import { contextFrom } from '../options';
import { keepHeapSmall } from '../small-heap';
import { openInput, type ReplayInput } from './input';
import { eventsListed, type ReplayCommandOptions } from './options';
import { jsonReport, textReport } from './report';

export async function runReplay(
  file: string | undefined,
  options: ReplayCommandOptions,
): Promise<void> {
  const context = contextFrom(options, { python: options.python ?? null });
  const { set, target, isChosen } = await loadHooks(options, context);
  const signal = abortOnInterrupt();
  const systems = target ? [target] : getSystemsInUse(set);
  const input = await openInput(file, options, { context, systems, signal });
  const { conversation } = input;
  if (!Array.isArray(input.items)) await keepHeapSmall();
  const events = chosenEvents(options, input, conversation || target ? [antigravity] : systems);

  const report = options.json
    ? jsonReport()
    : textReport(context, { isBrief: !!conversation && !options.traces });
  const summarizer = new Summarizer(set, events ?? [], isChosen);
  const session = new ReplaySession(set, {
    dryRun: options.dryRun,
    signal,
    only: ({ hook, file }) => isChosen({ name: hook.name, file: file.path }),
  });
  const notes = new Notes();
  let hasEvents = false;
  try {
    for await (const past of input.items) {
      signal.throwIfAborted();
      if (past.kind === 'skipped') {
        notes.add(past.note);
        continue;
      }
      if (events && !events.includes(past.event.name)) {
        hasEvents = true;
        continue;
      }
      const local = options.reroot ? rerootEvent(past.event, context.workspaces) : past.event;
      const event = target ? translateEvent(target, local) : local;
      if (!event) {
        notes.add(`${local.name} was skipped: it has no counterpart among ${target?.title} hooks.`);
        continue;
      }
      const replayed = await session.replay(event).catch((error: unknown) => {
        if (!(error instanceof PayloadError)) throw error;
        notes.add(`A record was skipped. ${error.message}`);
      });
      if (!replayed) continue;
      hasEvents = true;
      notes.flush();
      const trace = addSourceNotes(replayed, past);
      await report.add(trace, past, summarizer.add(past, trace));
    }
  } catch (error) {
    const summary = summarizer.summary();
    // What has been printed must still be one JSON object.
    if (options.json && summary.replayed > 0) {
      const ending = [...notes.finish(), `The replay ended early: ${describeError(error)}`];
      await report.end({ notes: ending, conversation, summary });
    }
    throw error;
  } finally {
    await session.close();
  }
  if (!hasEvents)
    throw new InputError(
      `${input.name} has nothing to replay. ${notes.inBrief() ?? 'It holds no payload.'}`,
    );
  const summary = summarizer.summary();
  if (summary.replayed === 0)
    notes.add(
      `${input.name} has no ${formatList(events ?? [], 'or')} event. --events LIST chooses others.`,
    );
  await report.end({ notes: notes.finish(), conversation, summary });
}

interface ChosenHooks {
  set: HookSet;
  /** The system of the file that `--sdk` names. */
  target: HookSystem | null;
  isChosen(hook: Pick<Hook, 'name' | 'file'>): boolean;
}

async function loadHooks(
  { sdk, hook }: ReplayCommandOptions,
  context: Context,
): Promise<ChosenHooks> {
  const opened = sdk === undefined ? null : await openSdkFile(sdk, context);
  const set = opened?.set ?? (await loadHookSet(context));
  requireReadable(opened ? [opened.file] : set.files, context);
  const named = hook === undefined ? null : findHook(set, hook);
  return {
    set,
    target: opened && getSystem(opened.file.system),
    // The named hook may be defined in another file than the one that registers it.
    isChosen: ({ name, file }) =>
      named ? name === named.name : file === (opened?.file.path ?? file),
  };
}

async function openSdkFile(path: string, context: Context): Promise<OpenedFile> {
  const opened = isFile(path) ? await openNamedFile(resolve(path), context) : null;
  if (opened && opened.file.system !== antigravity.id) return opened;
  throw new InputError(
    `--sdk takes a Python file, and ${path} is ${opened ? 'not one' : 'no file'}.`,
  );
}

/** Null stands for all. Other events' hooks commit, deploy and notify, so they must be asked for. */
function chosenEvents(
  { events, event }: ReplayCommandOptions,
  { conversation }: ReplayInput,
  systems: readonly HookSystem[],
): string[] | null {
  const list = conversation ? (events ?? event ?? PRE_TOOL_USE) : events;
  const names = list === undefined ? null : eventsListed(list, systems);
  return names ?? (conversation ? antigravity.events.map(({ name }) => name) : null);
}
