import { basename } from 'node:path';
import type { AgentId } from '../../../agents/agents';
import { getTestPath } from '../../../manage/hook-tests';
import {
  planRegistrations,
  type GuardStep,
  type Registration,
} from '../../../manage/install-guard';
import { findUnusedPath } from '../../../manage/names';
import { getScriptPath, type NewFile } from '../../../manage/new-script';
import { addStamp, hashTests } from '../../../manage/stamp';
import { createMatcher } from '../../../manage/tools';
import type { Context } from '../../../model/context';
import type { GuardFiles } from '../../../model/guard';
import type { ConfigLocation } from '../../../model/hook';
import type { HookEdit } from '../../../model/hook-edit';
import { InputError } from '../../../text/errors';
import { formatList } from '../../../text/format';
import { readSource } from '../../../text/source-file';
import { findEventFact, getFailurePolicy } from '../facts/events';
import { readRecipeFile, type Recipe } from './catalog';
import { formatGuardCommand, getGuardFiles, planGuardFiles } from './guard';
import { MANIFESTS, suggestCommands } from './project-commands';
import { buildScript, type ScriptOptions } from './script';

export interface RecipeRequest {
  recipe: Recipe;
  /** One of the results of `getRecipeDestinations`. */
  location: ConfigLocation;
  /** For a recipe that runs a command. By default it is the first of `suggestCommands`. */
  command?: string;
  /** For a recipe with a policy: the other agents that should run it too. */
  agents?: readonly AgentId[];
}

/** Everything but the entry in hooks.json, for which it has the `edits`. */
export interface RecipePlan extends GuardStep {
  /** For a recipe with a policy, this is the runtime. */
  script: string;
  policy: string | null;
  tests: string;
  edits: HookEdit[];
  /** The project's command that it will run, if any. */
  command: string | null;
  registrations: Registration[];
}

/** `added` is the guard that the hook of this name runs already. */
export function planRecipe(
  request: RecipeRequest,
  added: GuardFiles | null,
  context: Context,
): RecipePlan {
  const { recipe, location, agents = [] } = request;
  const options = getCommandOptions(request, context);
  const testText = readRecipeFile(recipe.name, 'tests.json');
  const testPath = getTestPath(recipe.name, location, context);
  const tests = placeFile(testPath, testText);
  const createEdits = (getCommand: (event: string) => string): HookEdit[] =>
    recipe.handlers.map(({ event, tools, timeout }) => ({
      kind: 'add-handler',
      hook: recipe.name,
      definition: {
        event,
        matcher: createMatcher(tools ?? [], location.system, context),
        command: getCommand(event),
        timeoutMs: timeout * 1000,
      },
    }));
  if (recipe.hasPolicy) {
    const guard = added ?? getGuardFiles(recipe.name, location);
    const files = planGuardFiles(recipe.name, guard, context);
    const others = planRegistrations(agents, guard, location, context);
    return {
      operations: [
        ...files.operations,
        ...(added ? [] : [{ kind: 'create', ...tests } as const]),
        ...others.operations,
      ],
      notes: [...files.notes, ...others.notes],
      warnings: [...files.warnings, ...others.warnings],
      script: guard.runtime,
      policy: guard.policy,
      tests: added ? testPath : tests.path,
      edits: added ? [] : createEdits(() => formatGuardCommand(guard.policy)),
      command: null,
      registrations: others.registrations,
    };
  }
  if (agents.length > 0) {
    throw new InputError(
      `${recipe.name} works only in Antigravity. Leave out --for, or add "guard".`,
    );
  }
  const text = addStamp(buildScript(recipe, options ?? {}), '//', hashTests(testText, recipe.name));
  const script = placeFile(getScriptPath(recipe.name, '.mjs', location), text);
  return {
    operations: [script, tests].map((file) => ({ kind: 'create', ...file })),
    notes: [],
    warnings: [],
    script: script.path,
    policy: null,
    tests: tests.path,
    edits: createEdits((event) => formatCommand(recipe, script.path, event, context)),
    command: options?.COMMAND ?? null,
    registrations: [],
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
