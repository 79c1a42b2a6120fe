import type { Context } from '../model/context';
import type { Note, Outcome, Step, Trace } from '../model/trace';
import { escapeControlCharacters, formatCount, formatDuration, truncate } from '../text/format';
import type { JsonObject } from '../text/json';
import { formatPath } from '../text/paths';

export type Tone = 'good' | 'caution' | 'bad' | 'quiet' | 'strong';
export type Paint = (tone: Tone, text: string) => string;

export const OUTCOME_TONES: Record<Outcome, Tone> = {
  pass: 'good',
  stop: 'good',
  auto_approve: 'caution',
  ask: 'caution',
  force_ask: 'caution',
  continue: 'caution',
  force_continue: 'caution',
  terminate: 'bad',
  deny_unless_prior_grant: 'bad',
  deny: 'bad',
  blocked: 'bad',
};
const NOTE_TONES: Record<Note['level'], Tone> = { error: 'bad', warning: 'caution', info: 'quiet' };
const LABEL_WIDTH = 9;

export interface TraceTextOptions {
  paint?: Paint;
  /** Longer texts are cut, with a count of what was left out. */
  maxLines?: number;
}

/** An outcome that looks fine is no cause for calm if a broken hook or file had no say in it. */
export function getTraceTone({ outcome, notes, steps }: Trace): Tone {
  if (outcome === null) return 'quiet';
  const hasFault =
    steps.some(({ status }) => status !== 'ok' && status !== 'skipped') ||
    [notes, ...steps.map((step) => step.notes)].flat().some(({ level }) => level === 'error');
  return OUTCOME_TONES[outcome] === 'good' && hasFault ? 'caution' : OUTCOME_TONES[outcome];
}

/** The trace as plain text, for a terminal or an editor tab. */
export function formatTrace(
  trace: Trace,
  context: Context,
  options: TraceTextOptions = {},
): string {
  const { paint = (_, text) => text, maxLines = Infinity } = options;

  const field = (indent: string, label: string, text: string | null, tone?: Tone): string[] => {
    if (!text?.trim()) return [];
    const lines = text.trimEnd().split(/\r?\n/);
    const shown = lines
      .slice(0, maxLines)
      .map((line) => escapeControlCharacters(truncate(line, maxLines * 100)));
    if (lines.length > shown.length)
      shown.push(`… ${formatCount(lines.length - maxLines, 'more line')}`);
    const heading = paint(tone ?? 'quiet', escapeControlCharacters(label).padEnd(LABEL_WIDTH - 1));
    return shown.map(
      (line, at) => `${indent}${at ? ' '.repeat(LABEL_WIDTH - 1) : heading} ${line}`,
    );
  };
  const notes = (indent: string, list: Note[]): string[] =>
    list.flatMap(({ level, text }) =>
      field(indent, level === 'info' ? 'note' : level, text, NOTE_TONES[level]),
    );
  const step = (shown: Step, index: number): string[] => {
    const indent = '     ';
    const ran = shown.status !== 'skipped';
    const status = paint(ran ? (shown.status === 'ok' ? 'good' : 'bad') : 'quiet', shown.status);
    const facts = [
      shown.exitCode === null ? '' : `exit ${shown.exitCode}`,
      shown.durationMs === null ? '' : formatDuration(shown.durationMs),
      escapeControlCharacters(formatPath(shown.file, context)),
    ].filter(Boolean);
    return [
      '',
      `  ${index + 1}. ${paint('strong', escapeControlCharacters(shown.hook))}  ${status}  ${paint('quiet', facts.join(' · '))}`,
      ...field(indent, 'command', shown.label ?? shown.command),
      ...field(indent, 'folder', ran && shown.folder ? formatPath(shown.folder, context) : null),
      ...shown.details.flatMap(({ title, text }) => field(indent, title, text)),
      ...field(indent, 'stdout', shown.stdout),
      ...field(indent, 'stderr', shown.stderr),
      ...field(indent, 'read as', shown.interpretation),
      ...shown.modelMessages.flatMap((words) => field(indent, 'model', words)),
      ...notes(indent, shown.notes),
    ];
  };

  const title = escapeControlCharacters([trace.event, trace.tool].filter(Boolean).join(' '));
  const verdict = trace.outcome ? paint(getTraceTone(trace), trace.outcome) : 'dry run';
  const rewrites = describeChangedArguments(trace.originalArgs, trace.args);
  return [
    `${paint('strong', title)} → ${paint('strong', verdict)}`,
    `  ${escapeControlCharacters(trace.summary)}`,
    ...field('  ', 'reason', trace.reason),
    ...field('  ', 'args', trace.originalArgs && truncate(JSON.stringify(trace.originalArgs), 300)),
    ...rewrites.flatMap((line) => field('  ', 'rewrite', line)),
    ...trace.injected.flatMap((injected) => field('  ', 'inject', JSON.stringify(injected))),
    ...notes('  ', trace.notes),
    ...trace.steps.flatMap(step),
  ].join('\n');
}

function describeChangedArguments(before: JsonObject | null, after: JsonObject | null): string[] {
  const was = new Map(Object.entries(before ?? {}));
  return [...new Set([...Object.keys(after ?? {}), ...was.keys()])].flatMap((key) => {
    const [old, now] = [JSON.stringify(was.get(key)), JSON.stringify(after?.[key])];
    return old === now ? [] : [`${key}: ${old ?? '(absent)'} → ${now ?? '(absent)'}`];
  });
}
