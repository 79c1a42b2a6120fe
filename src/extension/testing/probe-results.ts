import * as vscode from 'vscode';
import { getIgnoreOffers, PathWatcher, type FileReport, type HookSet } from '../../engine/index';
import { toDiagnostic } from '../finding-diagnostic';
import { IGNORE_COMMAND } from '../language/ignore-rule';
import type { Services } from '../services';
import { locateFindings, trackFindings, type TrackedFinding } from './probe-findings';

const SOURCE = 'hookbench probe';

/** A probe's findings in Problems and in the tree, until their handler or its script changes. */
export class ProbeResults implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection(SOURCE);
  private readonly watcher = new PathWatcher(() => void this.show());
  private readonly listener: vscode.Disposable;
  private readonly actions = vscode.languages.registerCodeActionsProvider(
    { scheme: 'file' },
    {
      provideCodeActions: ({ uri }, _, { diagnostics }) => this.getIgnoreActions(uri, diagnostics),
    },
    { providedCodeActionKinds: [vscode.CodeActionKind.QuickFix] },
  );
  private tracked: TrackedFinding[] = [];

  constructor(private readonly services: Pick<Services, 'store' | 'tree'>) {
    this.listener = services.store.onDidChange(() => this.tracked.length > 0 && this.show());
  }

  /** Replaces the findings on one hook, or on all. */
  async publish(reports: readonly FileReport[], set: HookSet, hook?: string): Promise<void> {
    const kept = this.tracked.filter(({ finding }) => hook !== undefined && finding.hook !== hook);
    this.tracked = [...kept, ...trackFindings(reports, set)];
    await this.services.store.refresh();
    await this.show();
  }

  dispose(): void {
    vscode.Disposable.from(this.diagnostics, this.watcher, this.listener, this.actions).dispose();
  }

  private async getIgnoreActions(
    uri: vscode.Uri,
    diagnostics: readonly vscode.Diagnostic[],
  ): Promise<vscode.CodeAction[]> {
    const own = diagnostics.filter(({ source }) => source === SOURCE);
    if (own.length === 0) return [];
    const { set } = await this.services.store.getSnapshot();
    const file = set.files.find(({ path }) => path === uri.fsPath);
    if (!file) return [];
    const shown = locateFindings(this.tracked, set).find(({ path }) => path === file.path);
    const offers = (shown?.findings ?? [])
      .filter(({ line, column }) =>
        own.some(({ range }) => range.start.isEqual(new vscode.Position(line - 1, column - 1))),
      )
      .flatMap((finding) => getIgnoreOffers(finding, file, set.context));
    return [...new Map(offers.map(({ title, request }) => [title, request]))].map(
      ([title, request]) => ({
        title,
        kind: vscode.CodeActionKind.QuickFix,
        command: { title, command: IGNORE_COMMAND, arguments: [request] },
      }),
    );
  }

  private async show(): Promise<void> {
    const { set } = await this.services.store.getSnapshot();
    this.watcher.watch(this.tracked.flatMap(({ scripts }) => scripts.map(({ path }) => path)));
    this.diagnostics.clear();
    const reports = locateFindings(this.tracked, set);
    reports.forEach(({ path, findings }, at) =>
      this.diagnostics.set(
        vscode.Uri.file(path),
        findings.map((finding) => toDiagnostic(finding, set.files[at]?.text ?? '', SOURCE)),
      ),
    );
    this.services.tree.setFindings(SOURCE, reports);
  }
}
