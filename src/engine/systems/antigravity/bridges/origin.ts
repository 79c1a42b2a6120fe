// Leads from an imported hook back to the file that it came from, and notices when that has changed.

import { basename, dirname, join, resolve } from 'node:path';
import {
  FEEDBACK_EVENT,
  type SourceHandler,
  type SourceRecord,
} from '../../../../runtime/bridge/formats';
import {
  AGENTS,
  getCanonicalEvent,
  getToolKinds,
  isToolEvent,
  testMatcher,
  type Agent,
} from '../../../agents/agents';
import { memoize, type Context } from '../../../model/context';
import type { ImportOffer } from '../../../model/finding';
import type { HandlerRef, HookFile } from '../../../model/hook';
import { InputError } from '../../../text/errors';
import { isJsonObject } from '../../../text/json';
import { formatPath, isFile, isInside } from '../../../text/paths';
import { findBridgedHandler } from './bridged-handler';
import { getEventGroups, parseHandlers, readForeignFile, type ParsedHandler } from './source-file';
import { getFingerprint, toSourceHandler } from './source-handler';
import {
  DEFAULT_HOOKS_FILE,
  findHookDefinitions,
  findManifest,
  isForeignPlugin,
  readPluginHandlers,
} from './source-plugin';

/** The imported file or plugin folder. Null if it is gone, or was left behind by packing. */
function findSource({ source }: SourceRecord, file: HookFile, context: Context): string | null {
  const path = source.startsWith('~/')
    ? join(context.home, source.slice(2))
    : resolve(file.plugin?.folder ?? file.root ?? dirname(dirname(file.path)), source);
  if (file.plugin && !isInside(path, file.plugin.folder)) return null;
  const exists =
    source === '.' ? isForeignPlugin(path) || isFile(join(path, DEFAULT_HOOKS_FILE)) : isFile(path);
  return exists ? path : null;
}

/** The files that define an imported handler: those of its source, and then its record. */
export function getOrigins(
  { file, handler }: Pick<HandlerRef, 'file' | 'handler'>,
  context: Context,
): string[] {
  const bridged = findBridgedHandler(file, handler.command);
  if (!bridged) return [];
  const { record, recordPath } = bridged;
  return memoize(context, 'origins', recordPath, () => {
    const source = record && findSource(record, file, context);
    if (source === null) return [recordPath];
    if (record?.source !== '.') return [source, recordPath];
    const definitions = readOrNull(() => findHookDefinitions(source, context)) ?? [];
    return [...definitions, findManifest(source)?.path, recordPath].filter(
      (path) => typeof path === 'string',
    );
  });
}

/** The import that updates a handler. Null if it isn't imported, or its source is gone. */
export function getReimportOffer(
  { file, handler }: Pick<HandlerRef, 'file' | 'handler'>,
  context: Context,
): ImportOffer | null {
  const record = findBridgedHandler(file, handler.command)?.record;
  const path = record && findSource(record, file, context);
  if (!record || !path) return null;
  const folder = dirname(path);
  const isInAgentFolder = basename(folder) === `.${record.agent}`;
  const isUserSettings = isInAgentFolder && dirname(folder) === context.home;
  return {
    path,
    ...(file.scope === 'global' && !isUserSettings && { global: true }),
    ...(!isInAgentFolder && { agent: record.agent }),
  };
}

export function formatImportCommand(
  { path, global, agent }: ImportOffer,
  context: Context,
): string {
  const name = formatPath(path, context);
  // A shell expands "~" only outside quotes.
  const word = /^[\p{L}\p{N}_./\\~:@+-]+$/u.test(name)
    ? name
    : name.replace(/^(~\/)?(.*)/s, '$1"$2"');
  return `hookbench import ${word}${global ? ' --global' : ''}${agent ? ` --from ${agent}` : ''}`;
}

