// Shows a finding in Problems, for the few that the language server doesn't know of.
import * as vscode from 'vscode';
import {
  createPositionFinder,
  escapeControlCharacters,
  formatFinding,
  getEnd,
  getRuleDocsLineUrl,
  type Finding,
  type Severity,
} from '../engine/index';

// The editor's own "hint" is never listed in Problems.
const SEVERITIES: Record<Severity, vscode.DiagnosticSeverity> = {
  error: vscode.DiagnosticSeverity.Error,
  warning: vscode.DiagnosticSeverity.Warning,
  hint: vscode.DiagnosticSeverity.Information,
};

export function toDiagnostic(finding: Finding, text: string, source: string): vscode.Diagnostic {
  const end = createPositionFinder(text)(getEnd(finding.span));
  const diagnostic = new vscode.Diagnostic(
    new vscode.Range(finding.line - 1, finding.column - 1, end.line - 1, end.column - 1),
    escapeControlCharacters(formatFinding(finding)),
    SEVERITIES[finding.severity],
  );
  const code = { value: finding.rule, target: vscode.Uri.parse(getRuleDocsLineUrl(finding.rule)) };
  return Object.assign(diagnostic, { source, code });
}
