// The wording of a conversation's summary, shared by the terminal and the editor.
import type { Outcome } from '../../../../model/trace';
import { OUTCOME_TONES, type Paint, type Tone } from '../../../../replay/trace-text';
import {
  escapeControlCharacters,
  formatCount,
  formatDuration,
  formatList,
} from '../../../../text/format';
import { PRE_TOOL_USE } from './events';
import type { ConversationSummary, HookTime, SummaryRow } from './summary';

/** A list of calls in a summary. The terminal and the editor show the same sections. */
interface SummarySection {
  title: string;
  explanation: string;
  tone: Tone;
  rows: SummaryRow[];
  /** More than there are rows, when only the first were kept. */
  total: number;
}

const BAR_WIDTH = 24;

export function formatHeadline({
  events,
  replayed,
  isDryRun,
  nowStopped,
  nowLetThrough,
  refusedNowStopped,
  compared,
  isPartial,
}: ConversationSummary): string {
  if (replayed === 0) return 'This conversation has none of the chosen events.';
  if (isDryRun) return `${formatCount(replayed, 'event')} would be replayed.`;
  if (!events.includes(PRE_TOOL_USE))
    return `No call was compared, since ${PRE_TOOL_USE} was not replayed.`;
  const changes = [
    nowStopped.length > 0 && `stop ${formatCount(nowStopped.length, 'call')} that went through`,
    refusedNowStopped.length > 0 &&
      `stop ${formatCount(refusedNowStopped.length, 'call')} that you refused`,
    nowLetThrough.length > 0 &&
      `let through ${formatCount(nowLetThrough.length, 'call')} that ${nowLetThrough.length === 1 ? 'was' : 'were'} stopped`,
  ].filter((change) => change !== false);
  if (changes.length > 0) return `Your current hooks would ${changes.join(', and ')}.`;
  if (compared === 0) return 'No call could be compared.';
  return isPartial
    ? `No difference was found in ${formatCount(compared, 'call')}, but the comparison is partial.`
    : 'Your current hooks stop the same calls as before.';
}

export function hasChanges(summary: ConversationSummary): boolean {
  const { nowStopped, nowLetThrough, refusedNowStopped } = summary;
  return nowStopped.length + nowLetThrough.length + refusedNowStopped.length > 0;
}

/** Where the replayed events came from, as a phrase. */
export function describeSources({ recorded, rebuilt }: ConversationSummary): string {
  if (rebuilt === 0) return 'as recorded';
  if (recorded === 0) return 'rebuilt from the transcript';
  return `${recorded} as recorded and ${rebuilt} rebuilt from the transcript`;
}

export function getSummarySections({
  nowStopped,
  nowLetThrough,
  refusedNowStopped,
  incomplete,
  incompleteCount,
}: ConversationSummary): SummarySection[] {
  const sections: SummarySection[] = [
    {
      title: 'Now stopped',
      explanation: 'Antigravity let these calls through.',
      tone: 'bad',
      rows: nowStopped,
      total: nowStopped.length,
    },
    {
      title: 'Now let through',
      explanation: 'These calls were stopped at the time.',
      tone: 'caution',
      rows: nowLetThrough,
      total: nowLetThrough.length,
    },
    {
      title: 'Refused then, stopped now',
      explanation: 'You or a permission rule refused these calls, so they never ran.',
      tone: 'caution',
      rows: refusedNowStopped,
      total: refusedNowStopped.length,
    },
    {
      title: 'Incomplete',
      explanation: 'The transcript truncated their arguments, so they are not compared.',
      tone: 'quiet',
      rows: incomplete,
      total: incompleteCount,
    },
  ];
  return sections.filter(({ rows }) => rows.length > 0);
}

