import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { SourceRecord } from '../../../../../runtime/bridge/formats';
import { AGENTS } from '../../../../agents/agents';
import { applyEdit } from '../../../../edit/apply-edit';
import { getPackedTests } from '../../../../manage/follow-files';
import type { Context } from '../../../../model/context';
import type { Hook, HookFile, HookSet } from '../../../../model/hook';
import type { FileOperation } from '../../../../model/workspace-edit';
import { describeError, InputError } from '../../../../text/errors';
import { quote } from '../../../../text/format';
import type { JsonObject } from '../../../../text/json';
import { getEditedSource } from '../../../../text/json-edits';
import { formatPath, isFolder, tryStat } from '../../../../text/paths';
import { createBridgedHandlerFinder, parseAdgCommand } from '../../bridges/bridged-handler';
import {
  BRIDGE_FILE,
  FEEDBACK_HANDLER,
  formatBridgeCommand,
  getRecordPath,
  PLUGIN_BRIDGE_FOLDER,
} from '../../bridges/record';
import {
  analyzeSourceCommand,
  getScriptPaths,
  getSourceEnvironment,
} from '../../bridges/source-command';
import { HOOKS_FILE } from '../../facts/locations';
import { isKey } from '../../loading/go-fields';
import { SYSTEM_ID, type AgyFile, type AgyHandler } from '../../model';
import { formatJson, readBridgeText } from '../edit/bridge';
import { createHookDefinition } from '../edit/hooks-file';
import { createNameAllocator } from '../names';
import { FEEDBACK_HOOK, needsFeedbackHook, readHandlerText } from '../translate/handler';
import { packCommand, packSourceHandler } from './commands';
import { PackedFiles, type SourceRoots } from './files';

export interface PackedPlugin {
  name: string;
  folder: string;
  hooks: string[];
  /** Absolute. */
  files: string[];
  warnings: string[];
}

interface PackState {
  context: Context;
  packedFiles: PackedFiles;
  /** The packed part of each import, keyed by the path of its original record. */
  sources: Map<string, { key: string; record: SourceRecord; needsFeedback: boolean }>;
  allocateKey: (wanted: string) => string;
}

export function canBePacked({ system, isRecorder, state, handlers }: Hook): boolean {
  return system === SYSTEM_ID && !isRecorder && state !== 'dropped' && handlers.length > 0;
}

/** Makes a plugin of some hooks in a new or empty folder. The hooks themselves stay as they are. */
export async function packPlugin(
  hooks: readonly Hook[],
  folder: string,
  { files, context }: HookSet,
): Promise<PackedPlugin> {
  const state: PackState = {
    context,
    packedFiles: new PackedFiles(context),
    sources: new Map(),
    allocateKey: createNameAllocator([]),
  };
  const definitions = new Map<string, JsonObject>();
  const tests: [string, string][] = [];
  for (const hook of new Set(hooks)) {
    const file = files.find(({ path }) => path === hook.file);
    if (!file || !canBePacked(hook) || definitions.has(hook.name))
      throw new InputError(`${explainUnpackable(hook)} Nothing was packed.`);
    definitions.set(hook.name, packHook(hook, file as AgyFile, state));
    tests.push(...getPackedTests({ file, hook }, { files, context }));
  }
  addFeedbackHooks(definitions, state);

  const [name, bridgePath] = [basename(folder), PLUGIN_BRIDGE_FOLDER];
  const texts = new Map([
    ['plugin.json', formatJson({ name })],
    ...(state.sources.size > 0
      ? [[`${bridgePath}/${BRIDGE_FILE}`, readBridgeText()] as const]
      : []),
    ...[...state.sources.values()].map(
      ({ key, record }) => [getRecordPath('', { bridgePath, key }), formatJson(record)] as const,
    ),
    ...tests,
    [HOOKS_FILE, formatJson(Object.fromEntries(definitions))],
  ]);
  await writeFolder(folder, state.packedFiles.files, texts);
  return {
    name,
    folder,
    hooks: [...definitions.keys()],
    files: [...texts.keys(), ...state.packedFiles.files.keys()]
      .map((path) => join(folder, path))
      .sort(),
    warnings: [...state.packedFiles.warnings],
  };
}

function explainUnpackable({
  name,
  system,
  state,
  stateReason,
  isRecorder,
  handlers,
}: Hook): string {
  if (system !== SYSTEM_ID)
    return `${quote(name)} is not an Antigravity hook, so it can't be in a plugin.`;
  if (isRecorder) return "The recorder can't be packed: it works only on this machine.";
  if (state === 'dropped') return `${quote(name)} doesn't load. ${stateReason}`;
  return handlers.length === 0
    ? `${quote(name)} has no handlers.`
    : `Two of the hooks are named ${quote(name)}.`;
}

