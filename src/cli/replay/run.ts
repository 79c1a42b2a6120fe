// Runs `hookbench replay`: loads the hooks, replays each event of the input, and reports it.
import { resolve } from 'node:path';
import {
  createNote,
  describeError,
  findHook,
  findSystem,
  getSystem,
  getSystemsInUse,
  InputError,
  isFile,
  isNote,
  isSameEvent,
  loadHookSet,
  openNamedFile,
  PayloadError,
  ReplaySession,
  requireReadable,
  rerootEvent,
  translateEvent,
  type Context,
  type Hook,
  type HookEvent,
  type HookSet,
  type HookSystem,
  type Note,
  type OpenedFile,
  type Trace,
} from '../../engine/index';
import {
  addSourceNotes,
  antigravity,
  StoppedCalls,
  Summarizer,
} from '../../engine/systems/antigravity/index';
import { abortOnInterrupt } from '../interrupt';
import { NoteLog } from '../notes';
import { createCommandContext } from '../options';
import { keepHeapSmall } from '../small-heap';
import { ExpectedOutcomes } from './expect';
import { openInput, type ReplayInput } from './input';
import { formatEventNames, type ReplayCommandOptions } from './options';
import {
  createConversationReport,
  createJsonReport,
  createTextReport,
  createTriesReport,
  type Comparison,
  type Report,
} from './report';

const PREVENTED = createNote(
  'info',
  'prevented',
  'A PostToolUse was skipped: your hooks stopped its call, so Antigravity would not fire it.',
);

export async function runReplay(
  file: string | undefined,
  options: ReplayCommandOptions,
): Promise<void> {
  const context = createCommandContext(options, { python: options.python ?? null });
  const named = options.system === undefined ? null : findSystem(options.system);
  const expected = options.expect === undefined ? null : new ExpectedOutcomes(options.expect);
  const hooks = await loadHooks(options, context);
  const { set, sdkSystem, isChosen } = hooks;
  const signal = abortOnInterrupt();
  const scope = { named, likely: sdkSystem ? [sdkSystem] : getSystemsInUse(set) };
  const input = await openInput(file, options, { context, scope, signal });
  const { events } = input;
  if (!Array.isArray(input.items)) await keepHeapSmall();

  const { conversation } = input;
  const comparison = conversation && {
    conversation,
    summarizer: new Summarizer(set, events ?? [], input.notes ?? [], isChosen),
  };
  const report = createReport({ ...input, comparison, expected }, context, options);
  const startSession = (): ReplaySession =>
    new ReplaySession(set, {
      dryRun: options.dryRun,
      signal,
      only: ({ hook, file }) => isChosen({ name: hook.name, file: file.path }),
    });
  let session = startSession();
  const notes = new NoteLog();
  const skip = (note: Note): void => {
    notes.add(note);
    comparison?.summarizer.addSkipped();
  };
  const stopped = new StoppedCalls();
  // A conversation's paths have been replaced already.
  const shouldReroot = options.reroot && !conversation;
  let [replayed, filteredOut] = [0, 0];
  try {
    for await (const item of input.items) {
      signal.throwIfAborted();
      if (isNote(item)) {
        skip(item);
        continue;
      }
      if (events && !events.some((event) => isSameEvent(event, item.event))) {
        filteredOut++;
        continue;
      }
      if (stopped.prevents(item.event)) {
        if (comparison) comparison.summarizer.addPrevented();
        else notes.add(PREVENTED);
        continue;
      }
      // Tries are separate questions, so none sees the state that a hook kept for another.
      if (input.tries && replayed > 0) {
        await session.close();
        session = startSession();
      }
      const event = shouldReroot ? rerootEvent(item.event, context.workspaces) : item.event;
      const result = await replayOrSkip(session, event, sdkSystem);
      if (isNote(result)) {
        skip(result);
        continue;
      }
      stopped.add(item.event, result.outcome);
      notes.flush();
      replayed++;
      expected?.add(result);
      await report.add(addSourceNotes(result, item), item);
    }
  } catch (error) {
    // What has been printed must still be one JSON object.
    if (options.json && replayed > 0) {
      const text = `The replay ended early: ${describeError(error)}`;
      await report.end([...notes.finish(), createNote('error', 'ended-early', text)]);
    }
    throw error;
  } finally {
    await session.close();
  }
  if (replayed + filteredOut === 0) {
    throw new InputError(
      `${input.name} has nothing to replay. ${notes.summarize() ?? 'It holds no payload.'}`,
    );
  }
  if (replayed === 0) {
    const text = `${input.name} has no ${formatEventNames(events ?? [], 'or')} event. Choose others with --events.`;
    notes.add(createNote('warning', 'no-chosen-event', text));
  }
  await report.end(notes.finish());
  expected?.finish();
}

interface ReportSubject extends Pick<ReplayInput, 'tries'> {
  comparison: Comparison | undefined;
  expected: ExpectedOutcomes | null;
}

function createReport(
  { tries, comparison, expected }: ReportSubject,
  context: Context,
  { json, traces = false }: ReplayCommandOptions,
): Report {
  if (json) return createJsonReport(comparison);
  if (tries && tries.size > 1 && !traces) return createTriesReport(tries, expected);
  return comparison
    ? createConversationReport(comparison, context, traces)
    : createTextReport(context);
}

/** An event that can't be replayed gives a note, so that the rest of a log still runs. */
async function replayOrSkip(
  session: ReplaySession,
  event: HookEvent,
  sdkSystem: HookSystem | null,
): Promise<Trace | Note> {
  const translated = sdkSystem ? translateEvent(sdkSystem, event) : event;
  if (!translated) {
    const text = `${event.name} was skipped: it has no counterpart among ${sdkSystem?.title} hooks.`;
    return createNote('warning', 'no-counterpart', text);
  }
  try {
    return await session.replay(translated);
  } catch (error) {
    if (!(error instanceof PayloadError)) throw error;
    return createNote('warning', 'invalid-payload', `A record was skipped. ${error.message}`);
  }
}

interface ChosenHooks {
  set: HookSet;
  /** The system of the file that `--sdk` names. Events are translated for it. */
  sdkSystem: HookSystem | null;
  isChosen(hook: Pick<Hook, 'name' | 'file'>): boolean;
}

async function loadHooks(
  { sdk, hook }: ReplayCommandOptions,
  context: Context,
): Promise<ChosenHooks> {
  const opened = sdk === undefined ? null : await openSdkFile(sdk, context);
  const set = opened?.set ?? (await loadHookSet(context));
  requireReadable(opened ? [opened.file] : set.files, context);
  const namedHook = hook === undefined ? null : findHook(set, hook);
  return {
    set,
    sdkSystem: opened && getSystem(opened.file.system),
    // A named hook is matched by name alone, since one file can define it and another register it.
    isChosen: ({ name, file }) =>
      namedHook ? name === namedHook.name : file === (opened?.file.path ?? file),
  };
}

async function openSdkFile(path: string, context: Context): Promise<OpenedFile> {
  const opened = isFile(path) ? await openNamedFile(resolve(path), context) : null;
  if (opened && opened.file.system !== antigravity.id) return opened;
  throw new InputError(
    `--sdk takes a Python file, and ${path} ${opened ? 'is not one' : 'is not a file'}.`,
  );
}
