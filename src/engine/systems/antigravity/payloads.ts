// Builds, identifies, reads and summarizes the JSON that Antigravity sends to a handler.
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Context } from '../../model/context';
import type { EventSummary } from '../../model/event';
import { asString, isJsonObject, mapStrings, type JsonObject } from '../../text/json';
import { BEHAVIOURS } from './facts/behaviours';
import {
  COMMON_FIELDS,
  EVENTS,
  findEventFact,
  type EventFact,
  type EventName,
} from './facts/events';
import { appliesTo } from './facts/fact';
import { DEFAULT_TOOL, findToolFact } from './facts/tools';

/** The name of a sample's conversation folder. A replay creates it in its scratch folder. */
export const SAMPLE_NAME = 'hookbench-sample';

export function createSamplePayload(
  event: string,
  tool: string | null,
  context: Context,
): JsonObject {
  const fact = findEventFact(event);
  const payload: JsonObject = Object.fromEntries(
    Object.entries({ ...COMMON_FIELDS, ...fact?.fields })
      .filter(([, field]) => appliesTo(field, context))
      .map(([name, field]) => [name, field.sample]),
  );
  if (fact?.hasTool) {
    const name = tool ?? DEFAULT_TOOL;
    const id = appliesTo(BEHAVIOURS.toolCallHasId, context) ? { id: 'sample-call' } : {};
    payload.toolCall = { name, args: findToolFact(name)?.sample ?? {}, ...id } as JsonObject;
  }
  const values: Record<string, string> = {
    event,
    workspace: context.workspaces[0] ?? context.home,
    // Outside the home folder, so that a hook's sample artifacts don't mix with real ones.
    artifacts: join(tmpdir(), SAMPLE_NAME),
  };
  const filled = mapStrings(payload, (text) =>
    text.replace(/\$\{(\w+)\}/g, (whole, name: string) => values[name] ?? whole),
  );
  return { ...filled, workspacePaths: [...getWorkspaces(filled), ...context.workspaces.slice(1)] };
}

/** Versions before 1.5.4 don't name the event, so it is inferred from the payload's fields. */
export function identifyPayload(payload: JsonObject): EventName[] {
  const { hookEventName } = payload;
  const events =
    typeof hookEventName === 'string' && hookEventName !== ''
      ? EVENTS.filter(({ name }) => name.toLowerCase() === hookEventName.trim().toLowerCase())
      : identifyByFields(payload);
  return events.map(({ name }) => name);
}

function identifyByFields(payload: JsonObject): EventFact[] {
  const matches = EVENTS.filter(({ identifiedBy }) =>
    identifiedBy.some((field) => Object.hasOwn(payload, field)),
  );
  if (matches.some(({ hasTool }) => hasTool)) {
    // Only a finished call has an `error`, or (before 1.1.9) a null `toolCall`.
    const hasRun = Object.hasOwn(payload, 'error') || !isJsonObject(payload.toolCall);
    return matches.filter(({ toolPhase }) => toolPhase === (hasRun ? 'after' : 'before'));
  }
  // SessionStart is identified by fields that every event has, so a later match takes precedence.
  const latest = matches.at(-1);
  return matches.filter(({ identifiedBy }) =>
    isDeepStrictEqual(identifiedBy, latest?.identifiedBy),
  );
}

export function getWorkspaces({ workspacePaths }: JsonObject): string[] {
  if (!Array.isArray(workspacePaths)) return [];
  return workspacePaths.filter((path) => typeof path === 'string');
}

export function getToolCall({ toolCall }: JsonObject): { name: string; args: JsonObject } | null {
  if (!isJsonObject(toolCall)) return null;
  return {
    name: typeof toolCall.name === 'string' ? toolCall.name : '',
    args: isJsonObject(toolCall.args) ? toolCall.args : {},
  };
}

/** Replaces some of the tool call's top-level arguments, as a reply's `overwrite` does. */
export function mergeToolArguments(payload: JsonObject, changes: JsonObject): JsonObject {
  const call = getToolCall(payload);
  if (call === null) return payload;
  const args = { ...call.args, ...changes };
  return { ...payload, toolCall: { ...(payload.toolCall as JsonObject), args } };
}

/** Patterns for the name of the argument that best describes a call, in order of preference. */
const MAIN_ARGUMENT_NAMES = [
  /^CommandLine$/,
  /^(query|pattern|url|ToolName)$/i,
  /(Path|File)$/,
  /^(?!tool)/,
];

export function summarizePayload(payload: JsonObject): EventSummary {
  const call = getToolCall(payload);
  if (call) return { tool: call.name, detail: getMainArgument(call.args) };
  const { invocationNum, terminationReason } = payload;
  const isInvocation = typeof invocationNum === 'number';
  return {
    tool: null,
    detail: isInvocation ? `model call ${invocationNum + 1}` : asString(terminationReason),
  };
}

function getMainArgument(args: JsonObject): string {
  const keys = Object.keys(args).filter((key) => asString(args[key]));
  const [best] = MAIN_ARGUMENT_NAMES.flatMap((name) => keys.filter((key) => name.test(key)));
  return best === undefined ? '' : asString(args[best]);
}
