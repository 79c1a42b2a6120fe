// Holds the import and the bridge to an agent's answers, whether those are fresh or saved.

import { expect } from 'vitest';
import type { AgentId } from '../../../src/engine/agents/agents';
import type { JsonObject } from '../../../src/engine/text/json';
import { askBridgeAboutInput, askBridgeAboutSelectors } from './bridge-answers';
import {
  CONDITION_CALLS,
  CONDITION_CASES,
  listToolCalls,
  MATCHER_CASES,
  START_MATCHER_CASES,
} from './call-cases';

type Runs = Record<string, string[]>;

// The deliberate differences follow. docs/import.md lists them.

/** Antigravity has nothing to fill these with. */
const UNKNOWN_INPUT = ['effort', 'context_window', 'duration_ms'];

/** A list of names that has one of Antigravity's own selects that tool. */
const NATIVE_MATCHERS: Partial<Record<AgentId, Runs>> = {
  claude: {
    'matcher "write_file|replace"': ['write'],
    'matcher "write_file, replace"': ['write'],
    'matcher "grep_search"': ['grep'],
    'matcher "run_command"': ['shell'],
  },
  codex: { 'matcher "write_file|replace"': ['write'], 'matcher "run_command"': ['shell'] },
};

/** The agents show a denial's `systemMessage` to the user. Antigravity shows only a reason. */
export function getExpectedAnswer(name: string, real: string | undefined): string | undefined {
  return name.endsWith('with only a message') && real === 'denied' ? 'denied: message' : real;
}

export async function compareInput(agent: AgentId, real: Record<string, JsonObject>) {
  const expected = Object.entries(real).map(([name, input]) => [
    name,
    Object.fromEntries(Object.entries(input).filter(([key]) => !UNKNOWN_INPUT.includes(key))),
  ]);
  expect(await askBridgeAboutInput(agent)).toEqual(Object.fromEntries(expected));
}

export async function compareMatchers(agent: AgentId, real: Runs) {
  expect({
    ...(await askBridgeAboutSelectors(agent, MATCHER_CASES, listToolCalls(agent))),
    ...(await askBridgeAboutSelectors(agent, START_MATCHER_CASES)),
  }).toEqual({ ...real, ...NATIVE_MATCHERS[agent] });
}

export async function compareConditions(real: Runs) {
  expect(await askBridgeAboutSelectors('claude', CONDITION_CASES, CONDITION_CALLS)).toEqual(real);
}
