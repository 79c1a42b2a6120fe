import { basename, dirname } from 'node:path';
import type { SourceHandler } from '../../../../../runtime/bridge/formats';
import type { Context } from '../../../../model/context';
import { formatList, quote } from '../../../../text/format';
import {
  BRIDGE_FOLDER,
  FEEDBACK_HANDLER,
  formatCommandLabel,
  readRecords,
} from '../../bridges/record';
import { getSourceEnvironment, readTextOrEmpty } from '../../bridges/source-command';
import { editing } from '../../editing/index';
import { BEHAVIOURS } from '../../facts/behaviours';
import { appliesTo, getAgyVersion } from '../../facts/fact';
import { PLUGINS_FOLDER } from '../../facts/places';
import type { HookEntry } from '../../model';
import { findImportedHandlers } from '../edit/hooks-file';
import type { IdentifiedHook, ImportContext } from '../model';
import { isNumberedName } from '../names';

const ANY_MATCHER = '(any)';
const MACHINE_PATH = /(^|[\s"'=])(\/(Users|home|root)\/|[a-z]:[\\/])/i;

/** What the user should know of an import as a whole. `entries` are its hooks, by id. */
export function getImportWarnings(
  importContext: ImportContext,
  key: string,
  wanted: readonly IdentifiedHook[],
  entries: ReadonlyMap<string, HookEntry>,
  context: Context,
): string[] {
  const { target, source } = importContext;
  const listNames = (predicate: (hook: IdentifiedHook, name: string) => boolean): string =>
    formatList(
      wanted.flatMap((hook) => {
        const name = entries.get(hook.id)?.name ?? '';
        return predicate(hook, name) ? [quote(name)] : [];
      }),
      'and',
    );
  const feedback = listNames(({ sourceHandler }) => sourceHandler === FEEDBACK_HANDLER);
  const renamed = listNames((_, name) => !isNumberedName(name, key));
  const stillEnabled = listNames(
    ({ id, enabled }) => !enabled && entries.get(id)?.enabled === true,
  );
  const absolute = listNames(({ sourceHandler }) => {
    const command = formatCommandLabel(sourceHandler);
    return target.root !== null && (MACHINE_PATH.test(command) || command.includes(target.root));
  });
  const others = getOtherImportSignatures(importContext, key, context);
  const duplicates = listNames(
    ({ sourceHandler }) =>
      sourceHandler !== FEEDBACK_HANDLER && others.has(getHandlerSignature(sourceHandler)),
  );
  const repeats = findRepeatedHooks(wanted);
  const repeated = listNames((hook) => repeats.has(hook));
  const isUninstalled =
    source === dirname(target.path) && basename(dirname(source)) !== PLUGINS_FOLDER;
  return [
    ...importContext.warnings,
    duplicates &&
      `The same command is imported from another source, or into another file, so it will run twice: ${duplicates}. Disable one of each pair.`,
    repeated &&
      `An earlier handler has the same command for some of the same calls, and here both will run: ${repeated}. Join their matchers into one in the source.`,
    absolute &&
      `The source names a path of one machine in ${absolute}, which a teammate's clone will lack.`,
    stillEnabled &&
      `The source has switched off ${stillEnabled}, but the switch in hooks.json is yours, and stays on.`,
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

function getHandlerSignature({ event, matcher, if: condition, ...rest }: SourceHandler): string {
  return JSON.stringify([event, matcher, condition, formatCommandLabel(rest)]);
}

/** Claude Code and Gemini CLI run a command once for an event, however many matchers select it. */
function findRepeatedHooks(wanted: readonly IdentifiedHook[]): Set<IdentifiedHook> {
  const seen = new Set<string>();
  return new Set(
    wanted.filter(({ sourceHandler, matcher, enabled }) => {
      if (!enabled) return false;
      const getKey = (tool: string): string =>
        getHandlerSignature({ ...sourceHandler, matcher: tool });
      // All MCP tools share one matcher of the host's, so only the source's own tells them apart.
      const tools = (matcher ?? '').split('|').filter((tool) => !tool.includes('mcp'));
      const keys = [getHandlerSignature(sourceHandler), ...tools.map(getKey)];
      const overlapping = [...keys, getKey(matcher === '*' ? ANY_MATCHER : '*')];
      const isRepeat = overlapping.some((key) => seen.has(key));
      [...keys, getKey(ANY_MATCHER)].forEach((key) => seen.add(key));
      return isRepeat;
    }),
  );
}

/** What other imports already run, in this project. */
function getOtherImportSignatures(
  { target, project, plugin }: ImportContext,
  key: string,
  context: Context,
): Set<string> {
  const sourceHandlers = editing.getDestinations(context).flatMap(({ path }) =>
    readRecords(dirname(path), BRIDGE_FOLDER).flatMap(([other, record]) => {
      if (!record || (path === target.path && other === key)) return [];
      const environment = getSourceEnvironment(record, dirname(path));
      if (
        environment.plugin !== plugin ||
        (project && environment.project && environment.project !== project)
      )
        return [];
      return findImportedHandlers(readTextOrEmpty(path), { key: other })
        .filter(({ entry }) => entry.enabled)
        .flatMap(({ id }) => record.handlers[id] ?? []);
    }),
  );
  return new Set(sourceHandlers.map(getHandlerSignature));
}
