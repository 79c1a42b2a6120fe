import { basename, dirname, join } from 'node:path';
import { AGENTS } from '../../../../agents/agents';
import type { Context } from '../../../../model/context';
import { InputError } from '../../../../text/errors';
import { isFile, listFolder } from '../../../../text/paths';
import { guessAgent } from '../../bridges/foreign-format';
import { getGlobalFolder, PLUGINS_FOLDER, WORKSPACE_FOLDERS } from '../../facts/locations';
import { getEventGroups, parseHandlers, readForeignFile } from '../../bridges/source-file';
import { isForeignPlugin } from '../../bridges/source-plugin';
import { readPluginSource } from './plugin';

export interface ImportCandidate {
  path: string;
  agentTitle: string;
  isPlugin: boolean;
  /** How many handlers it has. Null if it can't be read; importing it then reports why. */
  handlers: number | null;
}

const SETTINGS_FILES = Object.values(AGENTS).flatMap(({ settingsFiles }) => settingsFiles);

export function findSettingsFiles(folder: string): string[] {
  return SETTINGS_FILES.map((name) => join(folder, name)).filter(isFile);
}

/** Other agents' hooks and plugins in the workspace, and then in the home folder. */
export function findImportCandidates(context: Context): ImportCandidate[] {
  const { workspaces, home } = context;
  const listChildren = (folder: string): string[] =>
    listFolder(folder).map((name) => join(folder, name));
  const findPlugins = (folder: string): string[] =>
    listChildren(join(folder, PLUGINS_FOLDER)).filter(isForeignPlugin);
  const paths = [
    ...workspaces.flatMap((root) => [
      ...findSettingsFiles(root),
      ...[root].filter(isForeignPlugin),
      ...['', ...WORKSPACE_FOLDERS].flatMap((name) => findPlugins(join(root, name))),
    ]),
    ...findSettingsFiles(home),
    ...findPlugins(getGlobalFolder(home)),
  ];
  return [...new Set(paths)]
    .map((path) => describeCandidate(path, context))
    .filter(({ handlers, isPlugin }) => isPlugin || handlers !== 0);
}

function describeCandidate(path: string, context: Context): ImportCandidate {
  const isPlugin = !isFile(path);
  const agentTitle =
    AGENTS[guessAgent([], '', isPlugin ? '.claude' : basename(dirname(path)))].title;
  try {
    const handlers = isPlugin
      ? readPluginSource({ path }, context)?.handlers
      : parseHandlers(getEventGroups(readForeignFile(path, context)));
    return { path, agentTitle, isPlugin, handlers: handlers?.length ?? 0 };
  } catch (error) {
    if (error instanceof InputError) return { path, agentTitle, isPlugin, handlers: null };
    throw error;
  }
}
