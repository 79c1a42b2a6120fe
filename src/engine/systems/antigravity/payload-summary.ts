import type { EventSummary } from '../../model/event';
import { asString, type JsonObject } from '../../text/json';
import { getToolCall } from './payloads';

/** Names of the argument that says most about a call, best first. */
const MAIN_ARGUMENT_NAMES = [
  /^CommandLine$/,
  /^(query|pattern|url|ToolName)$/i,
  /(Path|File)$/,
  /^(?!tool)/,
];

export function summarizePayload(payload: JsonObject): EventSummary {
  const call = getToolCall(payload);
  if (call) return { tool: call.name, detail: getMainArgument(call.args) };
  const { invocationNum, terminationReason } = payload;
  const isInvocation = typeof invocationNum === 'number';
  return {
    tool: null,
    detail: isInvocation ? `model call ${invocationNum + 1}` : asString(terminationReason),
  };
}

function getMainArgument(args: JsonObject): string {
  const keys = Object.keys(args).filter((key) => asString(args[key]));
  const [best] = MAIN_ARGUMENT_NAMES.flatMap((name) => keys.filter((key) => name.test(key)));
  return best === undefined ? '' : asString(args[best]);
}
