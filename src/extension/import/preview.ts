import { basename } from 'node:path';
import * as vscode from 'vscode';
import type { ImportPlan } from '../../engine/systems/antigravity/index';
import { TextTabs } from '../text-tabs';

const SCHEME = 'hookbench-import';

/** Read-only tabs: the change to hooks.json as a diff, and the report beside it. */
export class ImportPreview implements vscode.Disposable {
  private readonly tabs = new TextTabs(SCHEME);

  async showChange({ file, changes }: ImportPlan): Promise<void> {
    const change = changes.find(({ path }) => path === file) ?? changes.at(-1);
    if (!change) return;
    const name = basename(change.path);
    await vscode.commands.executeCommand(
      'vscode.diff',
      this.tabs.put(`now/${name}`, change.before?.text ?? ''),
      this.tabs.put(`imported/${name}`, change.after?.text ?? ''),
      `${name} (import preview)`,
      { viewColumn: vscode.ViewColumn.One, preview: false },
    );
  }

  async showReport(report: string): Promise<void> {
    const shown = vscode.window.visibleTextEditors.find(
      ({ document }) => document.languageId === SCHEME,
    );
    const options = {
      viewColumn: shown?.viewColumn ?? vscode.ViewColumn.Two,
      preview: false,
      preserveFocus: true,
    };
    const document = await this.tabs.show('Import report', report, options);
    await vscode.languages.setTextDocumentLanguage(document, SCHEME);
  }

  async close({ keepsReport }: { keepsReport: boolean }): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const isOurs = ({ input }: vscode.Tab): boolean =>
      (input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME) ||
      (!keepsReport && input instanceof vscode.TabInputText && input.uri.scheme === SCHEME);
    await vscode.window.tabGroups.close(tabs.filter(isOurs));
  }

  dispose(): void {
    this.tabs.dispose();
  }
}
