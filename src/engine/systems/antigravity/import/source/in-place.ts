// An import changes its source in only one case: when the source is the hooks.json that Antigravity
// reads, with another agent's hooks pasted in. The text is then copied to a file beside it.

import { basename, dirname, join } from 'node:path';
import type { AgentId } from '../../../../agents/agents';
import type { Context } from '../../../../model/context';
import { InputError } from '../../../../text/errors';
import { formatList, quote } from '../../../../text/format';
import { getProperties, parseJsonDocument } from '../../../../text/json-document';
import { formatPath, isFile, resolveRealPath, tryStat } from '../../../../text/paths';
import { getForeignEvents, isNamedHook } from '../../bridges/foreign-format';
import { readRecords } from '../../bridges/record';
import { readTextOrEmpty } from '../../../../text/source-file';
import { findImportedHandlers } from '../edit/hooks-file';
import type { ImportContext } from '../model';
import { findSettingsFiles } from './candidates';
import { findHookDefinitions } from '../../bridges/source-plugin';

/** A copy's name is not reused while its hooks are still imported, even if the copy was deleted. */
export function chooseCopyPath(
  path: string,
  text: string,
  agent: AgentId,
  bridgePath: string,
): string {
  const inUse = readRecords(dirname(path), bridgePath)
    .filter(([key]) => findImportedHandlers(text, { key }).length > 0)
    .map(([, record]) => basename(record?.source ?? ''));
  for (let number = 1; ; number++) {
    const name = `hooks.${agent}${number > 1 ? `-${number}` : ''}.json`;
    const copy = join(dirname(path), name);
    if (tryStat(copy) ? readTextOrEmpty(copy) === text : !inUse.includes(name)) return copy;
  }
}

/**
 * People symlink two agents' files together, and writing one would then destroy the other's hooks.
 */
export function requireNotLinked(
  { target, source, keptAs }: ImportContext,
  context: Context,
): void {
  const isNamedDirectly =
    keptAs !== null &&
    basename(source) === basename(target.path) &&
    resolveRealPath(dirname(source)) === resolveRealPath(dirname(target.path));
  const others = [
    ...[...context.workspaces, context.home].flatMap(findSettingsFiles),
    ...(target.plugin ? findHookDefinitions(target.plugin.folder, context) : []),
    ...(isNamedDirectly ? [] : [source]),
  ];
  const shared = others.find(
    (other) =>
      typeof other === 'string' &&
      isFile(other) &&
      resolveRealPath(other) === resolveRealPath(target.path),
  );
  if (typeof shared !== 'string') return;
  const [ours, theirs] = [target.path, shared].map((path) => formatPath(path, context));
  throw new InputError(
    `${ours} and ${theirs} are one file, through a link. The other agent would lose its hooks, so nothing was changed. Give that agent its own file, delete ${ours}, and import ${theirs}.`,
  );
}

export function getRewriteWarnings(
  { keptAs, target }: ImportContext,
  text: string,
  context: Context,
): string[] {
  if (keptAs === null) return [];
  const [file, copy] = [target.path, keptAs].map((path) => formatPath(path, context));
  const { root } = parseJsonDocument(text);
  const events = new Set(['hooks', ...getForeignEvents(root).map(({ key }) => key)]);
  const others = getProperties(root)
    .filter((property) => !isNamedHook(property) && !events.has(property.key))
    .map(({ key }) => quote(key));
  return [
    `${file} is rewritten, because Antigravity reads it. Its original text is saved in ${copy}. To change these hooks, edit that copy and import it.`,
    ...(others.length > 0
      ? [`Keys that aren't hooks are kept only in that copy: ${formatList(others, 'and')}.`]
      : []),
  ];
}
