import { basename } from 'node:path';
import * as vscode from 'vscode';
import { formatPath, type Context } from '../../engine/index';
import {
  formatImport,
  summarizeImport,
  type ImportPlan,
} from '../../engine/systems/antigravity/index';
import type { PreviewRequest, PreviewState } from '../../webview/import/protocol';
import { escapeNotification } from '../escape';
import { isTextPreferred } from '../replay/panel';
import type { Services } from '../services';
import { TextTabs } from '../text-tabs';
import { WebviewPage } from '../webview-page';
import { createPreviewState } from './preview-state';

const SCHEME = 'hookbench-import';

/** `keep`: do nothing, and leave what is shown, as when another import has taken over the preview. */
export type Answer = Exclude<PreviewRequest, 'diff'> | 'keep';

/** Shows a plan, in a panel or as text, and waits for the user's answer. */
export class ImportPreview implements vscode.Disposable {
  private readonly tabs = new TextTabs(SCHEME);
  private readonly page: WebviewPage<PreviewState, PreviewRequest>;
  private shown: { plan: ImportPlan; context: Context; answer(value: Answer): void } | null = null;

  constructor({ extension, commands }: Services) {
    this.page = new WebviewPage({
      extension,
      name: 'import',
      onRequest: (request) =>
        request === 'diff'
          ? void commands.attempt(() => this.showDiff())
          : this.shown?.answer(request),
      onClose: () => this.shown?.answer('cancel'),
      onStall: () => void commands.attempt(() => this.askAsText()),
    });
  }

  ask(plan: ImportPlan, context: Context): Promise<Answer> {
    this.shown?.answer('keep');
    return new Promise((answer, fail) => {
      this.shown = { plan, context, answer };
      if (isTextPreferred()) this.askAsText().catch(fail);
      else this.page.show('Import preview', createPreviewState(plan, context));
    });
  }

  async close(): Promise<void> {
    this.shown = null;
    await this.closeTabs();
    this.page.dispose();
  }

  /** A diff that stayed open would show a plan that is no longer the one in question. */
  async closeTabs(): Promise<void> {
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    const isOurs = ({ input }: vscode.Tab): boolean =>
      (input instanceof vscode.TabInputTextDiff && input.modified.scheme === SCHEME) ||
      (input instanceof vscode.TabInputText && input.uri.scheme === SCHEME);
    await vscode.window.tabGroups.close(tabs.filter(isOurs));
  }

  dispose(): void {
    vscode.Disposable.from(this.page, this.tabs).dispose();
  }

  private async showDiff(): Promise<void> {
    const { file, changes = [] } = this.shown?.plan ?? {};
    const change = changes.find(({ path }) => path === file) ?? changes.at(-1);
    if (!change) return;
    const name = basename(change.path);
    await vscode.commands.executeCommand(
      'vscode.diff',
      this.tabs.put(`now/${name}`, change.before?.text ?? ''),
      this.tabs.put(`imported/${name}`, change.after?.text ?? ''),
      `${name} (import preview)`,
      { viewColumn: vscode.ViewColumn.Beside, preview: false },
    );
  }

  /** The question is a notification, since a picker or a dialog would cover the report. */
  private async askAsText(): Promise<void> {
    if (!this.shown) return;
    const { plan, context, answer } = this.shown;
    const report = formatImport(plan, context, { isWritten: false });
    const document = await this.tabs.show('Import report', report, { preview: false });
    await vscode.languages.setTextDocumentLanguage(document, SCHEME);
    if (plan.changes.length === 0) return answer('keep');
    await this.showDiff();
    const choices: { title: string; value: Answer }[] = [
      { title: 'Import', value: 'import' },
      ...(plan.canGoGlobal
        ? [{ title: 'Preview for every workspace', value: 'global' as const }]
        : []),
      { title: 'Cancel', value: 'cancel' },
    ];
    const question = `Import into ${formatPath(plan.file, context)}? ${summarizeImport(plan)}`;
    const picked = await vscode.window.showInformationMessage(
      escapeNotification(question),
      ...choices,
    );
    answer(picked?.value ?? 'cancel');
  }
}
