// The wording of a conversation's summary, shared by the terminal and the editor.
import type { Outcome } from '../../../../model/trace';
import { OUTCOME_TONES, type Paint, type Tone } from '../../../../replay/trace-text';
import {
  escapeControlCharacters,
  formatCount,
  formatDuration,
  formatList,
  truncate,
} from '../../../../text/format';
import { PRE_TOOL_USE } from './events';
import type { Action, ActionRow, ConversationSummary, HookTime, SummaryRow } from './summary';

/** A list of calls in a summary. The terminal and the editor show the same sections. */
interface SummarySection {
  title: string;
  explanation: string;
  tone: Tone;
  rows: SummaryRow[];
  /** More than there are rows, when only the first were kept. */
  total: number;
}

interface TimeChart {
  title: string;
  /** `fraction` is a fraction of the longest bar. */
  bars: { label: string; fraction: number; total: string; detail: string }[];
}

const BAR_WIDTH = 24;
const MAX_LABEL_WIDTH = 40;
const MAX_TURN_BARS = 20;

/** In the order in which a summary gives them. */
const ACTIONS: { list: Action; verb: string; explanation: string; tone: Tone }[] = [
  { list: 'wouldDeny', verb: 'deny', explanation: 'These calls would not run.', tone: 'bad' },
  {
    list: 'wouldAsk',
    verb: 'ask about',
    explanation: 'You would be asked to confirm. Nothing shows whether you were at the time.',
    tone: 'caution',
  },
  {
    list: 'wouldRewrite',
    verb: 'rewrite',
    explanation: 'These calls would get other arguments.',
    tone: 'caution',
  },
  {
    list: 'wouldFail',
    verb: 'fail on',
    explanation: 'A hook crashes, times out or gives an invalid reply.',
    tone: 'bad',
  },
  {
    list: 'wouldApprove',
    verb: 'auto-approve',
    explanation: 'These calls would run without asking you.',
    tone: 'caution',
  },
];

const PAST_TEXTS: Record<NonNullable<ActionRow['past']>, string> = {
  'went-through': 'It went through at the time',
  stopped: 'It was stopped at the time',
  refused: 'It was refused at the time',
  unknown: 'What happened at the time is unknown',
};

/** What the current hooks would do. If that is nothing, how they compare with the past. */
export function formatHeadline(summary: ConversationSummary): string {
  const parts = ACTIONS.filter(({ list }) => summary[list].length > 0).map(({ list, verb }) => {
    const rows = summary[list];
    const noun = rows.every(({ past }) => past !== null) ? 'call' : 'event';
    return `${verb} ${formatCount(rows.length, noun)}`;
  });
  return parts.length > 0
    ? `Your current hooks would ${formatList(parts, 'and')}.`
    : describeChanges(summary, 'Your current hooks');
}

/** The line under the headline. It is empty when the headline is the comparison. */
export function formatComparison(summary: ConversationSummary): string {
  return hasActions(summary) ? describeChanges(summary, 'They') : '';
}

function describeChanges(
  {
    events,
    replayed,
    isDryRun,
    nowStopped,
    nowLetThrough,
    refusedNowStopped,
    compared,
    isPartial,
  }: ConversationSummary,
  subject: string,
): string {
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
  if (changes.length > 0) return `${subject} would ${changes.join(', and ')}.`;
  if (compared === 0) return 'No call could be compared.';
  return isPartial
    ? `No difference was found in ${formatCount(compared, 'call')}, but the comparison is partial.`
    : `${subject} stop the same calls as before.`;
}

function hasActions(summary: ConversationSummary): boolean {
  return ACTIONS.some(({ list }) => summary[list].length > 0);
}

/** `same` means that every call was compared, none differs, and the hooks leave them all alone. */
export function getResult(summary: ConversationSummary): 'changed' | 'partial' | 'acts' | 'same' {
  const { nowStopped, nowLetThrough, refusedNowStopped, isPartial } = summary;
  if (nowStopped.length + nowLetThrough.length + refusedNowStopped.length > 0) return 'changed';
  return isPartial ? 'partial' : hasActions(summary) ? 'acts' : 'same';
}

