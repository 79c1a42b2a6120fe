import { dirname, join } from 'node:path';
import { createMatcher } from '../../../manage/tools';
import type { Context } from '../../../model/context';
import type { ConfigLocation } from '../../../model/hook';
import type { HookEdit } from '../../../model/hook-edit';
import { getTestFolder } from '../../../testing/files';
import { InputError } from '../../../text/errors';
import { formatList } from '../../../text/format';
import { readRecipeFile, type Recipe } from './catalog';
import { MANIFESTS, suggestCommands } from './project-commands';
import { buildScript, type ScriptOptions } from './script';

export interface RecipeRequest {
  recipe: Recipe;
  /** One of the results of `getRecipeDestinations`. */
  location: ConfigLocation;
  /** For a recipe that runs a command. By default it is the first of `suggestCommands`. */
  command?: string;
}

interface NewFile {
  path: string;
  text: string;
}

export interface RecipePlan {
  script: NewFile;
  tests: NewFile;
  edits: HookEdit[];
  command: string | null;
}

export function planRecipe(request: RecipeRequest, context: Context): RecipePlan {
  const { recipe, location } = request;
  const folder = dirname(location.path);
  // Antigravity runs commands in the folder of hooks.json, and this relative path needs no quoting.
  const script = `hooks/${recipe.name}.mjs`;
  const testFolder =
    location.root === null ? join(folder, 'hook-tests') : getTestFolder(location.root);
  const options = getCommandOptions(request, context);
  return {
    script: { path: join(folder, script), text: buildScript(recipe, options ?? {}) },
    tests: {
      path: join(testFolder, `${recipe.name}.json`),
      text: readRecipeFile(recipe.name, 'tests.json'),
    },
    edits: recipe.handlers.map(({ event, tools, timeout }) => ({
      kind: 'add-handler',
      hook: recipe.name,
      definition: {
        event,
        matcher: createMatcher(tools ?? [], location.system, context),
        command: `node ${script} ${event}`,
        timeoutMs: timeout * 1000,
      },
    })),
    command: options?.COMMAND ?? null,
  };
}

function getCommandOptions(
  { recipe, location, command }: RecipeRequest,
  context: Context,
): (ScriptOptions & { COMMAND: string }) | null {
  if (!recipe.runs) {
    if (command === undefined) return null;
    throw new InputError(`${recipe.name} doesn't run a project command. Leave out --command.`);
  }
  if (command?.trim() === '') throw new InputError(`The ${recipe.runs} command is empty.`);
  const root = location.root ?? context.workspaces[0];
  const suggestions = root === undefined ? [] : suggestCommands(recipe.runs, root);
  const suggestion = suggestions.find((one) => one.command === (command ?? one.command));
  if (suggestion) {
    // A global hook also runs in other kinds of project, where this command would always fail.
    const PROJECT_FILE = suggestion.source;
    return { COMMAND: suggestion.command, EXTENSIONS: suggestion.extensions, PROJECT_FILE };
  }
  if (command === undefined) {
    throw new InputError(
      `${recipe.name} was not added: no ${recipe.runs} command was found in ${formatList(MANIFESTS, 'or')}. Give one with --command.`,
    );
  }
  const lacksFile = recipe.runs === 'lint' && !/\{(file|folder)\}/.test(command);
  return { COMMAND: lacksFile ? `${command.trim()} {file}` : command };
}
