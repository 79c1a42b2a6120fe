// Decides what the user ignores, by a flag, a setting or a project file.
import type { Context } from '../model/context';
import type { FileReport, Finding } from '../model/finding';
import type { Unchecked } from '../model/unchecked';
import { formatCount, formatList } from '../text/format';
import { getProjectFiles, type Located } from './files';
import type { IgnoreEntry } from './parse';

/** What an entry is matched against. */
export type Ignorable = Pick<Finding, 'rule' | 'hook'>;

export function matchesEntry(entry: IgnoreEntry, { rule, hook }: Ignorable): boolean {
  return entry.rule.value === rule && (entry.hook === null || entry.hook.value === hook);
}

/** Tells which of one file's findings are ignored. */
export function createIgnoreTest(file: Located, context: Context): (found: Ignorable) => boolean {
  const entries = getProjectFiles(context, file).flatMap(({ ignore }) => ignore);
  return (found) =>
    context.ignoredRules.includes(found.rule) || entries.some((it) => matchesEntry(it, found));
}

/** Sorts one file's findings by position, and sets those apart that are ignored. */
export function separateIgnored(
  all: readonly Finding[],
  file: Located,
  context: Context,
): Pick<FileReport, 'findings' | 'ignored'> {
  if (all.length === 0) return { findings: [] };
  const isIgnored = createIgnoreTest(file, context);
  const sorted = all.toSorted((a, b) => a.span.offset - b.span.offset);
  const ignored = sorted.filter(isIgnored);
  return {
    findings: sorted.filter((finding) => !isIgnored(finding)),
    ...(ignored.length > 0 && { ignored }),
  };
}

/** The count that stands beside a result. None if the report hides nothing. */
export function describeIgnored({ path, system, ignored = [] }: FileReport): Unchecked[] {
  if (ignored.length === 0) return [];
  const rules = formatList([...new Set(ignored.map(({ rule }) => rule))], 'and');
  const reason = `Ignoring ${rules} hides ${formatCount(ignored.length, 'finding')} in it.`;
  return [{ path, system, level: 'info', reason }];
}

/** What the user has turned off is still named, but no longer counts against the result. */
export function acceptIgnored(all: readonly Unchecked[], context: Context): Unchecked[] {
  return all.map((item) =>
    item.rule && createIgnoreTest(item, context)({ rule: item.rule, hook: null })
      ? { ...item, level: 'info' }
      : item,
  );
}