/** A sentence that says where to change an imported hook. */
export function describeWhereToEdit(
  ref: Pick<HandlerRef, 'file' | 'handler'>,
  context: Context,
): string {
  const [first = '', second] = getOrigins(ref, context);
  const name = formatPath(first, context);
  return second === undefined
    ? `Its source is gone, so make the change in ${name}.`
    : `Make the change in ${name}, and import it again.`;
}

export interface SourceChanges {
  /** The ids of the record's handlers that the source no longer has as they were. */
  outdated: string[];
  /** How many of the source's handlers the record doesn't have. */
  added: number;
}

/** Null if the record still matches its source. */
export function findSourceChanges(
  record: SourceRecord,
  path: string,
  context: Context,
): SourceChanges | 'unreadable' | null {
  const agent = AGENTS[record.agent];
  const handlers = readOrNull(() => {
    if (record.source === '.') return readPluginHandlers(path, context);
    const isPasted = /^hooks\.[\w-]+\.json$/.test(basename(path));
    return parseHandlers(getEventGroups(readForeignFile(path, context), isPasted));
  });
  if (handlers === null) return 'unreadable';
  const stored = Object.entries(record.handlers)
    .filter(([, { event }]) => event !== FEEDBACK_EVENT)
    .map(([id, sourceHandler]) => ({ id, fingerprint: getFingerprint(sourceHandler) }));
  const imported = new Set(stored.map(({ fingerprint }) => fingerprint));
  const leftOut = new Set(record.leftOut);
  // Early imports kept every agent's "if", and had one default timeout for all events.
  const timeout = { ...agent.timeout, promptDefaultMs: undefined };
  const earlyAgent = { ...agent, hasConditions: true, timeout };
  const current = new Set(
    handlers.flatMap((handler) => {
      const sourceHandler = toSourceHandler(handler, agent);
      const fingerprint = getFingerprint(sourceHandler);
      const known = [fingerprint, getFingerprint(toSourceHandler(handler, earlyAgent))].find(
        (one) => imported.has(one),
      );
      if (known) return isRunnable(handler, agent) ? known : [];
      const isNew = record.leftOut
        ? !leftOut.has(fingerprint)
        : !handler.isIgnored && isSurelyImported(sourceHandler, agent);
      return isNew && isRunnable(handler, agent) ? fingerprint : [];
    }),
  );
  const outdated = stored
    .filter(({ fingerprint }) => !current.has(fingerprint))
    .map(({ id }) => id);
  const added = [...current].filter((fingerprint) => !imported.has(fingerprint)).length;
  // An object lists keys that are numbers first, so with such an id the record's order is lost.
  const isReordered =
    [...current].join() !== [...imported].join() && !stored.some(({ id }) => /^\d+$/.test(id));
  return outdated.length > 0 || added > 0 || isReordered ? { outdated, added } : null;
}

function isRunnable({ event, definition }: ParsedHandler, agent: Agent): boolean {
  if (!isJsonObject(definition) || getCanonicalEvent(agent, event) === null) return false;
  const { type = 'command', command, async, asyncRewake } = definition;
  return type === 'command' && Boolean(command) && async !== true && asyncRewake !== true;
}

/** An early record doesn't list what was left out, so only a handler that no import skips is new. */
function isSurelyImported(
  { event, matcher, command, if: condition }: SourceHandler,
  agent: Agent,
): boolean {
  const canonicalEvent = getCanonicalEvent(agent, event);
  if (/\$\{[a-z]/.test(command)) return false;
  try {
    const isSelected = (name: string): boolean => testMatcher(matcher, name, agent);
    if (isToolEvent(canonicalEvent))
      return getToolKinds(agent, isSelected).length > 0 || /^\^?mcp_/.test(matcher ?? '');
    return condition === undefined && (canonicalEvent !== 'start' || isSelected('startup'));
  } catch (error) {
    if (error instanceof SyntaxError) return false;
    throw error;
  }
}

function readOrNull<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
