// The event that is offered after adding a recipe, to show it at work.
import { extname, join, relative } from 'node:path';
import { quotePath } from '../../../check/rules/command-rule';
import type { Context } from '../../../model/context';
import type { HookEvent } from '../../../model/trace';
import type { TestDefinition } from '../../../testing/model';
import { createTestEvent } from '../../../testing/payload';
import { getTestContext } from '../../../testing/run';
import type { JsonObject } from '../../../text/json';
import { isFile, isFolder, listFolder } from '../../../text/paths';
import { SYSTEM_ID } from '../model';
import { readRecipeFile } from './catalog';
import type { RecipeRequest } from './plan';
import { suggestCommands } from './project-commands';

const SKIPPED = /^(\.|node_modules$|vendor$|venv$|dist$|build$|target$)/;
const MAX_DEPTH = 3;

export interface RecipeExample {
  /** Follows the recipe's name, as in "refuses a force push". */
  name: string;
  event: HookEvent;
  /** The arguments of `hookbench` that replay the same, as a line for a shell. */
  commandLine: string;
}

/** Null for a linter in a project that has no file for it. */
export function createRecipeExample(
  { recipe, location }: RecipeRequest,
  command: string | null,
  context: Context,
): RecipeExample | null {
  const { tests } = JSON.parse(readRecipeFile(recipe.name, 'tests.json')) as {
    tests: [TestDefinition];
  };
  const { name, event, payload: given = {} } = recipe.example ?? tests[0];
  const root = location.root ?? context.workspaces[0] ?? context.home;
  let payload = given;
  if (recipe.runs === 'lint') {
    const linter = suggestCommands('lint', root).find((it) => it.command === command);
    const path =
      root === context.home ? null : findFile([root], linter?.extensions ?? [], MAX_DEPTH);
    if (path === null) return null;
    payload = { toolCall: { name: 'edit_file', args: { Path: path } } };
  }
  const test = { system: SYSTEM_ID, event, payload };
  const words = ['replay', '--hook', recipe.name, ...getReplayOptions(event, payload, root)];
  return {
    name,
    event: createTestEvent(test, getTestContext({ root }, context)),
    commandLine: words.map((word) => quotePath(word, '', context.platform === 'win32')).join(' '),
  };
}

function getReplayOptions(event: string, payload: JsonObject, root: string): string[] {
  const { toolCall, lastUserInput } = payload as {
    toolCall?: { name: string; args: { CommandLine?: string; Path?: string } };
    lastUserInput?: string;
  };
  const { CommandLine, Path } = toolCall?.args ?? {};
  if (lastUserInput) return ['--prompt', lastUserInput];
  if (CommandLine) return ['--command', CommandLine];
  if (!Path) return ['--event', event];
  const path = relative(
    root,
    Path.replace('${workspace}', () => root),
  );
  return toolCall?.name === 'read_file' ? ['--read', path] : ['--event', event, '--write', path];
}

/** The nearest file with one of the extensions, or with any if none is given. */
function findFile(folders: string[], extensions: readonly string[], depth: number): string | null {
  const paths = folders.flatMap((folder) =>
    listFolder(folder).flatMap((name) => (SKIPPED.test(name) ? [] : join(folder, name))),
  );
  const found = paths.find(
    (path) => (extensions.length === 0 || extensions.includes(extname(path))) && isFile(path),
  );
  return found ?? (depth > 1 ? findFile(paths.filter(isFolder), extensions, depth - 1) : null);
}
