import { basename, dirname, join } from 'node:path';
import type { Context } from '../../../../model/context';
import type { Hook, HookFile, HookSet } from '../../../../model/hook';
import { InputError } from '../../../../text/errors';
import { quote } from '../../../../text/format';
import type { JsonObject } from '../../../../text/json';
import { getEditedSource } from '../../../../text/json-edits';
import { formatPath } from '../../../../text/paths';
import { AGENTS, getCanonicalEvent } from '../../../../agents/agents';
import { createBridgedHandlerFinder, readAdgCommand } from '../../bridges/origin';
import {
  BRIDGE_FILE,
  bridgeCommand,
  FEEDBACK,
  PLUGIN_BRIDGE_FOLDER,
  recordPath,
} from '../../bridges/record';
import type { SourceRecord } from '../../../../../runtime/bridge/formats';
import { analyzeSourceCommand, getScriptPaths, getSourceEnvironment } from '../../bridges/scripts';
import { HOOKS_FILE } from '../../facts/places';
import { isKey } from '../../loading/go-fields';
import { SYSTEM_ID, type AgyFile, type AgyHandler } from '../../model';
import { jsonText, readBridgeText } from '../bridge-files';
import { definitionOf } from '../hooks-text';
import { namer } from '../names';
import { FEEDBACK_HOOK, leavesFeedback, textBehind } from '../translate';
import { Cargo, type Shelves } from './cargo';
import { packCommand, packOriginal } from './commands';
import { writeFolder } from './write';

export interface PackedPlugin {
  name: string;
  folder: string;
  hooks: string[];
  /** Absolute. */
  files: string[];
  warnings: string[];
}

interface Build {
  context: Context;
  cargo: Cargo;
  /** What is packed of each import, by the path of its record. */
  sources: Map<string, { key: string; record: SourceRecord; needsFeedback: boolean }>;
  freeKey: (wanted: string) => string;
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
  const build: Build = {
    context,
    cargo: new Cargo(context),
    sources: new Map(),
    freeKey: namer([]),
  };
  const definitions = new Map<string, JsonObject>();
  for (const hook of new Set(hooks)) {
    const file = files.find(({ path }) => path === hook.file);
    if (!file || !canBePacked(hook) || definitions.has(hook.name))
      throw new InputError(`Nothing was packed: ${obstacleFor(hook)}`);
    definitions.set(hook.name, packHook(hook, file as AgyFile, build));
  }
  addFeedbackHooks(definitions, build);

  const [name, bridge] = [basename(folder), PLUGIN_BRIDGE_FOLDER];
  const texts = new Map([
    ['plugin.json', jsonText({ name })],
    ...(build.sources.size > 0 ? [[`${bridge}/${BRIDGE_FILE}`, readBridgeText()] as const] : []),
    ...[...build.sources.values()].map(
      ({ key, record }) => [recordPath('', { bridge, key }), jsonText(record)] as const,
    ),
    [HOOKS_FILE, jsonText(Object.fromEntries(definitions))],
  ]);
  await writeFolder(folder, build.cargo.files, texts);
  return {
    name,
    folder,
    hooks: [...definitions.keys()],
    files: [...texts.keys(), ...build.cargo.files.keys()].map((path) => join(folder, path)).sort(),
    warnings: [...build.cargo.warnings],
  };
}

function obstacleFor({ name, system, state, stateReason, isRecorder, handlers }: Hook): string {
  if (system !== SYSTEM_ID)
    return `${quote(name)} is no Antigravity hook, and only those can be in a plugin.`;
  if (isRecorder) return "the recorder is Hookbench's own, and works only on this machine.";
  if (state === 'dropped') return `${quote(name)} doesn't load. ${stateReason}`;
  return handlers.length === 0
    ? `${quote(name)} has no handlers.`
    : `two of the hooks are named ${quote(name)}.`;
}

/** The hook's own JSON, switched on, with each command made to work from the plugin. */
function packHook(hook: Hook, file: AgyFile, build: Build): JsonObject {
  const entry = file.entries.find(({ name }) => name === hook.name);
  if (!entry?.property.value) throw new Error(`${file.path} has no hook ${hook.name}`);
  const edits = entry.events
    .flatMap(({ handlers }) => handlers)
    .flatMap((handler) =>
      handler.commandSpan
        ? [
            {
              ...handler.commandSpan,
              content: JSON.stringify(packHandler(handler, hook, file, build)),
            },
          ]
        : [],
    );
  if (!entry.enabled)
    build.cargo.warnings.add(`${quote(hook.name)} is disabled here, and enabled in the plugin.`);
  const definition = JSON.parse(
    getEditedSource(file.text, entry.property.value, edits),
  ) as JsonObject;
  return Object.fromEntries(Object.entries(definition).filter(([key]) => !isKey(key, 'enabled')));
}

function shelvesFor(own: string | null, { root }: HookFile, { home }: Context): Shelves {
  const shelves: [string | null, string][] = [
    [own, '.'],
    [root, 'project'],
    [home, 'home'],
  ];
  return shelves.filter((shelf): shelf is [string, string] => shelf[0] !== null);
}

function packHandler(
  handler: AgyHandler,
  hook: Hook,
  file: AgyFile,
  { context, cargo, sources, freeKey }: Build,
): string {
  const folder = dirname(file.path);
  const packing = { hook: hook.name, cargo, context };
  if (readAdgCommand(handler.command)) {
    throw new InputError(
      `Nothing was packed: ${quote(hook.name)} needs ADG's bridge. Import ${formatPath(folder, context)} first.`,
    );
  }
  const bridged = createBridgedHandlerFinder(folder)(handler.command);
  if (!bridged)
    return packCommand(
      { file, hook, handler },
      { ...packing, shelves: shelvesFor(folder, file, context) },
    );
  const { record, original, path, id } = bridged;
  if (!record || !original) {
    throw new InputError(
      `Nothing was packed: ${formatPath(path, context)} lacks ${quote(hook.name)}. Import the hooks again.`,
    );
  }
  const home = getSourceEnvironment(record, folder);
  const source = sources.get(path) ?? {
    key: freeKey(bridged.key),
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
  source.needsFeedback ||= leavesFeedback(
    getCanonicalEvent(AGENTS[record.agent], original.event),
    textBehind(original, getScriptPaths(analyzeSourceCommand(original, home, context))),
  );
  source.record.handlers[id] = packOriginal(original, home, {
    ...packing,
    shelves: shelvesFor(home.plugin, file, context),
  });
  return bridgeCommand({ bridge: PLUGIN_BRIDGE_FOLDER, key: source.key, id });
}

/** An imported hook that leaves feedback needs its source's feedback hook, chosen or not. */
function addFeedbackHooks(definitions: Map<string, JsonObject>, { sources }: Build): void {
  for (const { key, record, needsFeedback } of sources.values()) {
    const events = Object.values(record.handlers).map(({ event }) => event);
    if (!needsFeedback || events.includes(FEEDBACK.event)) continue;
    const id = namer(Object.keys(record.handlers))(FEEDBACK_HOOK.slug);
    record.handlers[id] = FEEDBACK;
    const definition = definitionOf(
      { ...FEEDBACK_HOOK, id },
      { bridge: PLUGIN_BRIDGE_FOLDER, key },
    );
    definitions.set(namer(definitions.keys())(`${key}-${id}`), definition);
  }
}
