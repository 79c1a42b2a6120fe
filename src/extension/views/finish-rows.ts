import type { FileReport, LocatedFinding } from '../../engine/index';
import type { Row, RowDecorator } from './row';

export function findingsByFile(reports: readonly FileReport[]): Map<string, LocatedFinding[]> {
  const byFile = new Map<string, LocatedFinding[]>();
  for (const { path, findings } of reports) {
    byFile.set(path, [...(byFile.get(path) ?? []), ...findings]);
  }
  return byFile;
}

/** Applies the decorators, and makes each key unique in the whole tree, as the view requires. */
export function finishRows(
  rows: readonly Row[],
  decorators: readonly RowDecorator[],
  parentKey = '',
): Row[] {
  const uses = new Map<string, number>();
  return rows.map((row) => {
    const use = (uses.get(row.key) ?? 0) + 1;
    uses.set(row.key, use);
    const key = `${parentKey}/${JSON.stringify(row.key)}${use}`;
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

export interface Badge {
  severity: 'error' | 'warning';
  amount: number;
}

/** The errors if there are any, else the warnings. Hints get no badge. */
export function badgeOf(findings: readonly LocatedFinding[]): Badge | null {
  for (const severity of ['error', 'warning'] as const) {
    const amount = findings.filter((finding) => finding.severity === severity).length;
    if (amount > 0) return { severity, amount };
  }
  return null;
}
