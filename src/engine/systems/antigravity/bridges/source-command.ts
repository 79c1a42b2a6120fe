// Analyzes the command behind an imported hook, with the variables that the bridge will give it.

import { resolve } from 'node:path';
import type { SourceHandler, SourceRecord } from '../../../../runtime/bridge/formats';
import { quoteFolderVariables } from '../../../../runtime/bridge/shell';
import { AGENTS, getFolderVariables } from '../../../agents/agents';
import type { Context } from '../../../model/context';
import { MAX_COMMAND_LENGTH, type SimpleCommand } from '../../../shell/model';
import { analyzeSh } from '../../../shell/sh';

/** Where an imported command runs, as absolute folders. */
export type SourceEnvironment = Pick<SourceRecord, 'agent' | 'project' | 'plugin'>;

export function getSourceEnvironment(
  { agent, project, plugin }: SourceRecord,
  folder: string,
): SourceEnvironment {
  const absolute = (path: string | null): string | null =>
    path === null ? null : resolve(folder, path);
  return { agent, project: absolute(project), plugin: absolute(plugin) };
}

function getVariables({ agent, project, plugin }: SourceEnvironment): Record<string, string> {
  return getFolderVariables(AGENTS[agent], project, plugin);
}

/** What the bridge runs, as one line of sh. A program's arguments are one word each. */
export function formatSourceCommand(
  { command, args }: SourceHandler,
  environment: SourceEnvironment,
): string {
  if (!args) return quoteFolderVariables(command, getVariables(environment));
  const quoted = (word: string): string => `"${word.replace(/["`\\]|\$(?!\{[A-Z_]+\})/g, '\\$&')}"`;
  return [command, ...args].map(quoted).join(' ');
}

/**
 * The simple commands of an imported handler. Spans refer to the text from `formatSourceCommand`.
 */
export function analyzeSourceCommand(
  sourceHandler: SourceHandler,
  environment: SourceEnvironment,
  context: Context,
): SimpleCommand[] {
  const line = formatSourceCommand(sourceHandler, environment);
  if (line.length > MAX_COMMAND_LENGTH || sourceHandler.shell === 'powershell') return [];
  const folders = new Map(Object.entries(getVariables(environment)));
  const variables = (name: string): string | undefined => folders.get(name);
  return analyzeSh(line, {
    folder: environment.project,
    home: context.home,
    platform: 'linux',
    variables,
  }).calls;
}

/** The scripts that the calls run, where their paths can be resolved. */
export function getScriptPaths(
  calls: readonly SimpleCommand[],
): { path: string; exists: boolean; call: SimpleCommand }[] {
  return calls.flatMap((call) => {
    const use = call.uses.at(-1);
    return use?.path && use.kind !== 'enter' ? [{ path: use.path, exists: use.exists, call }] : [];
  });
}
