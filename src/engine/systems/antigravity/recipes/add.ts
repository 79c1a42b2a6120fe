import { openNamedFile } from '../../../check/hook-set';
import type { FileChange } from '../../../edit/file-update';
import { applyEdit, type Buffers } from '../../../manage/carry-out';
import { isOnPath } from '../../../manage/interpreters';
import { fileEdit } from '../../../manage/plan';
import type { Context } from '../../../model/context';
import type { ConfigLocation } from '../../../model/hook';
import { InputError } from '../../../text/errors';
import { quote } from '../../../text/format';
import { formatPath, tryStat } from '../../../text/paths';
import { antigravity } from '../system';
import { appliesTo } from '../facts/fact';
import { describeRequiredVersion } from './catalog';
import { planRecipe, type RecipePlan, type RecipeRequest } from './plan';

export interface AddedRecipe {
  script: string;
  tests: string;
  /** The project's command that it will run, if any. */
  command: string | null;
  /** What was written, the hooks file last. */
  changes: FileChange[];
}

/** The hooks file of each workspace root, and then the global one. */
export function recipeDestinations(context: Context): ConfigLocation[] {
  return antigravity.editing?.destinations(context) ?? [];
}

export async function addRecipe(
  request: RecipeRequest,
  context: Context,
  buffers?: Buffers,
): Promise<AddedRecipe> {
  const plan = planRecipe(request, context);
  const obstacle =
    (await obstacleOnMachine(request, context)) ?? (await obstacleInFiles(request, plan, context));
  if (obstacle) throw new InputError(`${request.recipe.name} was not added: ${obstacle}`);

  const newFiles = [plan.script, plan.tests];
  const changes = await applyEdit(
    { newFiles, edits: [fileEdit(request.place, ...plan.edits)] },
    buffers,
  );
  return { script: plan.script.path, tests: plan.tests.path, command: plan.command, changes };
}

async function obstacleOnMachine(
  { recipe }: RecipeRequest,
  context: Context,
): Promise<string | null> {
  if (!appliesTo({ since: recipe.since ?? undefined }, context)) {
    return `it would do nothing on ${context.agyVersion}. It needs ${describeRequiredVersion(recipe)}.`;
  }
  if (await isOnPath('node', context)) return null;
  return '"node" is not on PATH, so the hook would fail each time it fires. Install Node 20 or later.';
}

async function obstacleInFiles(
  { recipe, place }: RecipeRequest,
  { script, tests }: RecipePlan,
  context: Context,
): Promise<string | null> {
  if (tryStat(place.path) !== null) {
    const { file } = await openNamedFile(place.path, context);
    const where = formatPath(place.path, context);
    if (!file.loads) {
      return `it would not run, since ${where} doesn't load. ${file.failure?.message} Fix that first.`;
    }
    if (file.hooks.some(({ name }) => name === recipe.name)) {
      return `${where} already has a hook named ${quote(recipe.name)}. Rename or delete it first.`;
    }
  }
  const taken = [script, tests].find(({ path }) => tryStat(path) !== null);
  if (!taken) return null;
  return `${formatPath(taken.path, context)} exists, and is never overwritten. Move it away first.`;
}
