// The table of Antigravity's events: what each sends, what a handler may reply, and what a
// failure does. Replay, rules, script guides, samples and the reference page all derive from it.
import type { Context } from '../../../model/context';
import type { ScriptTemplate } from '../../../model/hook-edit';
import type { Outcome } from '../../../model/trace';
import type { JsonValue } from '../../../text/json';
import { appliesTo, type Fact, type VersionRange } from './fact';
import { DECISIONS, INJECT_STEPS, STRING, type ReplyShape } from './replies';

export type EventName =
  'SessionStart' | 'PreInvocation' | 'PreToolUse' | 'PostToolUse' | 'PostInvocation' | 'Stop';

/** In a sample, `${workspace}`, `${artifacts}` and `${event}` are filled in. */
export type PayloadFields = Record<string, Pick<Fact, 'since'> & { sample: JsonValue }>;

/** What Antigravity does when a handler exits non-zero, times out or prints an invalid reply. */
export interface FailurePolicy {
  /**
   * `blocks-call` and `allows-call` decide a pending tool call. `marks-step` shows the error to the
   * model. After `ignored`, the failure appears only in the log.
   */
  effect: 'blocks-call' | 'allows-call' | 'marks-step' | 'ignored';
  description: string;
}

/** A non-zero exit, or anything else, such as a timeout or an invalid reply. */
export type FailureCause = 'exit' | 'other';

export interface EventFact extends Fact {
  name: EventName;
  /** Completes "Fires …". */
  fires: string;
  /** The same in a few words. A tool's name follows a tool event's. */
  timing: string;
  /** A tool event takes groups with matchers; the others take handlers directly. */
  hasTool: boolean;
  /** For a tool event: whether the call has yet to run, or has run. */
  toolPhase?: 'before' | 'after';
  /** A prompt handler drops the file, where under another event it loads and then fails. */
  refusesPrompts?: true;
  fields: PayloadFields;
  /** Any one of these fields identifies the event in a payload that has no `hookEventName`. */
  identifiedBy: readonly string[];
  /** Advice for an event that fires more often than authors of hooks expect. */
  repeatAdvice?: string;

  /** What a reply can do: decide a tool call, add steps, keep the agent working, or nothing. */
  replyKind: 'permission' | 'injection' | 'continuation' | 'none';
  reply: ReplyShape;
  /** The values of `decision` that don't fail the hook. Absent where any value is accepted. */
  decisions?: readonly string[];
  /** A valid reply, to show beside an invalid one. */
  exampleReply: string | null;
  replyGuide: string;
  /** The example in a new script. It is safe to enable unchanged, because it never loops. */
  scriptExample: ScriptTemplate['example'];

