import { parse } from 'node:path';
import * as vscode from 'vscode';
import {
  createHookFileEdit,
  getHookDestinations,
  planAddHandler,
  previewEdit,
  quote,
  suggestName,
  toHookName,
  type ConfigLocation,
  type HandlerRequest,
} from '../../engine/index';
import { getRecipeDestinations, type RecipeRequest } from '../../engine/systems/antigravity/index';
import { installRecipe } from '../recipes';
import { askForRecipe } from '../recipes/questions';
import type { Services } from '../services';
import type { Row } from '../views/row';
import { runWizard, type Choice } from '../wizard';
import { askForAction, askForEvent, askForMatcher } from './ask-handler';
import { askForHook, askForNewName } from './ask-hook';
import { askForLocation } from './ask-location';
import { registerEdit, applyProposal, type WizardContext, type EditProposal } from './edit-command';

const RECIPE = {
  label: '$(library) A recipe…',
  detail: 'A ready-made hook with its tests, such as the guard',
  value: 'recipe',
} as const;

/** The first question of "Add hook…". Three of the answers start another command. */
const SOURCES: Choice<'recipe' | 'own' | `hookbench.${string}`>[] = [
  { label: '$(library) From a recipe', detail: RECIPE.detail, value: 'recipe' },
  {
    label: '$(file-code) Your own script or command',
    detail: 'Choose the event and the tools, then a new script, an existing one or a command',
    value: 'own',
  },
  {
    label: '$(sign-in) Import from another agent',
    detail: 'Hooks of Claude Code, Gemini CLI or Codex',
    value: 'hookbench.importHooks',
  },
  {
    label: '$(json) Write the JSON yourself',
    detail: 'Opens a hooks file, and creates it if it is missing',
    value: 'hookbench.createHooksFile',
  },
  {
    label: '$(sparkle) Let the agent write it',
    detail: 'Adds a skill that teaches the agent to write a hook and prove that it works',
    value: 'hookbench.addSkill',
  },
];

export function registerAddCommands(services: Services): void {
  services.commands.register('hookbench.addHook', async (row?: Partial<Row>) => {
    const { set } = await services.store.refresh();
    const answer = await runWizard('Add hook', async (ask) => {
      const source = await ask.pick('How do you want to start?', SOURCES);
      if (source === 'recipe') return askForRecipe(ask, row ?? {}, set);
      return source === 'own' ? askForNewHook(services, { ask, set, row: row ?? {} }) : source;
    });
    if (!answer) return;
    if (typeof answer === 'string') await vscode.commands.executeCommand(answer);
    else if ('plan' in answer) await applyProposal(services, answer);
    else await installRecipe(services, answer);
  });

  registerEdit(services, 'hookbench.addHandler', 'Add handler', async (wizard) => {
    const { file: location, hook } = await askForHook(wizard, 'add-handler', 'add to');
    const base = { ...(await askForTrigger(wizard, location)), hook: hook.name };
    const action = await askForAction<never>(
      wizard,
      location,
      createCommandValidator(wizard, base),
      [],
    );
    return createProposal(services, wizard, { ...base, action });
  });
}

async function askForNewHook(
  services: Services,
  wizard: WizardContext,
): Promise<EditProposal | RecipeRequest> {
  const { ask, set, row } = wizard;
  const location = await askForLocation(ask, getHookDestinations(set), row, set.context);
  const trigger = await askForTrigger(wizard, location);
  const { event, matcher } = trigger;
  const defaultName = suggestName(toHookName(event), location, set);
  const hasRecipes = getRecipeDestinations(set.context).some(({ path }) => path === location.path);
  const validateCommand = createCommandValidator(wizard, { ...trigger, hook: defaultName });
  const action = await askForAction(wizard, location, validateCommand, hasRecipes ? [RECIPE] : []);
  if (action === 'recipe') return askForRecipe(ask, { path: location.path, event }, set);

  // Reports a missing interpreter or a broken file now, so that it isn't shown as an invalid name.
  await planAddHandler({ ...trigger, hook: defaultName, action }, set);
  const preferred =
    action.kind === 'script'
      ? suggestName(toHookName(parse(action.path).name), location, set)
      : defaultName;
  const definition = { event, matcher, command: 'true', timeoutMs: null };
  const hook = await askForNewName(wizard, location, preferred, (name) =>
    previewEdit(
      {
        operations: [createHookFileEdit(location, { kind: 'add-handler', hook: name, definition })],
      },
      location,
      set,
    ),
  );
  return createProposal(services, wizard, { ...trigger, hook, action });
}

async function askForTrigger(
  wizard: WizardContext,
  location: ConfigLocation,
): Promise<Pick<HandlerRequest, 'location' | 'event' | 'matcher'>> {
  const { name, hasTool } = await askForEvent(wizard, location);
  return {
    location,
    event: name,
    matcher: hasTool ? await askForMatcher(wizard, location, null) : null,
  };
}

function createCommandValidator(
  { set }: WizardContext,
  base: Omit<HandlerRequest, 'action'>,
): (command: string) => unknown {
  return (command) => planAddHandler({ ...base, action: { kind: 'command', command } }, set);
}

/** After the edit, opens the new script, or else the hook's entry. */
async function createProposal(
  { editing, store }: Services,
  { set }: WizardContext,
  request: HandlerRequest,
): Promise<EditProposal> {
  const plan = await planAddHandler(request, set);
  const { location, hook } = request;
  const onApplied = async (): Promise<void> => {
    const script = plan.operations.find(({ kind }) => kind === 'create');
    if (script) return editing.reveal(script.path);
    const file = (await store.getSnapshot()).set.files.find(({ path }) => path === location.path);
    return editing.reveal(location.path, file?.hooks.findLast(({ name }) => name === hook)?.span);
  };
  return {
    plan,
    confirmation: { question: `Add this handler to ${quote(hook)}?`, button: 'Add' },
    onApplied,
  };
}
