// The steps that put a guard in a new place, shared by adding, moving and upgrading a hook.
import { join } from 'node:path';
import { GUARD_FILE } from '../../runtime/guard/formats';
import { AGENTS, type AgentId } from '../agents/agents';
import { readBytes } from '../edit/file-update';
import type { Context } from '../model/context';
import type { GuardFiles } from '../model/guard';
import type { ConfigLocation } from '../model/hook';
import { inspectRuntime, readRuntimeText } from '../model/installed-runtime';
import type { FileOperation } from '../model/workspace-edit';
import { InputError } from '../text/errors';
import { formatPath } from '../text/paths';
import {
  EMPTY_SETTINGS,
  getAgentSettings,
  getRegistrationWarnings,
  isRegistered,
  listAgentSettings,
  register,
} from './agent-settings';
import { getScriptFolder } from './new-script';
import { readTextFile } from './own-files';
import type { Plan } from './plan';

export type GuardStep = Required<Omit<Plan, 'isUndo'>>;

export function getRuntimePath(location: ConfigLocation): string {
  return join(getScriptFolder(location), GUARD_FILE);
}

/** Replaces a file whatever its encoding. The edit fails if the file changes meanwhile. */
export function overwrite(path: string, text: string): FileOperation {
  return { kind: 'write', path, bytes: Buffer.from(text), expected: readBytes(path) };
}

/** All the guards in a folder share one runtime. One that is there is replaced only by a newer one. */
export function planRuntime(path: string, context: Context): GuardStep {
  const { state, version } = inspectRuntime('guard', path);
  const shown = formatPath(path, context);
  if (state === 'changed' && version === null) {
    throw new InputError(
      `${shown} is not Hookbench's guard, and is never overwritten. Nothing was changed. Delete it first.`,
    );
  }
  const isWritten = state === 'missing' || state === 'older';
  return {
    operations: isWritten ? [overwrite(path, readRuntimeText('guard'))] : [],
    notes: state === 'older' ? [`${shown} is upgraded, for every guard that uses it.`] : [],
    warnings: state === 'changed' ? [`${shown} has been changed, and is used as it is.`] : [],
  };
}

export interface Registration {
  agent: AgentId;
  file: string;
  /** False if the agent ran the guard already. */
  isNew: boolean;
}

export function planRegistrations(
  agents: readonly AgentId[],
  guard: GuardFiles,
  location: ConfigLocation,
  context: Context,
): GuardStep & { registrations: Registration[] } {
  const read = (path: string): string => readTextFile(path, context)?.text ?? EMPTY_SETTINGS;
  const targets = agents.map((agent) => {
    const found = listAgentSettings(location, context).find(
      (it) => it.agent === agent && isRegistered(read(it.path), it, guard.policy),
    );
    return { ...(found ?? getAgentSettings(agent, location, context)), isNew: !found };
  });
  const added = targets.filter(({ isNew }) => isNew);
  // This throws for a broken file, before the user is asked to confirm anything.
  for (const settings of added) register(read(settings.path), settings, guard, context);
  return {
    operations: added.map((settings) => ({
      kind: 'edit',
      path: settings.path,
      isHookFile: true,
      emptyText: EMPTY_SETTINGS,
      edit: (text) => register(text, settings, guard, context),
    })),
    warnings: targets.flatMap((it) => getRegistrationWarnings(read(it.path), it, context)),
    notes: added.flatMap(({ agent }) => AGENTS[agent].approval ?? []),
    registrations: targets.map(({ agent, path, isNew }) => ({ agent, file: path, isNew })),
  };
}
