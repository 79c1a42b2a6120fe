import { InvalidArgumentError, type Command } from 'commander';
import {
  createPositionFinder,
  createProjectContext,
  formatPath,
  getProjectFiles,
  InputError,
  isFolder,
  type Context,
} from '../engine/index';
import { isAgyVersion, NEWEST_AGY_VERSION } from '../engine/systems/antigravity/index';
import { printError } from './output';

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
      `the Antigravity CLI version to reproduce (default: the project's, or ${NEWEST_AGY_VERSION})`,
      parseVersion,
    );
}

export function createCommandContext(options: CommonOptions, more: Partial<Context> = {}): Context {
  const context = readCommandContext(options, more);
  warnOfProjectFiles(context);
  return context;
}

/** As `createCommandContext`, for a command that reports a broken project file itself. */
export function readCommandContext(options: CommonOptions, more: Partial<Context> = {}): Context {
  const workspaces = options.workspace ?? [process.cwd()];
  const missing = workspaces.find((root) => !isFolder(root));
  if (missing !== undefined) throw new InputError(`The workspace ${missing} is not a folder.`);
  return createProjectContext({ workspaces, agyVersion: options.agy ?? null, ...more });
}

/** Prints the first problem of each project file, apart from those in `reported`. */
export function warnOfProjectFiles(context: Context, reported: readonly string[] = []): void {
  for (const { path, text, problems } of getProjectFiles(context)) {
    const [problem] = problems;
    if (!problem || reported.includes(path)) continue;
    const { line } = createPositionFinder(text)(problem.span.offset);
    printError(`${formatPath(path, context)}:${line}: ${problem.message} ${problem.suggestion}`);
  }
}

export function addExamples(command: Command, ...examples: string[]): Command {
  return command.addHelpText(
    'after',
    `\nExamples:\n${examples.map((line) => `  ${line}`).join('\n')}`,
  );
}
