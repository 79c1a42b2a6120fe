import { findHook } from '../../check/hook-set';
import { checkFile } from '../../check/report';
import type { FileReport, Finding } from '../../model/finding';
import { getHandlers, type HandlerRef, type HookFile, type HookSet } from '../../model/hook';
import { ReplaySession } from '../../replay/session';
import { InputError } from '../../text/errors';
import { quote } from '../../text/format';
import { createPositionFinder } from '../../text/span';
import { blindSpot } from './blind-spots';
import { alwaysAsks, isSlow, neverGivesWay, repeatsItself } from './habits';
import { replySymptoms } from './reply-symptoms';
import { toolsToProbe } from './samples';
import { risk, type Symptom } from './symptom';
import { Bench, type Trial } from './trials';

const EXAMINATIONS = [neverGivesWay, repeatsItself, alwaysAsks, blindSpot, isSlow];

export interface ProbeOptions {
  /** The name of the one hook to probe. */
  hook?: string;
  signal?: AbortSignal;
  onStart?: (declared: HandlerRef) => void;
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

/** Runs each active handler alone on harmless samples, and reports what its replies show. */
export async function probeHooks(set: HookSet, options: ProbeOptions = {}): Promise<FileReport[]> {
  const chosen = getHandlersToProbe(set, options.hook);
  const files = set.files.filter(
    ({ hooks }) => options.hook === undefined || hooks.some(({ name }) => name === options.hook),
  );
  const findings = new Map(files.map((file) => [file, loadFindings(file, set)]));
  let current: HandlerRef | undefined;
  const session = new ReplaySession(set, {
    signal: options.signal,
    only: ({ file, hook, handler }) =>
      file.path === current?.file.path &&
      hook.name === current.hook.name &&
      handler.id === current.handler.id,
  });
  try {
    for (current of chosen) {
      options.onStart?.(current);
      const symptoms = await examine(new Bench(current, set.context, session), set).catch(obstacle);
      findings.get(current.file)?.push(...place(symptoms, current));
    }
  } finally {
    await session.close();
  }
  return [...findings].map(([{ path, system, loads }, found]) => ({
    path,
    system,
    loads,
    findings: found
      .filter(({ rule }) => !set.context.ignoredRules.includes(rule))
      .sort((a, b) => a.span.offset - b.span.offset),
  }));
}

/** A file that doesn't load has no active handler, and must not look sound for that. */
function loadFindings(file: HookFile, set: HookSet): Finding[] {
  if (file.loads) return [];
  const { findings } = checkFile(file, set);
  return findings.filter(({ effect }) => file.loads === null || effect === 'file-dropped');
}

async function examine(bench: Bench, set: HookSet): Promise<Symptom[]> {
  const trials: Trial[] = [];
  for (const tool of toolsToProbe(bench.declared, set)) {
    trials.push(...(await bench.try(tool)));
    // Each further sample would cost the whole timeout again.
    if (trials.at(-1)?.step?.status === 'timeout') break;
  }
  const habits: (Symptom | null)[] = [];
  for (const examination of EXAMINATIONS) habits.push(await examination(trials, bench));
  const symptoms = [
    ...replySymptoms([...trials, ...bench.repeats]),
    ...habits.filter((found) => found !== null),
  ];
  const isUnseen = symptoms.length === 0 && trials.every(({ step }) => !step);
  return isUnseen ? [notProbed(trials)] : symptoms;
}

/** What keeps one system's hooks from starting, such as a missing Python, doesn't stop the rest. */
function obstacle(error: unknown): Symptom[] {
  if (!(error instanceof InputError)) throw error;
  return [risk('not-probed', `This handler was not probed. ${error.message}`)];
}

function notProbed(trials: readonly Trial[]): Symptom {
  const cause =
    trials.length === 0 ? 'its matcher selects no tool that is known' : 'no sample reaches it';
  return risk(
    'not-probed',
    `This handler was not probed: ${cause}. A hook test can send it any event.`,
    'hint',
  );
}

function place(symptoms: readonly Symptom[], { file, hook, handler }: HandlerRef): Finding[] {
  if (symptoms.length === 0) return [];
  const span = handler.commandSpan ?? handler.span;
  const position = createPositionFinder(file.text)(span.offset);
  return symptoms.map((symptom) => ({ ...symptom, span, ...position, hook: hook.name, fixes: [] }));
}
