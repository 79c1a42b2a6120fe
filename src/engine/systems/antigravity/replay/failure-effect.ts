import { isUtf8 } from 'node:buffer';
import type { Context } from '../../../model/context';
import { createNote, type Note } from '../../../model/trace';
import type { ProcessResult } from '../../../process/run-process';
import { BEHAVIOURS } from '../facts/behaviours';
import type { EventFact } from '../facts/events';
import { appliesTo } from '../facts/fact';
import type { AgyHandler } from '../model';
import { effect, type Effect } from './effect';
import { explainRefusal, rightReply } from './refusal-notes';
import type { RefusedReply } from './reply';

const GO_SIGNAL_NAMES: Partial<Record<NodeJS.Signals, string>> = {
  SIGKILL: 'killed',
  SIGTERM: 'terminated',
  SIGINT: 'interrupt',
  SIGHUP: 'hangup',
  SIGABRT: 'aborted',
  SIGSEGV: 'segmentation fault',
  SIGPIPE: 'broken pipe',
};

interface Failing {
  handler: AgyHandler;
  event: EventFact;
  context: Context;
}

export function processFailure(result: ProcessResult, failing: Failing): Effect {
  const signal = result.timedOut ? 'SIGKILL' : result.signal;
  const ending =
    result.startError ??
    (signal ? `signal: ${GO_SIGNAL_NAMES[signal] ?? signal}` : `exit status ${result.exitCode}`);
  const stderr = result.stderr.bytes.toString().trim();
  const error = `JSON hook "${failing.handler.hostId}" failed: command failed: ${ending}, stderr: ${stderr}`;
  const discarded = result.stdout.bytes.length > 0 ? ', so its stdout is discarded' : '';
  return failure(`A failure${discarded}.`, error, [...failureNotes(result, failing)], failing);
}

function* failureNotes(result: ProcessResult, { event, context }: Failing): Generator<Note> {
  // Python and sh also exit 2 when they can't open a script, which is no attempt to refuse.
  const isMissingScript = /can't open|cannot open/.test(result.stderr.bytes.toString());
  if (result.exitCode === 2 && !result.timedOut && !isMissingScript) {
    yield createNote(
      'info',
      'exit-2',
      `Exit 2 is how Claude Code's hooks refuse. To Antigravity it is a failure like any other. Exit 0 instead. ${rightReply(event)}`,
    );
  }
  if (!result.stderr.isCut && !isUtf8(result.stderr.bytes)) {
    yield createNote(
      'warning',
      'wedges',
      'Failing with stderr that is not UTF-8 can wedge the conversation.',
    );
  }
  if (result.timedOut && appliesTo(BEHAVIOURS.timeoutKillsOnlyShell, context)) {
    const text =
      'This version kills only the shell, and its children live on. Hookbench has ended them all.';
    yield createNote('info', 'version', text);
  }
}

export function replyFailure(refusal: RefusedReply, failing: Failing): Effect {
  const notes = [explainRefusal(refusal, failing.event)];
  if (refusal.cause === 'tool-call-step') {
    const reason = `${refusal.detail} fails the turn`;
    return effect('A step that fails the turn.', { outcome: 'blocked', reason, notes });
  }
  const error =
    refusal.cause === 'decision'
      ? refusal.detail
      : `failed to unmarshal result from hook ${failing.handler.hostId} via protojson: ${refusal.detail}`;
  return failure('A reply that the host refuses.', error, notes, failing);
}

export function promptFailure(failing: Failing): Effect {
  const error = `JSON hook "${failing.handler.hostId}" failed`;
  const text = 'A handler of type "prompt" loads, but fails each time it fires. Use a command.';
  return failure('A failure.', error, [createNote('error', 'prompt-handler', text)], failing);
}

/** Applies the event's failure policy. */
function failure(
  reading: string,
  error: string,
  notes: Note[],
  { event, context }: Failing,
): Effect {
  const followedBy = (text: string, more: Partial<Effect> = {}): Effect =>
    effect(reading, { ...more, notes: [...notes, createNote('info', 'failure-policy', text)] });
  if (event.name === 'PreToolUse') {
    if (appliesTo(BEHAVIOURS.failureBlocksTool, context)) {
      const text = 'When a PreToolUse handler fails, the tool call is blocked.';
      return followedBy(text, { outcome: 'blocked', reason: error, told: [error] });
    }
    return followedBy(
      `Before ${BEHAVIOURS.failureBlocksTool.since}, a failure doesn't block the call. That was measured for a non-zero exit, and is inferred for the rest.`,
    );
  }
  if (event.name !== 'PostToolUse') {
    return followedBy(
      `Antigravity drops the reply, and the turn ${event.name === 'Stop' ? 'stops' : 'goes on'} as usual.`,
    );
  }
  return appliesTo(BEHAVIOURS.failureMarksStep, context)
    ? followedBy("This version marks the tool's step as an error.", { told: [error] })
    : followedBy('Antigravity only logs the failure.');
}
