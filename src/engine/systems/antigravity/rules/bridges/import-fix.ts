// Offers the import as a fix. Fixing a pasted file's layout would leave its scripts misreading every call.
import { basename, dirname, join } from 'node:path';
import { createFinding, type Finding, type Fix, type ImportOffer } from '../../../../model/finding';
import { getProperties } from '../../../../text/json-document';
import { isFile } from '../../../../text/paths';
import { START, toSpan } from '../../../../text/span';
import { areAntigravityEvents, getForeignEvents, isNamedHook } from '../../bridges/foreign-format';
import { getEventGroups, parseHandlers } from '../../bridges/source-file';
import { findUnsupportedAgent } from '../../bridges/unsupported-agents';
import { PLUGIN_MANIFESTS } from '../../facts/locations';
import type { AgyFile } from '../../model';

export function createImportFix(title: string, imports: ImportOffer): Fix {
  return { title, isSafe: false, edits: [], imports };
}

/** Puts the import first among the fixes of each finding about another agent's pasted hooks. */
export function offerImport(findings: Finding[], file: AgyFile): Finding[] {
  const { root } = file.document;
  const events = getForeignEvents(root);
  if (events.length === 0 || areAntigravityEvents(events)) return findings;
  const ownHooks = new Set(
    getProperties(root)
      .filter(isNamedHook)
      .map(({ key }) => key),
  );
  const isPasted = ({ hook }: Finding): boolean => hook === null || !ownHooks.has(hook);
  const hasEvidence = findings.some(
    (it) => /^foreign-(format|protocol)$/.test(it.rule) && isPasted(it),
  );
  const fix = createImportFix('Import these hooks without changing their scripts', {
    path: file.path,
  });
  const hint = ownHooks.size === 0 ? getAmbiguousPluginHint(file, hasEvidence) : null;
  if (hint) return [hasEvidence ? { ...hint, fixes: [fix] } : hint];
  if (!hasEvidence) return findings;
  return findings.map((it) => (isPasted(it) ? { ...it, fixes: [fix, ...it.fixes] } : it));
}

/**
 * Other agents' plugins also have a plugin.json and a hooks.json at their root. Until one is
 * installed in Antigravity, nothing says that it is meant for it.
 */
function getAmbiguousPluginHint(file: AgyFile, hasEvidence: boolean): Finding | null {
  const { root } = file.document;
  const hasOwnManifest = PLUGIN_MANIFESTS.some(
    (name) => name !== basename(name) && isFile(join(dirname(file.path), name)),
  );
  if (file.discovery !== 'uninstalled' || hasOwnManifest || !root) return null;
  const unsupported = findUnsupportedAgent(file.path, parseHandlers(getEventGroups({ root })));
  if (!hasEvidence && unsupported === null) return null;
  const [event] = getForeignEvents(root);
  return createFinding(file, 'foreign-format', {
    severity: 'hint',
    effect: file.loads ? 'never-runs' : 'file-dropped',
    message: `This plugin's hooks look written for ${unsupported ?? 'another agent'}. They were not checked, and would not work in Antigravity.`,
    suggestion:
      unsupported === null
        ? 'If the plugin is meant for Antigravity, convert them with "hookbench import".'
        : undefined,
    span: event ? toSpan(event.keyNode) : START,
  });
}
