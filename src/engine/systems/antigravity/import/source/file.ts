// Reads another agent's settings or hooks file, and chooses where its hooks go.

import { basename, dirname, join } from 'node:path';
import { AGENT_IDS, type AgentId } from '../../../../agents/agents';
import type { Context } from '../../../../model/context';
import type { ConfigLocation } from '../../../../model/hook';
import { InputError } from '../../../../text/errors';
import { formatList } from '../../../../text/format';
import { isJsonObject } from '../../../../text/json';
import { getProperties } from '../../../../text/json-document';
import { formatPath, isInside, resolveRealPath } from '../../../../text/paths';
import { hasCodexHooks } from '../../bridges/codex-config';
import {
  areAntigravityEvents,
  getForeignEvents,
  guessAgent,
  isNamedHook,
} from '../../bridges/foreign-format';
import { BRIDGE_FOLDER, PLUGIN_BRIDGE_FOLDER } from '../../bridges/record';
import { readTextOrEmpty } from '../../../../text/source-file';
import { recognizeByPath } from '../../discovery/discover';
import { editing } from '../../editing/index';
import { HOOKS_FILE } from '../../facts/locations';
import type { ImportContext, ImportRequest } from '../model';
import { toSlug } from '../names';
import { getPortablePath } from '../portable-path';
import { findSettingsFiles } from './candidates';
import { chooseCopyPath } from './in-place';
import {
  getEventGroups,
  parseHandlers,
  readForeignFile,
  type ForeignFile,
} from '../../bridges/source-file';
import { getPluginName, readManifest } from '../../bridges/source-plugin';
import { findProtections } from './protections';
import { requireSupportedAgent } from './unsupported';

const AGENT_FOLDERS = AGENT_IDS.map((id) => `.${id}`);

export function readFileSource(request: ImportRequest, context: Context): ImportContext {
  const userFile = findUserSettingsFile(request.path, context);
  const path = userFile ?? request.path;
  if (hasCodexHooks(path)) {
    throw new InputError(
      `${formatPath(path, context)} has Codex's hooks in TOML, which the import doesn't read. Move them to the ${HOOKS_FILE} beside it, and import that.`,
    );
  }
  const file = readForeignFile(path, context);
  const hooksFile = findHooksFileBeside(path, context);
  const events = getEventGroups(file, hooksFile !== null);
  const handlers = parseHandlers(events, file.value);
  requireForeign(request, file, handlers.length, hooksFile !== null, context);
  requireSupportedAgent({ ...request, path }, handlers, context);
  const agent =
    request.agent ??
    guessAgent(
      events.map(([event]) => event),
      file.text,
      basename(dirname(path)),
    );
  const isUserSettings =
    userFile !== null ||
    AGENT_FOLDERS.some(
      (name) =>
        isInside(path, join(context.home, name)) ||
        isInside(resolveRealPath(path), resolveRealPath(join(context.home, name))),
    );
  const target =
    (!request.global && hooksFile) || chooseTarget(path, request.global || isUserSettings, context);
  const bridgePath = target.plugin ? PLUGIN_BRIDGE_FOLDER : BRIDGE_FOLDER;
  const keptAs =
    resolveRealPath(target.path) === resolveRealPath(path)
      ? chooseCopyPath(path, file.text, agent, bridgePath)
      : null;
  const plugin = target.plugin?.folder ?? findEnclosingPlugin(path);
  const source = keptAs ?? path;
  return {
    agent,
    source: path,
    sourceId:
      target.root === null
        ? `~/${getPortablePath(context.home, source)}`
        : getPortablePath(target.plugin?.folder ?? target.root, source),
    key:
      plugin === null
        ? chooseKey(agent, path, target, isUserSettings)
        : toSlug(getPluginName(plugin, readManifest(plugin, context) ?? {})) || agent,
    target,
    bridgePath,
    project: target.plugin || target.root === null ? null : chooseProject(path, target.root),
    plugin,
    keptAs,
    handlers,
    protections: findProtections(agent, path, file.value),
    warnings: [...getSourceWarnings(path, file, target, isUserSettings, plugin, context)],
  };
}

/** The user's own settings file that `path` is, even if one of the two is a link to the other. */
function findUserSettingsFile(path: string, { home }: Context): string | null {
  const files = findSettingsFiles(home);
  if (files.includes(path)) return path;
  return files.find((file) => resolveRealPath(file) === resolveRealPath(path)) ?? null;
}

/** The bridge would break a hook that was written for Antigravity. */
function requireForeign(
  { path, agent }: ImportRequest,
  file: ForeignFile,
  handlerCount: number,
  isReadByAntigravity: boolean,
  context: Context,
): void {
  const message = `${formatPath(path, context)} is in Antigravity's own format, so there is nothing to import.`;
  if (handlerCount === 0 && getProperties(file.root).some(isNamedHook))
    throw new InputError(message);
  if (isReadByAntigravity && !agent && areAntigravityEvents(getForeignEvents(file.root))) {
    throw new InputError(
      `${message} If its scripts were written for another agent, name that agent with --from.`,
    );
  }
}

