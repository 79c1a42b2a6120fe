import {
  escapeControlCharacters,
  formatDuration,
  formatPath,
  getTraceTone,
  OUTCOME_TONES,
  truncate,
  type Context,
  type Note,
  type Outcome,
  type Step,
  type Tone,
  type Trace,
} from '../../engine/index';
import type { StepView, TraceView } from '../../webview/replay/protocol';
import { excerptOf, startOf } from './excerpt';
import { rewritesOf } from './rewrites';

const VERDICTS: Record<Outcome, { headline: string; icon: string }> = {
  pass: { headline: 'No objection', icon: 'pass' },
  auto_approve: { headline: 'Approved without asking', icon: 'unlock' },
  ask: { headline: 'The user is asked', icon: 'question' },
  force_ask: { headline: 'The user is always asked', icon: 'question' },
  deny_unless_prior_grant: { headline: 'Denied unless granted', icon: 'shield' },
  deny: { headline: 'Denied', icon: 'circle-slash' },
  blocked: { headline: 'Blocked by a failing hook', icon: 'error' },
  stop: { headline: 'The agent stops', icon: 'pass' },
  continue: { headline: 'The agent keeps working', icon: 'debug-continue' },
  terminate: { headline: 'The turn ends', icon: 'stop-circle' },
  force_continue: { headline: 'The model is called again', icon: 'debug-continue' },
};
const MOST_ARGUMENTS = 20;

/** A trace in the words and sizes that the panel draws. */
export async function traceView(trace: Trace, context: Context): Promise<TraceView> {
  const { outcome, steps } = trace;
  const totalMs = Math.max(0, ...steps.map((step) => (step.startMs ?? 0) + (step.durationMs ?? 0)));
  const ran = steps.filter(({ status }) => status !== 'skipped').length;
  const tone = getTraceTone(trace);
  return {
    outcome,
    ...(outcome ? VERDICTS[outcome] : { headline: 'Dry run', icon: 'eye' }),
    ...(outcome && tone !== OUTCOME_TONES[outcome] && { icon: 'warning' }),
    tone,
    summary: startOf(trace.summary),
    reason: trace.reason && startOf(trace.reason),
    args: Object.entries(trace.originalArgs ?? {})
      .slice(0, MOST_ARGUMENTS)
      .map(([name, value]) => ({
        name: escapeControlCharacters(name),
        value: escapeControlCharacters(
          truncate(typeof value === 'string' ? value : JSON.stringify(value), 200),
        ),
      })),
    duration: totalMs > 0 ? formatDuration(totalMs) : null,
    rewrites: await rewritesOf(trace.originalArgs, trace.args),
    injected: trace.injected.map((step) => startOf(JSON.stringify(step, null, 2))),
    notes: trace.notes.map(noteView),
    steps: steps.map((step) => ({
      ...stepView(step, totalMs, context),
      isUnfolded: step.status !== 'skipped' && (ran === 1 || hasNews(step)),
    })),
  };
}

/** The step's texts at full length, in the order of its excerpts. */
export function textsOf({ details, stdout, stderr, modelMessages: told }: Step): Step['details'] {
  return [
    ...details,
    { title: 'stdout', text: stdout ?? '' },
    { title: 'stderr', text: stderr ?? '' },
    ...told.map((text) => ({ title: 'model is told', text })),
  ].filter(({ text }) => text !== '');
}

function stepView(step: Step, totalMs: number, context: Context): Omit<StepView, 'isUnfolded'> {
  const { status, startMs, durationMs, folder } = step;
  const answer = answerOf(step);
  const texts = textsOf(step);
  const share = (ms: number): number => (totalMs > 0 ? ms / totalMs : 0);
  return {
    hook: escapeControlCharacters(step.hook),
    command: startOf(step.label ?? step.command),
    file: escapeControlCharacters(formatPath(step.file, context)),
    folder:
      folder && status !== 'skipped' ? escapeControlCharacters(formatPath(folder, context)) : null,
    status,
    answer: answer && { outcome: answer, icon: VERDICTS[answer].icon },
    tone: toneOf(step),
    exitCode: step.exitCode,
    duration: durationMs === null ? null : formatDuration(durationMs),
    bar: durationMs === null ? null : { start: share(startMs ?? 0), length: share(durationMs) },
    reading: step.interpretation && startOf(step.interpretation),
    excerpts: texts.map(excerptOf),
    readingAt: texts.length - step.modelMessages.filter(Boolean).length,
    notes: step.notes.map(noteView),
  };
}

/** What a handler that worked asked for, where that is more than letting things go on. */
function answerOf({ status, outcome }: Step): Outcome | null {
  return status === 'ok' && outcome && OUTCOME_TONES[outcome] !== 'good' ? outcome : null;
}

function hasNews(step: Step): boolean {
  return toneOf(step) !== 'good' || Boolean(step.stderr);
}

function toneOf(step: Step): Tone {
  const { status, notes } = step;
  const answer = answerOf(step);
  if (answer) return OUTCOME_TONES[answer];
  if (status === 'skipped') return 'quiet';
  if (status !== 'ok' || notes.some(({ level }) => level === 'error')) return 'bad';
  return notes.some(({ level }) => level === 'warning') ? 'caution' : 'good';
}

function noteView(note: Note): Note {
  return { ...note, text: startOf(note.text) };
}
