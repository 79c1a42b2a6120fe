// A fact is something known about Antigravity, with its evidence and the versions that it applies to.
import type { Context } from '../../../model/context';

/** The newest version of the `agy` command line that these tables describe. */
export const NEWEST_AGY_VERSION = '1.5.18';

/** The evidence for a fact: a run of Google's code, its documentation, a published measurement, or inference. */
export type Evidence = 'run' | 'documented' | 'measured' | 'inferred';

export interface VersionRange {
  /** The first version that it applies to. */
  since?: string;
  /** The first version that it no longer applies to. */
  before?: string;
}

export interface Fact extends VersionRange {
  evidence: Evidence;
}

export function getAgyVersion(context: Context): string {
  return context.agyVersion ?? NEWEST_AGY_VERSION;
}

export function appliesTo({ since, before }: VersionRange, context: Context): boolean {
  const version = getAgyVersion(context);
  return (!since || !isOlder(version, since)) && (!before || isOlder(version, before));
}

function isOlder(a: string, b: string): boolean {
  const [left, right] = [a.split('.'), b.split('.')];
  const differences = [0, 1, 2].map((at) => Number(left[at] ?? 0) - Number(right[at] ?? 0));
  return (differences.find(Boolean) ?? 0) < 0;
}

/** Appended to a message that depends on an inferred fact. */
export const INFERRED = 'This is inferred, not measured.';
