import { parse } from 'node:path';
import {
  fileEdit,
  hookDestinations,
  planHandler,
  previewEdit,
  quote,
  suggestName,
  toHookName,
  type ConfigLocation,
  type HandlerRequest,
} from '../../engine/index';
import { recipeDestinations, type RecipeRequest } from '../../engine/systems/antigravity/index';
import { installRecipe } from '../recipes';
import { askForRecipe } from '../recipes/questions';
import type { Services } from '../services';
import type { Row } from '../views/row';
import { runWizard } from '../wizard';
import { askForAction, askForEvent, askForMatcher } from './ask-handler';
import { askForHook, askForNewName } from './ask-hook';
import { askForPlace } from './ask-place';
import { registerEdit, runProposal, type Asking, type Proposal } from './run-plan';

const RECIPE = {
  label: '$(library) A recipe…',
  detail: 'A hook that works, with its own events, tools and tests',
  value: 'recipe',
} as const;

export function registerAdding(services: Services): void {
  services.commands.register('hookbench.addHook', async (row?: Partial<Row>) => {
    const { set } = await services.store.refresh();
    const answer = await runWizard('Add hook', (ask) =>
      askForNewHook(services, { ask, set, row: row ?? {} }),
    );
    if (!answer) return;
    await ('plan' in answer ? runProposal(services, answer) : installRecipe(services, answer));
  });

  registerEdit(services, 'hookbench.addHandler', 'Add handler', async (asking) => {
    const { file: place, hook } = await askForHook(asking, 'add-handler', 'add to');
    const base = { ...(await askForTrigger(asking, place)), hook: hook.name };
    const action = await askForAction<never>(asking, place, commandTrial(asking, base), []);
    return propose(services, asking, { ...base, action });
  });
}

async function askForNewHook(
  services: Services,
  asking: Asking,
): Promise<Proposal | RecipeRequest> {
  const { ask, set, row } = asking;
  const place = await askForPlace(ask, hookDestinations(set), row, set.context);
  const trigger = await askForTrigger(asking, place);
  const { event, matcher } = trigger;
  const usual = suggestName(toHookName(event), place, set);
  const hasRecipes = recipeDestinations(set.context).some(({ path }) => path === place.path);
  const trial = commandTrial(asking, { ...trigger, hook: usual });
  const action = await askForAction(asking, place, trial, hasRecipes ? [RECIPE] : []);
  if (action === 'recipe') return askForRecipe(ask, { path: place.path, event }, set.context);

  // A missing interpreter or a broken file is refused here, and not as a fault of the name.
  await planHandler({ ...trigger, hook: usual, action }, set);
  const wish =
    action.kind === 'script' ? suggestName(toHookName(parse(action.path).name), place, set) : usual;
  const draft = { event, matcher, command: 'true', timeoutMs: null };
  const hook = await askForNewName(asking, place, wish, (name) =>
    previewEdit(
      { operations: [fileEdit(place, { kind: 'add-handler', hook: name, draft })] },
      place,
      set,
    ),
  );
  return propose(services, asking, { ...trigger, hook, action });
}

async function askForTrigger(
  asking: Asking,
  place: ConfigLocation,
): Promise<Pick<HandlerRequest, 'place' | 'event' | 'matcher'>> {
  const { name, hasTool } = await askForEvent(asking, place);
  return { place, event: name, matcher: hasTool ? await askForMatcher(asking, place, null) : null };
}

function commandTrial(
  { set }: Asking,
  base: Omit<HandlerRequest, 'action'>,
): (command: string) => unknown {
  return (command) => planHandler({ ...base, action: { kind: 'command', command } }, set);
}

/** Afterwards it shows what there is to work on: the new script, or else the entry. */
async function propose(
  { editing, store }: Services,
  { set }: Asking,
  request: HandlerRequest,
): Promise<Proposal> {
  const plan = await planHandler(request, set);
  const { place, hook } = request;
  const afterwards = async (): Promise<void> => {
    const script = plan.operations.find(({ kind }) => kind === 'create');
    if (script) return editing.reveal(script.path);
    const file = (await store.current()).set.files.find(({ path }) => path === place.path);
    return editing.reveal(place.path, file?.hooks.findLast(({ name }) => name === hook)?.span);
  };
  return { plan, question: `Add this to ${quote(hook)}?`, afterwards };
}
