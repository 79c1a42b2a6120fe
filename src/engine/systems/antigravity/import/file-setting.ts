import { basename, dirname, join } from 'node:path';
import type { Context } from '../../../model/context';
import type { ConfigLocation } from '../../../model/hook';
import { InputError } from '../../../text/errors';
import { formatList } from '../../../text/format';
import { isJsonObject } from '../../../text/json';
import { getProperties } from '../../../text/json-document';
import { formatPath, isInside, resolveRealPath } from '../../../text/paths';
import { AGENT_IDS, type AgentId } from '../../../agents/agents';
import {
  areAntigravityEvents,
  getForeignEvents,
  guessAgent,
  isNamedHook,
} from '../bridges/foreign';
import { BRIDGE_FOLDER, PLUGIN_BRIDGE_FOLDER } from '../bridges/record';
import { recognizeByPath } from '../discovery/discover';
import { editing } from '../editing/index';
import { HOOKS_FILE } from '../facts/places';
import { freeCopyOf } from './in-place';
import type { ImportContext, ImportRequest } from './model';
import { slugOf } from './names';
import { manifestOf, pluginName } from './plugin-setting';
import { eventsOf, handlersIn, readForeignFile, type ForeignFile } from './read-source';
import { routeFrom } from './routes';

const AGENT_FOLDERS = AGENT_IDS.map((id) => `.${id}`);

export function fileSetting(request: ImportRequest, context: Context): ImportContext {
  const { path } = request;
  const file = readForeignFile(path, context);
  const beside = placeBeside(path, context);
  const events = eventsOf(file, beside !== null);
  const handlers = handlersIn(events, file.value);
  requireForeign(request, file, handlers.length, beside !== null, context);
  const agent =
    request.agent ??
    guessAgent(
      events.map(([event]) => event),
      file.text,
      basename(dirname(path)),
    );
  const isUsers = AGENT_FOLDERS.some((name) =>
    isInside(resolveRealPath(path), resolveRealPath(join(context.home, name))),
  );
  const place =
    (!request.global && beside) || destination(path, request.global || isUsers, context);
  const bridge = place.plugin ? PLUGIN_BRIDGE_FOLDER : BRIDGE_FOLDER;
  const keptAs =
    resolveRealPath(place.path) === resolveRealPath(path)
      ? freeCopyOf(path, file.text, agent, bridge)
      : null;
  const plugin = place.plugin?.folder ?? pluginAround(path);
  const source = keptAs ?? path;
  return {
    agent,
    source: path,
    identity:
      place.root === null
        ? `~/${routeFrom(context.home, source)}`
        : routeFrom(place.plugin?.folder ?? place.root, source),
    key:
      plugin === null
        ? keyFor(agent, path, place, isUsers)
        : slugOf(pluginName(plugin, manifestOf(plugin, context) ?? {})) || agent,
    place,
    bridge,
    project: place.plugin || place.root === null ? null : projectOf(path, place.root),
    plugin,
    keptAs,
    handlers,
    warnings: [...warningsFor(path, file, place, isUsers, plugin, context)],
  };
}

/** The bridge would break a hook that was written for Antigravity. */
function requireForeign(
  { path, agent }: ImportRequest,
  file: ForeignFile,
  handlerCount: number,
  isHosts: boolean,
  context: Context,
): void {
  const own = `${formatPath(path, context)} is in Antigravity's own format, so there is nothing to import.`;
  if (handlerCount === 0 && getProperties(file.root).some(isNamedHook)) throw new InputError(own);
  if (isHosts && !agent && areAntigravityEvents(getForeignEvents(file.root))) {
    throw new InputError(
      `${own} If its scripts were written for another agent, name that with --from.`,
    );
  }
}

/** A hooks.json that the host reads is converted where it lies, and so is the copy kept of it. */
function placeBeside(path: string, context: Context): ConfigLocation | null {
  if (!/^hooks(\.[\w-]+)?\.json$/.test(basename(path))) return null;
  const place = recognizeByPath(join(dirname(path), HOOKS_FILE), context);
  return place?.discovery === 'read' || place?.discovery === 'uninstalled' ? place : null;
}

function destination(path: string, isGlobal: boolean, context: Context): ConfigLocation {
  const places = editing.destinations(context).filter(({ root }) => (root === null) === isGlobal);
  const place = places.find(({ root }) => root !== null && isInside(path, root)) ?? places[0];
  if (place) return place;
  throw new InputError('Nothing was changed: no workspace is open to import the hooks into.');
}

function pluginAround(path: string): string | null {
  const [folder, above] = [dirname(path), dirname(dirname(path))];
  const isPlugins = basename(folder) === 'hooks' && !AGENT_FOLDERS.includes(basename(above));
  return isPlugins || /^\.\w+-plugin$/.test(basename(folder)) ? above : null;
}

function ownerOf(path: string): string | null {
  return AGENT_FOLDERS.includes(basename(dirname(path))) ? dirname(dirname(path)) : null;
}

/** The project that the file belongs to, if that travels with the workspace. */
function projectOf(path: string, root: string): string {
  const owner = ownerOf(path);
  if (owner === null || resolveRealPath(owner) === resolveRealPath(root)) return root;
  return isInside(owner, root) || isInside(root, owner) ? owner : root;
}

/** A workspace's hook hides a global one of the same name, so each source has a start of its own. */
function keyFor(agent: AgentId, path: string, place: ConfigLocation, isUsers: boolean): string {
  if (place.root === null) return `${agent}-${isUsers ? 'user' : 'global'}`;
  return basename(path).includes('.local.') ? `${agent}-local` : agent;
}

function* warningsFor(
  path: string,
  { value }: ForeignFile,
  place: ConfigLocation,
  isUsers: boolean,
  plugin: string | null,
  context: Context,
): Generator<string> {
  const [name, target] = [basename(path), formatPath(place.path, context)];
  const origin = plugin ?? ownerOf(path);
  if (name.includes('.local.') && place.root !== null) {
    yield `${name} is yours alone, but ${target} is shared: whoever gets the project gets these commands. Use --global to keep them to yourself.`;
  }
  if (place.root === null && !isUsers && plugin === null) {
    yield 'These hooks now run in every workspace, and look there for the scripts that they name by a path in the project.';
  }
  if (
    place.root !== null &&
    origin !== null &&
    !isInside(resolveRealPath(origin), resolveRealPath(place.root)) &&
    !isInside(place.root, origin)
  ) {
    yield plugin === null
      ? 'The source belongs to another project. Its commands will run in this one, so copy their scripts over.'
      : "The plugin lies outside the workspace, so a teammate's clone will lack its scripts. Import its folder to make it a plugin of its own.";
  }
  if (
    basename(path) === HOOKS_FILE &&
    resolveRealPath(path) !== resolveRealPath(place.path) &&
    placeBeside(path, context)
  ) {
    yield `${formatPath(path, context)} still holds these hooks in a format that Antigravity misreads. Move it out of its folder.`;
  }
  const variables = Object.keys(isJsonObject(value.env) ? value.env : {});
  if (variables.length > 0) {
    yield `"env" is not copied, since it may hold secrets. If a script needs ${formatList(variables, 'or')}, set it where Antigravity is started.`;
  }
}