  /** The result when no handler decides anything. */
  defaultVerdict: { outcome: Outcome; summary: string };
  onFailure: FailurePolicy;
  /** What some older versions did instead: for every failure, or only for one cause. */
  legacyOnFailure?: FailurePolicy & VersionRange & { before: string; cause?: FailureCause };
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

/** The first version in which a PreInvocation handler can end the turn. */
export const EARLY_TERMINATION = { since: '1.4.11' };

const INVOCATION_FIELDS: PayloadFields = {
  invocationNum: { sample: 0 },
  initialNumSteps: { sample: 1 },
};
const TOOL_FIELDS: PayloadFields = { toolCall: { sample: {} }, stepIdx: { sample: 2 } };
const INJECTION = '{"injectSteps":[{"userMessage":"…"}]}';
const ON_FIRST_MODEL_CALL = { field: ['invocationNum'], is: 0 };
const TURN_CONTINUES: EventFact['defaultVerdict'] = {
  outcome: 'pass',
  summary: 'The turn continues.',
};
const REPLY_IGNORED: FailurePolicy = {
  effect: 'ignored',
  description: 'Antigravity ignores the reply, and the turn continues as usual.',
};

/** In the order in which they fire during a turn. */
export const EVENTS: readonly EventFact[] = [
  {
    name: 'SessionStart',
    evidence: 'measured',
    fires: "once, at a new conversation's first prompt, also for subagents, but not on resume",
    timing: 'at session start',
    hasTool: false,
    fields: {},
    identifiedBy: ['conversationId', 'workspacePaths'],
    replyKind: 'injection',
    reply: { injectSteps: INJECT_STEPS },
    exampleReply: INJECTION,
    replyGuide: 'Print nothing, or `injectSteps` to add context to the conversation.',
    scriptExample: {
      purpose: 'start each conversation with some context',
      reply: { injectSteps: [{ userMessage: 'Read README.md first.' }] },
    },
    defaultVerdict: TURN_CONTINUES,
    onFailure: REPLY_IGNORED,
  },
  {
    name: 'PreInvocation',
    evidence: 'documented',
    fires: 'before every model call, so many times in one turn',
    timing: 'before a model call',
    hasTool: false,
    fields: INVOCATION_FIELDS,
    identifiedBy: Object.keys(INVOCATION_FIELDS),
    repeatAdvice:
      'PreInvocation fires before every model call. For start-up work, use SessionStart, which fires once.',
    replyKind: 'injection',
    reply: {
      injectSteps: INJECT_STEPS,
      terminationBehavior: { type: 'string', values: ['terminate'], ...EARLY_TERMINATION },
    },
    exampleReply: INJECTION,
    replyGuide:
      'Print nothing, `injectSteps` to add context, or `terminationBehavior: "terminate"` to end the turn.',
    scriptExample: {
      purpose: 'remind the model once in each turn',
      when: ON_FIRST_MODEL_CALL,
      reply: { injectSteps: [{ userMessage: 'Keep the change small.' }] },
    },
    defaultVerdict: TURN_CONTINUES,
    onFailure: REPLY_IGNORED,
  },
  {
    name: 'PreToolUse',
    evidence: 'documented',
    fires: 'before a tool call, ahead of the permission check',
    timing: 'before',
    hasTool: true,
    toolPhase: 'before',
    fields: TOOL_FIELDS,
    identifiedBy: Object.keys(TOOL_FIELDS),
    replyKind: 'permission',
    reply: {
      decision: STRING,
      reason: STRING,
      overwrite: { type: 'object' },
      permissionOverrides: { type: 'list', of: STRING },
      allowTool: { type: 'boolean' },
      denyReason: STRING,
    },
    decisions: DECISIONS,
    exampleReply: '{"decision":"deny","reason":"…"}',
    replyGuide:
      'Print nothing to stay neutral: `{}` denies the call. Otherwise give a `decision` (`allow`, `auto_approve`, `ask`, `force_ask`, `deny_unless_prior_grant` or `deny`), with a `reason`, and `overwrite` to change arguments. A handler that fails blocks the call.',
    scriptExample: {
      purpose: 'deny a call that names a file in any argument',
      when: { field: ['toolCall', 'args'], is: 'secrets.txt' },
      reply: { decision: 'deny', reason: 'secrets.txt is off limits.' },
    },
    defaultVerdict: { outcome: 'pass', summary: 'Your own permission rules still apply.' },
    onFailure: {
      effect: 'blocks-call',
      description: 'When a PreToolUse handler fails, the tool call is blocked.',
    },
    legacyOnFailure: {
      since: '1.1.0',
      before: '1.2.0',
      cause: 'exit',
      effect: 'allows-call',
      description: "A non-zero exit doesn't block the call. A timeout or an invalid reply does.",
    },
  },
  {
    name: 'PostToolUse',
    evidence: 'documented',
    fires: 'after a tool call that was not denied',
    timing: 'after',
    hasTool: true,
    toolPhase: 'after',
    refusesPrompts: true,
    fields: { ...TOOL_FIELDS, error: { sample: '' } },
    identifiedBy: Object.keys(TOOL_FIELDS),
    replyKind: 'none',
    reply: { overwriteResult: { type: 'any' } },
    exampleReply: null,
    replyGuide: 'Print nothing, or `{}`. No reply has any effect, and `decision` is an error here.',
    scriptExample: null,
    defaultVerdict: TURN_CONTINUES,
    onFailure: { effect: 'ignored', description: 'Antigravity only logs the failure.' },
    legacyOnFailure: {
      before: '1.4.3',
      effect: 'marks-step',
      description: "A failure marks the tool's step as an error.",
    },
  },
  {
    name: 'PostInvocation',
    evidence: 'documented',
    fires: "after a model call's tools have finished",
    timing: 'after a model call',
    hasTool: false,
    fields: INVOCATION_FIELDS,
    identifiedBy: Object.keys(INVOCATION_FIELDS),
    replyKind: 'injection',
    reply: {
      injectSteps: INJECT_STEPS,
      terminationBehavior: { type: 'string', values: ['terminate', 'force_continue'] },
    },
    exampleReply: INJECTION,
    replyGuide:
      'Print nothing, `injectSteps` to add context, or a `terminationBehavior` of `terminate` or `force_continue`.',
    scriptExample: {
      purpose: 'add a note after the first model call of a turn',
      when: ON_FIRST_MODEL_CALL,
      reply: { injectSteps: [{ userMessage: 'Check your work before you go on.' }] },
    },
    defaultVerdict: TURN_CONTINUES,
    onFailure: REPLY_IGNORED,
  },
  {
    name: 'Stop',
    evidence: 'documented',
    fires: "when the agent's loop ends, but not on cancel",
    timing: 'at stop',
    hasTool: false,
    fields: {
      executionNum: { sample: 0 },
      terminationReason: { sample: 'NO_TOOL_CALL' },
      error: { sample: '' },
      fullyIdle: { sample: true },
      continuationActive: { sample: false, since: '1.5.6' },
    },
    identifiedBy: ['executionNum', 'terminationReason', 'fullyIdle'],
    replyKind: 'continuation',
    reply: { decision: STRING, reason: STRING },
    exampleReply: '{"decision":"continue","reason":"…"}',
    replyGuide:
      'Print nothing to let the agent stop, or `decision: "continue"` with a `reason` to keep it working.',
    scriptExample: {
      purpose: 'keep the agent working, once',
      when: { field: ['executionNum'], is: 0 },
      reply: { decision: 'continue', reason: 'Run the tests before you stop.' },
    },
    defaultVerdict: { outcome: 'stop', summary: 'The agent stops.' },
    onFailure: {
      effect: 'ignored',
      description: 'Antigravity ignores the reply, and the agent stops as usual.',
    },
  },
];

export function findEventFact(name: string): EventFact | undefined {
  return EVENTS.find((event) => event.name === name);
}

/** The event's failure policy in the version of Antigravity that the context names. */
export function getFailurePolicy(
  event: EventFact,
  context: Context,
  cause: FailureCause = 'exit',
): FailurePolicy {
  const legacy = event.legacyOnFailure;
  if (!legacy || !appliesTo(legacy, context) || (legacy.cause ?? cause) !== cause)
    return event.onFailure;
  return { effect: legacy.effect, description: describeLegacyPolicy(legacy) };
}

export function describeLegacyPolicy({
  since,
  before,
  description,
}: FailurePolicy & VersionRange): string {
  return `${since ? `From ${since} and before` : 'Before'} ${before}: ${description}`;
}
