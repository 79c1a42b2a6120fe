import type { Context } from '../model/context';
import {
  WOULD_RUN,
  findNote,
  type Note,
  type Outcome,
  type Step,
  type Trace,
} from '../model/trace';
import { escapeControlCharacters, formatCount, formatDuration, truncate } from '../text/format';
import type { JsonObject } from '../text/json';
import { formatPath } from '../text/paths';
import { getCauses, getOutputFolders, getShortModelMessages, getStatedReason } from './cause';
import { hasMissingHooks } from './coverage-notes';
import { findLocations, type LocationLink } from './locations';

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
  /** Longer texts are truncated, with a count of what was left out. */
  maxLines?: number;
}

/** A good outcome is shown as a caution if a hook failed, or anything else casts doubt on it. */
export function getTraceTone({ outcome, notes, steps }: Trace): Tone {
  if (outcome === null) return 'quiet';
  const isInDoubt =
    steps.some(({ status }) => status !== 'ok' && status !== 'skipped') ||
    [notes, ...steps.map((step) => step.notes)].flat().some(({ level }) => level !== 'info');
  return OUTCOME_TONES[outcome] === 'good' && isInDoubt ? 'caution' : OUTCOME_TONES[outcome];
}

/** What must follow a good outcome's name for it to be true, if anything. */
export function getTraceCaveat(trace: Trace): string {
  const isGood = trace.outcome !== null && OUTCOME_TONES[trace.outcome] === 'good';
  return isGood && hasMissingHooks(trace) ? ', but not every hook was in play' : '';
}

/** The trace as plain text, for a terminal or an editor tab. */
export function formatTrace(
  trace: Trace,
  context: Context,
  options: TraceTextOptions = {},
): string {
  return formatSections(trace, context, options)
    .map(({ text }) => text)
    .join('\n');
}

/** The places in files that the text of `formatTrace` names. */
export function findTraceLinks(trace: Trace, context: Context): LocationLink[] {
  let end = 0;
  return formatSections(trace, context, {}).flatMap(({ text, step }) => {
    const start = end;
    end += text.length + 1;
    return findLocations(text, getOutputFolders(step, context), context.home).map((link) => ({
      ...link,
      span: { ...link.span, offset: start + link.span.offset },
    }));
  });
}

/** The verdict, then the handlers that ran, then the others. */
function formatSections(
  trace: Trace,
  context: Context,
  options: TraceTextOptions,
): { text: string; step?: Step }[] {
  const { paint = (_, text) => text, maxLines = Infinity } = options;

  const formatField = (
    indent: string,
    label: string,
    text: string | null,
    tone?: Tone,
  ): string[] => {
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
  const formatNotes = (indent: string, list: Note[]): string[] =>
    list.flatMap(({ level, text }) =>
      formatField(indent, level === 'info' ? 'note' : level, text, NOTE_TONES[level]),
    );
  const formatStep = (step: Step, index: number): string[] => {
    const indent = '     ';
    const ran = step.status !== 'skipped';
    const status = paint(ran ? (step.status === 'ok' ? 'good' : 'bad') : 'quiet', step.status);
    const details = [
      step.exitCode === null ? '' : `exit ${step.exitCode}`,
      step.durationMs === null ? '' : formatDuration(step.durationMs),
      escapeControlCharacters(formatPath(step.file, context)),
    ].filter(Boolean);
    return [
      '',
      `  ${index + 1}. ${paint('strong', escapeControlCharacters(step.hook))}  ${status}  ${paint('quiet', details.join(' · '))}`,
      ...formatField(indent, 'command', step.label ?? step.command),
      ...formatField(
        indent,
        'folder',
        ran && step.folder ? formatPath(step.folder, context) : null,
      ),
      ...step.details.flatMap(({ title, text }) => formatField(indent, title, text)),
      ...formatField(indent, 'stdout', step.stdout),
      ...formatField(indent, 'stderr', step.stderr),
      ...formatField(indent, 'read as', step.interpretation),
      ...getShortModelMessages(step).flatMap((message) => formatField(indent, 'model', message)),
      ...formatNotes(indent, step.notes),
    ];
  };

  const formatSkipped = ({ hook, notes }: Step, index: number): string => {
    const reason = escapeControlCharacters(notes.map(({ text }) => text).join(' '));
    return `  ${index + 1}. ${paint('strong', escapeControlCharacters(hook))}  ${paint('quiet', `skipped  ${reason}`)}`;
  };

  const causes = getCauses(trace, context).flatMap(({ step, text, location }, _, all) => {
    const hook = all.length > 1 ? `${trace.steps[step]?.hook}: ` : '';
    const place = location ? ` at ${formatPath(location.path, context)}:${location.line}` : '';
    return formatField('  ', 'cause', hook + text + place, 'bad');
  });
  const title = escapeControlCharacters([trace.event, trace.tool].filter(Boolean).join(' '));
  const verdict = trace.outcome ? paint(getTraceTone(trace), trace.outcome) : 'dry run';
  const rewrites = describeChangedArguments(trace.originalArgs, trace.args);
  const head = [
    `${paint('strong', title)} → ${paint('strong', verdict)}${getTraceCaveat(trace)}`,
    `  ${escapeControlCharacters(trace.summary)}`,
    ...causes,
    ...formatField('  ', 'reason', getStatedReason(trace)),
    ...formatField(
      '  ',
      'args',
      trace.originalArgs && truncate(JSON.stringify(trace.originalArgs), 300),
    ),
    ...rewrites.flatMap((line) => formatField('  ', 'rewrite', line)),
    ...trace.injected.flatMap((injected) => formatField('  ', 'inject', JSON.stringify(injected))),
    ...formatNotes('  ', trace.notes),
  ];
  const isSkipped = ({ status, notes }: Step): boolean =>
    status === 'skipped' && !findNote<string>(notes, WOULD_RUN.code);
  const ran = trace.steps.filter((step) => !isSkipped(step));
  const skipped = trace.steps
    .filter(isSkipped)
    .map((step, at) => formatSkipped(step, ran.length + at));
  return [
    { text: head.join('\n') },
    ...ran.map((step, index) => ({ text: formatStep(step, index).join('\n'), step })),
    ...(skipped.length > 0 ? [{ text: ['', ...skipped].join('\n') }] : []),
  ];
}

export function describeChangedArguments(
  before: JsonObject | null,
  after: JsonObject | null,
  maxLength = Infinity,
): string[] {
  const oldArgs = new Map(Object.entries(before ?? {}));
  return [...new Set([...Object.keys(after ?? {}), ...oldArgs.keys()])].flatMap((key) => {
    const [old, now] = [JSON.stringify(oldArgs.get(key)), JSON.stringify(after?.[key])];
    const show = (json = '(absent)'): string => truncate(json, maxLength);
    return old === now ? [] : [`${key}: ${show(old)} → ${show(now)}`];
  });
}
