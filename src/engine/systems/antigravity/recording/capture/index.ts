import type { Capture, PayloadFacts } from '../../../../model/capture';
import type { JsonObject } from '../../../../text/json';
import { extractPrompt } from '../../facts/transcripts';
import { getToolCall } from '../../payloads';
import { transcripts } from '../transcripts/index';
import { textOf } from '../transcripts/rows';
import { recorderHost } from './recorder-host';

/** The argument that says most about a call: its command, else what it searches for or works on. */
const TELLING_ARGUMENTS = [
  /^CommandLine$/,
  /^(query|pattern|url|ToolName)$/i,
  /(Path|File)$/,
  /^(?!tool)/,
];

export const capture: Capture = {
  callEvents: { before: 'PreToolUse', after: 'PostToolUse' },
  describe,
  recorder: recorderHost,
  transcripts,
};

function describe(payload: JsonObject): PayloadFacts {
  const call = getToolCall(payload);
  const { conversationId, lastUserInput, stepIdx, invocationNum, terminationReason } = payload;
  const progress = typeof invocationNum === 'number' ? `model call ${invocationNum + 1}` : '';
  return {
    conversationId: textOf(conversationId) || null,
    prompt: extractPrompt(textOf(lastUserInput)) || null,
    tool: call?.name ?? null,
    detail: call ? tellingArgument(call.args) : progress || textOf(terminationReason),
    callKey: call && typeof stepIdx === 'number' ? `${stepIdx} ${call.name}` : null,
  };
}

function tellingArgument(args: JsonObject): string {
  const keys = Object.keys(args).filter((key) => textOf(args[key]));
  const [best] = TELLING_ARGUMENTS.flatMap((name) => keys.filter((key) => name.test(key)));
  return best === undefined ? '' : textOf(args[best]);
}
