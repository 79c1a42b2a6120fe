// The shell, folder, variables and stdin that Antigravity gives a handler.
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

/** Set when Hookbench itself runs under another agent or a plugin. Antigravity doesn't set them. */
const NOT_INHERITED = /^(CLAUDE_.*|PLUGIN_ROOT|PLUGIN_DATA)$/;

export function getInheritedEnvironment(context: Context): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(context.env).filter(([name]) => !NOT_INHERITED.test(name)),
  );
}

interface ProcessOptions {
  context: Context;
  inherited: NodeJS.ProcessEnv;
  scratch: string;
}

/** The process that Antigravity would start for a handler. */
export function createProcessRequest(
  { command, timeoutMs }: Pick<AgyHandler, 'command' | 'timeoutMs'>,
  location: ConfigLocation,
  payload: JsonObject,
  options: ProcessOptions,
): ProcessRequest {
  const { context, inherited, scratch } = options;
  const escapesQuotes = appliesTo(BEHAVIOURS.windowsQuotesEscaped, context);
  const { conversationId } = payload;
  return {
    invocation: getShellInvocation(command, context.platform, { escapesQuotes }),
    cwd: location.workingDirectory ?? dirname(location.path),
    env: {
      ...inherited,
      ANTIGRAVITY_CONVERSATION_ID: typeof conversationId === 'string' ? conversationId : '',
      HOOKBENCH_SCRATCH: scratch,
      ...getPluginVariables(location, options),
    },
    input: stringifySorted(payload),
    timeoutMs,
  };
}

function getPluginVariables(
  { plugin }: ConfigLocation,
  { context, scratch }: ProcessOptions,
): NodeJS.ProcessEnv {
  if (!plugin || !appliesTo(BEHAVIOURS.pluginVariables, context)) return {};
  if (!plugin.installed) return { PLUGIN_ROOT: plugin.folder };
  // Antigravity's real data folder is unknown, and a replay shouldn't write to it anyway.
  const data = join(scratch, 'plugin-data', plugin.name);
  mkdirSync(data, { recursive: true });
  return { PLUGIN_ROOT: plugin.folder, PLUGIN_DATA: data };
}