/** What the replay did not cover, a sentence each. */
export function describeCoverage({
  neverFired,
  notReplayed,
  dropped,
  droppedFiles,
  notChosen,
  failed,
  skipped,
  prevented,
  subagents,
  notes,
  outcomes,
  uncompared,
  isDryRun,
}: ConversationSummary): string[] {
  const asked = (outcomes.ask ?? 0) + (outcomes.force_ask ?? 0);
  return [
    ...notes,
    skipped > 0 && `Not replayed: ${formatCount(skipped, 'record')} that had to be skipped.`,
    droppedFiles.length > 0 &&
      `No hook ran from a file that doesn't load: ${formatList(droppedFiles, 'and')}.`,
    failed.length > 0 &&
      `Crashed, timed out or gave an invalid reply: ${formatList(failed, 'and')}.`,
    notChosen.length > 0 && `Left out of this replay: ${formatList(notChosen, 'and')}.`,
    subagents > 0 &&
      `Not replayed: the calls of ${formatCount(subagents, 'subagent')}. Each has a conversation of its own.`,
    prevented > 0 &&
      `Not replayed: PostToolUse for ${formatCount(prevented, 'call')} that your hooks now stop.`,
    asked > 0 &&
      `You would be asked to confirm ${formatCount(asked, 'call')}. Nothing shows whether you were at the time.`,
    dropped.length > 0 &&
      `Can't fire, because their file doesn't load: ${formatList(dropped, 'and')}.`,
    neverFired.length > 0 &&
      `${isDryRun ? 'Would never fire' : 'Never fired'}: ${formatList(neverFired, 'and')}.`,
    notReplayed.length > 0 &&
      `Not replayed, because they handle other events: ${formatList(notReplayed, 'and')}.`,
    uncompared > 0 &&
      !isDryRun &&
      `Not compared: ${formatCount(uncompared, 'call')} whose original verdict is unknown, or may have come from a hook that was not replayed.`,
  ].filter((sentence) => sentence !== false);
}

export function formatRowReason({ change, reason, isInferred }: SummaryRow): string {
  if (isInferred) return 'Inferred: the call never ran. You may have refused it yourself.';
  return reason && change === 'now-let-through' ? `At the time: ${reason}` : (reason ?? '');
}

export function describeHookTime({ runs, totalMs, slowestMs }: HookTime): string {
  return `${formatCount(runs, 'run')}, ${formatDuration(totalMs / runs)} on average, slowest ${formatDuration(slowestMs)}`;
}

export function formatRow(row: SummaryRow, paint: Paint): string {
  const { index, outcome, event, tool, detail } = row;
  const verdict = paint(
    outcome ? OUTCOME_TONES[outcome] : 'quiet',
    (outcome ?? 'dry run').padEnd(7),
  );
  const label = escapeControlCharacters(
    `${tool ? `${event} ${tool}` : event}  ${detail}`.trimEnd(),
  );
  const reason =
    formatRowReason(row) &&
    `\n${' '.repeat(16)}${paint('quiet', escapeControlCharacters(formatRowReason(row)))}`;
  return `${paint('quiet', String(index + 1).padStart(5))}  ${verdict}  ${label}${reason}`;
}

/** The summary as plain text, for a terminal or an editor tab. */
export function formatSummary(
  summary: ConversationSummary,
  paint: Paint = (_, text) => text,
): string {
  const { replayed, events, outcomes, isDryRun } = summary;
  const counts = Object.entries(outcomes).map(([outcome, count]) =>
    paint(OUTCOME_TONES[outcome as Outcome], `${count} ${outcome}`),
  );
  const sections = getSummarySections(summary).map(({ title, explanation, tone, rows, total }) => [
    `${paint(tone, `${title} (${total})`)}  ${paint('quiet', explanation)}`,
    ...rows.map((row) => formatRow(row, paint)),
    ...(rows.length < total ? [`       … and ${total - rows.length} more`] : []),
  ]);
  const paragraphs = [
    [
      paint('strong', formatHeadline(summary)),
      ...(isDryRun
        ? []
        : [
            `${formatCount(replayed, 'event')} replayed (${events.join(', ')}): ${counts.join(', ')}`,
          ]),
    ],
    ...sections,
    describeCoverage(summary).map(escapeControlCharacters),
    isDryRun ? formatPlan(summary) : formatChart(summary.hookTimes, paint),
  ];
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** The commands that a dry run found, and how often each would run. */
export function formatPlan({ handlers }: ConversationSummary): string[] {
  return handlers.map(({ runs, hook, event, command }) =>
    escapeControlCharacters(`${runs} × ${hook} (${event}): ${command}`),
  );
}

function formatChart(times: readonly HookTime[], paint: Paint): string[] {
  const [slowest] = times;
  if (!slowest) return [];
  const width = Math.min(
    30,
    Math.max(...times.map(({ hook }) => escapeControlCharacters(hook).length)),
  );
  const bars = times.map((time) => {
    const bar = '█'.repeat(Math.ceil((time.totalMs / (slowest.totalMs || 1)) * BAR_WIDTH));
    const total = formatDuration(time.totalMs).padStart(7);
    return `  ${escapeControlCharacters(time.hook).padEnd(width)}  ${bar.padEnd(BAR_WIDTH)} ${total}  ${paint('quiet', describeHookTime(time))}`;
  });
  return [paint('strong', 'Time that each hook adds'), ...bars];
}
