import type { Context } from '../../model/context';
import type { ConfigLocation } from '../../model/hook';
import type { Variables } from '../../shell/model';
import { BEHAVIOURS } from './facts/behaviours';
import { appliesTo } from './facts/fact';
import { FOREIGN_VARIABLES } from '../../agents/agents';

/**
 * The variables that Antigravity is known to set or leave unset. Any other may come from the user's
 * environment, so it is unknown.
 */
export function getVariables(
  { plugin, discovery, scope }: ConfigLocation,
  context: Context,
): Variables {
  return (name) => {
    if (FOREIGN_VARIABLES.test(name)) return null;
    if (name !== 'PLUGIN_ROOT' && name !== 'PLUGIN_DATA') return undefined;
    if (!appliesTo(BEHAVIOURS.pluginVariables, context)) return null;
    if (discovery === 'standalone' || discovery === 'misplaced') return undefined;
    // A custom agent may come from a plugin.
    if (!plugin) return scope === 'agent' ? undefined : null;
    return name === 'PLUGIN_ROOT' ? plugin.folder : undefined;
  };
}
