// Finds custom agents, and the hook files that they list.
import { lstatSync } from 'node:fs';
import { basename, dirname, extname, join, sep } from 'node:path';
import { readCurrentSource, type Context } from '../../../model/context';
import { UNREADABLE_RULE } from '../../../model/finding';
import type { ConfigLocation } from '../../../model/hook';
import type { Unchecked } from '../../../model/unchecked';
import { InputError } from '../../../text/errors';
import { isFile, resolveRealPath } from '../../../text/paths';
import { AGENT_FILE, AGENTS_FOLDER } from '../facts/locations';
import { SYSTEM_ID } from '../model';
import { parseAgentDefinition, type AgentDefinition } from './agent-definition';
import type { ConfigFolder } from './config-folders';
import { listChildren } from './plugin-registry';

export function getAgentName(path: string): string {
  return basename(path) === AGENT_FILE ? basename(dirname(path)) : basename(path, '.md');
}

/** Whether a path may be an agent's definition or one of its hook files. It reads nothing. */
export function isInAgentsFolder(path: string): boolean {
  return /\.(md|json)$/.test(path) && path.includes(`${sep}${AGENTS_FOLDER}${sep}`);
}

/** The paths that would define an agent, whether they exist or not. */
function getDefinitionPaths(folder: string): string[] {
  return listChildren(join(folder, AGENTS_FOLDER)).map((child) =>
    extname(child) === '.md' ? child : join(child, AGENT_FILE),
  );
}

function readDefinition(path: string, context: Context): AgentDefinition | null {
  try {
    return parseAgentDefinition(readCurrentSource(path, context).text, path, context.home);
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

/** The definitions that can't be read, and so may list hook files that nothing else finds. */
export function findUnreadableAgents(
  folders: readonly ConfigFolder[],
  context: Context,
): Unchecked[] {
  const paths = new Set(folders.flatMap(({ path }) => getDefinitionPaths(path)));
  return [...paths].filter(mayExist).flatMap((path): Unchecked[] => {
    try {
      readCurrentSource(path, context);
      return [];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const reason = `It ${error.message}. Any hook files that this agent lists were not found.`;
      return [{ path, system: SYSTEM_ID, level: 'warning', rule: UNREADABLE_RULE, reason }];
    }
  });
}

/** True for a broken link, and for a path in a folder that can't be entered. */
function mayExist(path: string): boolean {
  try {
    return !lstatSync(path).isDirectory();
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EACCES';
  }
}

/** Each agent's definition, followed by its hook files. A file among `others` is not repeated. */
export function findAgentFiles(
  folders: readonly ConfigFolder[],
  others: readonly ConfigLocation[],
  context: Context,
): ConfigLocation[] {
  const found = new Map<string, ConfigLocation>();
  for (const { path: folder, root } of folders) {
    const common = { system: SYSTEM_ID, scope: 'agent', root, plugin: null } as const;
    for (const path of getDefinitionPaths(folder)) {
      const definition = readDefinition(path, context);
      if (!definition || found.has(resolveRealPath(path))) continue;
      const { hookFiles, invalidEntries, syntaxError } = definition;
      const hasOwnHooks = hookFiles.length + invalidEntries.length > 0 || syntaxError !== null;
      // To inherit no hooks matters only where there are some.
      if (!hasOwnHooks && others.length === 0) continue;
      const name = getAgentName(path);
      found.set(resolveRealPath(path), {
        ...common,
        path,
        discovery: 'definition',
        workingDirectory: null,
        agents: [name],
      });
      for (const { path: listed } of hookFiles.filter((file) => isFile(file.path))) {
        const target = resolveRealPath(listed);
        const location = found.get(target) ?? {
          ...common,
          path: listed,
          discovery: 'read',
          workingDirectory: dirname(listed),
        };
        if (location.discovery !== 'read') continue;
        found.set(target, { ...location, agents: [...new Set(location.agents).add(name)] });
      }
    }
  }
  if (found.size > 0) for (const { path } of others) found.delete(resolveRealPath(path));
  return [...found.values()];
}

export function getWatchedAgentPaths(folder: string, context: Context): string[] {
  return getDefinitionPaths(folder).flatMap((path) => [
    path,
    ...(readDefinition(path, context)?.hookFiles.map((file) => file.path) ?? []),
  ]);
}
