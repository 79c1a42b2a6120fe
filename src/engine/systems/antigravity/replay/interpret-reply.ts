// What a valid reply does, for each kind of reply in the table of events.
import type { Context } from '../../../model/context';
import type { Note } from '../../../model/trace';
import { formatCount, formatList, quote } from '../../../text/format';
import { isJsonObject, type JsonObject } from '../../../text/json';
import { BEHAVIOURS } from '../facts/behaviours';
import type { EventFact } from '../facts/events';
import { appliesTo, INFERRED } from '../facts/fact';
import { STEP_OPTIONS, UNDOCUMENTED_STEPS, type Decision } from '../facts/replies';
import { getToolCall } from '../payloads';
import { createResult, type HandlerResult } from './handler-result';
import { createAgyNote } from './note-codes';
import type { Reply } from './parse-reply';

export function interpretReply(
  reply: Reply,
  event: EventFact,
  payload: JsonObject,
  context: Context,
): HandlerResult {
  switch (event.replyKind) {
    case 'permission':
      return interpretPermission(reply, getToolCall(payload)?.args ?? {});
    case 'injection':
      return interpretInjection(reply, context);
    case 'continuation':
      return interpretContinuation(reply, payload);
    case 'none':
      return interpretIgnoredReply(reply);
  }
}

const ASK_NOTE = createAgyNote(
  'info',
  'asks',
  'Every call that gets this reply asks you to confirm. That fails when nobody can answer (agy -p), and does nothing for a tool with no permission step, or under --dangerously-skip-permissions. Print nothing to stay neutral.',
);
const DECISION_NOTES: Partial<Record<Decision, Note>> = {
  allow: createAgyNote(
    'info',
    'allows',
    '"allow" doesn\'t skip your permission rules, which may still prompt. Only "auto_approve" skips the default prompt.',
  ),
  ask: ASK_NOTE,
  force_ask: ASK_NOTE,
};

function interpretPermission(reply: Reply, args: JsonObject): HandlerResult {
  const decision = (reply.decision || (reply.allowTool ? 'allow' : null)) as Decision | null;
  if (decision === null) return interpretMissingDecision(reply);
  if (decision === 'deny') {
    return createDenial('The decision "deny".', reply.reason || (reply.denyReason ?? ''));
  }

  const overwrite = reply.overwrite ?? null;
  const rewritten = Object.keys(overwrite ?? {}).map(quote);
  const rewrite = rewritten.length ? `, and a rewrite of ${formatList(rewritten, 'and')}` : '';
  return createResult(`The decision "${decision}"${rewrite}.`, {
    outcome: decision === 'allow' ? null : decision,
    reason: reply.reason ?? null,
    overwrite,
    notes: [DECISION_NOTES[decision], ...findIneffectiveKeys(reply, args)].filter((note) => !!note),
  });
}

function createDenial(interpretation: string, reason: string, notes: Note[] = []): HandlerResult {
  const modelMessages = [`tool call denied by pre-tool hook: ${reason}`];
  return createResult(interpretation, { outcome: 'deny', reason, modelMessages, notes });
}

function interpretMissingDecision(reply: Reply): HandlerResult {
  const { allowTool, denyReason, overwrite, reason } = reply;
  if (allowTool === false || denyReason) {
    return createDenial('A denial in the legacy format.', denyReason ?? '');
  }
  const suggestion = overwrite
    ? 'Add "decision":"allow" to apply the rewrite.'
    : reason
      ? 'Add "decision":"deny" to send the reason to the model, or print nothing to stay neutral.'
      : 'Print nothing to stay neutral.';
  const text = `A reply with no "decision" denies the call, with an empty reason. ${suggestion}`;
  return createDenial('An object with no decision, which is a denial.', '', [
    createAgyNote('error', 'denies-by-default', text),
  ]);
}

