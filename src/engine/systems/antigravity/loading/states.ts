import type { Context } from '../../../model/context';
import type { HookState } from '../../../model/hook';
import { formatList, quote } from '../../../text/format';
import { formatPath } from '../../../text/paths';
import { INFERRED } from '../facts/fact';
import type { AgyFile, AgyHook } from '../model';

type State = [state: HookState, reason: string | null];

/**
 * Sets each hook's state. `files` is in order of precedence: the first loaded hook of a name
 * shadows the rest.
 */
export function resolveStates(files: readonly AgyFile[], context: Context): void {
  const winners = new Map<string, AgyFile>();
  for (const file of files) {
    const fileState = getStateFromFile(file, context);
    for (const hook of file.hooks) {
      // How an agent's hooks merge with others is unknown, so they neither shadow nor are shadowed.
      const winner = file.agents ? undefined : winners.get(hook.name);
      [hook.state, hook.stateReason] =
        fileState ??
        (winner ? getShadowedState(winner, file, context) : getEnabledState(hook, file));
      const canShadow = !fileState && !file.agents && file.plugin?.enabled !== false;
      if (canShadow && !winner) winners.set(hook.name, file);
    }
  }
}

function getStateFromFile({ failure, plugin }: AgyFile, context: Context): State | null {
  if (failure) {
    const { line, column, message } = failure;
    return [
      'dropped',
      `Antigravity drops the whole file (line ${line}, column ${column}). ${message}`,
    ];
  }
  if (!plugin?.replacedBy) return null;
  const replacement = formatPath(plugin.replacedBy, context);
  return [
    'shadowed',
    `Shadowed by the workspace's plugin in ${replacement}, which replaces this plugin.`,
  ];
}

function getShadowedState(winner: AgyFile, loser: AgyFile, context: Context): State {
  const isMeasured = winner.scope === 'workspace' && loser.scope === 'global';
  const reason = `Shadowed by the hook of the same name in ${formatPath(winner.path, context)}.`;
  return ['shadowed', isMeasured ? reason : `${reason} ${INFERRED}`];
}

function getEnabledState(hook: AgyHook, { plugin, agents }: AgyFile): State {
  if (plugin?.enabled === false) {
    return ['disabled', `Disabled: the plugin ${quote(plugin.name)} is turned off.`];
  }
  const reason = agents ? `Only for the agent ${formatList(agents.map(quote), 'or')}.` : null;
  return hook.enabled ? ['active', reason] : ['disabled', 'Disabled by "enabled": false.'];
}
