import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context } from '../../../model/context';
import type { ConfigLocation } from '../../../model/hook';
import { getShellInvocation } from '../../../process/invocation';
import type { ProcessRequest } from '../../../process/run-process';
import { stringifySorted, type JsonObject } from '../../../text/json';
import { BEHAVIOURS } from '../facts/behaviours';
import { appliesTo } from '../facts/fact';
import type { AgyHandler } from '../model';

/** Set when Hookbench itself runs under another agent or a plugin; the host would not set them. */
const NOT_THE_HOSTS = /^(CLAUDE_.*|PLUGIN_ROOT|PLUGIN_DATA)$/;

export function getInheritedEnvironment(context: Context): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(context.env).filter(([name]) => !NOT_THE_HOSTS.test(name)),
  );
}

export interface Surroundings {
  context: Context;
  inherited: NodeJS.ProcessEnv;
  scratch: string;
}

/** The process that the host would start for a handler. */
export function createProcessRequest(
  { command, timeoutMs }: Pick<AgyHandler, 'command' | 'timeoutMs'>,
  place: ConfigLocation,
  payload: JsonObject,
  surroundings: Surroundings,
): ProcessRequest {
  const { context, inherited, scratch } = surroundings;
  const escapesQuotes = appliesTo(BEHAVIOURS.windowsQuotesEscaped, context);
  const { conversationId } = payload;
  return {
    invocation: getShellInvocation(command, context.platform, { escapesQuotes }),
    cwd: place.workingDirectory ?? dirname(place.path),
    env: {
      ...inherited,
      ANTIGRAVITY_CONVERSATION_ID: typeof conversationId === 'string' ? conversationId : '',
      HOOKBENCH_SCRATCH: scratch,
      ...pluginVariables(place, surroundings),
    },
    input: stringifySorted(payload),
    timeoutMs,
  };
}

function pluginVariables(
  { plugin }: ConfigLocation,
  { context, scratch }: Surroundings,
): NodeJS.ProcessEnv {
  if (!plugin || !appliesTo(BEHAVIOURS.pluginVariables, context)) return {};
  if (!plugin.installed) return { PLUGIN_ROOT: plugin.folder };
  // Where the host keeps this folder is not known, and a rehearsal should leave it alone anyway.
  const data = join(scratch, 'plugin-data', plugin.name);
  mkdirSync(data, { recursive: true });
  return { PLUGIN_ROOT: plugin.folder, PLUGIN_DATA: data };
}
