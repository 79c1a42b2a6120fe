import type { Context } from '../../engine/index';
import {
  getRecipe,
  listRecipes,
  proposeCommands,
  recipeDestinations,
  type CommandKind,
  type Recipe,
  type RecipeRequest,
} from '../../engine/systems/antigravity/index';
import { askForPlace, type PlaceHint } from '../authoring/ask-place';
import type { Ask } from '../wizard';

export interface RecipeTarget extends PlaceHint {
  /** Settles the first question. */
  recipe?: string;
  /** Lists the recipes for this event first. */
  event?: string | null;
}

export async function askForRecipe(
  ask: Ask,
  given: RecipeTarget,
  context: Context,
): Promise<RecipeRequest> {
  const recipe = given.recipe ? getRecipe(given.recipe) : await askWhich(ask, given.event);
  const place = await askForPlace(ask, recipeDestinations(context), given, context);
  const command =
    recipe.runs && (await askCommand(ask, recipe.runs, place.root ?? context.workspaces[0]));
  return { recipe, place, command };
}

function askWhich(ask: Ask, event: RecipeTarget['event']): Promise<Recipe> {
  const rank = ({ handlers }: Recipe): number =>
    handlers.some((it) => it.event === event) ? 0 : 1;
  const choices = listRecipes()
    .sort((a, b) => rank(a) - rank(b))
    .map((recipe) => ({
      label: recipe.name,
      description: recipe.since === null ? undefined : `from Antigravity ${recipe.since}`,
      detail: recipe.summary,
      value: recipe,
    }));
  return ask.pick('What should the hook do?', choices);
}

async function askCommand(ask: Ask, kind: CommandKind, root: string | undefined): Promise<string> {
  const proposals = (root === undefined ? [] : proposeCommands(kind, root)).map(
    ({ command, source }) => ({ label: command, description: `from ${source}`, value: command }),
  );
  const choices = [...proposals, { label: '$(edit) Another command…', value: null }];
  const proposed = proposals.length > 0 ? await ask.pick(`Which ${kind} command?`, choices) : null;
  const hint =
    kind === 'lint' ? " The edited file's path replaces {file}, or else is added at the end." : '';
  return (
    proposed ??
    ask.text({
      prompt: `The ${kind} command. It runs in the workspace root.${hint}`,
      placeholder: kind === 'lint' ? 'ruff check {file}' : 'make test',
      validate: (text) => (text.trim() === '' ? 'Type a command.' : null),
    })
  );
}
