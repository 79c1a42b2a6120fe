import * as vscode from 'vscode';
import {
  escapeControlCharacters,
  formatCount,
  formatFinding,
  truncate,
  type Severity,
} from '../../engine/index';
import { getBadge, getRowId, type Badge } from './hook-rows';
import type { Row } from './row';

export const OPEN_ROW = 'hookbench.openRow';

const DECORATION_SCHEME = 'hookbench-row';
const SEVERITY_ICONS: Record<Severity, string> = {
  error: 'error',
  warning: 'warning',
  hint: 'lightbulb',
};
const FINDINGS_IN_TOOLTIP = 5;

export function toTreeItem(row: Row): vscode.TreeItem {
  const { None, Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
  const { Checked, Unchecked } = vscode.TreeItemCheckboxState;
  const label = escapeControlCharacters(truncate(row.label, 200));
  const description = escapeControlCharacters(truncate(row.description.join(' · '), 200));
  const badge = getBadge(row.findings);
  const accessibleParts = [label, description, badge && formatCount(badge.count, badge.severity)];
  const color = row.icon.color ?? (row.isInactive ? 'disabledForeground' : null);
  return {
    id: getRowId(row),
    label,
    description,
    tooltip: createTooltip(row),
    iconPath: new vscode.ThemeIcon(row.icon.name, color ? new vscode.ThemeColor(color) : undefined),
    resourceUri: toDecorationUri(badge, row.isInactive),
    contextValue: row.contextValue,
    collapsibleState: row.children.length === 0 ? None : row.isExpanded ? Expanded : Collapsed,
    checkboxState:
      row.checked === null
        ? undefined
        : { state: row.checked ? Checked : Unchecked, tooltip: row.checked ? 'Disable' : 'Enable' },
    command:
      (row.file ?? row.uncheckedFile)
        ? { command: OPEN_ROW, title: 'Open', arguments: [row] }
        : undefined,
    accessibilityInformation: { label: accessibleParts.filter(Boolean).join(', ') },
  };
}

function createTooltip({ tooltip, findings }: Row): vscode.MarkdownString {
  const markdown = new vscode.MarkdownString('', true);
  for (const paragraph of tooltip) markdown.appendText(truncate(paragraph, 1000) + '\n');
  for (const finding of findings.slice(0, FINDINGS_IN_TOOLTIP)) {
    markdown
      .appendMarkdown(`$(${SEVERITY_ICONS[finding.severity]}) `)
      .appendText(`${formatFinding(finding)}\n`);
  }
  const rest = findings.length - FINDINGS_IN_TOOLTIP;
  return rest > 0 ? markdown.appendText(`And ${formatCount(rest, 'more finding')}.`) : markdown;
}

/** VS Code colours and badges only rows that have a URI, so both are encoded in a made-up one. */
function toDecorationUri(badge: Badge | null, isInactive: boolean): vscode.Uri | undefined {
  const path = badge ? `/${badge.severity}/${badge.count}` : isInactive ? '/inactive' : null;
  return path === null ? undefined : vscode.Uri.from({ scheme: DECORATION_SCHEME, path });
}

export const rowDecorationProvider: vscode.FileDecorationProvider = {
  provideFileDecoration({ scheme, path }) {
    if (scheme !== DECORATION_SCHEME) return undefined;
    const [, style, count] = path.split('/');
    if (style === 'inactive')
      return { color: new vscode.ThemeColor('list.deemphasizedForeground') };
    return {
      badge: Number(count) > 9 ? '9+' : count,
      color: new vscode.ThemeColor(`list.${style}Foreground`),
    };
  },
};
