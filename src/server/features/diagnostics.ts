import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import {
  formatFinding,
  getRuleDocsLineUrl,
  getRuleDocsUrl,
  type Finding,
  type Severity,
} from '../../engine/index';
import { toRange, type CheckedDocument } from '../document';
import type { Settings } from '../settings';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  // The Problems panel doesn't list diagnostics of severity Hint.
  hint: DiagnosticSeverity.Information,
};

export function getDiagnostics(document: CheckedDocument, settings: Settings): Diagnostic[] {
  return document.findings.map((finding) => toDiagnostic(document, finding, settings));
}

export function toDiagnostic(
  document: CheckedDocument,
  finding: Finding,
  { hasExtension }: Settings,
): Diagnostic {
  const getUrl = hasExtension ? getRuleDocsLineUrl : getRuleDocsUrl;
  return {
    range: toRange(document, finding.span),
    severity: SEVERITIES[finding.severity],
    source: 'hookbench',
    code: finding.rule,
    codeDescription: { href: getUrl(finding.rule) },
    message: formatFinding(finding),
  };
}
