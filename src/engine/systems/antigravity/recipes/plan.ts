import { basename } from 'node:path';
import { getTestPath } from '../../../manage/hook-tests';
import { findUnusedPath } from '../../../manage/names';
import { getScriptPath, type NewFile } from '../../../manage/new-script';
import { addStamp, hashTests } from '../../../manage/stamp';
import { createMatcher } from '../../../manage/tools';
import type { Context } from '../../../model/context';
import type { ConfigLocation } from '../../../model/hook';
import type { HookEdit } from '../../../model/hook-edit';
import { InputError } from '../../../text/errors';
import { formatList } from '../../../text/format';
import { readSource } from '../../../text/source-file';
import { findEventFact, getFailurePolicy } from '../facts/events';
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

export interface RecipePlan {
  script: NewFile;
  tests: NewFile;
  edits: HookEdit[];
  command: string | null;
}

export function planRecipe(request: RecipeRequest, context: Context): RecipePlan {
  const { recipe, location } = request;
  const options = getCommandOptions(request, context);
  const testText = readRecipeFile(recipe.name, 'tests.json');
  const text = addStamp(buildScript(recipe, options ?? {}), '//', hashTests(testText, recipe.name));
  const script = placeFile(getScriptPath(recipe.name, '.mjs', location), text);
  return {
    script,
    tests: placeFile(getTestPath(recipe.name, location, context), testText),
    edits: recipe.handlers.map(({ event, tools, timeout }) => ({
      kind: 'add-handler',
      hook: recipe.name,
      definition: {
        event,
        matcher: createMatcher(tools ?? [], location.system, context),
        command: formatCommand(recipe, script.path, event, context),
        timeoutMs: timeout * 1000,
      },
    })),
    command: options?.COMMAND ?? null,
  };
}

/** Never takes another file's place. An identical one, as a killed run leaves, is used again. */
function placeFile(wanted: string, text: string): NewFile {
  return { path: hasText(wanted, text) ? wanted : findUnusedPath(wanted), text };
}

function hasText(path: string, text: string): boolean {
  try {
    const source = readSource(path);
    return source.text === text && !source.hasBom;
  } catch {
    return false;
  }
}

/** The command means the same in sh and in cmd. It runs in the folder of hooks.json. */
function formatCommand(recipe: Recipe, script: string, event: string, context: Context): string {
  const command = `node hooks/${basename(script)} ${event}`;
  const fact = findEventFact(event);
  // Where Antigravity ignores a failure anyway, it is left visible to checks and tests.
  const isHarmful = fact !== undefined && getFailurePolicy(fact, context).effect !== 'ignored';
  return recipe.onlyObserves && isHarmful ? `${command} || exit 0` : command;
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
