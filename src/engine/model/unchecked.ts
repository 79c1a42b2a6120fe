// What a result did not cover. Every front shows it beside the result, so that a clean one is true.
import { formatPath } from '../text/paths';
import type { Context } from './context';

/** A file or folder that was seen, and that a result covers only in part or not at all. */
export interface Unchecked {
  path: string;
  /** Sentences that follow the path: why it isn't covered, and then what the user can do. */
  reason: string;
  /** A `warning` may hide hooks that are meant to run, so no result beside it is shown as good. */
  level: 'warning' | 'info';
  /** The system whose hooks it may hold. */
  system?: string;
  /** The rule that it counts as: `--strict` fails on its warning, and ignoring the rule accepts it. */
  rule?: string;
  /** Whether the result covers the rest of the file. */
  isPartial?: boolean;
  /** Whether the import takes this path as its source. */
  canImport?: boolean;
}

/** Whether a result with these beside it may be shown as good. */
export function isFullyCovered(unchecked: readonly Unchecked[]): boolean {
  return unchecked.every(({ level }) => level === 'info');
}

export function formatUnchecked(
  { path, reason, isPartial }: Unchecked,
  context: Context,
  label = 'Not checked',
): string {
  const name = formatPath(path, context);
  const subject = name === '.' ? 'part of this folder' : isPartial ? `part of ${name}` : name;
  return `${label}: ${subject}. ${reason}`;
}
