import type { HandlerRef } from '../../../model/hook';
import type { ReplayRun } from '../../../model/system';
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
import { eventNamed, type EventFact } from '../facts';
import { SYSTEM_ID, type Entry, type TeamFile } from '../model';
import { SAMPLE_ID, subjectOf } from '../payloads';
import { lineUp, type Lineup } from './plan';
import { runHook } from './run-hook';
import { verdictOf } from './verdict';

/** Starts all of an event's hooks at once. */
export async function fire(
  files: readonly TeamFile[],
  name: string,
  payload: JsonObject,
  run: ReplayRun,
): Promise<Trace> {
  const event = eventNamed(name);
  if (!event) throw new InputError(`goldengoose has no event ${quote(name)}.`);
  const lineup = lineUp(files, name, run.only);
  const unfired = explainSource(event, payload);
  const skips = lineup.declared.map(
    (declared) =>
      getSkipReason(declared, run.only) ??
      explainProject(declared, lineup) ??
      unfired ??
      (run.dryRun ? WOULD_RUN : null),
  );
  const folder = lineup.project?.workingDirectory ?? run.context.workspaces[0] ?? run.context.home;
  const firing = { payload, folder, startedAt: performance.now() };
  const running = lineup.declared.map(async (declared, at) =>
    skips[at] ? null : runHook(declared, firing, run),
  );
  // On a cancel, every process must have ended before the replay rejects.
  await Promise.allSettled(running);
  const ran = await Promise.all(running);

  const planned = formatCount(skips.filter((skip) => skip === WOULD_RUN).length, 'hook');
  const verdict = verdictOf(
    name,
    ran.filter((it) => it !== null),
  );
  return {
    system: SYSTEM_ID,
    event: name,
    tool: null,
    payload,
    ...verdict,
    ...(unfired && { summary: unfired.text }),
    ...(run.dryRun && { outcome: null, summary: `${planned} would run, at the same time.` }),
    originalArgs: null,
    args: null,
    notes: [...fileNotes(files, run), ...assumptions(event, payload)],
    steps: lineup.declared.map(
      (declared, at) => ran[at]?.step ?? createSkippedStep(declared, [skips[at] ?? []].flat()),
    ),
  };
}

function explainSource(
  { name, sources }: EventFact,
  { operation_source: source }: JsonObject,
): Note | null {
  if (sources === null || typeof source !== 'string' || sources.includes(source)) return null;
  const text = `${name} fires only when operation_source is ${formatList(sources.map(quote), 'or')}, and here it is ${quote(source)}.`;
  return createNote('info', 'other-source', text);
}

function explainProject({ file, handler }: HandlerRef<Entry>, lineup: Lineup): Note | null {
  if (lineup.overridden.has(handler))
    return createNote('info', 'shadowed', 'Shadowed in this project.');
  if (file.scope === 'global' || file === lineup.project) return null;
  return createNote(
    'info',
    'other-project',
    'It belongs to another project, and an event reaches only one.',
  );
}

function fileNotes(files: readonly TeamFile[], { context }: ReplayRun): Note[] {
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

function assumptions({ subject }: EventFact, payload: JsonObject): Note[] {
  const isSample = payload.event_id === SAMPLE_ID;
  const inferred = isSample
    ? 'This sample, and how replies are read, follow'
    : 'How replies are read follows';
  const notes = [
    createNote(
      'info',
      'inferred',
      `${inferred} gooselake, a sibling runtime. The desktop app may differ.`,
    ),
  ];
  if (subject.kind === 'message')
    notes.push(
      createNote(
        'info',
        'delivery-assumed',
        'The message is taken to have been delivered in full.',
      ),
    );
  if (subject.action === 'remove' && !subjectOf(payload).member_agent_id) {
    notes.push(
      createNote(
        'info',
        'member-unknown',
        "The payload doesn't name the removed member, who would be told nothing.",
      ),
    );
  }
  return notes;
}
