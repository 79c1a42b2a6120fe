// What a failed handler does: the error as Antigravity words it, an explanation for the user, and
// the event's failure policy.
import { isUtf8 } from 'node:buffer';
import type { Context } from '../../../model/context';
import type { Note } from '../../../model/trace';
import type { ProcessResult } from '../../../process/run-process';
import { didYouMean, formatList, quote } from '../../../text/format';
import { BEHAVIOURS } from '../facts/behaviours';
import { EVENTS, getFailurePolicy, type EventFact, type FailureCause } from '../facts/events';
import { appliesTo } from '../facts/fact';
import { DECISIONS } from '../facts/replies';
import type { AgyHandler } from '../model';
import { createResult, type HandlerResult } from './handler-result';
import { createAgyNote } from './note-codes';
import type { InvalidReply } from './parse-reply';

interface FailureContext {
  handler: AgyHandler;
  event: EventFact;
  context: Context;
}

const GO_SIGNAL_NAMES: Partial<Record<NodeJS.Signals, string>> = {
  SIGKILL: 'killed',
  SIGTERM: 'terminated',
  SIGINT: 'interrupt',
  SIGHUP: 'hangup',
  SIGABRT: 'aborted',
  SIGSEGV: 'segmentation fault',
  SIGPIPE: 'broken pipe',
};

export function interpretProcessFailure(
  result: ProcessResult,
  failure: FailureContext,
): HandlerResult {
  const signal = result.timedOut ? 'SIGKILL' : result.signal;
  const ending =
    result.startError ??
    (signal ? `signal: ${GO_SIGNAL_NAMES[signal] ?? signal}` : `exit status ${result.exitCode}`);
  const stderr = result.stderr.bytes.toString().trim();
  const error = `JSON hook "${failure.handler.agyId}" failed: command failed: ${ending}, stderr: ${stderr}`;
  const discarded = result.stdout.bytes.length > 0 ? ', so its stdout is discarded' : '';
  const notes = [...explainProcessFailure(result, failure)];
  const cause = result.exitCode && !signal ? 'exit' : 'other';
  return applyFailurePolicy(`A failure${discarded}.`, error, notes, failure, cause);
}

export function interpretInvalidReply(reply: InvalidReply, failure: FailureContext): HandlerResult {
  const notes = [createAgyNote('error', 'bad-reply', explainInvalidReply(reply, failure.event))];
  if (reply.cause === 'tool-call-step') {
    const reason = `${reply.detail} fails the turn`;
    return createResult('A step that fails the turn.', { outcome: 'blocked', reason, notes });
  }
  const error =
    reply.cause === 'decision'
      ? reply.detail
      : `failed to unmarshal result from hook ${failure.handler.agyId} via protojson: ${reply.detail}`;
  return applyFailurePolicy('A reply that Antigravity rejects.', error, notes, failure);
}

export function interpretPromptHandler(failure: FailureContext): HandlerResult {
  const error = `JSON hook "${failure.handler.agyId}" failed`;
  const text = 'A handler of type "prompt" loads, but fails each time it fires. Use a command.';
  const notes = [createAgyNote('error', 'prompt-handler', text)];
  return applyFailurePolicy('A failure.', error, notes, failure);
}

function applyFailurePolicy(
  interpretation: string,
  error: string,
  notes: Note[],
  { event, context }: FailureContext,
  cause: FailureCause = 'other',
): HandlerResult {
  const { effect, description } = getFailurePolicy(event, context, cause);
  return createResult(interpretation, {
    ...(effect === 'blocks-call' && { outcome: 'blocked', reason: error }),
    modelMessages: effect === 'blocks-call' || effect === 'marks-step' ? [error] : [],
    notes: [...notes, createAgyNote('info', 'failure-policy', description)],
  });
}

