// The steps from checked hook files to the rows of the Hooks view, with no use of VS Code.
import type { FileReport, HookSet, Finding } from '../../engine/index';
import type { Row, RowDecorator, TreeLayout } from './row';
import { ShownRows } from './shown-rows';
import { createUncheckedRows } from './unchecked-rows';

export function buildRows(
  set: HookSet,
  reports: readonly FileReport[],
  layout: TreeLayout,
  decorators: readonly RowDecorator[] = [],
): Row[] {
  const findings = new Map<string, Finding[]>();
  for (const report of reports) {
    findings.set(report.path, [...(findings.get(report.path) ?? []), ...report.findings]);
  }
  return finishRows([...layout({ set, findings }), ...createUncheckedRows(set)], decorators, '');
}

/** Applies the decorators, and makes each key unique in the whole tree, as the view requires. */
function finishRows(
  rows: readonly Row[],
  decorators: readonly RowDecorator[],
  parentKey: string,
): Row[] {
  const keyCounts = new Map<string, number>();
  return rows.map((row) => {
    const occurrence = (keyCounts.get(row.key) ?? 0) + 1;
    keyCounts.set(row.key, occurrence);
    const key = `${parentKey}/${JSON.stringify(row.key)}${occurrence}`;
    const additions = decorators.map((decorate) => decorate(row));
    return {
      ...row,
      key,
      description: [...row.description, ...additions.flatMap((added) => added?.description ?? [])],
      tooltip: [...row.tooltip, ...additions.flatMap((added) => added?.tooltip ?? [])],
      children: finishRows(row.children, decorators, key),
    };
  });
}

export function createShownRows(buildTopRows: () => Row[] | Promise<Row[]>): ShownRows<Row> {
  return new ShownRows<Row>({
    getChildren: (parent) => parent?.children ?? buildTopRows(),
    getId: getRowId,
    // Positions in the file are left out: typing moves them all, and the view doesn't show them.
    getAppearance: (row) =>
      JSON.stringify([
        row.label,
        row.description,
        row.tooltip,
        row.icon,
        row.checked,
        row.isInactive,
        row.isExpanded,
        row.contextValue,
        row.findings.map(({ severity, message }) => [severity, message]),
      ]),
  });
}

/** VS Code would remember a row without children as collapsed, and hide its first children. */
export function getRowId({ key, children }: Row): string {
  return children.length === 0 ? `${key} leaf` : key;
}

export interface Badge {
  severity: 'error' | 'warning';
  count: number;
}

/** Counts the errors if there are any, else the warnings. Hints get no badge. */
export function getBadge(findings: readonly Finding[]): Badge | null {
  for (const severity of ['error', 'warning'] as const) {
    const count = findings.filter((finding) => finding.severity === severity).length;
    if (count > 0) return { severity, count };
  }
  return null;
}
