// Reads a script's exit status and output as its own agent would.

import { isRefusalStatus, type Decision } from '../../engine/agents/agents';
import { isJsonObject, type JsonObject } from '../../engine/text/json';
import type { ScriptResult } from './formats';
import type { Handler } from './handler';
import { checkReply, describeUnknownDecision, type CheckedReply } from './reply-checks';
import { logNote } from './state';

/** What one run of a script asked for. */
export interface ParsedReply {
  decision?: Decision;
  reason?: string;
  /** Text for the user. */
  message?: string;
  /** Text to add to the model's context. */
  context?: string;
  /** Whether it asked to end the turn. */
  halts?: boolean;
  rewrite?: JsonObject;
  /** Why the agent rejects the reply, which makes the run a failure. */
  fault?: string;
  /** Why the agent overlooks a part of the reply. */
  hint?: string;
}

const DENIAL =
  /["'](permissionD|d)ecision\\?["']\s*:\s*\\?["'](deny|block)|"continue"\s*:\s*false/i;
const MAX_QUOTED_LENGTH = 2000;

export function parseResult(handler: Handler, result: ScriptResult): ParsedReply {
  const parsed = result.exitCode === null ? {} : parseExit(handler, result, result.exitCode);
  const { agent, canonicalEvent: event, onFailure } = handler;
  const { failureBlocks, quotesFailure, refusalDropsContext } = agent.replies;
  if (parsed.decision === 'deny')
    return refusalDropsContext && event !== 'start' ? { ...parsed, context: undefined } : parsed;

  const failure = describeFailure(result, parsed);
  if (failure && onFailure === 'block' && event && failureBlocks.includes(event)) {
    if (!quotesFailure) logNote('warning', failure);
    const reason = quotesFailure ? failure : 'A hook failed, and is set to block when it fails.';
    return { decision: 'deny', reason, halts: event === 'start' };
  }
  const warning = describeIgnored(handler, result, parsed, failure);
  if (warning) logNote('warning', warning);
  return parsed;
}

function parseExit(handler: Handler, result: ScriptResult, status: number): ParsedReply {
  const { readsStderr, readsJsonOnAnyExit, refusal, textIsContext } = handler.agent.replies;
  const [stdout, stderr] = [result.stdout.trim(), result.stderr.trim()];
  const text = stdout || (readsStderr ? stderr : '');
  const output = parseOutput(handler, readsStderr ? text : result.stdout);
  const parsed =
    isJsonObject(output) && (status === 0 || readsJsonOnAnyExit)
      ? parseJson(handler, output)
      : null;

  if (isRefusalStatus(status, handler.agent)) {
    if (output !== undefined && refusal.yieldsToJson)
      return { hint: 'It printed JSON, so its exit status is not read.', ...parsed };
    const reason = (parsed?.decision === 'deny' && parsed.reason) || (readsStderr ? text : stderr);
    return reason || !refusal.needsText
      ? { ...parsed, decision: 'deny', reason: reason || undefined }
      : { hint: 'Print a reason on stderr.' };
  }
  if (parsed) return parsed;
  if (isJsonObject(output)) return { hint: 'A JSON reply counts only with exit status 0.' };
  const hint = DENIAL.test(stderr)
    ? 'Print the reply on stdout, and nothing else.'
    : 'Print one JSON object and nothing else.';
  if (handler.agent.replies.brokenJson?.test(text))
    return { fault: `It is not valid JSON. ${hint}` };
  const opensTurn = handler.canonicalEvent === 'start' || handler.canonicalEvent === 'prompt';
  return { hint, context: status === 0 && textIsContext && opensTurn ? getText(text) : undefined };
}

/** Undefined for text that is not JSON. */
function parseOutput({ agent }: Handler, text: string): unknown {
  const { decodesTwice, skipsBom } = agent.replies;
  // JavaScript's trim() takes a byte order mark for a space.
  if (!skipsBom && text.startsWith('\uFEFF')) return undefined;
  try {
    const value: unknown = JSON.parse(text.trim());
    return decodesTwice && typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return undefined;
  }
}

/** Undefined for anything but a string that isn't blank. */
function getText(value: unknown): string | undefined {
  return typeof value === 'string' && value.trim() ? value : undefined;
}

