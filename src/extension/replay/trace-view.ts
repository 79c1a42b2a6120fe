import { basename } from 'node:path';
import {
  describeChangedArguments,
  escapeControlCharacters,
  formatDuration,
  formatPath,
  getCauses,
  getShortModelMessages,
  getStatedReason,
  getTraceCaveat,
  getTraceTone,
  OUTCOME_TONES,
  type Context,
  type HookFile,
  type HookSet,
  type JsonObject,
  type JsonValue,
  type Note,
  type Outcome,
  type Step,
  type Tone,
  type Trace,
} from '../../engine/index';
import { getRuleOffers } from '../../engine/systems/antigravity/index';
import type {
  CauseView,
  DiffPart,
  Rewrite,
  StepView,
  TraceView,
} from '../../webview/replay/protocol';
import { createExcerpt, createLinker, EXCERPT_LENGTH, truncateForPage } from './linked-text';
import { getStepPolicy, getStepScripts } from './step-handler';

const VERDICTS: Record<Outcome, { headline: string; icon: string }> = {
  pass: { headline: 'Passed', icon: 'pass' },
  auto_approve: { headline: 'Approved without asking', icon: 'unlock' },
  ask: { headline: 'Asks you to confirm', icon: 'question' },
  force_ask: { headline: 'Always asks you to confirm', icon: 'question' },
  deny_unless_prior_grant: { headline: 'Denied unless already permitted', icon: 'shield' },
  deny: { headline: 'Denied', icon: 'circle-slash' },
  blocked: { headline: 'Blocked by a failing hook', icon: 'error' },
  stop: { headline: 'The agent stops', icon: 'pass' },
  continue: { headline: 'The agent keeps working', icon: 'debug-continue' },
  terminate: { headline: 'The turn ends', icon: 'stop-circle' },
  force_continue: { headline: 'The model is called again', icon: 'debug-continue' },
};

/** A warning sign replaces the outcome's own icon when something casts doubt on it. */
export function getVerdictIcon(trace: Trace): string {
  const { outcome } = trace;
  if (!outcome) return 'eye';
  return getTraceTone(trace) === OUTCOME_TONES[outcome] ? VERDICTS[outcome].icon : 'warning';
}

/** A trace as the panel shows it: formatted, escaped, and with long texts truncated. */
export async function createTraceView(
  trace: Trace,
  context: Context,
  files: HookFile[] = [],
): Promise<TraceView> {
  const { outcome, steps } = trace;
  const totalMs = Math.max(0, ...steps.map((step) => (step.startMs ?? 0) + (step.durationMs ?? 0)));
  const ran = steps.filter(({ status }) => status !== 'skipped').length;
  const tone = getTraceTone(trace);
  const reason = truncateForPage(getStatedReason(trace) ?? '');
  const link = createLinker(
    steps.find((step) => step.outcome === outcome),
    context,
  );
  const headline = outcome ? VERDICTS[outcome].headline : 'Dry run';
  return {
    outcome,
    headline: headline + getTraceCaveat(trace),
    icon: getVerdictIcon(trace),
    tone,
    summary: truncateForPage(trace.summary),
    causes: createCauseViews(trace, context),
    reason: reason ? { text: reason, links: link(reason) } : null,
    ruleOffers: getRuleOffers(trace, { context, files }),
    duration: totalMs > 0 ? formatDuration(totalMs) : null,
    rewrites: await getRewrites(trace.originalArgs, trace.args),
    injected: trace.injected.map((step) => truncateForPage(JSON.stringify(step, null, 2))),
    notes: trace.notes.map(truncateNote),
    steps: steps.map((step) => ({
      ...createStepView(step, totalMs, { context, files }),
      isExpanded: step.status !== 'skipped' && (ran === 1 || needsAttention(step)),
    })),
  };
}

const MAX_REWRITES = 3;

function createCauseViews(trace: Trace, context: Context): CauseView[] {
  const failures = getCauses(trace, context).map(({ step, text, location }, _, all) => ({
    hook:
      all.length > 1 || trace.steps[step]?.outcome !== trace.outcome
        ? escapeControlCharacters(trace.steps[step]?.hook ?? '')
        : null,
    text: escapeControlCharacters(text),
    place: location && {
      label: escapeControlCharacters(`${basename(location.path)}:${location.line}`),
      location,
    },
  }));
  // A rewrite has no effect on a call that is stopped.
  const isStopped = trace.outcome === 'deny' || trace.outcome === 'blocked';
  const rewrites = describeChangedArguments(trace.originalArgs, trace.args, 80)
    .slice(0, isStopped ? 0 : MAX_REWRITES)
    .map((text) => ({ hook: null, text: escapeControlCharacters(`rewrote ${text}`), place: null }));
  return [...failures, ...rewrites];
}

/** The step's texts at full length, in the order of its excerpts. */
export function getStepTexts(step: Step): Step['details'] {
  const { details, stdout, stderr } = step;
  return [
    ...details,
    { title: 'stdout', text: stdout ?? '' },
    { title: 'stderr', text: stderr ?? '' },
    ...getShortModelMessages(step).map((text) => ({ title: 'sent to model', text })),
  ].filter(({ text }) => text !== '');
}

