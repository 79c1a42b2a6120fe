import { loadHookSet, openNamedFile } from '../../../check/hook-set';
import { readScriptHead } from '../../../check/rules/script-file';
import { getScripts } from '../../../check/scripts';
import { applyEdit } from '../../../edit/apply-edit';
import type { Buffers } from '../../../edit/transaction';
import { isOnPath } from '../../../manage/languages';
import { createHookFileEdit, type Plan } from '../../../manage/plan';
import { getLinkNotes, getVersionManagerNotes } from '../../../manage/portability';
import { getStateWarnings, previewEdit } from '../../../manage/preview-edit';
import type { Context } from '../../../model/context';
import { getHandlers, type ConfigLocation, type Hook, type HookSet } from '../../../model/hook';
import type { FileOperation, WorkspaceEdit } from '../../../model/workspace-edit';
import { InputError } from '../../../text/errors';
import { formatList, quote } from '../../../text/format';
import { getProperties, parseJsonDocument } from '../../../text/json-document';
import { formatPath, tryStat } from '../../../text/paths';
import type { TextEdit } from '../../../text/span';
import { antigravity } from '../system';
import { appliesTo } from '../facts/fact';
import { describeRequiredVersion, identifyRecipe } from './catalog';
import { planRecipe, type RecipeRequest } from './plan';

export interface RecipeEdit extends Plan {
  script: string;
  tests: string;
  /** The project's command that it will run, if any. */
  command: string | null;
  warnings: string[];
  notes: string[];
}

/** The hooks file of each workspace root, and then the global one. */
export function getRecipeDestinations(context: Context): ConfigLocation[] {
  return antigravity.editing?.getDestinations(context) ?? [];
}

/** The hooks that are this recipe: those that run its script, whatever they are named now. */
export function findAddedRecipes(set: HookSet): Map<string, Hook[]> {
  const added = new Map<string, Hook[]>();
  for (const ref of getHandlers(set.files)) {
    for (const { path } of getScripts(ref, set.context)) {
      const name = path.endsWith('.mjs') ? identifyRecipe(readScriptHead(path)) : null;
      if (name !== null) added.set(name, [...new Set([...(added.get(name) ?? []), ref.hook])]);
    }
  }
  return added;
}

/** For a list of recipes: "added here and globally", or "added here as …" after a rename. */
export function describeAdded(recipe: string, hooks: readonly Hook[]): string {
  const places = hooks.map(({ name, scope }) => {
    const place = {
      workspace: 'here',
      global: 'globally',
      plugin: 'in a plugin',
      agent: 'in an agent',
    }[scope];
    return name === recipe ? place : `${place} as ${quote(name)}`;
  });
  return `added ${formatList([...new Set(places)], 'and')}`;
}

export async function addRecipe(
  request: RecipeRequest,
  context: Context,
  buffers?: Buffers,
): Promise<RecipeEdit & { undo: WorkspaceEdit }> {
  const plan = await planAddRecipe(request, await loadHookSet(context));
  return { ...plan, undo: await applyEdit(plan, buffers) };
}

export async function planAddRecipe(request: RecipeRequest, set: HookSet): Promise<RecipeEdit> {
  const { context } = set;
  const plan = planRecipe(request, context);
  const problem =
    (await checkEnvironment(request, context)) ?? (await checkHookFile(request, context));
  if (problem) throw new InputError(`${request.recipe.name} was not added: ${problem}`);

  const { recipe, location } = request;
  const addHandlers = createHookFileEdit(location, ...plan.edits);
  const edit = (text: string): TextEdit[] => {
    // Checked again under the lock, since another process may have added the recipe meanwhile.
    if (getProperties(parseJsonDocument(text).root).some(({ key }) => key === recipe.name)) {
      throw new InputError(`${recipe.name} was not added: ${describeTakenName(request, context)}`);
    }
    return addHandlers.edit(text);
  };
  const operations: FileOperation[] = [
    { kind: 'create', ...plan.script },
    { kind: 'create', ...plan.tests },
    { ...addHandlers, edit },
  ];
  const [script, tests] = [plan.script.path, plan.tests.path];
  const preview = await previewEdit({ operations }, location, set);
  const twins = (findAddedRecipes(set).get(recipe.name) ?? []).filter(
    ({ name, state }) => state === 'active' && name !== recipe.name,
  );
  const warnings = [
    ...getStateWarnings(preview, recipe.name),
    ...twins.map(
      ({ name, file }) =>
        `${quote(name)} in ${formatPath(file, context)} is this recipe too, so both will run.`,
    ),
    ...getLinkNotes(location.path, [script, tests], context),
  ];
  const notes = await getVersionManagerNotes('node', context);
  return { operations, script, tests, command: plan.command, warnings, notes };
}

async function checkEnvironment(
  { recipe }: RecipeRequest,
  context: Context,
): Promise<string | null> {
  if (!appliesTo({ since: recipe.since ?? undefined }, context)) {
    return `it would do nothing on ${context.agyVersion}. It needs ${describeRequiredVersion(recipe)}.`;
  }
  if (await isOnPath('node', context)) return null;
  return '"node" is not on PATH, so the hook would fail every time. Install Node 20 or later.';
}

async function checkHookFile(
  { recipe, location }: RecipeRequest,
  context: Context,
): Promise<string | null> {
  if (tryStat(location.path) !== null) {
    const { file } = await openNamedFile(location.path, context);
    const where = formatPath(location.path, context);
    if (!file.loads) {
      return `it would not run, since ${where} doesn't load. ${file.failure?.message} Fix that first.`;
    }
    if (file.hooks.some(({ name }) => name === recipe.name)) {
      return describeTakenName({ recipe, location }, context);
    }
  }
  return null;
}

function describeTakenName({ recipe, location }: RecipeRequest, context: Context): string {
  return `${formatPath(location.path, context)} already has a hook named ${quote(recipe.name)}. Rename or delete it first.`;
}