function* findIneffectiveKeys(reply: Reply, args: JsonObject): Generator<Note> {
  if (isJsonObject(reply.overwrite?.args) && !Object.hasOwn(args, 'args')) {
    yield createAgyNote(
      'error',
      'overwrite-shape',
      '"overwrite" takes the arguments themselves, not "name" and "args". Its keys are merged into the arguments, so the intended rewrite doesn\'t happen. Use {"overwrite":{"CommandLine":"…"}}.',
    );
  }
  if (reply.permissionOverrides?.length) {
    const text = '"permissionOverrides" is accepted, but granted nothing in any published test.';
    yield createAgyNote('warning', 'no-effect', text);
  }
}

function interpretInjection(reply: Reply, context: Context): HandlerResult {
  const { injectSteps: injected = [], terminationBehavior } = reply;
  const outcome =
    terminationBehavior === 'terminate' || terminationBehavior === 'force_continue'
      ? terminationBehavior
      : null;
  const notes: Note[] = [];
  if (outcome === 'force_continue') {
    const text =
      'A hook that always replies "force_continue" never lets the turn end. Antigravity sets no limit.';
    notes.push(createAgyNote('info', 'continues', text));
  }
  if (
    appliesTo(BEHAVIOURS.ephemeralDeprecated, context) &&
    injected.some((step) => 'ephemeralMessage' in step)
  ) {
    const text = '"ephemeralMessage" still works, but is deprecated.';
    notes.push(createAgyNote('info', 'deprecated', text));
  }
  for (const key of Object.keys({ ...UNDOCUMENTED_STEPS, ...STEP_OPTIONS })) {
    if (!injected.some((step) => key in step)) continue;
    const text = `"${key}" is undocumented, but Antigravity accepts it. ${INFERRED}`;
    notes.push(createAgyNote('info', 'inferred', text));
  }
  const parts = [
    injected.length > 0 && `${formatCount(injected.length, 'step')} to inject`,
    outcome && `"${outcome}"`,
  ];
  const summary = parts.filter(Boolean).join(', and ') || 'An empty reply, which changes nothing';
  const modelMessages = injected.flatMap(getModelMessages);
  return createResult(`${summary}.`, { outcome, injected, modelMessages, notes });
}

function getModelMessages(step: JsonObject): string[] {
  const { userMessage, ephemeralMessage, systemMessage, errorMessage } = step;
  const { hookUserMessage, hookEphemeralMessage } = step;
  return [
    userMessage,
    ephemeralMessage,
    isJsonObject(systemMessage) && systemMessage.systemMessage,
    isJsonObject(errorMessage) && errorMessage.modelMessage,
    isJsonObject(hookUserMessage) && hookUserMessage.content,
    isJsonObject(hookEphemeralMessage) && hookEphemeralMessage.content,
  ].filter((message) => typeof message === 'string');
}

/** Decisions that keep other agents working, and "continue" in the wrong letter case. */
const MISTAKEN_FOR_CONTINUE = /^(block|deny|continue)$/i;

function interpretContinuation(reply: Reply, { executionNum }: JsonObject): HandlerResult {
  const { decision = '', reason = '' } = reply;
  if (decision !== 'continue') {
    const text = `The decision ${quote(decision)} lets the agent stop. To keep it working, reply {"decision":"continue","reason":"…"}.`;
    const notes = MISTAKEN_FOR_CONTINUE.test(decision)
      ? [createAgyNote('error', 'stop-decision', text)]
      : [];
    return createResult('No "continue", so the agent may stop.', { notes });
  }
  const history =
    typeof executionNum === 'number' && executionNum > 0
      ? `The agent was already kept working ${formatCount(executionNum, 'time')}. `
      : '';
  const text = `${history}A hook that always replies "continue" keeps the turn going until Antigravity's limit. Check executionNum, and let the agent stop after a few tries.`;
  return createResult('The decision "continue".', {
    outcome: 'continue',
    reason,
    modelMessages: [`Stop hook blocked termination: ${reason}`],
    notes: [createAgyNote('info', 'continues', text)],
  });
}

function interpretIgnoredReply({ overwriteResult }: Reply): HandlerResult {
  const text = '"overwriteResult" is accepted, but does nothing. Remove it.';
  const notes = overwriteResult === undefined ? [] : [createAgyNote('warning', 'no-effect', text)];
  return createResult('A reply that changes nothing.', { notes });
}