function parseJson(handler: Handler, output: JsonObject): ParsedReply {
  const { agent, event, canonicalEvent } = handler;
  const { replies } = agent;
  const given = isJsonObject(output.hookSpecificOutput) ? output.hookSpecificOutput : {};
  const checked: CheckedReply = { output, specific: given, agent, event, canonicalEvent };
  const fault = checkReply(checked);
  if (fault) return { fault };

  const isMisnamed = replies.checksEventName && (given.hookEventName ?? event) !== event;
  const specific = isMisnamed ? {} : given;
  const message = getText(output.systemMessage);
  if (message) logNote('info', `Antigravity can't show a hook's message to the user: ${message}`);

  const { decision, reason } = readDecision({ ...checked, specific });
  const halt =
    output.continue === false && canonicalEvent ? replies.halts[canonicalEvent] : undefined;
  const takesContext = canonicalEvent !== null && replies.takesContext.includes(canonicalEvent);
  const context = takesContext ? getText(specific.additionalContext) : undefined;
  const rewrite = specific[replies.rewriteKey];
  const stopReason = getText(output.stopReason);
  const isDeferred = decision === 'defer';
  const isDenied =
    isDeferred || (halt && halt !== 'after the call') || (canonicalEvent === 'stop' && context);
  return {
    decision: isDenied ? 'deny' : decision,
    reason: halt === 'tells the model' ? (reason ?? stopReason) : ((halt && stopReason) ?? reason),
    message,
    context,
    halts: halt === 'at once' || halt === 'after the call' || isDeferred,
    rewrite: isJsonObject(rewrite) ? rewrite : undefined,
    fault: isMisnamed ? `"hookEventName" must be "${event}".` : undefined,
    hint: describeUnknownDecision(checked) ?? describeMisplacedKey(checked, context),
  };
}

function readDecision({ output, specific, agent, canonicalEvent }: CheckedReply): {
  decision?: Decision | 'defer';
  reason?: string;
} {
  const lookUp = <Value>(
    words: Readonly<Record<string, Value>>,
    word: unknown,
  ): Value | undefined =>
    typeof word === 'string' && Object.hasOwn(words, word) ? words[word] : undefined;
  const { decisions, permissionDecisions } = agent.replies;
  const general = lookUp(decisions, output.decision);
  const permission =
    canonicalEvent === 'before-tool'
      ? lookUp(permissionDecisions, specific.permissionDecision)
      : undefined;
  const reason = getText(output.reason);
  return permission && (general !== 'deny' || permission === 'deny')
    ? { decision: permission, reason: getText(specific.permissionDecisionReason) ?? reason }
    : { decision: general, reason: general && reason };
}

function describeMisplacedKey(
  { output, specific, agent, event, canonicalEvent }: CheckedReply,
  context: string | undefined,
): string | undefined {
  const { rewriteKey } = agent.replies;
  const outside = ['permissionDecision', 'additionalContext', rewriteKey].find(
    (key) => key in output,
  );
  if (outside) return `"${outside}" is not read outside "hookSpecificOutput".`;
  const unread = [
    ...(canonicalEvent === 'before-tool' ? [] : ['permissionDecision']),
    ...['updatedInput', 'tool_input'].filter((key) => key !== rewriteKey),
    ...(context ? [] : ['additionalContext']),
  ].find((key) => specific[key]);
  return unread && `"${unread}" is not read for ${event}.`;
}

function describeFailure(
  { timedOut, exitCode, stdout, stderr }: ScriptResult,
  { fault }: ParsedReply,
): string | null {
  const quote = (text: string): string => text.trim().slice(0, MAX_QUOTED_LENGTH);
  if (exitCode === 0)
    return fault ? `The hook's reply is invalid. ${fault} It printed: ${quote(stdout)}` : null;
  const failure = timedOut ? 'ran out of time' : `failed (exit status ${exitCode})`;
  return `The hook's script ${failure}. ${timedOut ? '' : quote(stderr)}`.trim();
}

/** Says what the script seems to have wanted, but doesn't get. */
function describeIgnored(
  { agent, event, canonicalEvent, hasFeedbackHook }: Handler,
  { exitCode, stdout, stderr }: ScriptResult,
  { fault, hint, halts, context, rewrite, decision }: ParsedReply,
  failure: string | null,
): string | null {
  if (halts) {
    return canonicalEvent === 'before-tool' && hasFeedbackHook
      ? `"continue": false doesn't stop this call, in ${agent.title} either. The turn ends after it. Deny the call too.`
      : null;
  }
  const cause = fault ?? hint;
  if (exitCode === 2 || DENIAL.test(stdout) || DENIAL.test(stderr)) {
    const why = cause ?? failure ?? `It has no effect for ${event}.`;
    return `${agent.title} ignores this denial, so it has no effect here either. ${why}`;
  }
  if (fault || (cause && /"(decision|hookSpecificOutput|additionalContext)"/.test(stdout)))
    return `${agent.title} ignores this reply, so it has no effect here either. ${cause}`;
  const isUsed = decision ?? context ?? rewrite;
  return failure && !isUsed ? `The agent continues, as in ${agent.title}. ${failure}` : null;
}
