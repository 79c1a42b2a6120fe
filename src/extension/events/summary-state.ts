import {
  escapeControlCharacters,
  formatCount,
  OUTCOME_TONES,
  type Outcome,
} from '../../engine/index';
import {
  formatComparison,
  formatRowReason,
  formatHeadline,
  describeCoverage,
  describeSources,
  getSummarySections,
  getResult,
  getTimeCharts,
  type SummaryRow,
} from '../../engine/systems/antigravity/index';
import type { RowList, SummaryState } from '../../webview/conversation/protocol';
import { MAX_ROWS, type ConversationRun } from './conversation-run';

/** The summary as its webview shows it: formatted, escaped, and limited to `MAX_ROWS` a list. */
export function createSummaryState({
  conversation,
  summary,
  rows,
  traces,
  notes,
}: ConversationRun): SummaryState {
  const { replayed, events, outcomes } = summary;
  const toRowList = (listed: SummaryRow[], total: number): Pick<RowList, 'rows' | 'total'> => ({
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
      reason: escapeControlCharacters(formatRowReason(row)),
      hasTrace: traces.has(row.index),
    })),
  });
  const source = replayed > 0 ? `, ${describeSources(summary)}` : '';
  return {
    title: escapeControlCharacters(conversation.title ?? conversation.id),
    headline: formatHeadline(summary),
    comparison: formatComparison(summary),
    result: getResult(summary),
    scope: `${formatCount(replayed, 'event')} replayed (${events.join(', ')})${source}.`,
    coverage: describeCoverage(summary).map(escapeControlCharacters),
    outcomes: Object.entries(outcomes).map(([name, count]) => ({
      name,
      count,
      tone: OUTCOME_TONES[name as Outcome],
    })),
    lists: getSummarySections(summary).map((section) => ({
      ...section,
      ...toRowList(section.rows, section.total),
    })),
    all: { title: 'All events', explanation: '', tone: 'quiet', ...toRowList(rows, replayed) },
    charts: getTimeCharts(summary),
    notes: notes.map(({ text }) => escapeControlCharacters(text)),
  };
}
