// Translates Antigravity's payload into the stdin that the script's own agent would send.

import { resolve, sep } from 'node:path';
import { isToolEvent } from '../../engine/agents/agents';
import type { Handler } from './handler';
import type { Payload } from './payload';
import type { CallPart } from './tool-call';

/**
 * Antigravity's events fire in more cases than the other agents'. Null if the script should run.
 */
export function getSkipReason({ canonicalEvent: event }: Handler, payload: Payload): string | null {
  const { toolCall, invocationNum = 0, error, terminationReason = '' } = payload;
  if (isToolEvent(event) && !toolCall) return 'the payload names no tool';
  if (event === 'prompt' && invocationNum > 0) return "this is not a turn's first model call";
  if (event === 'tool-succeeded' && error) return 'the tool failed';
  if (event === 'tool-failed' && !error) return 'the tool did not fail';
  const isCutShort = event === 'stop' && /^(ERROR|USER_CANCELED)$/i.test(terminationReason);
  return isCutShort ? 'the turn was cut short' : null;
}

export function createInput(handler: Handler, payload: Payload, part: CallPart | null): object {
  return {
    session_id: payload.conversationId ?? '',
    transcript_path: payload.transcriptPath ?? '',
    cwd: getCwd(handler, part?.fields?.folder),
    hook_event_name: handler.event,
    permission_mode: 'default',
    model: payload.modelName,
    timestamp: new Date().toISOString(),
    ...(part && {
      tool_name: part.names[0],
      tool_input: part.input,
      tool_use_id: payload.toolCall?.id ?? `step-${payload.stepIdx ?? 0}`,
    }),
    ...getEventFields(handler, payload),
  };
}

/** In Claude Code, `cwd` follows the shell for as long as that stays in the project. */
function getCwd({ agent, project }: Handler, folder: unknown): string {
  if (!agent.cwdFollowsCommand || typeof folder !== 'string') return project;
  const entered = resolve(project, folder);
  return entered.startsWith(project + sep) ? entered : project;
}

/** Antigravity sends neither a tool's output nor the model's answer, so those fields are empty. */
function getEventFields({ canonicalEvent }: Handler, payload: Payload): object {
  const { executionNum = 0, continuationActive, error } = payload;
  const text = payload.lastUserInput ?? '';
  const prompt = /<USER_REQUEST>([^]*?)<\/USER_REQUEST>/.exec(text)?.[1]?.trim() ?? text;
  switch (canonicalEvent) {
    case 'start':
      return { source: 'startup' };
    case 'prompt':
      return { prompt };
    case 'tool-succeeded':
      return { tool_response: {} };
    case 'tool-failed':
      return { error, is_interrupt: false };
    case 'after-tool':
      return {
        tool_response: {
          llmContent: '',
          returnDisplay: '',
          ...(error && { error: { message: error } }),
        },
      };
    case 'stop':
      return {
        // continuationActive has been seen wrongly false, and older versions lack it.
        stop_hook_active: executionNum > 0 || continuationActive === true,
        prompt,
        prompt_response: '',
        last_assistant_message: '',
      };
    default:
      return {};
  }
}
