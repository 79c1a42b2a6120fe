import * as vscode from 'vscode';
import { getTestContext, createTestEvent, formatPath, loadTestFile } from '../../engine/index';
import { addRecipe, type RecipeRequest } from '../../engine/systems/antigravity/index';
import { getUnsavedBuffers } from '../hook-editor';
import { escapeNotification } from '../escape';
import type { Services } from '../services';
import { runWizard } from '../wizard';
import { askForRecipe, type RecipeTarget } from './questions';

export function activateRecipes(services: Services): void {
  services.commands.register('hookbench.addRecipe', (given?: RecipeTarget) =>
    addFromRecipe(services, given ?? {}),
  );
}

async function addFromRecipe(services: Services, given: RecipeTarget): Promise<void> {
  const request = await runWizard('Add hook from recipe', (ask) =>
    askForRecipe(ask, given, services.store.getContext()),
  );
  if (request) await installRecipe(services, request);
}

export async function installRecipe(services: Services, request: RecipeRequest): Promise<void> {
  const { store, editing, commands } = services;
  const { context } = (await store.refresh()).set;
  const { location, recipe } = request;
  const isUnsaved = context.unsaved.has(location.path);
  const added = await addRecipe(request, context, getUnsavedBuffers());
  await editing.report(added.undo);
  await editing.reveal(added.script);

  if (isUnsaved) {
    const message = `${recipe.name} runs once you save ${formatPath(location.path, context)}.`;
    void vscode.window.showInformationMessage(escapeNotification(message));
  } else if (vscode.workspace.isTrusted) {
    void commands.attempt(() => offerExample(services, request, added.tests));
  }
}

/** Offers to replay the recipe's first test, which is written to be its best example. */
async function offerExample(
  { store, replay }: Services,
  { recipe, location }: RecipeRequest,
  tests: string,
): Promise<void> {
  const file = await loadTestFile(tests, store.getContext());
  const [example] = file.tests;
  if (!example) return;
  const question = `See how ${recipe.name} ${example.name}? Only the hook runs, on a sample event.`;
  if (!(await vscode.window.showInformationMessage(question, 'Replay example'))) return;
  const event = createTestEvent(example, getTestContext(file, store.getContext()));
  await replay.run(event, { file: location.path, hook: recipe.name });
}
