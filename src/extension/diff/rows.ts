// The Hook changes panel as plain data.
import {
  formatOrigin,
  formatPath,
  formatTrace,
  formatTransition,
  formatUnchecked,
  groupChanges,
  type Change,
  type Context,
  type Direction,
  type HookDiff,
  type Trace,
} from '../../engine/index';

export interface ChangeRow {
  label: string;
  description: string;
  /** Lines of plain text. */
  tooltip: string[];
  icon: { name: string; color?: string } | null;
  /** What a click opens: both traces, or else the file. */
  traces: Change['traces'];
  location: Change['location'];
  isExpanded: boolean;
  children: ChangeRow[];
}

const ICONS: Record<Direction, ChangeRow['icon']> = {
  weaker: { name: 'arrow-down', color: 'list.errorForeground' },
  stricter: { name: 'arrow-up', color: 'testing.iconPassed' },
  other: { name: 'diff-modified' },
};
const WARNING = { name: 'warning', color: 'list.warningForeground' };
/** A longer list would push the next heading out of sight. */
const MAX_EXPANDED_ROWS = 20;

function createRow(fields: Pick<ChangeRow, 'label'> & Partial<ChangeRow>): ChangeRow {
  const blank = { description: '', tooltip: [], icon: null, traces: null, location: null };
  return { ...blank, isExpanded: false, children: [], ...fields };
}

export function createChangeRows(diff: HookDiff): ChangeRow[] {
  const { context, unchecked } = diff;
  const groups = groupChanges(diff).map(({ direction, title, changes }) =>
    createRow({
      label: `${title} (${changes.length})`,
      isExpanded: direction === 'weaker' || changes.length <= MAX_EXPANDED_ROWS,
      children: changes.map(toRow),
    }),
  );
  if (unchecked.length === 0) return groups;
  const gaps = unchecked.map((item) =>
    createRow({
      label: formatPath(item.path, context),
      description: item.reason,
      tooltip: [formatUnchecked(item, context, 'Not compared')],
      icon: item.level === 'warning' ? WARNING : { name: 'info' },
      location: { path: item.path },
    }),
  );
  const label = `Not compared (${gaps.length})`;
  return [...groups, createRow({ label, isExpanded: true, children: gaps })];
}

function toRow(change: Change): ChangeRow {
  const { kind, direction, summary, detail, traces, location } = change;
  const transition = kind === 'hook' || kind === 'setting' ? '' : formatTransition(change);
  const origin = formatOrigin(change);
  return createRow({
    label: transition ? `${transition}: ${summary}` : summary.replace(/^the/, 'The'),
    description: [origin, detail].filter(Boolean).join(' · '),
    tooltip: [summary, [transition, origin].filter(Boolean).join(' · '), detail ?? ''].filter(
      Boolean,
    ),
    icon: ICONS[direction],
    traces,
    location,
  });
}

/** It has no times, which would mark every handler's line as changed. */
export function formatComparableTrace(trace: Trace, context: Context): string {
  const steps = trace.steps.map((step) => ({ ...step, durationMs: null }));
  return `${formatTrace({ ...trace, steps }, context)}\n`;
}
