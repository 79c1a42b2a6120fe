import {
  entriesHiding,
  formatPath,
  InputError,
  planOffInWorkspace,
  planOnInWorkspace,
  planPluginSwitch,
  transferTargets,
  type HookInFile,
} from '../../engine/index';
import { plainLabel } from '../plain-text';
import type { Services } from '../services';
import { askForHook } from './ask-hook';
import { askForPlace } from './ask-place';
import { registerEdit, type Asking, type Proposal } from './run-plan';

export function registerSwitches(services: Services): void {
  registerEdit(
    services,
    'hookbench.turnOffInWorkspace',
    'Disable hook for this workspace',
    turnOffHere,
  );
  registerEdit(
    services,
    'hookbench.turnOnInWorkspace',
    'Enable hook for this workspace',
    turnOnHere,
  );
  registerEdit(services, 'hookbench.enablePlugin', 'Enable plugin', (it) => switchPlugin(it, true));
  registerEdit(services, 'hookbench.disablePlugin', 'Disable plugin', (it) =>
    switchPlugin(it, false),
  );
}

async function turnOffHere(asking: Asking): Promise<Proposal> {
  const { ask, set } = asking;
  const runsHere = ({ hook }: HookInFile): boolean =>
    hook.scope === 'global' && hook.state === 'active';
  const located = await askForHook(asking, 'set-enabled', 'disable for this workspace', runsHere);
  const places = transferTargets(located, set);
  const [first, second] = places;
  if (!first) throw new InputError('There is no workspace to disable it for. Open a folder first.');
  const place = second ? await askForPlace(ask, places, {}, set.context) : first;
  return { plan: planOffInWorkspace(located, place, set) };
}

async function turnOnHere(asking: Asking): Promise<Proposal> {
  const isHidden = (located: HookInFile): boolean =>
    located.hook.scope === 'global' && entriesHiding(located, asking.set).length > 0;
  const located = await askForHook(asking, 'set-enabled', 'enable for this workspace', isHidden);
  return { plan: planOnInWorkspace(located, asking.set) };
}

async function switchPlugin({ ask, set, row }: Asking, enabled: boolean): Promise<Proposal> {
  const verb = enabled ? 'enable' : 'disable';
  const choices = set.files.flatMap((value) =>
    value.plugin?.enabled === !enabled
      ? {
          label: plainLabel(value.plugin.name),
          description: plainLabel(formatPath(value.plugin.folder, set.context)),
          value,
        }
      : [],
  );
  const given = set.files.find(({ path }) => path === row.file);
  if (!given && choices.length === 0)
    throw new InputError(`There is no plugin with hooks to ${verb}.`);
  const file = given ?? (await ask.pick(`The plugin to ${verb}`, choices));
  return { plan: planPluginSwitch(file, enabled, set) };
}
