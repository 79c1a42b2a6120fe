import {
  addWarnings,
  findShadowingEntries,
  getPluginWarnings,
  quote,
  formatPath,
  InputError,
  planDisableInWorkspace,
  planEnableInWorkspace,
  planPluginToggle,
  getTransferTargets,
  type HookInFile,
} from '../../engine/index';
import { escapeLabel } from '../escape';
import type { Services } from '../services';
import { askForHook } from './ask-hook';
import { askForLocation } from './ask-location';
import { registerEdit, type WizardContext, type EditProposal } from './edit-command';

export function registerToggleCommands(services: Services): void {
  registerEdit(
    services,
    'hookbench.turnOffInWorkspace',
    'Disable hook for this workspace',
    disableInWorkspace,
  );
  registerEdit(
    services,
    'hookbench.turnOnInWorkspace',
    'Enable hook for this workspace',
    enableInWorkspace,
  );
  registerEdit(services, 'hookbench.enablePlugin', 'Enable plugin', (it) => togglePlugin(it, true));
  registerEdit(services, 'hookbench.disablePlugin', 'Disable plugin', (it) =>
    togglePlugin(it, false),
  );
}

async function disableInWorkspace(wizard: WizardContext): Promise<EditProposal> {
  const { ask, set } = wizard;
  const runsHere = ({ hook }: HookInFile): boolean =>
    hook.scope === 'global' && hook.state === 'active';
  const located = await askForHook(wizard, 'set-enabled', 'disable for this workspace', runsHere);
  const locations = getTransferTargets(located, set);
  const [first, second] = locations;
  if (!first) throw new InputError('There is no workspace to disable it for. Open a folder first.');
  const location = second ? await askForLocation(ask, locations, {}, set.context) : first;
  return { plan: planDisableInWorkspace(located, location, set) };
}

async function enableInWorkspace(wizard: WizardContext): Promise<EditProposal> {
  const isHidden = (located: HookInFile): boolean =>
    located.hook.scope === 'global' && findShadowingEntries(located, wizard.set).length > 0;
  const located = await askForHook(wizard, 'set-enabled', 'enable for this workspace', isHidden);
  const plan = await addWarnings(
    planEnableInWorkspace(located, wizard.set),
    located.file,
    wizard.set,
    located.hook.name,
  );
  return {
    plan,
    confirmation: { question: `Enable ${quote(located.hook.name)}?`, button: 'Enable' },
  };
}

async function togglePlugin(
  { ask, set, row }: WizardContext,
  enabled: boolean,
): Promise<EditProposal> {
  const verb = enabled ? 'enable' : 'disable';
  const choices = set.files.flatMap((value) =>
    value.plugin?.enabled === !enabled
      ? {
          label: escapeLabel(value.plugin.name),
          description: escapeLabel(formatPath(value.plugin.folder, set.context)),
          value,
        }
      : [],
  );
  const given = set.files.find(({ path }) => path === row.file);
  if (!given && choices.length === 0)
    throw new InputError(`There is no plugin with hooks to ${verb}.`);
  const file = given ?? (await ask.pick(`The plugin to ${verb}`, choices));
  const plan = planPluginToggle(file, enabled, set);
  const button = enabled ? 'Enable' : 'Disable';
  return {
    plan: { ...plan, warnings: await getPluginWarnings(file, enabled, set) },
    confirmation: { question: `${button} the plugin ${quote(file.plugin?.name ?? '')}?`, button },
  };
}
