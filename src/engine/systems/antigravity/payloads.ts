import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Context } from '../../model/context';
import { isJsonObject, mapStrings, type JsonObject } from '../../text/json';
import { BEHAVIOURS } from './facts/behaviours';
import { COMMON_FIELDS, EVENTS, findEventFact, type EventName } from './facts/events';
import { appliesTo } from './facts/fact';
import { DEFAULT_TOOL, findToolFact } from './facts/tools';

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
    // Not under the home folder, so that a hook that writes artifacts leaves none among real ones.
    artifacts: join(tmpdir(), 'hookbench-sample'),
  };
  const filled = mapStrings(payload, (text) =>
    text.replace(/\$\{(\w+)\}/g, (whole, name: string) => values[name] ?? whole),
  );
  return { ...filled, workspacePaths: [...getWorkspaces(filled), ...context.workspaces.slice(1)] };
}

export function identifyPayload(payload: JsonObject): EventName[] {
  const has = (...keys: string[]): boolean => keys.some((key) => Object.hasOwn(payload, key));
  if (typeof payload.hookEventName === 'string' && payload.hookEventName !== '') {
    const given = payload.hookEventName.trim().toLowerCase();
    return EVENTS.map(({ name }) => name).filter((name) => name.toLowerCase() === given);
  }
  if (has('toolCall', 'stepIdx')) {
    return has('error') || !isJsonObject(payload.toolCall) ? ['PostToolUse'] : ['PreToolUse'];
  }
  if (has('executionNum', 'terminationReason', 'fullyIdle')) return ['Stop'];
  if (has('invocationNum', 'initialNumSteps')) return ['PreInvocation', 'PostInvocation'];
  return has('conversationId', 'workspacePaths') ? ['SessionStart'] : [];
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
