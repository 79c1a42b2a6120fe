import { DiagnosticSeverity, type Diagnostic } from 'vscode-languageserver';
import { formatFinding, type Finding, type Severity } from '../../engine/index';
import { rangeOf, type HookDocument } from '../document';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  // The Problems panel leaves out the protocol's own hints.
  hint: DiagnosticSeverity.Information,
};

export function diagnostics(document: HookDocument): Diagnostic[] {
  return document.findings.map((finding) => diagnosticOf(document, finding));
}

export function diagnosticOf(document: HookDocument, finding: Finding): Diagnostic {
  return {
    range: rangeOf(document, finding.span),
    severity: SEVERITIES[finding.severity],
    source: 'hookbench',
    code: finding.rule,
    message: formatFinding(finding),
  };
}
