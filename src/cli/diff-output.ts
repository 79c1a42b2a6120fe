// Prints the result of `hookbench diff` as text, as JSON, and for GitHub.
import {
  escapeControlCharacters,
  formatOrigin,
  formatTransition,
  formatUnchecked,
  groupChanges,
  summarizeDiff,
  type Change,
  type Direction,
  type HookDiff,
  type Tone,
} from '../engine/index';
import { escapeMarkdown } from './formats/escape';
import {
  annotateUnchecked,
  appendJobSummary,
  printAnnotations,
  type Annotation,
} from './formats/github';
import { paint, print } from './output';
import { printUnchecked, toUncheckedJson } from './unchecked-output';

const NOT_COMPARED = 'Not compared';
const TONES: Record<Direction, Tone> = { weaker: 'bad', stricter: 'good', other: 'caution' };
/** The gaps between the columns, and a hook's name. A longer summary pushes only its own row along. */
const RESERVED_WIDTH = 20;
const DEFAULT_WIDTH = 120;
/** GitHub rejects a job summary of more than 1 MB. */
const MAX_SUMMARY_ROWS = 200;

export function printDiff(diff: HookDiff): void {
  const measure = (texts: string[]): number =>
    texts.reduce((widest, { length }) => Math.max(widest, length), 0);
  const { changes } = diff;
  const verdicts = changes.filter(({ kind }) => kind === 'verdict');
  const outcomeWidth = measure(verdicts.map(({ before }) => String(before)));
  const firstWidth = measure(changes.map((change) => formatTransition(change, outcomeWidth)));
  const summaries = changes.filter(formatOrigin).map(({ summary }) => summary);
  const room = (process.stdout.columns || DEFAULT_WIDTH) - firstWidth - RESERVED_WIDTH;
  const summaryWidth = measure(summaries.filter(({ length }) => length <= room));
  for (const group of groupChanges(diff)) {
    print(paint('strong', `${group.title} (${group.changes.length})`));
    for (const [at, change] of group.changes.entries()) {
      const first = formatTransition(change, outcomeWidth).padEnd(firstWidth);
      const summary = escapeControlCharacters(change.summary);
      const origin = escapeControlCharacters(formatOrigin(change));
      const rest = origin ? `${summary.padEnd(summaryWidth)}   ${paint('quiet', origin)}` : summary;
      print(`  ${paint(TONES[group.direction], first)}   ${rest}`);
      // A broken hook would say the same under a hundred rows.
      const isRepeated =
        change.traces &&
        change.kind === 'verdict' &&
        change.detail === group.changes[at - 1]?.detail;
      if (change.detail && !isRepeated)
        print(' '.repeat(firstWidth + 7) + paint('quiet', escapeControlCharacters(change.detail)));
    }
  }
  const { text, tone } = summarizeDiff(diff);
  print(paint(tone, escapeControlCharacters(text)));
  printUnchecked(diff.unchecked, diff.context, NOT_COMPARED);
}

export function toDiffJson(diff: HookDiff): object {
  const { revision, commit, compared, skipped } = diff;
  const changes = diff.changes.map((change) => {
    const { event, summary, before, after, direction, kind, system, hook, scope, detail } = change;
    return {
      ...{ event, summary, before, after, weaker: direction === 'weaker' },
      ...{ stricter: direction === 'stricter', kind, system, hook, scope, detail },
      file: change.location?.path ?? null,
      conversations: change.conversations,
    };
  });
  return {
    revision,
    commit,
    compared,
    skipped,
    changes,
    unchecked: toUncheckedJson(diff.unchecked),
  };
}

export function reportToGitHub(diff: HookDiff, isStrict: boolean): void {
  const annotations = groupChanges(diff).flatMap(({ direction, title, changes }) =>
    changes.map((change): Annotation => ({
      level: direction !== 'weaker' ? 'notice' : isStrict ? 'error' : 'warning',
      title:
        direction === 'other' ? `Changed since ${diff.revision}` : `${title} than ${diff.revision}`,
      message: describeChange(change),
      ...change.location,
    })),
  );
  const gaps = annotateUnchecked(diff.unchecked, diff.context, NOT_COMPARED);
  printAnnotations([...gaps, ...annotations], diff.context);
  appendJobSummary(formatJobSummary(diff));
}

function describeChange(change: Change): string {
  const origin = formatOrigin(change);
  const head = `${formatTransition(change)}: ${change.summary}${origin && ` (${origin})`}`;
  return change.detail ? `${head}. ${change.detail}` : head;
}

function formatJobSummary(diff: HookDiff): string {
  const tables = groupChanges(diff).flatMap(({ title, changes }) => {
    const rows = changes.slice(0, MAX_SUMMARY_ROWS).map((change) => {
      const texts = [change.summary, change.detail].flatMap((it) => (it ? escapeMarkdown(it) : []));
      const cells = [formatTransition(change), formatOrigin(change)].map(escapeMarkdown);
      return `| ${cells[0]} | ${texts.join('<br>')} | ${cells[1]} |`;
    });
    const more = changes.length - rows.length;
    return [
      `### ${title} (${changes.length})`,
      ['| Change | Call | Hook |', '| --- | --- | --- |', ...rows].join('\n'),
      ...(more > 0 ? [`The job's log has ${more} more.`] : []),
    ];
  });
  const gaps = diff.unchecked.map(
    (item) => `- ${escapeMarkdown(formatUnchecked(item, diff.context, NOT_COMPARED))}`,
  );
  return [
    '## What this change does to the hooks',
    ...tables,
    escapeMarkdown(summarizeDiff(diff).text),
    ...(gaps.length > 0 ? [gaps.join('\n')] : []),
  ].join('\n\n');
}
