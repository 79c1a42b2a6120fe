// Checks the editor's own list of ignored rules, as a project file's list is checked.
import { findNodeAtLocation, parseTree } from 'jsonc-parser';
import type { Finding } from '../../model/finding';
import { getItems, getString } from '../../text/json-document';
import { getUnchecked } from '../coverage';
import { getReports, type CheckedSet } from '../hook-cache';
import { checkIgnoreEntries, isRuleOfScan } from './ignore-entries';

/** `text` is a settings file's, which may have comments, and `path` leads to the list in it. */
export function checkIgnoreSetting(
  text: string,
  path: readonly string[],
  checked: CheckedSet,
): Finding[] {
  const root = parseTree(text);
  const entries = getItems((root && findNodeAtLocation(root, [...path])) ?? null).flatMap(
    (node) => {
      const value = getString(node);
      return value === null ? [] : { rule: { value, node }, hook: null, node };
    },
  );
  const ignored = getReports(checked).flatMap((report) => report.ignored ?? []);
  const accepted = getUnchecked(checked.set).flatMap(({ rule }) => rule ?? []);
  // The editor may not have scanned the workspace, and then can't tell what these rules hide.
  const unknown = entries.map(({ rule }) => rule.value).filter(isRuleOfScan);
  const findings = [...ignored, ...[...accepted, ...unknown].map((rule) => ({ rule, hook: null }))];
  return checkIgnoreEntries({ text }, entries, { findings, hookNames: [] });
}
