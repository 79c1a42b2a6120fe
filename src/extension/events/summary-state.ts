import {
  escapeControlCharacters,
  formatCount,
  formatDuration,
  OUTCOME_TONES,
  type Outcome,
} from '../../engine/index';
import {
  describeHookTime,
  rowReason,
  summaryHeadline,
  summaryRemarks,
  summarySections,
  type SummaryRow,
} from '../../engine/systems/antigravity/index';
import type { RowList, SummaryState } from '../../webview/conversation/protocol';
import { MAX_ROWS, type ConversationRun } from './conversation-run';

export function summaryState({
  conversation,
  summary,
  rows,
  traces,
  skipped,
}: ConversationRun): SummaryState {
  const { replayed, events, outcomes, nowStopped, nowLetThrough, hookTimes } = summary;
  const listOf = (listed: SummaryRow[], total: number): Pick<RowList, 'rows' | 'total'> => ({
    total,
    rows: listed.slice(0, MAX_ROWS).map((row) => ({
      index: row.index,
      outcome: row.outcome ?? '',
      tone: row.outcome ? OUTCOME_TONES[row.outcome] : 'quiet',
      name: escapeControlCharacters(
        events.length > 1
          ? [row.event, row.tool].filter(Boolean).join(' ')
          : (row.tool ?? row.event),
      ),
      detail: escapeControlCharacters(row.detail),
      reason: escapeControlCharacters(rowReason(row)),
      hasTrace: traces.has(row.index),
    })),
  });
  const source = conversation.recordings.length > 0 ? 'as recorded' : 'rebuilt from the transcript';
  const slowestMs = hookTimes[0]?.totalMs || 1;
  return {
    title: escapeControlCharacters(conversation.title ?? conversation.id),
    headline: summaryHeadline(summary),
    differs: nowStopped.length + nowLetThrough.length > 0,
    scope: `${formatCount(replayed, 'event')} replayed (${events.join(', ')}), ${source}.`,
    outcomes: Object.entries(outcomes).map(([name, times]) => ({
      name,
      times,
      tone: OUTCOME_TONES[name as Outcome],
    })),
    lists: summarySections(summary).map((section) => ({
      ...section,
      ...listOf(section.rows, section.total),
    })),
    all: { title: 'All events', explanation: '', tone: 'quiet', ...listOf(rows, replayed) },
    times: hookTimes.map((time) => ({
      hook: escapeControlCharacters(time.hook),
      share: time.totalMs / slowestMs,
      total: formatDuration(time.totalMs),
      detail: describeHookTime(time),
    })),
    remarks: [...summaryRemarks(summary), ...skipped].map(escapeControlCharacters),
  };
}
