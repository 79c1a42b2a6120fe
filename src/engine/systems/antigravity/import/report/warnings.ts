import { basename, dirname } from 'node:path';
import type { SourceHandler, SourceRecord } from '../../../../../runtime/bridge/formats';
import type { Context } from '../../../../model/context';
import { formatList, quote } from '../../../../text/format';
import {
  BRIDGE_FOLDER,
  FEEDBACK_HANDLER,
  formatCommandLabel,
  readRecords,
} from '../../bridges/record';
import { readTextOrEmpty } from '../../../../text/source-file';
import { getSourceEnvironment } from '../../bridges/source-command';
import { editing } from '../../editing/index';
import { BEHAVIOURS } from '../../facts/behaviours';
import { appliesTo, getAgyVersion } from '../../facts/fact';
import { PLUGINS_FOLDER } from '../../facts/locations';
import type { HookEntry } from '../../model';
import { findImportedHandlers } from '../edit/hooks-file';
import type { IdentifiedHook, ImportContext } from '../model';
import { isNumberedName } from '../names';

const MACHINE_PATH = /(^|[\s"'=])(\/(Users|home|root)\/|[a-z]:[\\/])/i;

/** Warnings about the import as a whole. `entries` holds its hooks in hooks.json, by id. */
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
  const isUninstalled =
    source === dirname(target.path) && basename(dirname(source)) !== PLUGINS_FOLDER;
  return [
    ...importContext.warnings,
    duplicates &&
      `Another import has the same command as ${duplicates}, so it will run twice. Disable one of each pair.`,
    absolute &&
      `The command of ${absolute} has an absolute path, which won't exist on a teammate's machine. Use a path relative to the project.`,
    stillEnabled &&
      `The source disables ${stillEnabled}, but an import never changes "enabled" in hooks.json. Disable it there too.`,
    renamed &&
      `Your own names are kept: ${renamed}. Hooks run in name order, which may now differ from the source's order.`,
    wanted.length > 1 &&
      appliesTo(BEHAVIOURS.orderVaries, context) &&
      `On ${getAgyVersion(context)}, hooks run in an unpredictable order. The order is stable since ${BEHAVIOURS.orderVaries.before}.`,
    feedback &&
      `${feedback} is added to pass the scripts' messages about a tool call on to the model. Antigravity would drop them otherwise.`,
    isUninstalled &&
      'The plugin is not installed. Move its folder to .agents/plugins or ~/.gemini/config/plugins.',
  ].filter((text): text is string => typeof text === 'string' && text !== '');
}

/** An import resets a matcher that was changed in hooks.json, which may widen the hook again. */
export function getOverwriteWarnings(
  present: ReturnType<typeof findImportedHandlers>,
  wanted: readonly IdentifiedHook[],
  previous: SourceRecord | null,
): string[] {
  const byId = new Map(wanted.map((hook) => [hook.id, hook]));
  return present.flatMap(({ id, entry, handler }) => {
    const [hook, before] = [byId.get(id), previous?.handlers[id]];
    const isReset =
      hook &&
      before &&
      before.matcher === hook.sourceHandler.matcher &&
      handler.matcher !== hook.matcher;
    return isReset
      ? `The matcher of ${quote(entry.name)} in hooks.json, ${quote(handler.matcher ?? '')}, is replaced by the source's. To keep a change, make it in the source.`
      : [];
  });
}

function getHandlerSignature({ event, matcher, if: condition, ...rest }: SourceHandler): string {
  return JSON.stringify([event, matcher, condition, formatCommandLabel(rest)]);
}

/** The signatures of the enabled handlers that other imports already run in this project. */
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
