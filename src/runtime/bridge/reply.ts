// Reads a script's output as its own agent would, and builds Antigravity's equivalent reply.

import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type JsonObject } from '../../engine/text/json';
import type { ScriptResult } from './formats';
import type { Handler } from './handler';
import { parseObject, type Payload } from './payload';
import { logNote, saveFeedback } from './state';
import type { CallPart } from './tool-call';

type Decision = 'deny' | 'ask' | 'allow';

/** What one run of a script asked for. */
interface ParsedReply {
  decision?: Decision;
  reason?: string;
  /** Text to add to the model's context. */
  context?: string;
  /** Whether it asked to end the turn. */
  halts?: boolean;
  rewrite?: JsonObject;
}

export interface PartResult extends ParsedReply {
  part: CallPart | null;
}

/** What the bridge prints for Antigravity. */
export interface Reply {
  decision?: Decision | 'continue';
  reason?: string;
  overwrite?: JsonObject;
  injectSteps?: JsonObject[];
  terminationBehavior?: 'terminate';
}

const DECISIONS: Record<string, Decision> = {
  deny: 'deny',
  block: 'deny',
  ask: 'ask',
  allow: 'allow',
  approve: 'allow',
};
const NO_REASON = 'A hook refused this, and gave no reason.';

export function parseResult(handler: Handler, result: ScriptResult): ParsedReply {
  const { exitCode, stdout, stderr } = result;
  const output = parseObject(stdout.trim());
  if (exitCode === 0)
    return output ? parseJson(handler, output) : parseText(handler, stdout.trim());
  if (exitCode === 2)
    return { decision: 'deny', reason: getText(stderr.trim()) ?? getReason(output) };
  const isRead = handler.agent.readsJsonOnAnyExit && exitCode !== null && output;
  const parsed = isRead ? parseJson(handler, output) : {};
  return Object.values(parsed).some(Boolean) ? parsed : handleFailure(handler, result);
}

/** Undefined for anything but a string that isn't blank. */
function getText(value: unknown): string | undefined {
  return typeof value === 'string' && value.trim() ? value : undefined;
}

function getSpecificOutput(output: JsonObject | null): JsonObject {
  return isJsonObject(output?.hookSpecificOutput) ? output.hookSpecificOutput : {};
}

function getReason(output: JsonObject | null): string | undefined {
  return getText(getSpecificOutput(output).permissionDecisionReason) ?? getText(output?.reason);
}

function parseText({ agent, canonicalEvent: event }: Handler, text: string): ParsedReply {
  if (agent.plainTextIsContext && (event === 'start' || event === 'prompt'))
    return { context: getText(text) };
  if (/"(permissionDecision|decision|hookSpecificOutput|continue)"/.test(text)) {
    logNote(
      'warning',
      `The script's reply is ignored, as in ${agent.title}. Print one JSON object and nothing else.`,
    );
  }
  return {};
}

function parseJson({ agent, canonicalEvent }: Handler, output: JsonObject): ParsedReply {
  const specific = getSpecificOutput(output);
  const given = specific.permissionDecision ?? output.decision;
  const decision = Object.hasOwn(DECISIONS, String(given)) ? DECISIONS[String(given)] : undefined;
  if (given && !decision) {
    logNote('warning', `The decision ${JSON.stringify(given)} is unknown, so it is ignored.`);
  }
  if (getText(output.systemMessage)) {
    logNote('info', `Antigravity can't show a hook's message to the user: ${output.systemMessage}`);
  }
  const halts = output.continue === false;
  const rewrite = specific[agent.rewrite.key];
  const context = getText(specific.additionalContext);
  const stopContext = canonicalEvent === 'stop' && agent.stopContextContinuesTurn && context;
  return {
    halts,
    decision: halts || stopContext ? 'deny' : decision,
    reason:
      (halts && getText(output.stopReason)) ||
      [getReason(output), stopContext].filter(Boolean).join('\n') ||
      undefined,
    context,
    rewrite: isJsonObject(rewrite) ? rewrite : undefined,
  };
}

/**
 * Antigravity blocks the tool when a hook fails. The other agents continue, unless told otherwise.
 */
function handleFailure(
  { onFailure, canonicalEvent: event, agent }: Handler,
  { timedOut, exitCode, stderr }: ScriptResult,
): ParsedReply {
  const failure = timedOut ? 'ran out of time' : `failed (exit status ${exitCode})`;
  const reason = `The hook's script ${failure}. ${stderr.trim().slice(0, 2000)}`.trim();
  if (onFailure === 'block' && (event === 'before-tool' || event === 'prompt'))
    return { decision: 'deny', reason };
  logNote('warning', `The agent continues, as in ${agent.title}. ${reason}`);
  return {};
}

export function createInjectReply(texts: readonly string[], halts = false): Reply | null {
  if (texts.length === 0 && !halts) return null;
  return {
    ...(texts.length > 0 && { injectSteps: texts.map((userMessage) => ({ userMessage })) }),
    ...(halts && { terminationBehavior: 'terminate' }),
  };
}

/** Null when the bridge should print nothing. */
export function createReply(
  handler: Handler,
  payload: Payload,
  results: readonly PartResult[],
): Reply | null {
  const denials = results.filter(({ decision }) => decision === 'deny');
  const reasons = denials.map(({ reason }) => reason ?? NO_REASON);
  const contexts = results.flatMap(({ context }) => context ?? []);
  const halts = results.some((result) => result.halts);
  const [reason] = reasons;
  switch (handler.canonicalEvent) {
    case 'start':
      if (reason !== undefined)
        logNote('warning', `A hook can't block the start of a conversation: ${reason}`);
      return createInjectReply(contexts);
    case 'prompt':
      if (reason === undefined) return createInjectReply(contexts);
      return {
        injectSteps: [{ errorMessage: { userMessage: reason } }],
        terminationBehavior: 'terminate',
      };
    case 'stop':
      return reason === undefined || halts ? null : { decision: 'continue', reason };
    case 'before-tool':
      saveFeedback(handler, payload, { texts: contexts, halts });
      return reason === undefined
        ? createPermitReply(handler, payload.toolCall?.args ?? {}, results)
        : { decision: 'deny', reason };
    default:
      saveFeedback(handler, payload, { texts: [...reasons, ...contexts], halts });
      return null;
  }
}

/** The reply to a tool call that no script denied. */
function createPermitReply(
  { agent }: Handler,
  args: JsonObject,
  results: readonly PartResult[],
): Reply | null {
  const rewritten = structuredClone(args);
  for (const { part, rewrite } of results) {
    if (!part || !rewrite) continue;
    const changed = agent.rewrite.merges ? { ...part.input, ...rewrite } : rewrite;
    // The other agent would never have run the unchanged call, so it must not run here.
    if (!part.applyRewrite(changed, rewritten)) {
      const reason = `A hook changed this call in a way that can't be applied here. Make it again as: ${JSON.stringify(changed)}`;
      return { decision: 'deny', reason };
    }
  }
  const changes = Object.entries(rewritten).filter(
    ([key, value]) => !isDeepStrictEqual(value, args[key]),
  );
  const strictest =
    results.find(({ decision }) => decision === 'ask') ??
    results.find(({ decision }) => decision === 'allow');
  if (!strictest && changes.length === 0) return null;
  // A rewrite needs a decision. "allow" leaves the user's own permissions in force.
  return {
    decision: strictest?.decision ?? 'allow',
    reason: strictest?.reason,
    ...(changes.length > 0 && { overwrite: Object.fromEntries(changes) }),
  };
}
