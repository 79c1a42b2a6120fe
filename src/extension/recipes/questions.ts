import type { HookSet } from '../../engine/index';
import {
  AGENT_IDS,
  AGENTS,
  describeAdded,
  findAddedRecipes,
  findAgentsInUse,
  getRecipe,
  listRecipes,
  suggestCommands,
  getRecipeDestinations,
  type AgentId,
  type CommandKind,
  type Recipe,
  type RecipeRequest,
} from '../../engine/systems/antigravity/index';
import { askForLocation, type LocationHint } from '../authoring/ask-location';
import { escapeLabel } from '../escape';
import type { Prompter } from '../wizard';

export interface RecipeTarget extends LocationHint {
  /** Skips the question of which recipe to add. */
  recipe?: string;
  /** Lists the recipes for this event first. */
  event?: string | null;
}

export async function askForRecipe(
  ask: Prompter,
  given: RecipeTarget,
  set: HookSet,
): Promise<RecipeRequest> {
  const { context } = set;
  const recipe = given.recipe ? getRecipe(given.recipe) : await pickRecipe(ask, given.event, set);
  const location = await askForLocation(ask, getRecipeDestinations(context), given, context);
  const command =
    recipe.runs &&
    (await askForProjectCommand(ask, recipe.runs, location.root ?? context.workspaces[0]));
  const agents = recipe.hasPolicy
    ? await askForAgents(ask, findAgentsInUse(location, context))
    : [];
  return { recipe, location, command, agents };
}

/** Asks only where another agent is in use. Nothing is ticked, since its settings would change. */
async function askForAgents(ask: Prompter, inUse: readonly AgentId[]): Promise<AgentId[]> {
  if (inUse.length === 0) return [];
  const choices = AGENT_IDS.map((id) => ({
    label: AGENTS[id].title,
    description: `${AGENTS[id].settingsFiles[0]}${inUse.includes(id) ? ', in use' : ''}`,
    value: id,
  }));
  return ask.pickMany('Which other agents should it guard? Tick any, or none', choices);
}

function pickRecipe(ask: Prompter, event: RecipeTarget['event'], set: HookSet): Promise<Recipe> {
  const added = findAddedRecipes(set);
  const describe = ({ name, since }: Recipe): string | undefined => {
    const hooks = added.get(name);
    if (hooks) return `$(check) ${escapeLabel(describeAdded(name, hooks))}`;
    return since === null ? undefined : `from Antigravity ${since}`;
  };
  const rank = ({ handlers }: Recipe): number =>
    handlers.some((it) => it.event === event) ? 0 : 1;
  const choices = listRecipes()
    .sort((a, b) => rank(a) - rank(b))
    .map((recipe) => ({
      label: recipe.name,
      description: describe(recipe),
      detail: recipe.summary,
      value: recipe,
    }));
  return ask.pick('What should the hook do?', choices);
}

async function askForProjectCommand(
  ask: Prompter,
  kind: CommandKind,
  root: string | undefined,
): Promise<string> {
  const suggestions = (root === undefined ? [] : suggestCommands(kind, root)).map(
    ({ command, source }) => ({ label: command, description: `from ${source}`, value: command }),
  );
  const choices = [...suggestions, { label: '$(edit) Another command…', value: null }];
  const suggested =
    suggestions.length > 0 ? await ask.pick(`Which ${kind} command?`, choices) : null;
  const hint =
    kind === 'lint' ? " The edited file's path replaces {file}, or else is added at the end." : '';
  return (
    suggested ??
    ask.text({
      prompt: `The ${kind} command. It runs in the workspace root.${hint}`,
      placeholder: kind === 'lint' ? 'ruff check {file}' : 'make test',
      validate: (text) => (text.trim() === '' ? 'Type a command.' : null),
    })
  );
}
