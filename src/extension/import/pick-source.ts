import * as vscode from 'vscode';
import { formatCount, formatPath } from '../../engine/index';
import { findImportCandidates } from '../../engine/systems/antigravity/index';
import { escapeLabel } from '../escape';
import type { Snapshot } from '../store/hook-store';

interface SourceItem extends vscode.QuickPickItem {
  /** A path, or what to browse for. */
  source: string | vscode.OpenDialogOptions;
}

const BROWSE: SourceItem[] = [
  {
    label: '$(file) Another file…',
    source: { title: "Another agent's hooks", filters: { JSON: ['json'] } },
  },
  {
    label: "$(folder) A plugin's folder…",
    source: { title: 'A Claude-format plugin', canSelectFiles: false, canSelectFolders: true },
  },
];

export async function pickSource({
  set: { context },
  reports,
}: Snapshot): Promise<string | undefined> {
  const createItem = (path: string, icon: string, description: string): SourceItem => ({
    label: `$(${icon}) ${escapeLabel(formatPath(path, context).replace(/^\.$/, 'This folder'))}`,
    description,
    source: path,
  });
  const pasted = reports.filter(({ findings }) =>
    findings.some(({ rule }) => rule === 'foreign-format'),
  );
  const found = [
    ...pasted.map(({ path }) => createItem(path, 'warning', "in another agent's format")),
    ...findImportCandidates(context).map(({ path, agentTitle, isPlugin, handlers }) => {
      const count = handlers === null ? "can't be read" : formatCount(handlers, 'hook');
      return createItem(
        path,
        isPlugin ? 'extensions' : 'json',
        `${agentTitle}${isPlugin ? ' plugin' : ''} · ${count}`,
      );
    }),
  ];
  const picked = await vscode.window.showQuickPick([...found, ...BROWSE], {
    title: 'Import hooks',
    placeHolder:
      found.length > 0
        ? 'Select the hooks to import. You will see a preview first.'
        : 'No Claude Code, Gemini CLI or Codex hooks were found in the usual locations.',
    matchOnDescription: true,
  });
  if (typeof picked?.source !== 'object') return picked?.source;
  return (
    await vscode.window.showOpenDialog({ ...picked.source, openLabel: 'Preview import' })
  )?.[0]?.fsPath;
}
