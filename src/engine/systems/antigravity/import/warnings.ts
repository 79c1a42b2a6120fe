import { basename, dirname } from 'node:path';
import type { Context } from '../../../model/context';
import { formatList, quote } from '../../../text/format';
import { BRIDGE_FOLDER, FEEDBACK, originalCommand, recordsIn } from '../bridges/record';
import type { SourceHandler } from '../../../../runtime/bridge/formats';
import { getSourceEnvironment, readTextOrEmpty } from '../bridges/scripts';
import { editing } from '../editing/index';
import { BEHAVIOURS } from '../facts/behaviours';
import { appliesTo, getAgyVersion } from '../facts/fact';
import { PLUGINS_FOLDER } from '../facts/places';
import type { HookEntry } from '../model';
import { ownedIn, type Wanted } from './hooks-text';
import type { ImportContext } from './model';
import { isNumberedName } from './names';

const ANY_MATCHER = '(any)';
const ONE_MACHINES_PATH = /(^|[\s"'=])(\/(Users|home|root)\/|[a-z]:[\\/])/i;

/** What the user should know of an import as a whole. `entries` are its hooks, by id. */
export function warningsAbout(
  setting: ImportContext,
  key: string,
  wanted: readonly Wanted[],
  entries: ReadonlyMap<string, HookEntry>,
  context: Context,
): string[] {
  const { place, source } = setting;
  const namesOf = (isMeant: (hook: Wanted, name: string) => boolean): string =>
    formatList(
      wanted.flatMap((hook) => {
        const name = entries.get(hook.id)?.name ?? '';
        return isMeant(hook, name) ? [quote(name)] : [];
      }),
      'and',
    );
  const feedback = namesOf(({ original }) => original === FEEDBACK);
  const renamed = namesOf((_, name) => !isNumberedName(name, key));
  const stillOn = namesOf(({ id, enabled }) => !enabled && entries.get(id)?.enabled === true);
  const absolute = namesOf(({ original }) => {
    const command = originalCommand(original);
    return place.root !== null && (ONE_MACHINES_PATH.test(command) || command.includes(place.root));
  });
  const others = runByOthers(setting, key, context);
  const twins = namesOf(
    ({ original }) => original !== FEEDBACK && others.has(likenessOf(original)),
  );
  const repeats = repeatsAmong(wanted);
  const repeated = namesOf((hook) => repeats.has(hook));
  const isUninstalled =
    source === dirname(place.path) && basename(dirname(source)) !== PLUGINS_FOLDER;
  return [
    ...setting.warnings,
    twins &&
      `The same command is imported from another source, or into another file, so it will run twice: ${twins}. Disable one of each pair.`,
    repeated &&
      `An earlier handler has the same command for some of the same calls, and here both will run: ${repeated}. Join their matchers into one in the source.`,
    absolute &&
      `The source names a path of one machine in ${absolute}, which a teammate's clone will lack.`,
    stillOn &&
      `The source has switched off ${stillOn}, but the switch in hooks.json is yours, and stays on.`,
    renamed &&
      `The names that you gave to ${renamed} are kept, and the names decide the order in which hooks run.`,
    wanted.length > 1 &&
      appliesTo(BEHAVIOURS.orderVaries, context) &&
      `On ${getAgyVersion(context)}, hooks run in an order that varies. It holds from ${BEHAVIOURS.orderVaries.before}.`,
    feedback &&
      `${feedback} is added: it tells the model what the scripts said about a tool call, which Antigravity would drop.`,
    isUninstalled &&
      'Antigravity reads the plugin once its folder is in .agents/plugins or ~/.gemini/config/plugins.',
  ].filter((text): text is string => typeof text === 'string' && text !== '');
}

function likenessOf({ event, matcher, if: condition, ...rest }: SourceHandler): string {
  return JSON.stringify([event, matcher, condition, originalCommand(rest)]);
}

/** Claude Code and Gemini CLI run a command once for an event, however many matchers select it. */
function repeatsAmong(wanted: readonly Wanted[]): Set<Wanted> {
  const seen = new Set<string>();
  return new Set(
    wanted.filter(({ original, hostMatcher, enabled }) => {
      if (!enabled) return false;
      const keyOf = (tool: string): string => likenessOf({ ...original, matcher: tool });
      // All MCP tools share one matcher of the host's, so only the source's own tells them apart.
      const tools = (hostMatcher ?? '').split('|').filter((tool) => !tool.includes('mcp'));
      const keys = [likenessOf(original), ...tools.map(keyOf)];
      const rivals = [...keys, keyOf(hostMatcher === '*' ? ANY_MATCHER : '*')];
      const isRepeat = rivals.some((key) => seen.has(key));
      [...keys, keyOf(ANY_MATCHER)].forEach((key) => seen.add(key));
      return isRepeat;
    }),
  );
}

/** What other imports already run, in this project. */
function runByOthers(
  { place, project, plugin }: ImportContext,
  key: string,
  context: Context,
): Set<string> {
  const originals = editing.destinations(context).flatMap(({ path }) =>
    recordsIn(dirname(path), BRIDGE_FOLDER).flatMap(([other, record]) => {
      if (!record || (path === place.path && other === key)) return [];
      const home = getSourceEnvironment(record, dirname(path));
      if (home.plugin !== plugin || (project && home.project && home.project !== project))
        return [];
      return ownedIn(readTextOrEmpty(path), { key: other })
        .filter(({ entry }) => entry.enabled)
        .flatMap(({ id }) => record.handlers[id] ?? []);
    }),
  );
  return new Set(originals.map(likenessOf));
}
