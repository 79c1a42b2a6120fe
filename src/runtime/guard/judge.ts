// Judges one payload by one policy file. The installed guard prints what this returns.
import { readFileSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve } from 'node:path';
import { AGENTS } from '../../engine/agents/agents';
import { describeError } from '../../engine/text/errors';
import { asString, type JsonObject } from '../../engine/text/json';
import { resolveRealPath } from '../../engine/text/paths';
import { createPositionFinder } from '../../engine/text/span';
import { readActions, type Caller } from './call';
import { decide } from './decide';
import { RUNTIME_RULES } from './formats';
import type { Action, GuardContext, Policy, Refusal } from './model';
import { parsePolicy, parseValidPolicy } from './policy';

/** An installed guard, and the machine that it is on. The paths are absolute. */
export interface Installation extends Pick<GuardContext, 'home' | 'platform' | 'env'> {
  policy: string;
  runtime: string;
}

export function judgePayload(
  payload: JsonObject,
  caller: Caller,
  installation: Installation,
): Refusal | null {
  const { policy: path, runtime, home, platform, env } = installation;
  const workspaces = findWorkspaces(payload, caller, installation);
  const folder = resolve(asString(payload.cwd) || (workspaces[0] as string));
  const actions = readActions(payload, caller, { folder, platform });
  if (!actions) return refusePayload('a tool call with the arguments that it knows');
  const policy = loadPolicy(path);
  if (typeof policy === 'string') return refuseUntilRepaired(policy, actions, path);
  return decide(actions, policy, { workspaces, home, platform, env, ownFiles: [path, runtime] });
}

export function refusePayload(expected: string): Refusal {
  return {
    decision: 'deny',
    rule: RUNTIME_RULES.unknownPayload,
    reason: `The guard was not sent ${expected}, so it can't tell whether this is safe. If the agent has changed, ask the user to update Hookbench and run "hookbench upgrade".`,
  };
}

function findWorkspaces(
  { workspacePaths, cwd }: JsonObject,
  caller: Caller,
  { policy, home, env }: Installation,
): string[] {
  const named =
    caller === 'antigravity'
      ? [workspacePaths].flat().map(asString)
      : AGENTS[caller].projectVariables.slice(0, 1).map((name) => env[name] ?? '');
  if (named.some(Boolean)) return named.filter(Boolean).map((path) => resolve(path));
  // A project's policy is in PROJECT/.agents/hooks, and the agent may be in any folder below it.
  const project = resolve(dirname(policy), '../..');
  const folder = resolve(asString(cwd) || project);
  const inside = relative(resolveRealPath(project), resolveRealPath(folder));
  return [project === home || inside.startsWith('..') || isAbsolute(inside) ? folder : project];
}

/** The policy, or else what is wrong with it and how to fix that. */
function loadPolicy(path: string): Policy | string {
  let text: string;
  try {
    text = readFileSync(path, 'utf8');
  } catch (error) {
    return `${path} can't be read: ${describeError(error)}. Restore it, or write {"version": 1} there.`;
  }
  const valid = parseValidPolicy(text);
  if (valid) return valid;
  const { policy, problems } = parsePolicy(text);
  const [first] = problems;
  if (!first) return policy as Policy;
  return `${path}, line ${createPositionFinder(text)(first.span.offset).line}: ${first.message}`;
}

/** The agent may read the policy, and change it if the user agrees. Nothing else passes. */
function refuseUntilRepaired(problem: string, actions: Action[], path: string): Refusal | null {
  const isRepair =
    actions.length > 0 &&
    actions.every(
      (it) =>
        (it.kind === 'read' || it.kind === 'write') &&
        resolveRealPath(it.path) === resolveRealPath(path),
    );
  if (isRepair && actions.every(({ kind }) => kind === 'read')) return null;
  const consequence = isRepair
    ? 'This call would change that file.'
    : 'Until that is fixed, the guard refuses every call but reading and editing that file. Tell the user.';
  return {
    decision: isRepair ? 'ask' : 'deny',
    rule: RUNTIME_RULES.brokenPolicy,
    reason: `The guard's policy is broken. ${problem} ${consequence}`,
  };
}
