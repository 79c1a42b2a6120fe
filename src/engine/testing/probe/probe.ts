// A probe finds problems with no test written: it runs each handler on samples and checks the replies.
import { getUnchecked } from '../../check/coverage';
import { findHook } from '../../check/hook-set';
import { describeIgnored, separateIgnored } from '../../project/ignored';
import { checkFile } from '../../check/report';
import { createFinding, type FileReport, type Finding } from '../../model/finding';
import { getHandlers, type HandlerRef, type HookFile, type HookSet } from '../../model/hook';
import { createNote, type Note, type SharedNoteCode } from '../../model/trace';
import type { Unchecked } from '../../model/unchecked';
import { ReplaySession } from '../../replay/session';
import { InputError } from '../../text/errors';
import { quote } from '../../text/format';
import { describeGaps, type ProbedFile } from './gaps';
import { mergeRunNotes } from './merge-notes';
import { ProbeRunner } from './runner';

const NOT_PROBED: SharedNoteCode = 'not-probed';

interface ProbeOptions {
  /** The name of the one hook to probe. */
  hook?: string;
  signal?: AbortSignal;
  onStart?: (ref: HandlerRef) => void;
}

export interface ProbeReport extends FileReport {
  /** How many of the file's handlers ran. */
  probed: number;
  unchecked: Unchecked[];
}

/** The handlers whose commands a probe would run. */
export function getHandlersToProbe(set: HookSet, name?: string): HandlerRef[] {
  const named = name === undefined ? null : findHook(set, name);
  if (named && named.state !== 'active' && named.state !== 'dropped') {
    throw new InputError(
      `${quote(named.name)} doesn't run, so it was not probed. ${named.stateReason ?? ''}`.trim(),
    );
  }
  return getHandlers(set.files).filter(
    ({ hook }) => hook.state === 'active' && !hook.isRecorder && hook.name === (name ?? hook.name),
  );
}

/** Runs each active handler alone on samples and inert calls, and reports what its replies show. */
export async function probeHooks(set: HookSet, options: ProbeOptions = {}): Promise<ProbeReport[]> {
  const handlers = getHandlersToProbe(set, options.hook);
  const files = set.files.filter(
    ({ hooks }) => options.hook === undefined || hooks.some(({ name }) => name === options.hook),
  );
  const results = new Map<HookFile, ProbedFile>(
    files.map((file) => [file, { findings: getLoadFindings(file, set), runners: [] }]),
  );
  let current: HandlerRef | undefined;
  const session = new ReplaySession(set, {
    signal: options.signal,
    only: ({ file, hook, handler }) =>
      file.path === current?.file.path &&
      hook.name === current.hook.name &&
      handler.id === current.handler.id,
  });
  try {
    for (const ref of handlers) {
      current = ref;
      options.onStart?.(ref);
      const runner = new ProbeRunner(ref, set, session);
      const notes = await probeHandler(runner).catch(explainStartError);
      results.get(ref.file)?.runners.push(runner);
      results.get(ref.file)?.findings.push(...notes.map((note) => toFinding(note, ref)));
    }
  } finally {
    await session.close();
  }
  return [...results].map(([file, result]) => {
    const { path, system, loads } = file;
    const report = { path, system, loads, ...separateIgnored(result.findings, file, set.context) };
    const probed = result.runners.filter(({ hasRun }) => hasRun).length;
    const hidden = describeIgnored(report).map((item) => ({ ...item, isPartial: probed > 0 }));
    return { ...report, probed, unchecked: [...describeGaps(file, result), ...hidden] };
  });
}

/** Everything that a probe's reports don't cover, the files that don't load included. */
export function getUnprobed(set: HookSet, reports: readonly ProbeReport[]): Unchecked[] {
  return [...getUnchecked(set), ...reports.flatMap(({ unchecked }) => unchecked)];
}

/** A file that doesn't load has no handler to probe, but must not be reported as problem-free. */
function getLoadFindings(file: HookFile, set: HookSet): Finding[] {
  if (file.loads) return [];
  const { findings } = checkFile(file, set);
  return findings.filter(({ effect }) => file.loads === null || effect === 'file-dropped');
}

async function probeHandler(runner: ProbeRunner): Promise<Note[]> {
  await runner.sendAllSamples();
  const ruleNotes: Note[] = [];
  for (const rule of runner.system.probeSupport.rules) {
    const result = await rule.check(runner);
    if (result) ruleNotes.push({ code: rule.name, ...result });
  }
  const { runs, repeatedRuns } = runner;
  const notes = [...mergeRunNotes([...runs, ...repeatedRuns]), ...ruleNotes];
  if (notes.length > 0 || runner.hasRun) return notes;
  const cause = runs.length === 0 ? 'its matcher selects no known tool' : 'no sample reaches it';
  const text = `This handler was not probed: ${cause}. Write a hook test to send it any event.`;
  return [createNote('info', NOT_PROBED, text)];
}

/** If one system's hooks can't start, as without Python, the others are still probed. */
function explainStartError(error: unknown): Note[] {
  if (!(error instanceof InputError)) throw error;
  return [createNote('warning', NOT_PROBED, `This handler was not probed. ${error.message}`)];
}

/** Turns a note into a finding at the handler's command, so that it can be shown with the checker's findings. */
function toFinding({ code, level, text }: Note, { file, hook, handler }: HandlerRef): Finding {
  return createFinding(file, code, {
    severity: level === 'info' ? 'hint' : level,
    effect: level === 'error' ? 'fails' : 'risk',
    message: `${quote(hook.name)}: ${text}`,
    span: handler.commandSpan ?? handler.span,
    hook: hook.name,
  });
}
