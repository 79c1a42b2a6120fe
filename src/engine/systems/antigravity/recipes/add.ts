import { openNamedFile } from '../../../check/hook-set';
import { applyEdit } from '../../../edit/apply-edit';
import type { Buffers } from '../../../edit/transaction';
import { isOnPath } from '../../../manage/languages';
import { createHookFileEdit } from '../../../manage/plan';
import type { Context } from '../../../model/context';
import type { ConfigLocation } from '../../../model/hook';
import type { FileOperation, WorkspaceEdit } from '../../../model/workspace-edit';
import { InputError } from '../../../text/errors';
import { quote } from '../../../text/format';
import { getProperties, parseJsonDocument } from '../../../text/json-document';
import { formatPath, tryStat } from '../../../text/paths';
import { readSource } from '../../../text/source-file';
import type { TextEdit } from '../../../text/span';
import { antigravity } from '../system';
import { appliesTo } from '../facts/fact';
import { describeRequiredVersion } from './catalog';
import { planRecipe, type RecipePlan, type RecipeRequest } from './plan';

export interface AddedRecipe {
  script: string;
  tests: string;
  /** The project's command that it will run, if any. */
  command: string | null;
  undo: WorkspaceEdit;
}

/** The hooks file of each workspace root, and then the global one. */
export function getRecipeDestinations(context: Context): ConfigLocation[] {
  return antigravity.editing?.getDestinations(context) ?? [];
}

export async function addRecipe(
  request: RecipeRequest,
  context: Context,
  buffers?: Buffers,
): Promise<AddedRecipe> {
  const plan = planRecipe(request, context);
  const problem =
    (await checkEnvironment(request, context)) ?? (await checkFiles(request, plan, context));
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
  const undo = await applyEdit({ operations }, buffers);
  return { script: plan.script.path, tests: plan.tests.path, command: plan.command, undo };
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

async function checkFiles(
  { recipe, location }: RecipeRequest,
  { script, tests }: RecipePlan,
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
  // A killed run leaves an identical file, which must not block the retry.
  const taken = [script, tests].find(
    ({ path, text }) => tryStat(path) !== null && !hasText(path, text),
  );
  if (!taken) return null;
  return `${formatPath(taken.path, context)} already exists, and is never overwritten. Move or delete it first.`;
}

function describeTakenName({ recipe, location }: RecipeRequest, context: Context): string {
  return `${formatPath(location.path, context)} already has a hook named ${quote(recipe.name)}. Rename or delete it first.`;
}

function hasText(path: string, text: string): boolean {
  try {
    return readSource(path).text === text;
  } catch {
    return false;
  }
}
