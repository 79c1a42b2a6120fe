// Builds the event that Antigravity would send for a command, a path or a prompt that a user typed.
import { posix, win32 } from 'node:path';
import type { Context } from '../../model/context';
import type { Try } from '../../model/event';
import type { HookEvent } from '../../model/trace';
import { InputError } from '../../text/errors';
import { COMMON_FIELDS, findEventFact, type EventName } from './facts/events';
import { appliesTo, getAgyVersion } from './facts/fact';
import { DEFAULT_TOOL, TOOLS } from './facts/tools';
import { SYSTEM_ID } from './model';
import { createSamplePayload, mergeToolArguments } from './payloads';
import { getFileArgument } from './replay/sample-files';

const CALL_EVENT: EventName = 'PreToolUse';
const PROMPT_EVENT: EventName = 'PreInvocation';

/** `name` replaces the usual event, which is the one that could still stop the call or the turn. */
export function createTryEvent({ kind, text }: Try, context: Context, name?: string): HookEvent {
  if (!text.trim()) {
    const subject = kind === 'read' || kind === 'write' ? `path to ${kind}` : kind;
    throw new InputError(`The ${subject} is empty, so there is nothing to replay.`);
  }
  if (kind === 'prompt') return createPromptEvent(text, name ?? PROMPT_EVENT, context);

  const event = name ?? CALL_EVENT;
  if (!findEventFact(event)?.hasTool)
    throw new InputError(`${event} is not about a tool call, so it has no command or path.`);
  const tool = TOOLS.find((each) =>
    kind === 'command'
      ? each.name === DEFAULT_TOOL
      : each.family === kind && appliesTo(each, context),
  );
  const [argument = ''] = Object.keys(tool?.sample ?? {});
  const payload = mergeToolArguments(createSamplePayload(event, tool?.name ?? null, context), {
    [argument]: kind === 'command' ? text : toAbsolutePath(text, context),
  });
  return { system: SYSTEM_ID, name: event, payload };
}

function createPromptEvent(lastUserInput: string, name: string, context: Context): HookEvent {
  const field = COMMON_FIELDS.lastUserInput ?? {};
  if (!appliesTo(field, context)) {
    throw new InputError(
      `Antigravity ${getAgyVersion(context)} doesn't send hooks the prompt. Choose a later version to try one.`,
    );
  }
  const payload = { ...createSamplePayload(name, null, context), lastUserInput };
  return { system: SYSTEM_ID, name, payload };
}

/** Makes the path of a call to a file tool absolute. Any other event stays as it is. */
export function resolveFileArgument(event: HookEvent, context: Context): HookEvent {
  const file = getFileArgument(event.payload);
  if (!file?.path) return event;
  const changes = { [file.argument]: toAbsolutePath(file.path, context) };
  return { ...event, payload: mergeToolArguments(event.payload, changes) };
}

/** The agent's file tools are given absolute paths. One that is absolute stays as it was typed. */
export function toAbsolutePath(text: string, { workspaces, home }: Context): string {
  if (win32.isAbsolute(text)) return text;
  const { join } = posix.isAbsolute(home) ? posix : win32;
  return /^~([\\/]|$)/.test(text) ? join(home, text.slice(1)) : join(workspaces[0] ?? home, text);
}
