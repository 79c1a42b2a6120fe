// A probe finds problems with no test written: it runs each handler on samples and checks the replies.
import { findHook } from '../../check/hook-set';
import { checkFile } from '../../check/report';
import { createFinding, type FileReport, type Finding } from '../../model/finding';
import { getHandlers, type HandlerRef, type HookFile, type HookSet } from '../../model/hook';
import { createNote, type Note, type SharedNoteCode } from '../../model/trace';
import { ReplaySession } from '../../replay/session';
import { InputError } from '../../text/errors';
import { quote } from '../../text/format';
import { mergeRunNotes } from './merge-notes';
import { ProbeRunner } from './runner';

const NOT_PROBED: SharedNoteCode = 'not-probed';

interface ProbeOptions {
  /** The name of the one hook to probe. */
  hook?: string;
  signal?: AbortSignal;
  onStart?: (ref: HandlerRef) => void;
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
  const handlers = getHandlersToProbe(set, options.hook);
  const files = set.files.filter(
    ({ hooks }) => options.hook === undefined || hooks.some(({ name }) => name === options.hook),
  );
  const findings = new Map(files.map((file) => [file, getLoadFindings(file, set)]));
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
      const notes = await probeHandler(new ProbeRunner(ref, set, session)).catch(explainStartError);
      findings.get(ref.file)?.push(...notes.map((note) => toFinding(note, ref)));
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
  if (notes.length > 0 || runs.some(({ step }) => step)) return notes;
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
    message: text,
    span: handler.commandSpan ?? handler.span,
    hook: hook.name,
  });
}
