import {
  escapeControlCharacters,
  formatCount,
  formatFinding,
  formatList,
  formatPath,
  isFullyCovered,
  requireKnownRules,
  RULE_DOCS_PATH,
  wrapText,
  type Context,
  type FileReport,
  type Finding,
  type Severity,
  type Tone,
  type Unchecked,
} from '../engine/index';
import { paint, print } from './output';

const TONES: Record<Severity, Tone> = { error: 'bad', warning: 'caution', hint: 'quiet' };
const WIDTH = 100;

/** The values of `--ignore`. One list of names serves `check` and `probe` alike. */
export function parseIgnoredRules(given: readonly string[] = []): string[] {
  const names = given.flatMap((list) => list.split(',')).map((name) => name.trim());
  requireKnownRules(names);
  return names;
}

/** The `files` of the JSON output. */
export function toReportsJson(reports: readonly FileReport[]): object[] {
  return reports.map(({ path, system, loads, findings }) => ({
    path,
    system,
    loads,
    findings: findings.map((finding) => ({
      rule: finding.rule,
      severity: finding.severity,
      effect: finding.effect,
      message: formatFinding(finding),
      line: finding.line,
      column: finding.column,
      hook: finding.hook,
      fixes: finding.fixes.map(({ title, isSafe, consequence }) => ({
        title,
        isSafe,
        consequence,
      })),
    })),
  }));
}

/** Prints each finding, with a blank line after it. */
export function printFindings(reports: readonly FileReport[], context: Context): void {
  // In a pipe a message stays on one line, where grep can find it.
  const { isTTY, columns } = process.stdout;
  const width = isTTY ? Math.max(40, Math.min(WIDTH, columns) - 2) : null;
  for (const { path, findings } of reports) {
    const name = formatPath(path, context);
    for (const finding of findings) print(...formatFindingLines(name, finding, width), '');
  }
}

export function formatFindingLines(file: string, finding: Finding, width: number | null): string[] {
  const { line, column, severity, rule, message, suggestion } = finding;
  const paragraphs = (suggestion ? [message, suggestion] : [message]).map(escapeControlCharacters);
  const location = paint('strong', `${escapeControlCharacters(file)}:${line}:${column}`);
  return [
    `${location} ${paint(TONES[severity], severity)} ${paint('quiet', rule)}`,
    ...paragraphs
      .flatMap((text) => (width === null ? text : wrapText(text, width)))
      .map((text) => `  ${text}`),
  ];
}

/** The line that says where the reported rules are explained; none if there are no findings. */
export function formatDocsHint(reports: readonly FileReport[]): string[] {
  const hasFindings = reports.some(({ findings }) => findings.length > 0);
  return hasFindings ? [`The rules are explained in ${RULE_DOCS_PATH}`] : [];
}

/** "2 errors and 1 hint", or "No problems". */
export function summarizeFindings(reports: readonly FileReport[]): string {
  const findings = reports.flatMap((report) => report.findings);
  const parts = Object.keys(TONES).flatMap((name) => {
    const amount = findings.filter(({ severity }) => severity === name).length;
    return amount > 0 ? [formatCount(amount, name)] : [];
  });
  return formatList(parts, 'and') || 'No problems';
}

/** "No problems in 2 files.", where `subject` is what was covered. It admits to a gap. */
export function summarizeResult(
  reports: readonly FileReport[],
  subject: string,
  unchecked: readonly Unchecked[],
): string {
  const caveat = isFullyCovered(unchecked) ? '' : ', but not every hook was covered';
  return `${summarizeFindings(reports)} in ${subject}${caveat}.`;
}

/** Whether the findings call for exit status 1. */
export function hasFailed(reports: readonly FileReport[], isStrict = false): boolean {
  return reports.some(({ findings }) =>
    findings.some(({ severity }) => severity === 'error' || (isStrict && severity === 'warning')),
  );
}