/**
 * A hooks.json that Antigravity reads is its own target. Its copies, such as hooks.claude.json,
 * share it.
 */
function findHooksFileBeside(path: string, context: Context): ConfigLocation | null {
  if (!/^hooks(\.[\w-]+)?\.json$/.test(basename(path))) return null;
  const target = recognizeByPath(join(dirname(path), HOOKS_FILE), context);
  return target?.discovery === 'read' || target?.discovery === 'uninstalled' ? target : null;
}

function chooseTarget(path: string, isGlobal: boolean, context: Context): ConfigLocation {
  const locations = editing
    .getDestinations(context)
    .filter(({ root }) => (root === null) === isGlobal);
  const target =
    locations.find(({ root }) => root !== null && isInside(path, root)) ?? locations[0];
  if (target) return target;
  throw new InputError('No workspace is open to import the hooks into. Open a folder first.');
}

function findEnclosingPlugin(path: string): string | null {
  const [folder, parent] = [dirname(path), dirname(dirname(path))];
  const isInPlugin = basename(folder) === 'hooks' && !AGENT_FOLDERS.includes(basename(parent));
  return isInPlugin || /^\.\w+-plugin$/.test(basename(folder)) ? parent : null;
}

function findOwningProject(path: string): string | null {
  return AGENT_FOLDERS.includes(basename(dirname(path))) ? dirname(dirname(path)) : null;
}

/**
 * Commands run in the file's own project if that is inside or above the workspace; else in `root`.
 */
function chooseProject(path: string, root: string): string {
  const owner = findOwningProject(path);
  if (owner === null || resolveRealPath(owner) === resolveRealPath(root)) return root;
  return isInside(owner, root) || isInside(root, owner) ? owner : root;
}

/** A workspace's hook hides a global one of the same name, so each scope gets its own prefix. */
function chooseKey(
  agent: AgentId,
  path: string,
  target: ConfigLocation,
  isUserSettings: boolean,
): string {
  if (target.root === null) return `${agent}-${isUserSettings ? 'user' : 'global'}`;
  return basename(path).includes('.local.') ? `${agent}-local` : agent;
}

function* getSourceWarnings(
  path: string,
  { value }: ForeignFile,
  target: ConfigLocation,
  isUserSettings: boolean,
  plugin: string | null,
  context: Context,
): Generator<string> {
  const [name, targetName] = [basename(path), formatPath(target.path, context)];
  const origin = plugin ?? findOwningProject(path);
  if (name.includes('.local.') && target.root !== null) {
    yield `${name} is private, but ${targetName} is shared: everyone who clones the project gets these commands. Use --global to keep them private.`;
  }
  if (target.root === null && !isUserSettings && plugin === null) {
    yield 'These hooks now run in every workspace, so a script with a path relative to the project must exist in each one.';
  }
  if (
    target.root !== null &&
    origin !== null &&
    !isInside(resolveRealPath(origin), resolveRealPath(target.root)) &&
    !isInside(target.root, origin)
  ) {
    yield plugin === null
      ? 'The source belongs to another project. Its commands will run in this one, so copy their scripts over.'
      : "The plugin is outside the workspace, so a teammate's clone won't have its scripts. Import the plugin's folder instead, to convert it as a whole.";
  }
  if (
    basename(path) === HOOKS_FILE &&
    resolveRealPath(path) !== resolveRealPath(target.path) &&
    findHooksFileBeside(path, context)
  ) {
    yield `${formatPath(path, context)} still holds these hooks in a format that Antigravity misreads. Move it out of its folder.`;
  }
  const local = path.replace(/settings\.json$/, 'settings.local.json');
  if (local !== path && /"hooks"\s*:\s*\{\s*"/.test(readTextOrEmpty(local))) {
    yield `${formatPath(local, context)} has hooks too, which are not part of this import.`;
  }
  if (local !== path && /"disableAllHooks"\s*:\s*true/.test(readTextOrEmpty(local))) {
    yield `${formatPath(local, context)} turns all hooks off, but they will be on in Antigravity.`;
  }
  const codexConfig = join(dirname(path), 'config.toml');
  if (hasCodexHooks(codexConfig)) {
    yield `${formatPath(codexConfig, context)} has hooks too, which are not part of this import. Move them to ${name}, and import it again.`;
  }
  const variables = Object.keys(isJsonObject(value.env) ? value.env : {});
  if (variables.length > 0) {
    yield `"env" is not copied, since it may hold secrets. If a script needs ${formatList(variables, 'or')}, set it where Antigravity is started.`;
  }
}
