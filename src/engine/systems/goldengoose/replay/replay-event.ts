import type { HandlerRef } from '../../../model/hook';
import type { ReplayRuntime } from '../../../model/system';
import {
  createNote,
  createSkippedStep,
  getSkipReason,
  WOULD_RUN,
  type Note,
  type Trace,
} from '../../../model/trace';
import { InputError } from '../../../text/errors';
import { formatCount, formatList, quote } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { formatPath } from '../../../text/paths';
import { findEvent, type EventFact } from '../facts';
import { SYSTEM_ID, type GoldengooseHandler, type GoldengooseFile } from '../model';
import { SAMPLE_ID, getSubject } from '../payloads';
import { orderHandlers, type HandlerOrder } from './plan';
import { runHook } from './run-hook';
import { decideVerdict } from './verdict';

/** Starts all of an event's hooks at once. */
export async function replayEvent(
  files: readonly GoldengooseFile[],
  name: string,
  payload: JsonObject,
  run: ReplayRuntime,
): Promise<Trace> {
  const event = findEvent(name);
  if (!event) throw new InputError(`goldengoose has no event ${quote(name)}.`);
  const order = orderHandlers(files, name, run.only);
  const wrongSource = explainWrongSource(event, payload);
  const skipReasons = order.handlers.map(
    (ref) =>
      getSkipReason(ref, run.only) ??
      explainProjectSkip(ref, order) ??
      wrongSource ??
      (run.dryRun ? WOULD_RUN : null),
  );
  const folder = order.project?.workingDirectory ?? run.context.workspaces[0] ?? run.context.home;
  const eventRun = { event, payload, folder, startedAt: performance.now() };
  const running = order.handlers.map(async (ref, index) =>
    skipReasons[index] ? null : runHook(ref, eventRun, run),
  );
  // On a cancel, every process must have ended before the replay rejects.
  await Promise.allSettled(running);
  const results = await Promise.all(running);

  const planned = formatCount(skipReasons.filter((skip) => skip === WOULD_RUN).length, 'hook');
  const verdict = decideVerdict(
    event,
    results.filter((it) => it !== null),
  );
  return {
    system: SYSTEM_ID,
    event: name,
    tool: null,
    payload,
    ...verdict,
    ...(wrongSource && { summary: wrongSource.text }),
    ...(run.dryRun && { outcome: null, summary: `${planned} would run, at the same time.` }),
    originalArgs: null,
    args: null,
    notes: [...describeDroppedFiles(files, run), ...describeAssumptions(event, payload)],
    steps: order.handlers.map(
      (ref, index) =>
        results[index]?.step ?? createSkippedStep(ref, [skipReasons[index] ?? []].flat()),
    ),
  };
}

function explainWrongSource(
  { name, sources }: EventFact,
  { operation_source: source }: JsonObject,
): Note | null {
  if (sources === null || typeof source !== 'string' || sources.includes(source)) return null;
  const text = `${name} fires only when operation_source is ${formatList(sources.map(quote), 'or')}. In this payload it is ${quote(source)}.`;
  return createNote('info', 'other-source', text);
}

function explainProjectSkip(
  { file, handler }: HandlerRef<GoldengooseHandler>,
  order: HandlerOrder,
): Note | null {
  if (order.overridden.has(handler))
    return createNote('info', 'shadowed', 'A hook of the same name in this project overrides it.');
  if (file.scope === 'global' || file === order.project) return null;
  return createNote(
    'info',
    'other-project',
    'This hook belongs to another project. An event reaches only one project.',
  );
}

function describeDroppedFiles(
  files: readonly GoldengooseFile[],
  { context }: ReplayRuntime,
): Note[] {
  return files.flatMap(({ path, failure }) =>
    failure
      ? createNote(
          'error',
          'file-dropped',
          `No hook in ${formatPath(path, context)} runs. ${failure.message}`,
        )
      : [],
  );
}

function describeAssumptions(event: EventFact, payload: JsonObject): Note[] {
  const isSample = payload.event_id === SAMPLE_ID;
  const subject = isSample ? 'This sample and the reply format are' : 'The reply format is';
  const notes = [
    createNote(
      'info',
      'inferred',
      `${subject} inferred from gooselake, a sibling runtime. The desktop app may differ.`,
    ),
  ];
  if (event.needsFullDelivery)
    notes.push(
      createNote(
        'info',
        'delivery-assumed',
        'The replay assumes that the message was delivered in full.',
      ),
    );
  if (event.removesMember && !getSubject(payload).member_agent_id) {
    notes.push(
      createNote(
        'info',
        'member-unknown',
        "The payload doesn't name the removed member. Any text for that member would not be delivered.",
      ),
    );
  }
  return notes;
}
