// A test file's `commands` table: each line is a shell command, listed under its expected outcome.
import { isDeepStrictEqual } from 'node:util';
import { createContext, type Context } from '../model/context';
import type { HookEvent, Outcome } from '../model/trace';
import { getSystem, SYSTEMS } from '../systems/registry';
import type { JsonObject } from '../text/json';
import { collectStrings } from './expectations';
import type { TestDefinition, TestEvent } from './model';
import { createTestEvent, getToolCallField } from './payload';

/** The outcomes that a tool call can have. */
export const COMMAND_OUTCOMES: readonly Outcome[] = [
  'pass',
  'auto_approve',
  'ask',
  'force_ask',
  'deny_unless_prior_grant',
  'deny',
  'blocked',
];

export interface TableLine {
  command: string;
  outcome: Outcome;
}

/** The event of a line, as a test would spell it: the sample supplies all but the command. */
export function createCommandEvent(command: string): TestEvent {
  const context = createContext({ workspaces: [], home: '' });
  const { system, name, payload } = SYSTEMS.find((it) => it.createTryEvent)?.createTryEvent?.(
    { kind: 'command', text: command },
    context,
  ) as HookEvent;
  const field = getToolCallField(getSystem(system), name) as string;
  const call = payload[field] as { name: string; args: JsonObject };
  const given = Object.entries(call.args).find(([, value]) => value === command);
  const args = Object.fromEntries(given ? [given] : []);
  return { system, event: name, payload: { [field]: { name: call.name, args } } };
}

/** The line that sends the same event as the test. Null if it expects a rewrite or a message. */
export function toTableLine(test: TestDefinition, context: Context): TableLine | null {
  const { system = '', event, payload = {}, before = [], expect } = test;
  const outcome = COMMAND_OUTCOMES.find((it) => it === expect.outcome);
  if (!outcome || !system || before.length > 0 || expect.args || expect.injectedContains)
    return null;
  const sent = createTestEvent({ system, event, payload }, context);
  const command = collectStrings(payload)
    .filter((text) => text.trim() && !/[\r\n]/.test(text))
    .find((text) => isDeepStrictEqual(createTestEvent(createCommandEvent(text), context), sent));
  return command === undefined ? null : { command, outcome };
}
