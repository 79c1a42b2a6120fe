import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { SourceRecord } from '../../../../../runtime/bridge/formats';
import { AGENTS } from '../../../../agents/agents';
import { applyEdit } from '../../../../edit/apply-edit';
import { getPackedTests } from '../../../../manage/follow-files';
import type { Context } from '../../../../model/context';
import type { Hook, HookFile, HookSet } from '../../../../model/hook';
import { readRuntimeText } from '../../../../model/installed-runtime';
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
import { formatJson } from '../edit/bridge';
import { createHookDefinition } from '../edit/hooks-file';
import { createNameAllocator } from '../names';
import { FEEDBACK_HOOK, needsFeedbackHook, readHandlerText } from '../translate/handler';
import { packCommand, packSourceHandler } from './commands';
import { PackedFiles, type SourceRoots } from './files';
import { describeLeftOut, requireKnownChoices, screenHook, type PackItem } from './items';
import { screenFile, type PackChoices } from './screen';

export interface PackedPlugin {
  name: string;
  folder: string;
  hooks: string[];
  /** Absolute. */
  files: string[];
  /** The files and commands that stayed behind. Each also has a warning. */
  leftOut: PackItem[];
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

function createState(context: Context, { include }: PackChoices): PackState {
  return {
    context,
    packedFiles: new PackedFiles(context, include),
    sources: new Map(),
    allocateKey: createNameAllocator([]),
  };
}

/** Lists the files that these hooks would take, and what would stay behind. It writes nothing. */
export async function previewPack(
  hooks: readonly Hook[],
  { files, context }: HookSet,
  choices: PackChoices = {},
): Promise<PackItem[]> {
  const items = new Map<string, PackItem>();
  const names = new Set<string>();
  for (const hook of new Set(hooks)) {
    const file = files.find(({ path }) => path === hook.file);
    if (!file || !canBePacked(hook) || names.has(hook.name))
      throw new InputError(`${explainUnpackable(hook)} Nothing was packed.`);
    names.add(hook.name);
    const state = createState(context, choices);
    const definition = packHook(hook, file as AgyFile, state);
    const imported = [...state.sources.values()].map(({ record }) => record.handlers);
    const parts = [definition, ...imported] as JsonObject[];
    const found = await screenHook(hook, parts, state.packedFiles, choices, context);
    for (const { source: path } of getPackedTests({ file, hook }, { files, context })) {
      const reason = await screenFile(path, choices, context);
      found.push({ kind: 'file', path, reason, neededBy: [], requiredBy: [] });
    }
    for (const item of found) {
      const key = item.kind === 'file' ? item.path : hook.name;
      const earlier = items.get(key);
      items.set(key, {
        ...item,
        // One hook may use a file that another names only in a comment.
        reason: earlier?.reason === null ? null : item.reason,
        neededBy: [...(earlier?.neededBy ?? []), ...item.neededBy],
        requiredBy: [...(earlier?.requiredBy ?? []), ...item.requiredBy],
      });
    }
  }
  return [...items.values()];
}

/** Makes a plugin of some hooks in a new or empty folder. The hooks themselves stay as they are. */
export async function packPlugin(
  selected: readonly Hook[],
  folder: string,
  { files, context }: HookSet,
  choices: PackChoices = {},
): Promise<PackedPlugin> {
  const items = await previewPack(selected, { files, context }, choices);
  requireKnownChoices(choices, items, selected, context);
  const leftOut = items.filter(({ reason }) => reason !== null);
  // A hook without its script would fail on every call, which can block every tool.
  const broken = new Set(leftOut.flatMap(({ requiredBy }) => requiredBy));
  const hooks = selected.filter(({ name }) => !broken.has(name));
  if (hooks.length === 0 && broken.size > 0) {
    const causes = leftOut.filter(({ requiredBy }) => requiredBy.length > 0);
    throw new InputError(
      `Nothing was packed. ${causes.map((item) => describeLeftOut(item, choices, context)).join(' ')}`,
    );
  }
  const state = createState(context, choices);
  const allowed = new Set(
    items.filter(({ kind, reason }) => kind === 'file' && reason === null).map(({ path }) => path),
  );
  const definitions = new Map<string, JsonObject>();
  const tests: [string, string][] = [];
  for (const hook of new Set(hooks)) {
    const file = files.find(({ path }) => path === hook.file) as AgyFile;
    definitions.set(hook.name, packHook(hook, file, state));
    for (const { source, path, text } of getPackedTests({ file, hook }, { files, context }))
      if (allowed.has(source)) tests.push([path, text]);
  }
  addFeedbackHooks(definitions, state);

  const [name, bridgePath] = [basename(folder), PLUGIN_BRIDGE_FOLDER];
  const texts = new Map([
    ['plugin.json', formatJson({ name })],
    ...(state.sources.size > 0
      ? [[`${bridgePath}/${BRIDGE_FILE}`, readRuntimeText('bridge')] as const]
      : []),
    ...[...state.sources.values()].map(
      ({ key, record }) => [getRecordPath('', { bridgePath, key }), formatJson(record)] as const,
    ),
    ...tests,
    [HOOKS_FILE, formatJson(Object.fromEntries(definitions))],
  ]);
  const copies = new Map([...state.packedFiles.files].filter(([, source]) => allowed.has(source)));
  await writeFolder(folder, copies, texts);
  return {
    name,
    folder,
    hooks: [...definitions.keys()],
    files: [...texts.keys(), ...copies.keys()].map((path) => join(folder, path)).sort(),
    leftOut,
    warnings: [
      ...leftOut.map((item) => describeLeftOut(item, choices, context)),
      ...state.packedFiles.warnings,
    ],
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
