import mapping from '../../../../../assets/bridge/mapping.json';
import type { EventName } from '../facts/events';

export { listedNames, selects } from '../../../../../assets/bridge/matcher.mjs';

// The bridge's own tables, so that what an import reports and what the bridge does can't differ.

export type AgentId = keyof typeof mapping.agents;

/** What an agent's event stands for, and the host's event that comes nearest. */
export const CANONICAL_EVENTS = {
  start: 'SessionStart',
  prompt: 'PreInvocation',
  'before-tool': 'PreToolUse',
  'tool-succeeded': 'PostToolUse',
  'tool-failed': 'PostToolUse',
  'after-tool': 'PostToolUse',
  stop: 'Stop',
  /** The bridge's own: it tells the model what scripts said after a tool call. */
  feedback: 'PreInvocation',
} as const satisfies Record<string, EventName>;
export type CanonicalEvent = keyof typeof CANONICAL_EVENTS;

export interface Agent {
  title: string;
  events: Record<string, string>;
  timeout: { unitMs: number; defaultMs: number };
  projectVariables: string[];
  /** Whether a matcher of plain names is a list of exact names, not a regular expression. */
  exactLists: boolean;
  /** By kind. The first name is the one that a script is sent. */
  tools: Record<string, { names: string[]; input: Record<string, string> }>;
  /** Its tools that Antigravity lacks. */
  otherTools: string[];
}

export const BRIDGE_VERSION = mapping.version;
export const AGENTS: Readonly<Record<AgentId, Agent>> = mapping.agents;
export const AGENT_IDS = Object.keys(AGENTS) as AgentId[];
export const MAPPED_TOOLS: Readonly<Record<string, { kind: string }>> = mapping.tools;

export function isAgentId(name: unknown): name is AgentId {
  return typeof name === 'string' && Object.hasOwn(AGENTS, name);
}

export function getCanonicalEvent({ events }: Agent, event: string): CanonicalEvent | null {
  return Object.hasOwn(events, event) ? (events[event] as CanonicalEvent) : null;
}
