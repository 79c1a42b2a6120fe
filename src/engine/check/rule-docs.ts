// The reference page is part of the package, so a rule's link needs no network.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { getAssetPath, isFile } from '../text/paths';

export const RULE_DOCS_PATH = getAssetPath('..', 'docs', 'reference', 'rules.md');

let pageLines: string[] | undefined;

/** A file URL with the anchor of the rule's heading. */
export function getRuleDocsUrl(rule: string): string {
  return `${pathToFileURL(RULE_DOCS_PATH).href}#${rule}`;
}

/** The same for VS Code, which ignores an anchor but opens a file at `#L12`. */
export function getRuleDocsLineUrl(rule: string): string {
  pageLines ??= isFile(RULE_DOCS_PATH) ? readFileSync(RULE_DOCS_PATH, 'utf8').split(/\r?\n/) : [];
  const index = pageLines.findIndex((line) => line === `## ${rule}` || line === `### ${rule}`);
  return `${pathToFileURL(RULE_DOCS_PATH).href}#L${Math.max(index, 0) + 1}`;
}