function createStepView(step: Step, totalMs: number, set: HookSet): Omit<StepView, 'isExpanded'> {
  const { context } = set;
  const scripts = getStepScripts(step, set);
  const hasDebugger = scripts.some(({ language }) => language === 'node' || language === 'python');
  const canTrace = step.launch !== undefined && context.platform !== 'win32';
  const link = createLinker(step, context);
  const { status, startMs, durationMs, folder } = step;
  const outcome = getNotableOutcome(step);
  const texts = getStepTexts(step);
  const toFraction = (ms: number): number => (totalMs > 0 ? ms / totalMs : 0);
  return {
    hook: escapeControlCharacters(step.hook),
    command: truncateForPage(step.label ?? step.command),
    file: escapeControlCharacters(formatPath(step.file, context)),
    folder:
      folder && status !== 'skipped' ? escapeControlCharacters(formatPath(folder, context)) : null,
    status,
    reply: outcome && { outcome, icon: VERDICTS[outcome].icon },
    tone: getStepTone(step),
    exitCode: step.exitCode,
    duration: durationMs === null ? null : formatDuration(durationMs),
    bar:
      durationMs === null
        ? null
        : { start: toFraction(startMs ?? 0), length: toFraction(durationMs) },
    interpretation: step.interpretation && truncateForPage(step.interpretation),
    excerpts: texts.map((text) => createExcerpt(text, link)),
    interpretationIndex: texts.length - step.modelMessages.filter(Boolean).length,
    notes: step.notes.map(truncateNote),
    script: scripts[0]?.path ?? null,
    policy: getStepPolicy(step, set),
    debugging:
      status === 'skipped' ? null : hasDebugger ? 'breakpoints' : canTrace ? 'trace' : null,
    hasCommandLine: step.launch !== undefined,
  };
}

/** A successful handler's outcome. Null if it leaves the agent to do what it would anyway. */
function getNotableOutcome({ status, outcome }: Step): Outcome | null {
  return status === 'ok' && outcome && OUTCOME_TONES[outcome] !== 'good' ? outcome : null;
}

function needsAttention(step: Step): boolean {
  return getStepTone(step) !== 'good' || Boolean(step.stderr);
}

function getStepTone(step: Step): Tone {
  const { status, notes } = step;
  const outcome = getNotableOutcome(step);
  if (outcome) return OUTCOME_TONES[outcome];
  if (status === 'skipped') return 'quiet';
  if (status !== 'ok' || notes.some(({ level }) => level === 'error')) return 'bad';
  return notes.some(({ level }) => level === 'warning') ? 'caution' : 'good';
}

function truncateNote(note: Note): Note {
  return { ...note, text: truncateForPage(note.text) };
}

/** With more changed words than this, highlighting doesn't help, so both sides are shown plain. */
const MAX_EDITS = 200;
const CONTEXT_LENGTH = 80;

export async function getRewrites(
  before: JsonObject | null,
  after: JsonObject | null,
): Promise<Rewrite[]> {
  const [oldArgs, newArgs] = [
    new Map(Object.entries(before ?? {})),
    new Map(Object.entries(after ?? {})),
  ];
  const changed = [...new Set([...oldArgs.keys(), ...newArgs.keys()])].filter(
    (name) => JSON.stringify(oldArgs.get(name)) !== JSON.stringify(newArgs.get(name)),
  );
  return Promise.all(
    changed.map(async (name) => ({
      name: escapeControlCharacters(name),
      ...(await diffValues(oldArgs.get(name), newArgs.get(name))),
    })),
  );
}

async function diffValues(
  before: JsonValue | undefined,
  after: JsonValue | undefined,
): Promise<Omit<Rewrite, 'name'>> {
  // Two strings read better without quotes. Otherwise quotes are needed, to tell "5" from 5.
  const areTexts = [before, after].every(
    (value) => value === undefined || typeof value === 'string',
  );
  const toText = (value: JsonValue | undefined): string =>
    areTexts ? String(value ?? '') : (JSON.stringify(value, null, 2) ?? '');
  const [oldText, newText] = sliceFromFirstChange(toText(before), toText(after));
  const { diffWordsWithSpace } = await import('diff');
  const changes = diffWordsWithSpace(oldText, newText, { maxEditLength: MAX_EDITS });
  const getSide = (text: string, otherSide: 'added' | 'removed'): DiffPart[] =>
    changes
      ?.filter((change) => !change[otherSide])
      .map(({ value, added, removed }) => ({ text: value, isChanged: added || removed })) ?? [
      { text, isChanged: false },
    ];
  return {
    before: before === undefined ? null : getSide(oldText, 'added'),
    after: after === undefined ? null : getSide(newText, 'removed'),
  };
}

/** Two long texts, such as a file's contents, from shortly before their first difference. */
function sliceFromFirstChange(a: string, b: string): [string, string] {
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  const isLong = Math.max(a.length, b.length) > EXCERPT_LENGTH && same > CONTEXT_LENGTH;
  const slice = (text: string): string =>
    truncateForPage(isLong ? `…${text.slice(same - CONTEXT_LENGTH)}` : text);
  return [slice(a), slice(b)];
}
