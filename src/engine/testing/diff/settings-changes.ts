// Compares the settings that enforce hooks, which no event can show: a project file, and the files
// in which other agents run the guard.
import { dirname, join, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parse } from 'jsonc-parser';
import { GUARD_FILE } from '../../../runtime/guard/formats';
import { AGENTS, turnsOffHooks, type Agent } from '../../agents/agents';
import type { Context } from '../../model/context';
import type { Unchecked } from '../../model/unchecked';
import { isProjectFilePath, loadProjectFile, type ProjectFile } from '../../project/files';
import { quote } from '../../text/format';
import { isJsonObject, type JsonObject } from '../../text/json';
import { formatPath, isInside } from '../../text/paths';
import { readTextOrEmpty } from '../../text/source-file';
import { createPositionFinder } from '../../text/span';
import type { Copies } from './copies';
import { mapSides, type Change, type Sides } from './model';

type SettingChange = Pick<Change, 'direction' | 'summary'> & { detail?: string; line?: number };

/** `renames` gives a renamed hook's new name, by its old one. */
export function findSettingsChanges(
  context: Context,
  copies: Copies,
  renames: ReadonlyMap<string, string>,
): { changes: Change[]; unchecked: Unchecked[] } {
  const changes: Change[] = [];
  const unchecked: Unchecked[] = [];
  for (const name of [...copies.changed].sort()) {
    const path = join(copies.root, name);
    const root = dirname(dirname(path));
    if (!context.workspaces.some((it) => isInside(root, it) || isInside(it, root))) continue;
    const paths = mapSides((side) => join(copies.folders[side], name));
    const add = (system: string, { line, detail, ...found }: SettingChange): void =>
      void changes.push({
        ...{ kind: 'setting', system, event: '', before: null, after: null, hook: null },
        ...{ scope: formatPath(path, context), conversations: 0, traces: null },
        ...{ ...found, detail: detail ?? null, location: { path, line } },
      });
    if (isProjectFilePath(path)) {
      const files = mapSides((side) =>
        loadProjectFile(dirname(dirname(paths[side])), copies.toContext(context, side)),
      );
      for (const found of compareProjectFiles(files, renames)) add('hookbench', found);
    }
    for (const [id, agent] of Object.entries(AGENTS)) {
      if (!agent.settingsFiles.some((it) => path.endsWith(sep + join(it)))) continue;
      const found = compareAgentSettings(agent, paths);
      if (typeof found === 'string') unchecked.push({ path, level: 'warning', reason: found });
      else if (found) add(id, found);
    }
  }
  return { changes, unchecked };
}

function compareProjectFiles(
  files: Sides<ProjectFile | null>,
  renames: ReadonlyMap<string, string>,
): SettingChange[] {
  const entries = mapSides((side) => {
    const { require = [], ignore = [], text = '' } = files[side] ?? {};
    const show = (name: string): string => quote((side === 'before' && renames.get(name)) || name);
    const findLine = (offset: number): number | undefined =>
      side === 'after' ? createPositionFinder(text)(offset).line : undefined;
    return [
      ...require.map(({ value, node }) => ({
        subject: `the hook ${show(value)}`,
        state: 'required',
        line: findLine(node.offset),
      })),
      ...ignore.map(({ rule, hook, node }) => ({
        subject: `the rule ${quote(rule.value)}`,
        state: hook ? `ignored for ${show(hook.value)}` : 'ignored',
        line: findLine(node.offset),
      })),
    ];
  });
  const listOwn = (
    own: typeof entries.after,
    others: typeof own,
    isNew: boolean,
  ): SettingChange[] =>
    own
      .filter(
        ({ subject, state }) =>
          // An entry for every hook covers one for a single hook.
          !others.some((it) => it.subject === subject && [state, 'ignored'].includes(it.state)),
      )
      .map(({ subject, state, line }) => ({
        direction: (state === 'required') === isNew ? 'stricter' : 'weaker',
        summary: `${subject} is ${isNew ? 'now' : 'no longer'} ${state}`,
        detail: isNew ? undefined : files.after?.problems[0]?.message,
        line,
      }));
  const changes = [
    ...listOwn(entries.before, entries.after, false),
    ...listOwn(entries.after, entries.before, true),
  ];
  const agy = mapSides((side) => files[side]?.agy ?? 'the newest');
  if (agy.before === agy.after) return changes;
  const summary = `the version of Antigravity went from ${agy.before} to ${agy.after}`;
  const detail = 'Both sides ran as one version, so what this changes was not compared.';
  return [...changes, { direction: 'other', summary, detail }];
}

/** Text is the reason why a change was not compared. Null if the agent's hooks are the same. */
function compareAgentSettings(
  { title }: Agent,
  paths: Sides<string>,
): SettingChange | string | null {
  const hooks = mapSides((side) => {
    const value: unknown = parse(readTextOrEmpty(paths[side]));
    const settings: JsonObject = isJsonObject(value) ? value : {};
    return (!turnsOffHooks(settings) && settings.hooks) || {};
  });
  if (isDeepStrictEqual(hooks.before, hooks.after)) return null;
  const hasGuard = mapSides((side) => JSON.stringify(hooks[side]).includes(GUARD_FILE));
  if (hasGuard.before === hasGuard.after)
    return `Its hooks changed, and ${title}'s own runs of them are not replayed.`;
  return hasGuard.after
    ? { direction: 'stricter', summary: `${title} now runs the guard` }
    : { direction: 'weaker', summary: `${title} no longer runs the guard` };
}
