import * as vscode from 'vscode';
import {
  createPositionFinder,
  escapeControlCharacters,
  formatFinding,
  getEnd,
  getHandlers,
  getRuleDocsLineUrl,
  getScripts,
  PathWatcher,
  tryStat,
  type FileReport,
  type HookSet,
  type Finding,
  type Severity,
} from '../../engine/index';
import type { Services } from '../services';
import { toVscodePosition } from './test-catalog';

const SOURCE = 'hookbench probe';
// The editor's own "hint" is never listed in Problems.
const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  hint: vscode.DiagnosticSeverity.Information,
};

interface TrackedFinding {
  path: string;
  finding: Finding;
  /** What the finding depends on. When any of it changes, the finding is stale. */
  text: string;
  agyVersion: string | null;
  scripts: { path: string; changedAt: number | undefined }[];
}

/** A probe's findings in Problems and in the tree, until their hook or its script changes. */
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
    const fresh = reports.flatMap(({ path, findings }) =>
      findings.map((finding) => toTrackedFinding(path, finding, set)),
    );
    this.tracked = [...kept, ...fresh];
    await this.services.store.refresh();
    await this.show();
  }

  dispose(): void {
    vscode.Disposable.from(this.diagnostics, this.watcher, this.listener).dispose();
  }

  private async show(): Promise<void> {
    const { set } = await this.services.store.getSnapshot();
    this.tracked = this.tracked.filter((entry) => isStillValid(entry, set));
    this.watcher.watch(this.tracked.flatMap(({ scripts }) => scripts.map(({ path }) => path)));
    this.diagnostics.clear();
    const reports = set.files.map(({ path, system, loads, text }) => {
      const findings = this.tracked
        .filter((entry) => entry.path === path)
        .map(({ finding }) => finding);
      this.diagnostics.set(
        vscode.Uri.file(path),
        findings.map((finding) => toDiagnostic(finding, text)),
      );
      return { path, system, loads, findings };
    });
    this.services.tree.setFindings(SOURCE, reports);
  }
}

function toTrackedFinding(
  path: string,
  finding: Finding,
  { files, context }: HookSet,
): TrackedFinding {
  const matching = files.filter((file) => file.path === path);
  const scripts = getHandlers(matching)
    .filter(({ hook }) => hook.name === finding.hook)
    .flatMap((ref) => getScripts(ref, context))
    .map((script) => ({ path: script.path, changedAt: tryStat(script.path)?.ctimeMs }));
  return { path, finding, text: matching[0]?.text ?? '', agyVersion: context.agyVersion, scripts };
}

function isStillValid(
  { path, finding, text, agyVersion, scripts }: TrackedFinding,
  { files, context }: HookSet,
): boolean {
  return (
    agyVersion === context.agyVersion &&
    !context.ignoredRules.includes(finding.rule) &&
    files.some((file) => file.path === path && file.text === text) &&
    scripts.every((script) => tryStat(script.path)?.ctimeMs === script.changedAt)
  );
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
