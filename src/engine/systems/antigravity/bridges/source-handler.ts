// Turns a handler of another agent's file into the form in which a record stores it.

import type { SourceHandler } from '../../../../runtime/bridge/formats';
import { getCanonicalEvent, type Agent } from '../../../agents/agents';
import { getSha256 } from '../../../text/checksum';
import { formatDuration } from '../../../text/format';
import { isJsonObject, type JsonValue } from '../../../text/json';
import type { ParsedHandler } from './source-file';

/** The longest that a timer can wait. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
/** The hook's timeout is longer than the script's, since a timeout in Antigravity blocks the tool. */
const MARGIN_SECONDS = 10;

const isString = (value: JsonValue | undefined): value is string => typeof value === 'string';

export function toText(value: JsonValue): string {
  return isString(value) ? value : JSON.stringify(value);
}

export function toSourceHandler(handler: ParsedHandler, agent: Agent): SourceHandler {
  const { event } = handler;
  const definition = isJsonObject(handler.definition) ? handler.definition : {};
  const matcher = (isString(handler.matcher) && handler.matcher) || undefined;
  const { command, args, env, timeout = definition.timeoutSec } = definition;
  const text = (key: string): string | undefined =>
    (isString(definition[key]) && definition[key]) || undefined;
  const given = Number(toText(timeout ?? null)) * agent.timeout.unitMs;
  return {
    event,
    matcher,
    if: agent.hasConditions ? text('if')?.trim() : undefined,
    name: agent.repeatKeys?.includes('name') ? text('name') : undefined,
    command: isString(command) ? command : '',
    args: Array.isArray(args) ? args.map(toText) : undefined,
    commandWindows: text('commandWindows'),
    shell: text('shell'),
    env: isJsonObject(env)
      ? Object.fromEntries(Object.entries(env).map(([name, value]) => [name, toText(value)]))
      : undefined,
    onFailure: text('onFailure'),
    timeoutMs:
      given > 0
        ? Math.min(Math.ceil(given), MAX_TIMEOUT_MS)
        : (getCanonicalEvent(agent, event) === 'prompt' && agent.timeout.promptDefaultMs) ||
          agent.timeout.defaultMs,
  };
}

/** The same for two handlers that the bridge would run in the same way. */
export function getFingerprint(sourceHandler: SourceHandler): string {
  const { event, matcher, command, args, commandWindows, shell, env = {} } = sourceHandler;
  const { if: condition, onFailure, timeoutMs } = sourceHandler;
  const run = [command, args, commandWindows, shell, Object.entries(env).sort()];
  const text = JSON.stringify([event, matcher, condition, run, onFailure, timeoutMs]);
  return getSha256(text).slice(0, 16);
}

/** The `timeout` that an import writes in hooks.json. */
export function getHookTimeoutSeconds({ timeoutMs }: SourceHandler): number {
  return Math.ceil(timeoutMs / 1000) + MARGIN_SECONDS;
}

/** Describes a timeout that was probably written in the wrong unit, by the source's own number. */
export function describeSuspectTimeout({ timeoutMs }: SourceHandler, agent: Agent): string | null {
  const written = timeoutMs / agent.timeout.unitMs;
  if (agent.timeout.unitMs === 1) {
    return written > 0 && written <= 60
      ? `The timeout ${written} is in milliseconds, not seconds. The script will probably be stopped before it replies. If you meant seconds, use ${written * 1000}.`
      : null;
  }
  return written >= 1000 && timeoutMs < MAX_TIMEOUT_MS
    ? `The timeout ${written} is in seconds, not milliseconds. If the script hangs, the agent waits ${formatDuration(timeoutMs)}. If you meant milliseconds, use ${Math.ceil(written / 1000)}.`
    : null;
}
