import type { EventInfo } from '../../../model/system';
import type { Outcome } from '../../../model/trace';
import type { JsonObject } from '../../../text/json';

/** The release of `google-antigravity` whose source these tables describe. */
export const SDK_VERSION = '0.1.22';
export const PACKAGE = 'google.antigravity';
/** The config classes that come with the default policy. */
export const LOCAL_CONFIGS = ['LocalAgentConfig', 'LocalOpenAIAgentConfig', 'LiteRTAgentConfig'];

/** All that differs between events. An event has the name of its decorator. */
export interface EventFact extends EventInfo {
  baseClass: string;
  /** What the SDK does with a hook's return value. */
  role: 'observe' | 'decide' | 'replace-error' | 'answer' | 'stop';
  /** What a deciding hook allows or denies. */
  action?: string;
  /** What a hook must return, in plain text. */
  returns: string;
  /** The outcome when no hook changes anything. */
  defaultOutcome: Outcome;
  /** The outcome when a hook raises, or returns something that the SDK can't use. */
  failureOutcome: Outcome;
  /** What else follows from such a failure, to end the sentence "The hook failed, …". */
  onFailure?: string;
  /** Set if a decorated function gets no argument. */
  hasNoData?: true;
  /** Whether the config's policies also apply to it. */
  hasPolicies?: true;
  /** For an event that a hook can make fire again: the payload field that counts the repeats. */
  repeatCounter?: string;
  sample: JsonObject;
}

const FAILS_OPEN = { defaultOutcome: 'pass', failureOutcome: 'pass' } as const;
const DECIDES = { role: 'decide', defaultOutcome: 'pass', failureOutcome: 'blocked' } as const;
const OBSERVES = {
  ...FAILS_OPEN,
  role: 'observe',
  hasTool: false,
  returns: 'None',
  replies: 'Nothing. All hooks run.',
} as const;

export const EVENTS: readonly EventFact[] = [
  {
    ...OBSERVES,
    name: 'on_session_start',
    baseClass: 'OnSessionStartHook',
    fires: 'when the session starts',
    payload: 'nothing',
    hasNoData: true,
    sample: {},
  },
  {
    ...DECIDES,
    name: 'pre_turn',
    baseClass: 'PreTurnHook',
    action: 'turn',
    onFailure: "which blocks this turn and ends the agent's session",
    returns: 'HookResult(allow, message)',
    hasTool: false,
    fires: 'before each turn',
    payload: 'the prompt',
    replies: '`HookResult(allow, message)`. The first denial ends the chain.',
    sample: { prompt: 'Summarise the README.' },
  },
  {
    ...DECIDES,
    name: 'pre_tool_call_decide',
    baseClass: 'PreToolCallDecideHook',
    action: 'call',
    onFailure: 'which blocks this call',
    returns: 'HookResult(allow, message, modified_args)',
    hasPolicies: true,
    hasTool: true,
    fires: 'before each tool call',
    payload: 'a `ToolCall`',
    replies:
      '`HookResult(allow, message, modified_args)`. The first denial ends the chain, and each hook sees earlier rewrites.',
    sample: {},
  },
  {
    ...OBSERVES,
    name: 'post_tool_call',
    baseClass: 'PostToolCallHook',
    hasTool: true,
    fires: 'after each tool call',
    payload: 'a `ToolResult`',
    sample: { result: { output: 'hello\n' } },
  },
  {
    ...FAILS_OPEN,
    name: 'on_tool_error',
    baseClass: 'OnToolErrorHook',
    role: 'replace-error',
    returns: 'a string or None',
    hasTool: true,
    fires: 'when a tool fails',
    payload: 'a `ToolExecutionError`',
    replies: 'Text that the model gets in place of the error, or `None`. The first answer wins.',
    sample: { error: 'exit status 1' },
  },
  {
    ...FAILS_OPEN,
    name: 'on_interaction',
    baseClass: 'OnInteractionHook',
    role: 'answer',
    onFailure: 'so the model gets the error as your answer',
    returns: 'a QuestionHookResult or None',
    hasTool: false,
    fires: 'when the agent has a question for the user',
    payload: 'an `AskQuestionInteractionSpec`',
    replies: 'A `QuestionHookResult`, or `None`. The first answer wins.',
    sample: {
      questions: [
        {
          question: 'Shall I go on?',
          options: [
            { id: '1', text: 'Yes' },
            { id: '2', text: 'No' },
          ],
        },
      ],
    },
  },
  {
    ...OBSERVES,
    name: 'on_compaction',
    baseClass: 'OnCompactionHook',
    fires: 'when the context has been compacted',
    payload: 'a `Step`',
    sample: { summary: 'The user asked for a summary of the README.' },
  },
  {
    name: 'stop',
    baseClass: 'StopHook',
    role: 'stop',
    returns: 'StopHookResult(decision, reason)',
    defaultOutcome: 'stop',
    failureOutcome: 'stop',
    repeatCounter: 'continuation_count',
    hasTool: false,
    fires: 'when the agent is about to stop',
    payload: '`StopArgs`',
    replies: '`StopHookResult(decision, reason)`. The first `CONTINUE` ends the chain.',
    sample: { response_text: 'The README describes the project.', continuation_count: 0 },
  },
  {
    ...OBSERVES,
    name: 'post_turn',
    baseClass: 'PostTurnHook',
    fires: 'after each turn',
    payload: "the reply's text",
    sample: { response: 'The README describes the project.' },
  },
  {
    ...OBSERVES,
    name: 'on_session_end',
    baseClass: 'OnSessionEndHook',
    fires: 'when the session ends',
    payload: 'nothing',
    hasNoData: true,
    sample: {},
  },
];

export function findEvent(name: unknown): EventFact | undefined {
  return EVENTS.find((event) => event.name === name);
}

/** The fields of the result classes, which silently ignore any other keyword. */
export const RESULT_FIELDS = new Map([
  ['HookResult', ['allow', 'message', 'modified_args']],
  ['StopHookResult', ['decision', 'reason']],
  ['QuestionHookResult', ['responses', 'cancelled']],
]);
