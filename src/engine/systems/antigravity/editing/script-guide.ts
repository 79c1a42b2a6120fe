import type { ScriptGuide } from '../../../model/hook-edit';
import type { EventName } from '../facts/events';
import { validEvent } from './values';

const FIRST_CALL = { field: ['invocationNum'], is: 0 };

/** Each is safe to switch on as it stands: none repeats without end. */
const EXAMPLES: Record<EventName, ScriptGuide['example']> = {
  SessionStart: {
    purpose: 'start each conversation with some context',
    reply: { injectSteps: [{ userMessage: 'Read README.md first.' }] },
  },
  PreInvocation: {
    purpose: 'remind the model once in each turn',
    when: FIRST_CALL,
    reply: { injectSteps: [{ userMessage: 'Keep the change small.' }] },
  },
  PreToolUse: {
    purpose: 'deny a call that names a file, in whichever argument',
    when: { field: ['toolCall', 'args'], is: 'secrets.txt' },
    reply: { decision: 'deny', reason: 'secrets.txt is off limits.' },
  },
  PostToolUse: null,
  PostInvocation: {
    purpose: 'add a note after the first model call of a turn',
    when: FIRST_CALL,
    reply: { injectSteps: [{ userMessage: 'Check your work before you go on.' }] },
  },
  Stop: {
    purpose: 'send the agent back to work, once',
    when: { field: ['executionNum'], is: 0 },
    reply: { decision: 'continue', reason: 'Run the tests before you stop.' },
  },
};

export function scriptGuide(event: string): ScriptGuide {
  return { neutral: null, example: EXAMPLES[validEvent(event).name] };
}
