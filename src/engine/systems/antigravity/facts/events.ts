import type { JsonValue } from '../../../text/json';
import type { Fact } from './fact';
import { REPLIES, type ReplyShape } from './replies';

export type EventName = keyof typeof REPLIES;

/** In a sample, `${workspace}`, `${artifacts}` and `${event}` are filled in. */
export type PayloadFields = Record<string, Pick<Fact, 'since'> & { sample: JsonValue }>;

export interface EventFact extends Fact {
  name: EventName;
  /** Completes "Fires …". */
  fires: string;
  /** A tool event takes groups with matchers; the others take handlers directly. */
  hasTool: boolean;
  fields: PayloadFields;
  reply: ReplyShape;
  /** A reply that works, to show beside one that doesn't. */
  exampleReply: string | null;
  replyGuide: string;
}

export const COMMON_FIELDS: PayloadFields = {
  conversationId: { sample: '00000000-0000-4000-8000-000000000000' },
  workspacePaths: { sample: ['${workspace}'] },
  transcriptPath: { sample: '${artifacts}/.system_generated/logs/transcript.jsonl' },
  artifactDirectoryPath: { sample: '${artifacts}' },
  modelName: { sample: 'sample-model' },
  lastUserInput: { sample: 'Summarise the README.', since: '1.4.7' },
  hookEventName: { sample: '${event}', since: '1.5.4' },
  cwd: { sample: '${workspace}', since: '1.5.4' },
};

const invocationFields: PayloadFields = {
  invocationNum: { sample: 0 },
  initialNumSteps: { sample: 1 },
};
const toolFields: PayloadFields = { toolCall: { sample: {} }, stepIdx: { sample: 2 } };
const INJECTION = '{"injectSteps":[{"userMessage":"…"}]}';

/** In the order in which a turn meets them. */
export const EVENTS: readonly EventFact[] = [
  {
    name: 'SessionStart',
    mark: 'measured',
    fires: "once, at a new conversation's first prompt, also for subagents, but not on resume",
    hasTool: false,
    fields: {},
    reply: REPLIES.SessionStart,
    exampleReply: INJECTION,
    replyGuide: 'Print nothing, or `injectSteps` to add context to the conversation.',
  },
  {
    name: 'PreInvocation',
    mark: 'documented',
    fires: 'before every model call, so many times in one turn',
    hasTool: false,
    fields: invocationFields,
    reply: REPLIES.PreInvocation,
    exampleReply: INJECTION,
    replyGuide:
      'Print nothing, `injectSteps` to add context, or `terminationBehavior: "terminate"` to end the turn.',
  },
  {
    name: 'PreToolUse',
    mark: 'documented',
    fires: 'before a tool call, ahead of the permission check',
    hasTool: true,
    fields: toolFields,
    reply: REPLIES.PreToolUse,
    exampleReply: '{"decision":"deny","reason":"…"}',
    replyGuide:
      'Print nothing to stay neutral: `{}` denies the call. Otherwise give a `decision` (`allow`, `auto_approve`, `ask`, `force_ask`, `deny_unless_prior_grant` or `deny`), with a `reason`, and `overwrite` to change arguments. A handler that fails blocks the call.',
  },
  {
    name: 'PostToolUse',
    mark: 'documented',
    fires: 'after a tool call that was not denied',
    hasTool: true,
    fields: { ...toolFields, error: { sample: '' } },
    reply: REPLIES.PostToolUse,
    exampleReply: null,
    replyGuide: 'Print nothing, or `{}`. No reply has any effect, and `decision` is an error here.',
  },
  {
    name: 'PostInvocation',
    mark: 'documented',
    fires: "after a model call's tools have finished",
    hasTool: false,
    fields: invocationFields,
    reply: REPLIES.PostInvocation,
    exampleReply: INJECTION,
    replyGuide:
      'Print nothing, `injectSteps` to add context, or a `terminationBehavior` of `terminate` or `force_continue`.',
  },
  {
    name: 'Stop',
    mark: 'documented',
    fires: "when the agent's loop ends, but not on cancel",
    hasTool: false,
    fields: {
      executionNum: { sample: 0 },
      terminationReason: { sample: 'NO_TOOL_CALL' },
      error: { sample: '' },
      fullyIdle: { sample: true },
      continuationActive: { sample: false, since: '1.5.6' },
    },
    reply: REPLIES.Stop,
    exampleReply: '{"decision":"continue","reason":"…"}',
    replyGuide:
      'Print nothing to let the agent stop, or `decision: "continue"` with a `reason` to keep it working.',
  },
];

export function findEventFact(name: string): EventFact | undefined {
  return EVENTS.find((event) => event.name === name);
}
