import { createNote, type Note } from '../../../model/trace';
import { didYouMean, formatList, quote } from '../../../text/format';
import { EVENTS, type EventFact } from '../facts/events';
import { DECISIONS } from '../facts/replies';
import type { RefusedReply } from './reply';

const CLAUDE_KEYS = [
  'hookSpecificOutput',
  'permissionDecision',
  'additionalContext',
  'continue',
  'stopReason',
  'suppressOutput',
  'systemMessage',
];
const MEANT_DECISIONS = new Map([
  ['block', 'deny'],
  ['reject', 'deny'],
  ['approve', 'allow'],
]);

export function rightReply({ name, exampleReply }: EventFact): string {
  return exampleReply === null
    ? `On ${name}, print nothing.`
    : `On ${name}, print nothing, or a reply such as ${exampleReply}.`;
}

/** Why the host refuses a reply, and the form that it would take. */
export function explainRefusal(refusal: RefusedReply, event: EventFact): Note {
  return createNote('error', 'bad-reply', explanation(refusal, event));
}

function explanation({ cause, detail, culprit }: RefusedReply, event: EventFact): string {
  switch (cause) {
    case 'not-json':
      return `Antigravity refuses this output: ${detail}. The reply must be one JSON object, or nothing; write logs and reports to stderr.`;
    case 'not-an-object':
      return `Antigravity refuses this reply: ${detail}. ${rightReply(event)}`;
    case 'decision':
      return explainDecision(culprit ?? '');
    case 'tool-call-step':
      return 'A toolCall step is documented, but reported to fail the turn. Inject a userMessage that asks for the call instead.';
    case 'metadata':
      return 'A string value in systemMessage.metadata is documented, but reported to fail: Antigravity 1.5 drops the whole reply. Leave metadata out.';
    case 'limit':
      return `Hookbench can't judge this reply, and counts it as refused: ${detail}.`;
    case 'shape':
      return culprit === null
        ? `Antigravity refuses this reply: ${detail}. ${rightReply(event)}`
        : explainUnknownKey(culprit, event);
  }
}

function explainDecision(given: string): string {
  const lower = given.toLowerCase();
  const meant = MEANT_DECISIONS.get(lower) ?? DECISIONS.find((known) => known === lower);
  const cure = meant
    ? `Reply {"decision":"${meant}"${meant === 'deny' ? ',"reason":"…"' : ''}}.`
    : `The decisions are ${formatList(DECISIONS, 'and')}.`;
  const doubt = meant === lower ? ' That letter case matters is inferred, not measured.' : '';
  return `Antigravity doesn't know the decision ${quote(given)}, so the hook fails. ${cure}${doubt}`;
}

function explainUnknownKey(key: string, event: EventFact): string {
  if (CLAUDE_KEYS.includes(key)) {
    return `${quote(key)} belongs to Claude Code's reply. Antigravity doesn't know that form, and takes the hook to have failed. ${rightReply(event)}`;
  }
  const isOfOtherEvent = EVENTS.some((other) => other !== event && Object.hasOwn(other.reply, key));
  if (isOfOtherEvent && !Object.hasOwn(event.reply, key)) {
    return `${quote(key)} is not a key of this event, so the reply is an error. ${rightReply(event)}`;
  }
  const guess = didYouMean(
    key,
    Object.keys(event.reply).filter((known) => known !== key),
  );
  return `Antigravity doesn't know the key ${quote(key)} there, so the whole reply is an error.${guess} ${rightReply(event)}`;
}
