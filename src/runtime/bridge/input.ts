// Translates Antigravity's payload into the stdin that the script's own agent would send.

import { createHash } from 'node:crypto';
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
  if (event === null) return 'its agent has no such event';
  if (isToolEvent(event) && !toolCall) return 'the payload names no tool';
  if (event === 'prompt' && invocationNum > 0) return "this is not a turn's first model call";
  if (event === 'tool-succeeded' && error) return 'the tool failed';
  if (event === 'tool-failed' && !error) return 'the tool did not fail';
  const isCutShort = event === 'stop' && /^(ERROR|USER_CANCELED)$/i.test(terminationReason);
  return isCutShort ? 'the turn was cut short' : null;
}

export function createInput(handler: Handler, payload: Payload, part: CallPart | null): object {
  const { agent, canonicalEvent } = handler;
  const optional = Object.entries(getOptionalFields(payload)).filter(
    ([key]) => canonicalEvent && agent.inputKeys[key]?.includes(canonicalEvent),
  );
  return {
    session_id: payload.conversationId ?? '',
    transcript_path: payload.transcriptPath ?? '',
    cwd: getCwd(handler, part?.fields?.folder),
    hook_event_name: handler.event,
    ...(part && { tool_name: part.names[0], tool_input: part.input }),
    ...getEventFields(handler, payload),
    ...Object.fromEntries(optional),
  };
}

/** The fields that only some agents send. Antigravity doesn't send the model's answer. */
function getOptionalFields(payload: Payload): object {
  // Antigravity has no id for a turn, so the turn's prompt stands for it.
  const turn = JSON.stringify([payload.conversationId, payload.lastUserInput]);
  const turnId = createHash('sha256').update(turn).digest('hex').slice(0, 32);
  return {
    turn_id: turnId,
    prompt_id: turnId,
    permission_mode: 'default',
    model: payload.modelName ?? '',
    timestamp: new Date().toISOString(),
    tool_use_id: payload.toolCall?.id ?? `step-${payload.stepIdx ?? 0}`,
    prompt: getPrompt(payload),
    prompt_response: '',
    last_assistant_message: '',
    background_tasks: [],
    session_crons: [],
  };
}

function getPrompt({ lastUserInput }: Payload): string {
  const text = lastUserInput ?? '';
  return /<USER_REQUEST>([^]*?)<\/USER_REQUEST>/.exec(text)?.[1]?.trim() ?? text;
}

/** In Claude Code, `cwd` follows the shell for as long as that stays in the project. */
function getCwd({ agent, project }: Handler, folder: unknown): string {
  if (!agent.cwdFollowsCommand || typeof folder !== 'string') return project;
  const entered = resolve(project, folder);
  return entered.startsWith(project + sep) ? entered : project;
}

function getEventFields({ agent, canonicalEvent }: Handler, payload: Payload): object {
  const { executionNum = 0, continuationActive, error } = payload;
  const response = agent.emptyResponse;
  switch (canonicalEvent) {
    case 'start':
      return { source: 'startup' };
    case 'prompt':
      return { prompt: getPrompt(payload) };
    case 'tool-succeeded':
    case 'after-tool':
      return {
        tool_response:
          error && typeof response === 'object'
            ? { ...response, error: { message: error } }
            : response,
      };
    case 'tool-failed':
      return { error, is_interrupt: false };
    case 'stop':
      // continuationActive has been seen wrongly false, and older versions lack it.
      return { stop_hook_active: executionNum > 0 || continuationActive === true };
    default:
      return {};
  }
}
