// Parses another agent's JSON into a flat list of handlers.

import { getNodeValue } from 'jsonc-parser';
import { isGuardCommand } from '../../../../runtime/guard/formats';
import { turnsOffHooks } from '../../../agents/agents';
import type { FileContent } from '../../../edit/file-update';
import type { Context } from '../../../model/context';
import { InputError } from '../../../text/errors';
import { isJsonObject, type JsonObject, type JsonValue } from '../../../text/json';
import { getProperties, parseJsonDocument, type JsonNode } from '../../../text/json-document';
import { formatPath, tryStat } from '../../../text/paths';
import { readSource } from '../../../text/source-file';
import { createPositionFinder } from '../../../text/span';
import { getForeignEvents, getWrappedProperties } from './foreign-format';

/** A handler as written in the source, with the event, matcher and settings that apply to it. */
export interface ParsedHandler {
  event: string;
  matcher: JsonValue | undefined;
  definition: JsonValue;
  /** Its own agent never runs it: a later duplicate key overrides it, or it is outside `hooks`. */
  isIgnored: boolean;
  isDisabled: boolean;
}

export interface ForeignFile {
  text: string;
  root: JsonNode;
  value: JsonObject;
}

function withFileName<T>(path: string, context: Context, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${formatPath(path, context)} ${error.message}. Nothing was changed.`);
  }
}

/** Comments and trailing commas are accepted, since real settings files have them. */
export function readForeignFile(path: string, context: Context): ForeignFile {
  return withFileName(path, context, () => {
    const { text } = readSource(path);
    if (text.trim() === '') throw new InputError('is empty');
    const { root, errors } = parseJsonDocument(text);
    const syntaxError = errors.find(({ kind }) => kind === 'syntax');
    if (syntaxError) {
      const { line, column } = createPositionFinder(text)(syntaxError.span.offset);
      throw new InputError(
        `is not valid JSON, with ${syntaxError.description} at line ${line}, column ${column}`,
      );
    }
    if (root?.type !== 'object') throw new InputError('does not contain a JSON object');
    return { text, root, value: getNodeValue(root) as JsonObject };
  });
}

/** Reads a file that the import may change. Null if it doesn't exist. */
export function readEditableFile(path: string, context: Context): FileContent {
  if (tryStat(path) === null) return null;
  return withFileName(path, context, () => {
    const { text, hasBom, isUtf8 } = readSource(path);
    if (!isUtf8) throw new InputError('is not saved as UTF-8, and an edit would damage it');
    return { text, hasBom };
  });
}

/** An event and its matcher groups. `isIgnored` is as in `ParsedHandler`. */
type EventGroups = readonly [event: string, groups: JsonValue, isIgnored?: boolean];

/**
 * In file order. Nothing pasted into a hooks.json counts as ignored, since no other agent reads it.
 */
export function getEventGroups(
  { root }: Pick<ForeignFile, 'root'>,
  isPasted = false,
): EventGroups[] {
  // An event whose value isn't an array is kept, so that the report can name it.
  const malformed = getWrappedProperties(root).filter(
    ({ value }) => value?.type === 'object' || value?.type === 'string',
  );
  const events = [...getForeignEvents(root), ...malformed].sort(
    (a, b) => a.node.offset - b.node.offset,
  );
  const container = getProperties(root).findLast(({ key }) => key === 'hooks')?.value ?? root;
  const read = new Map(getProperties(container).map(({ key, node }) => [key, node]));
  return events.map(({ key, node, value }) => [
    key,
    value && (getNodeValue(value) as JsonValue),
    !isPasted && read.get(key) !== node,
  ]);
}

export function toList(value: JsonValue | undefined): JsonValue[] {
  return value === undefined || value === null ? [] : Array.isArray(value) ? value : [value];
}

/** Antigravity runs the guard through its own hook, so there is nothing to import. */
function isGuard(definition: JsonValue): boolean {
  return isJsonObject(definition) && isGuardCommand(definition.command);
}

/** In file order, without the guard. `settings` may disable all hooks, or some by name. */
export function parseHandlers(
  events: readonly EventGroups[],
  settings: JsonObject = {},
): ParsedHandler[] {
  const disabled = events.findLast(([event]) => event === 'disabled')?.[1];
  const lists = events.filter(([event]) => event !== 'disabled');
  const config = isJsonObject(settings.hooksConfig) ? settings.hooksConfig : {};
  const disabledNames = new Set([...toList(disabled), ...toList(config.disabled)]);
  const isAllOff = turnsOffHooks(settings);
  return lists.flatMap(([event, groups, isIgnored = false]) =>
    toList(groups).flatMap((group) => {
      const { matcher, hooks = [group] } = isJsonObject(group) ? group : ({} as JsonObject);
      return toList(hooks)
        .filter((definition) => !isGuard(definition))
        .map((definition) => ({
          event,
          matcher: matcher ?? undefined,
          definition,
          isIgnored,
          isDisabled:
            isAllOff ||
            (isJsonObject(definition) &&
              disabledNames.has(definition.name ?? definition.command ?? '')),
        }));
    }),
  );
}
