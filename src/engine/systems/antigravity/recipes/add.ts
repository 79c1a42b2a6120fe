import { loadHookSet, openNamedFile } from '../../../check/hook-set';
import { readScriptHead } from '../../../check/rules/script-file';
import { getScripts } from '../../../check/scripts';
import { applyEdit } from '../../../edit/apply-edit';
import type { Buffers } from '../../../edit/transaction';
import { findShippedGuard, listShippedGuards } from '../../../manage/guard-files';
import { isOnPath } from '../../../manage/languages';
import { createHookFileEdit } from '../../../manage/plan';
import { getIgnoredNotes, getLinkNotes, getVersionManagerNotes } from '../../../manage/portability';
import { getStateWarnings, previewEdit } from '../../../manage/preview-edit';
import type { Context } from '../../../model/context';
import type { GuardFiles } from '../../../model/guard';
import {
  getHandlers,
  type ConfigLocation,
  type HandlerRef,
  type Hook,
  type HookSet,
} from '../../../model/hook';
import type { WorkspaceEdit } from '../../../model/workspace-edit';
import { InputError } from '../../../text/errors';
import { formatList, quote } from '../../../text/format';
import { getProperties, parseJsonDocument } from '../../../text/json-document';
import { formatPath, tryStat } from '../../../text/paths';
import { readTextOrEmpty } from '../../../text/source-file';
import type { TextEdit } from '../../../text/span';
import { antigravity } from '../system';
import { appliesTo } from '../facts/fact';
import { findGuard } from '../guard/handler';
import { describeRequiredVersion, identifyRecipe } from './catalog';
import { planRecipe, type RecipePlan, type RecipeRequest } from './plan';

export interface RecipeEdit extends Omit<RecipePlan, 'edits'> {
  /** False if the hook was there already. */
  isNew: boolean;
}

/** The hooks file of each workspace root, and then the global one. */
export function getRecipeDestinations(context: Context): ConfigLocation[] {
  return antigravity.editing?.getDestinations(context) ?? [];
}

/** The hooks that are this recipe: those that run its script, whatever they are named now. */
export function findAddedRecipes(set: HookSet): Map<string, Hook[]> {
  const added = new Map<string, Hook[]>();
  for (const ref of getHandlers(set.files)) {
    for (const name of identifyRecipes(ref, set.context))
      added.set(name, [...new Set([...(added.get(name) ?? []), ref.hook])]);
  }
  return added;
}

function identifyRecipes(ref: HandlerRef, context: Context): string[] {
  const guard = findGuard(ref, context);
  if (guard) {
    const named = listShippedGuards().find(({ name }) => name === ref.hook.name);
    return [(named ?? findShippedGuard(readTextOrEmpty(guard.policy)))?.name ?? 'guard'];
  }
  return getScripts(ref, context).flatMap(
    ({ path }) => (path.endsWith('.mjs') && identifyRecipe(readScriptHead(path))) || [],
  );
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
  const { recipe, location } = request;
  const added = findRepeatedGuard(request, set);
  const problem =
    (await checkEnvironment(request, context)) ??
    (await checkHookFile(request, added !== null, context));
  if (problem) throw new InputError(`${recipe.name} was not added: ${problem}`);
  const { edits, ...plan } = planRecipe(request, added, context);
  if (location.root !== null) {
    const hookFiles = [location.path, ...plan.registrations.map(({ file }) => file)];
    const needed = plan.policy ? [plan.script, plan.policy] : [plan.script];
    plan.warnings.push(...(await getIgnoredNotes(hookFiles, needed, context)));
  }
  const written = plan.operations.filter(({ isHookFile }) => !isHookFile);
  if (added) {
    const restored = written
      .filter(({ path }) => tryStat(path) === null)
      .map(({ path }) => `${formatPath(path, context)} was missing, and is written anew.`);
    return { ...plan, notes: [...restored, ...plan.notes], isNew: false };
  }

  const addHandlers = createHookFileEdit(location, ...edits);
  const edit = (text: string): TextEdit[] => {
    // Checked again under the lock, since another process may have added the recipe meanwhile.
    if (getProperties(parseJsonDocument(text).root).some(({ key }) => key === recipe.name)) {
      throw new InputError(`${recipe.name} was not added: ${describeTakenName(request, context)}`);
    }
    return addHandlers.edit(text);
  };
  const entry = { ...addHandlers, edit };
  const preview = await previewEdit({ operations: [...written, entry] }, location, set);
  const twins = (findAddedRecipes(set).get(recipe.name) ?? []).filter(
    ({ name, state }) => state === 'active' && name !== recipe.name,
  );
  const warnings = [
    ...getStateWarnings(preview, recipe.name),
    ...twins.map(
      ({ name, file }) =>
        `${quote(name)} in ${formatPath(file, context)} is this recipe too, so both will run.`,
    ),
    ...getLinkNotes(location.path, [plan.script, plan.tests], context),
    ...plan.warnings,
  ];
  const notes = [...plan.notes, ...(await getVersionManagerNotes('node', context))];
  return { ...plan, operations: [...plan.operations, entry], warnings, notes, isNew: true };
}

/** The guard that this request has added before, if it may be repeated. */
function findRepeatedGuard(
  { recipe, location, agents = [] }: RecipeRequest,
  set: HookSet,
): GuardFiles | null {
  if (!recipe.isRepeatable && agents.length === 0) return null;
  const guards = getHandlers(set.files)
    .filter(({ file, hook }) => file.path === location.path && hook.name === recipe.name)
    .flatMap((ref) => findGuard(ref, set.context) ?? []);
  return guards[0] ?? null;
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
  isRepeated: boolean,
  context: Context,
): Promise<string | null> {
  if (tryStat(location.path) !== null) {
    const { file } = await openNamedFile(location.path, context);
    const where = formatPath(location.path, context);
    if (!file.loads) {
      return `it would not run, since ${where} doesn't load. ${file.failure?.message} Fix that first.`;
    }
    if (!isRepeated && file.hooks.some(({ name }) => name === recipe.name)) {
      return describeTakenName({ recipe, location }, context);
    }
  }
  return null;
}

function describeTakenName({ recipe, location }: RecipeRequest, context: Context): string {
  return `${formatPath(location.path, context)} already has a hook named ${quote(recipe.name)}. Rename or delete it first.`;
}