/** Returns the hook's JSON without `enabled`, and with each command rewritten for the plugin. */
function packHook(hook: Hook, file: AgyFile, state: PackState): JsonObject {
  const entry = file.entries.find(({ name }) => name === hook.name);
  if (!entry?.property.value) throw new Error(`${file.path} has no hook ${hook.name}`);
  const edits = entry.events
    .flatMap(({ handlers }) => handlers)
    .flatMap((handler) =>
      handler.commandSpan
        ? [
            {
              ...handler.commandSpan,
              content: JSON.stringify(packHandler(handler, hook, file, state)),
            },
          ]
        : [],
    );
  if (!entry.enabled)
    state.packedFiles.warnings.add(
      `${quote(hook.name)} is disabled here, but will be enabled in the plugin.`,
    );
  const definition = JSON.parse(
    getEditedSource(file.text, entry.property.value, edits),
  ) as JsonObject;
  return Object.fromEntries(Object.entries(definition).filter(([key]) => !isKey(key, 'enabled')));
}

function getSourceRoots(
  ownFolder: string | null,
  { root }: HookFile,
  context: Context,
): SourceRoots {
  const roots: [string | null, string][] = [
    [ownFolder, '.'],
    [root, 'project'],
    [context.home, 'home'],
  ];
  return roots.filter((item): item is [string, string] => item[0] !== null);
}

function packHandler(
  handler: AgyHandler,
  hook: Hook,
  file: AgyFile,
  { context, packedFiles, sources, allocateKey }: PackState,
): string {
  const folder = dirname(file.path);
  const packContext = { hook: hook.name, packedFiles, context };
  if (parseAdgCommand(handler.command)) {
    throw new InputError(
      `${quote(hook.name)} needs ADG's bridge, which can't be packed. Nothing was packed. Import ${formatPath(folder, context)} first.`,
    );
  }
  const bridged = createBridgedHandlerFinder(folder)(handler.command);
  if (!bridged)
    return packCommand(
      { file, hook, handler },
      { ...packContext, roots: getSourceRoots(folder, file, context) },
    );
  const { record, sourceHandler, recordPath: path, id } = bridged;
  if (!record || !sourceHandler) {
    throw new InputError(
      `${formatPath(path, context)} has no definition of ${quote(hook.name)}. Nothing was packed. Import the hooks again.`,
    );
  }
  const environment = getSourceEnvironment(record, folder);
  const source = sources.get(path) ?? {
    key: allocateKey(bridged.key),
    needsFeedback: false,
    record: {
      version: record.version,
      agent: record.agent,
      source: record.source,
      project: null,
      plugin: '.',
      handlers: {},
    },
  };
  sources.set(path, source);
  source.needsFeedback ||= needsFeedbackHook(
    sourceHandler,
    AGENTS[record.agent],
    readHandlerText(
      sourceHandler,
      getScriptPaths(analyzeSourceCommand(sourceHandler, environment, context)),
    ),
  );
  source.record.handlers[id] = packSourceHandler(sourceHandler, environment, {
    ...packContext,
    roots: getSourceRoots(environment.plugin, file, context),
  });
  return formatBridgeCommand({ bridgePath: PLUGIN_BRIDGE_FOLDER, key: source.key, id });
}

/** Adds a source's feedback hook when a packed hook needs it, even if the user didn't select it. */
function addFeedbackHooks(definitions: Map<string, JsonObject>, { sources }: PackState): void {
  for (const { key, record, needsFeedback } of sources.values()) {
    const events = Object.values(record.handlers).map(({ event }) => event);
    if (!needsFeedback || events.includes(FEEDBACK_HANDLER.event)) continue;
    const id = createNameAllocator(Object.keys(record.handlers))(FEEDBACK_HOOK.slug);
    record.handlers[id] = FEEDBACK_HANDLER;
    const definition = createHookDefinition(
      { ...FEEDBACK_HOOK, id },
      { bridgePath: PLUGIN_BRIDGE_FOLDER, key },
    );
    definitions.set(createNameAllocator(definitions.keys())(`${key}-${id}`), definition);
  }
}

/**
 * Fills a new or empty folder. Both maps are keyed by a path within it: `copies` gives the file to
 * copy there, and `texts` the text to write.
 */
async function writeFolder(
  folder: string,
  copies: ReadonlyMap<string, string>,
  texts: ReadonlyMap<string, string>,
): Promise<void> {
  const operations: FileOperation[] = [];
  try {
    requireEmpty(folder);
    for (const [name, source] of copies) {
      const [bytes, { mode }] = [readFileSync(source), statSync(source)];
      operations.push({ kind: 'write', path: join(folder, name), bytes, mode, expected: null });
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`Can't pack into ${folder}: ${describeError(error)}. Nothing was packed.`);
  }
  for (const [name, text] of texts) {
    const isHookFile = name === HOOKS_FILE;
    operations.push({ kind: 'create', path: join(folder, name), text, isHookFile });
  }
  await applyEdit({ operations });
}

/** A folder that can't be listed throws, since it may hold anything. */
function requireEmpty(folder: string): void {
  if (tryStat(folder) === null || (isFolder(folder) && readdirSync(folder).length === 0)) return;
  throw new InputError(
    `${folder} already exists, and is never overwritten. Nothing was packed. Choose a new or empty folder.`,
  );
}