/** Where the replayed events came from, as a phrase. */
export function describeSources({ recorded, rebuilt }: ConversationSummary): string {
  if (rebuilt === 0) return 'as recorded';
  if (recorded === 0) return 'rebuilt from the transcript';
  return `${recorded} as recorded and ${rebuilt} rebuilt from the transcript`;
}

export function getSummarySections(summary: ConversationSummary): SummarySection[] {
  const { nowLetThrough, incomplete, incompleteCount } = summary;
  const sections: SummarySection[] = [
    ...ACTIONS.map(({ list, verb, explanation, tone }) => ({
      title: `Would ${verb}`,
      explanation,
      tone,
      // The calls that differ come first, since a long list is cut short.
      rows: summary[list].toSorted((a, b) => Number(differs(b)) - Number(differs(a))),
      total: summary[list].length,
    })),
    {
      title: 'Now let through',
      explanation: 'These calls were stopped at the time.',
      tone: 'caution',
      rows: nowLetThrough,
      total: nowLetThrough.length,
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

function differs({ change }: SummaryRow): boolean {
  return change !== null && change !== 'incomplete';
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
  uncompared,
  isDryRun,
}: ConversationSummary): string[] {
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

export function formatRowReason(row: SummaryRow | ActionRow): string {
  const { change, reason, isInferred } = row;
  if ('past' in row) {
    const caveat = change === 'incomplete' && 'Its arguments are incomplete';
    return [reason, row.past && PAST_TEXTS[row.past], caveat].filter(Boolean).join(' · ');
  }
  if (isInferred) return 'Inferred: the call never ran. You may have refused it yourself.';
  return reason && change === 'now-let-through' ? `At the time: ${reason}` : (reason ?? '');
}

function describeHookTime({ runs, totalMs, slowestMs }: HookTime): string {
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
      ...[formatComparison(summary)].filter(Boolean),
      ...(isDryRun
        ? []
        : [
            `${formatCount(replayed, 'event')} replayed (${events.join(', ')}): ${counts.join(', ')}`,
          ]),
    ],
    ...sections,
    describeCoverage(summary).map(escapeControlCharacters),
    ...(isDryRun
      ? [formatPlan(summary)]
      : getTimeCharts(summary).map((chart) => formatChart(chart, paint))),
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

/** The time by hook and by turn. There is no chart if no hook ran. */
export function getTimeCharts({ hookTimes, turnTimes }: ConversationSummary): TimeChart[] {
  if (hookTimes.length === 0) return [];
  const slowestTurns = turnTimes
    .toSorted((a, b) => b.totalMs - a.totalMs)
    .slice(0, MAX_TURN_BARS)
    .sort((a, b) => a.turn - b.turn);
  const cut =
    turnTimes.length > MAX_TURN_BARS
      ? ` (the slowest ${MAX_TURN_BARS} of ${turnTimes.length})`
      : '';
  return [
    createChart(
      'Time that each hook adds',
      hookTimes.map((time) => [time.hook, time.totalMs, describeHookTime(time)]),
    ),
    createChart(
      `Time that hooks add to each turn${cut}`,
      slowestTurns.map(({ turn, prompt, events, runs, totalMs }) => [
        prompt ? `${turn}. ${truncate(prompt, MAX_LABEL_WIDTH - 6)}` : `Turn ${turn}`,
        totalMs,
        `${formatCount(runs, 'run')} on ${formatCount(events, 'event')}`,
      ]),
    ),
  ];
}

function createChart(
  title: string,
  times: [label: string, ms: number, detail: string][],
): TimeChart {
  const longestMs = Math.max(...times.map(([, ms]) => ms)) || 1;
  const bars = times.map(([label, ms, detail]) => ({
    label: escapeControlCharacters(label),
    fraction: ms / longestMs,
    total: formatDuration(ms),
    detail,
  }));
  return { title, bars };
}

function formatChart({ title, bars }: TimeChart, paint: Paint): string[] {
  const width = Math.min(MAX_LABEL_WIDTH, Math.max(...bars.map(({ label }) => label.length)));
  const lines = bars.map(({ label, fraction, total, detail }) => {
    const bar = '█'.repeat(Math.ceil(fraction * BAR_WIDTH));
    return `  ${label.padEnd(width)}  ${bar.padEnd(BAR_WIDTH)} ${total.padStart(7)}  ${paint('quiet', detail)}`;
  });
  return [paint('strong', title), ...lines];
}
