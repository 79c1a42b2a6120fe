// Builds the event of a made-up call.
import type { Context } from '../../../model/context';
import type { HookEvent } from '../../../model/trace';
import { appliesTo } from '../facts/fact';
import { TOOLS, type ToolFact } from '../facts/tools';
import { createSamplePayload, mergeToolArguments } from '../payloads';
import { createTryEvent, toAbsolutePath } from '../tries';

export function createCommandCall(text: string, context: Context): HookEvent {
  return createTryEvent({ kind: 'command', text }, context);
}

/** The call by the selected version's tool, and then by its other name, which the IDE may still use. */
export function createFileCalls(
  kind: NonNullable<ToolFact['family']>,
  path: string,
  content: string | undefined,
  context: Context,
): HookEvent[] {
  const event = createCommandCall(kind, context);
  return [true, false].flatMap((isCurrent) => {
    const tool = TOOLS.find((it) => it.family === kind && appliesTo(it, context) === isCurrent);
    if (!tool) return [];
    const [pathArgument = '', contentArgument = ''] = Object.keys(tool.sample ?? {});
    const payload = mergeToolArguments(createSamplePayload(event.name, tool.name, context), {
      [pathArgument]: toAbsolutePath(path, context),
      ...(content !== undefined && { [contentArgument]: content }),
    });
    return { ...event, payload };
  });
}
