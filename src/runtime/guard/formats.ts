// What Hookbench and an installed guard must agree on. Both import this module.

/** In the runtime's header. Raise it when a release changes the runtime, so that it is upgraded. */
export const GUARD_VERSION = 1;

export const POLICY_VERSION = 1;

/** The runtime's name in a hooks folder. Its ending keeps it CommonJS under "type": "module". */
export const GUARD_FILE = 'hookbench-guard.cjs';

/** Follows the policy's path in another agent's settings, with that agent's id. */
export const AGENT_FLAG = '--agent';

/** Whether a command in another agent's settings runs the guard. */
export function isGuardCommand(command: unknown): boolean {
  return typeof command === 'string' && command.includes(GUARD_FILE);
}

/** The refusals that come from the runtime itself. No policy can turn them off. */
export const RUNTIME_RULES = {
  brokenPolicy: 'broken-policy',
  unknownPayload: 'unknown-payload',
  crash: 'guard-error',
} as const;

export function addRuleName(reason: string, rule: string): string {
  return `${reason} (Guard rule: ${rule})`;
}

/** The rule that a refusal's reason names: a preset's id, or a place such as "commands[1]". */
export function parseRuleName(reason: string): string | null {
  return [...reason.matchAll(/\(Guard rule: ([\w[\]-]+)\)/g)].at(-1)?.[1] ?? null;
}
