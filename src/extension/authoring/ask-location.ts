import { basename } from 'node:path';
import {
  formatPath,
  getSystem,
  type ConfigLocation,
  type Context,
  type Scope,
} from '../../engine/index';
import { escapeLabel } from '../escape';
import { createSeparator, type Prompter, type Choice } from '../wizard';

/**
 * With `path`, the question is skipped. A tree row's `file` and `scope` only preselect an answer,
 * since the view's title menu passes whichever row has the focus.
 */
export interface LocationHint {
  path?: string | null;
  file?: string | null;
  scope?: Scope | null;
}

export async function askForLocation(
  ask: Prompter,
  locations: readonly ConfigLocation[],
  hint: LocationHint,
  context: Context,
): Promise<ConfigLocation> {
  const preselected = locations.find(({ path }) => path === hint.path);
  if (preselected) return preselected;

  const suggested =
    locations.find(({ path }) => path === hint.file) ??
    locations.find(({ scope }) => scope === hint.scope);
  const hasSeveralSystems = new Set(locations.map(({ system }) => system)).size > 1;
  const choices = locations.flatMap((location, index): Choice<ConfigLocation>[] => {
    const isFirst = hasSeveralSystems && location.system !== locations[index - 1]?.system;
    const choice = {
      label: getLabel(location, context),
      description: escapeLabel(formatPath(location.path, context)),
      picked: location === suggested,
      value: location,
    };
    return isFirst ? [createSeparator(getSystem(location.system).title), choice] : [choice];
  });
  return ask.pick('Where should it apply?', choices);
}

function getLabel({ root }: ConfigLocation, { workspaces }: Context): string {
  if (root === null) return '$(home) Every workspace';
  return `$(root-folder) ${workspaces.length > 1 ? escapeLabel(basename(root)) : 'This workspace'}`;
}
