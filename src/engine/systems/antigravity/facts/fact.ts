import type { Context } from '../../../model/context';

/** The newest version of the `agy` command line that these tables describe. */
export const NEWEST_AGY_VERSION = '1.5.18';

/** The evidence for a fact: Google's documentation, a published measurement, or inference. */
export type Mark = 'documented' | 'measured' | 'inferred';

export interface VersionRange {
  /** The first version that it holds for. */
  since?: string;
  /** The first version that it no longer holds for. */
  before?: string;
}

export interface Fact extends VersionRange {
  mark: Mark;
}

export function getAgyVersion(context: Context): string {
  return context.agyVersion ?? NEWEST_AGY_VERSION;
}

export function isAgyVersion(text: string): boolean {
  return /^\d+(\.\d+){0,2}$/.test(text);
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

/** Ends a sentence whose verdict rests on an inferred fact. */
export const INFERRED = 'This is inferred, not measured.';
