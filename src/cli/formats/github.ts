// `--format github` prints the usual text, for the log, and then these annotations.
import { appendFileSync } from 'node:fs';
import {
  describeError,
  escapeControlCharacters,
  formatFinding,
  formatPath,
  formatUnchecked,
  isFolder,
  type Context,
  type FileReport,
  type Unchecked,
} from '../../engine/index';
import { printError } from '../output';
import { escapeCommandMessage, escapeCommandProperty } from './escape';
import { toRepositoryPath } from './repository-path';

export interface Annotation {
  level: 'error' | 'warning' | 'notice';
  title: string;
  /** Plain text, on one line. */
  message: string;
  /** An absolute path. */
  path?: string;
  line?: number;
  column?: number;
}

const LEVELS: readonly Annotation['level'][] = ['error', 'warning', 'notice'];

/** The worst come first, since GitHub shows only so many. */
export function printAnnotations(annotations: readonly Annotation[], context: Context): void {
  for (const level of LEVELS) {
    for (const annotation of annotations.filter((it) => it.level === level))
      process.stdout.write(`${formatAnnotation(annotation, context)}\n`);
  }
}

function formatAnnotation(annotation: Annotation, context: Context): string {
  const { level, title, message, path, line, column } = annotation;
  const file = path === undefined || isFolder(path) ? null : toRepositoryPath(path, context);
  const properties = Object.entries({
    ...(file !== null && { file, line, col: column }),
    title: escapeControlCharacters(title),
  }).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}=${escapeCommandProperty(String(value))}`,
  );
  // GitHub can't point at a file outside the repository, so the message names it.
  const isElsewhere = file === null && path !== undefined && line !== undefined;
  const text = isElsewhere ? `${formatPath(path, context)}:${line}: ${message}` : message;
  return `::${level} ${properties.join(',')}::${escapeCommandMessage(escapeControlCharacters(text))}`;
}

export function annotateFindings(reports: readonly FileReport[]): Annotation[] {
  return reports.flatMap(({ path, findings }) =>
    findings.map((finding) => ({
      level: finding.severity === 'hint' ? 'notice' : finding.severity,
      title: finding.rule,
      message: formatFinding(finding),
      path,
      line: finding.line,
      column: finding.column,
    })),
  );
}

export function annotateUnchecked(
  unchecked: readonly Unchecked[],
  context: Context,
  label = 'Not checked',
): Annotation[] {
  return unchecked.map((item) => ({
    level: item.level === 'warning' ? 'warning' : 'notice',
    title: label,
    message: formatUnchecked(item, context, label),
    path: item.path,
  }));
}

/** Adds to the summary of the job, if there is one. Users' text must have been through `escapeMarkdown`. */
export function appendJobSummary(markdown: string): void {
  const path = process.env.GITHUB_STEP_SUMMARY;
  if (!path) return;
  try {
    appendFileSync(path, `${markdown}\n`);
  } catch (error) {
    printError(`The job summary could not be written to ${path}: ${describeError(error)}.`);
  }
}
