import { basename } from 'node:path';
import {
  formatPath,
  getSystem,
  type ConfigLocation,
  type Context,
  type Scope,
} from '../../engine/index';
import { plainLabel } from '../plain-text';
import { separator, type Ask, type Choice } from '../wizard';

/**
 * `path`, as in a `Place`, settles the question. A tree row's `file` and `scope` only suggest an
 * answer, since the view's title menu passes whichever row has the focus.
 */
export interface PlaceHint {
  path?: string | null;
  file?: string | null;
  scope?: Scope | null;
}

export async function askForPlace(
  ask: Ask,
  places: readonly ConfigLocation[],
  hint: PlaceHint,
  context: Context,
): Promise<ConfigLocation> {
  const settled = places.find(({ path }) => path === hint.path);
  if (settled) return settled;

  const suggested =
    places.find(({ path }) => path === hint.file) ??
    places.find(({ scope }) => scope === hint.scope);
  const hasSeveralSystems = new Set(places.map(({ system }) => system)).size > 1;
  const choices = places.flatMap((place, index): Choice<ConfigLocation>[] => {
    const isFirst = hasSeveralSystems && place.system !== places[index - 1]?.system;
    const choice = {
      label: labelOf(place, context),
      description: plainLabel(formatPath(place.path, context)),
      picked: place === suggested,
      value: place,
    };
    return isFirst ? [separator(getSystem(place.system).title), choice] : [choice];
  });
  return ask.pick('Where should it apply?', choices);
}

function labelOf({ root }: ConfigLocation, { workspaces }: Context): string {
  if (root === null) return '$(home) Every workspace';
  return `$(root-folder) ${workspaces.length > 1 ? plainLabel(basename(root)) : 'This workspace'}`;
}
