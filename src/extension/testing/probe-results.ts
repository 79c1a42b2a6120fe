import * as vscode from 'vscode';
import {
  createPositionFinder,
  escapeControlCharacters,
  formatFinding,
  getEnd,
  getRuleDocsLineUrl,
  PathWatcher,
  type FileReport,
  type HookSet,
  type Finding,
  type Severity,
} from '../../engine/index';
import type { Services } from '../services';
import { locateFindings, trackFindings, type TrackedFinding } from './probe-findings';
import { toVscodePosition } from './test-catalog';

const SOURCE = 'hookbench probe';
// The editor's own "hint" is never listed in Problems.
const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  hint: vscode.DiagnosticSeverity.Information,
};

/** A probe's findings in Problems and in the tree, until their handler or its script changes. */
export class ProbeResults implements vscode.Disposable {
  private readonly diagnostics = vscode.languages.createDiagnosticCollection(SOURCE);
  private readonly watcher = new PathWatcher(() => void this.show());
  private readonly listener: vscode.Disposable;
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
    vscode.Disposable.from(this.diagnostics, this.watcher, this.listener).dispose();
  }

  private async show(): Promise<void> {
    const { set } = await this.services.store.getSnapshot();
    this.watcher.watch(this.tracked.flatMap(({ scripts }) => scripts.map(({ path }) => path)));
    this.diagnostics.clear();
    const reports = locateFindings(this.tracked, set);
    reports.forEach(({ path, findings }, at) =>
      this.diagnostics.set(
        vscode.Uri.file(path),
        findings.map((finding) => toDiagnostic(finding, set.files[at]?.text ?? '')),
      ),
    );
    this.services.tree.setFindings(SOURCE, reports);
  }
}

function toDiagnostic(finding: Finding, text: string): vscode.Diagnostic {
  const range = new vscode.Range(
    toVscodePosition(finding),
    toVscodePosition(createPositionFinder(text)(getEnd(finding.span))),
  );
  const diagnostic = new vscode.Diagnostic(
    range,
    escapeControlCharacters(formatFinding(finding)),
    SEVERITIES[finding.severity],
  );
  const code = { value: finding.rule, target: vscode.Uri.parse(getRuleDocsLineUrl(finding.rule)) };
  return Object.assign(diagnostic, { source: SOURCE, code });
}
