import type { Context } from '../../../model/context';
import { createNote, type Note } from '../../../model/trace';
import { formatCount, quote } from '../../../text/format';
import { isJsonObject, type JsonObject } from '../../../text/json';
import { BEHAVIOURS } from '../facts/behaviours';
import { appliesTo } from '../facts/fact';
import { effect, type Effect } from './effect';
import type { Reply } from './reply';

/** Words with which an author means to hold the agent, after other agents' habits. */
const MEANT_TO_HOLD = /^(block|deny|continue)$/i;

export function stopEffect({ decision, reason }: Reply, { executionNum }: JsonObject): Effect {
  if (decision !== 'continue') {
    const notes = MEANT_TO_HOLD.test(decision ?? '')
      ? [
          createNote(
            'error',
            'stop-decision',
            `${quote(decision ?? '')} lets the agent stop. Only {"decision":"continue","reason":"…"} holds it.`,
          ),
        ]
      : [];
    return effect('No "continue", so no objection to stopping.', { notes });
  }
  const repeats = typeof executionNum === 'number' ? executionNum : 0;
  const cure = 'Check executionNum, and give way after a few tries.';
  return effect('The decision "continue".', {
    outcome: 'continue',
    reason: reason ?? '',
    told: [`Stop hook blocked termination: ${reason ?? ''}`],
    notes: [
      createNote(
        'info',
        'continues',
        `${repeats > 0 ? `The agent was held ${formatCount(repeats, 'time')} already. ` : ''}A hook that always continues never lets the turn end, until the host's cap. ${cure}`,
      ),
    ],
  });
}

/** What a well-formed reply to SessionStart, PreInvocation or PostInvocation does. */
export function injectionEffect(reply: Reply, context: Context): Effect {
  const { injectSteps: injected = [], terminationBehavior } = reply;
  const outcome =
    terminationBehavior === 'terminate' || terminationBehavior === 'force_continue'
      ? terminationBehavior
      : null;
  const notes: Note[] = [];
  if (outcome === 'force_continue') {
    const text =
      'A hook that always answers "force_continue" never lets the turn end: there is no cap.';
    notes.push(createNote('info', 'continues', text));
  }
  if (
    appliesTo(BEHAVIOURS.ephemeralDeprecated, context) &&
    injected.some((step) => 'ephemeralMessage' in step)
  ) {
    notes.push(
      createNote('info', 'deprecated', '"ephemeralMessage" still works, but is deprecated.'),
    );
  }
  const parts = [
    injected.length > 0 && `${formatCount(injected.length, 'step')} to inject`,
    outcome && `"${outcome}"`,
  ];
  const reading = parts.filter(Boolean).join(', and ') || 'An empty reply, which changes nothing';
  return effect(`${reading}.`, { outcome, injected, told: injected.flatMap(wordsOf), notes });
}

function wordsOf({
  userMessage,
  ephemeralMessage,
  systemMessage,
  errorMessage,
}: JsonObject): string[] {
  return [
    userMessage,
    ephemeralMessage,
    isJsonObject(systemMessage) && systemMessage.systemMessage,
    isJsonObject(errorMessage) && errorMessage.modelMessage,
  ].filter((words) => typeof words === 'string');
}

export function observerEffect({ overwriteResult }: Reply): Effect {
  const text = '"overwriteResult" is accepted, but does nothing.';
  const notes = overwriteResult === undefined ? [] : [createNote('warning', 'no-effect', text)];
  return effect('A reply that changes nothing.', { notes });
}
