import { InvalidArgumentError, type Command } from 'commander';
import { createContext, InputError, isFolder, type Context } from '../engine/index';
import { isAgyVersion, NEWEST_AGY_VERSION } from '../engine/systems/antigravity/index';

export interface CommonOptions {
  workspace?: string[];
  json?: boolean;
  agy?: string;
}

/** The parser for an option that may be repeated. */
export function collectValues(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('Give a whole number, 1 or more.');
  return Number(text);
}

function parseVersion(text: string): string {
  if (isAgyVersion(text)) return text;
  throw new InvalidArgumentError(`Give a version such as ${NEWEST_AGY_VERSION}.`);
}

/** They are set on the program, so that they work before and after a command's name. */
export function addCommonOptions(program: Command): Command {
  return program
    .option(
      '--workspace <dir>',
      'a workspace root; repeatable (default: this folder)',
      collectValues,
    )
    .option('--json', 'print one JSON object')
    .option(
      '--agy <version>',
      `the Antigravity CLI version to reproduce (default: ${NEWEST_AGY_VERSION})`,
      parseVersion,
    );
}

export function createCommandContext(options: CommonOptions, more: Partial<Context> = {}): Context {
  const workspaces = options.workspace ?? [process.cwd()];
  const missing = workspaces.find((root) => !isFolder(root));
  if (missing !== undefined) throw new InputError(`The workspace ${missing} is not a folder.`);
  return createContext({ workspaces, agyVersion: options.agy ?? null, ...more });
}

export function addExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText(
    'after',
    `\nExamples:\n${examples.map((line) => `  ${line}`).join('\n')}`,
  );
}