function* explainProcessFailure(
  result: ProcessResult,
  { event, context }: FailureContext,
): Generator<Note> {
  // Python and sh also exit 2 when they can't open a script. That isn't an attempt to block the call.
  const isMissingScript = /can't open|cannot open/.test(result.stderr.bytes.toString());
  if (result.exitCode === 2 && !result.timedOut && !isMissingScript) {
    const text = `Exit 2 is how Claude Code's hooks block. Antigravity treats it like any other failure. Exit 0 instead. ${suggestReply(event)}`;
    yield createAgyNote('info', 'exit-2', text);
  }
  if (!result.stderr.isTruncated && !isUtf8(result.stderr.bytes)) {
    const text =
      "The hook failed with stderr that isn't UTF-8, which can leave the conversation stuck. Write UTF-8 to stderr.";
    yield createAgyNote('warning', 'wedges', text);
  }
  if (result.timedOut && appliesTo(BEHAVIOURS.timeoutKillsOnlyShell, context)) {
    const text =
      'This version of Antigravity kills only the shell, so its child processes keep running. Hookbench killed them all.';
    yield createAgyNote('info', 'version', text);
  }
}

function explainInvalidReply(reply: InvalidReply, event: EventFact): string {
  const { cause, detail, offendingValue } = reply;
  const rejection = `Antigravity rejects this reply: ${detail}. ${suggestReply(event)}`;
  switch (cause) {
    case 'not-json':
      return `Antigravity rejects this output: ${detail}. Print one JSON object, or nothing. Write logs and reports to stderr.`;
    case 'not-an-object':
      return rejection;
    case 'shape':
      return offendingValue === null ? rejection : explainUnknownKey(offendingValue, event);
    case 'decision':
      return explainUnknownDecision(offendingValue ?? '');
    case 'tool-call-step':
      return 'A toolCall step is documented, but reported to fail the turn. Inject a userMessage that asks for the call instead.';
    case 'metadata':
      return 'A string value in systemMessage.metadata is documented, but reported to fail. Antigravity 1.5 ignores the whole reply. Remove "metadata".';
    case 'limit':
      return `Hookbench can't check this reply, and treats it as rejected: ${detail}.`;
  }
}

function suggestReply({ name, exampleReply }: EventFact): string {
  return exampleReply === null
    ? `On ${name}, print nothing.`
    : `On ${name}, print nothing, or a reply such as ${exampleReply}.`;
}

/** Other agents' decisions, each with Antigravity's word for it. */
const DECISION_SYNONYMS = new Map([
  ['block', 'deny'],
  ['reject', 'deny'],
  ['approve', 'allow'],
]);

function explainUnknownDecision(decision: string): string {
  const lower = decision.toLowerCase();
  const intended = DECISION_SYNONYMS.get(lower) ?? DECISIONS.find((known) => known === lower);
  const suggestion = intended
    ? `Reply {"decision":"${intended}"${intended === 'deny' ? ',"reason":"…"' : ''}}.`
    : `The decisions are ${formatList(DECISIONS, 'and')}.`;
  const caveat = intended === lower ? ' That letter case matters is inferred, not measured.' : '';
  return `Antigravity doesn't know the decision ${quote(decision)}, so the hook fails. ${suggestion}${caveat}`;
}

const CLAUDE_REPLY_KEYS = [
  'hookSpecificOutput',
  'permissionDecision',
  'additionalContext',
  'continue',
  'stopReason',
  'suppressOutput',
  'systemMessage',
];

function explainUnknownKey(key: string, event: EventFact): string {
  if (CLAUDE_REPLY_KEYS.includes(key)) {
    return `${quote(key)} belongs to Claude Code's reply format. Antigravity rejects it, so the hook fails. ${suggestReply(event)}`;
  }
  const acceptsKey = ({ reply }: EventFact): boolean => Object.hasOwn(reply, key);
  if (!acceptsKey(event) && EVENTS.some(acceptsKey)) {
    return `${quote(key)} is not a key of this event's reply, so the hook fails. ${suggestReply(event)}`;
  }
  const guess = didYouMean(
    key,
    Object.keys(event.reply).filter((known) => known !== key),
  );
  return `Antigravity doesn't know the key ${quote(key)} there, so the hook fails.${guess} ${suggestReply(event)}`;
}
