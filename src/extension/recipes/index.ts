import * as vscode from 'vscode';
import { formatList, formatPath, quote } from '../../engine/index';
import {
  createRecipeExample,
  planAddRecipe,
  type RecipeEdit,
  type RecipeRequest,
} from '../../engine/systems/antigravity/index';
import { applyProposal } from '../authoring/edit-command';
import { escapeNotification } from '../escape';
import type { Services } from '../services';
import { runWizard } from '../wizard';
import { askForRecipe, type RecipeTarget } from './questions';
import { addSkill } from './skill';
import { upgrade } from './upgrade';

export function activateRecipes(services: Services): void {
  services.commands.register('hookbench.addRecipe', (given?: RecipeTarget) =>
    addFromRecipe(services, given ?? {}),
  );
  services.commands.register('hookbench.addSkill', () => addSkill(services));
  services.commands.register('hookbench.upgrade', (scope?: 'global') =>
    upgrade(services, scope ?? 'workspace'),
  );
}

async function addFromRecipe(services: Services, given: RecipeTarget): Promise<void> {
  const { set } = await services.store.getSnapshot();
  const request = await runWizard('Add hook from recipe', (ask) => askForRecipe(ask, given, set));
  if (request) await installRecipe(services, request);
}

export async function installRecipe(services: Services, request: RecipeRequest): Promise<void> {
  const { store, editing, commands } = services;
  const { set } = await store.refresh();
  const plan = await planAddRecipe(request, set);
  await applyProposal(services, {
    plan,
    confirmation: { question: `Add ${quote(request.recipe.name)}?`, button: 'Add' },
    async onApplied() {
      await editing.reveal(plan.policy ?? plan.script);
      // An unsaved entry doesn't run yet, and the user is told that instead.
      if (set.context.unsaved.has(request.location.path)) return;
      void commands.attempt(() => offerExample(services, request, plan));
    },
  });
}

/** Says that the recipe was added, and offers to replay an event on which it acts. */
async function offerExample(
  { store, replay }: Services,
  request: RecipeRequest,
  { command, isNew, registrations }: RecipeEdit,
): Promise<void> {
  const { recipe, location } = request;
  const { context, files } = (await store.getSnapshot()).set;
  const hooks = files.find(({ path }) => path === location.path)?.hooks ?? [];
  const isActive = hooks.some(({ name, state }) => name === recipe.name && state === 'active');
  const canRun = isActive && vscode.workspace.isTrusted;
  const example = canRun ? createRecipeExample(request, command, context) : null;
  const places = [location.path, ...registrations.map(({ file }) => file)];
  const where = formatList(
    places.map((path) => formatPath(path, context)),
    'and',
  );
  const added = isNew ? `Added ${recipe.name} to ${where}.` : `${recipe.name} is in ${where}.`;
  if (!example) return void vscode.window.showInformationMessage(escapeNotification(added));
  const effect = command === null ? 'Only the hook runs.' : `This runs ${quote(command)}.`;
  const question = escapeNotification(`${added} See how it ${example.name}? ${effect}`);
  if (!(await vscode.window.showInformationMessage(question, 'Replay example'))) return;
  await replay.run(example.event, { file: location.path, hook: recipe.name });
}
