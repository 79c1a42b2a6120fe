// Antigravity's events and tools, in the form that completions, hovers and pickers use.
import type { Context } from '../../model/context';
import type { ToolInfo } from '../../model/event';
import type { EventInfo } from '../../model/system';
import { COMMON_FIELDS, EVENTS, type EventName, type PayloadFields } from './facts/events';
import { appliesTo } from './facts/fact';
import { DEFAULT_TOOL, getAliases, OPTIONAL_ARGUMENT_TYPES, TOOLS } from './facts/tools';

function listFields(fields: PayloadFields): string {
  return Object.entries(fields)
    .map(([name, { since }]) => `\`${name}\`${since ? ` (from ${since})` : ''}`)
    .join(', ');
}

const PROMPT_EVENTS: readonly EventName[] = ['SessionStart', 'PreInvocation'];
const TOOL_CALL = `{"toolCall": {"name": "${DEFAULT_TOOL}", "args": {"CommandLine": "npm test", …}}, …}`;

export const EVENT_INFO: readonly EventInfo[] = EVENTS.map((event) => ({
  name: event.name,
  fires: event.fires,
  timing: event.timing,
  hasTool: event.hasTool,
  promptField: PROMPT_EVENTS.includes(event.name) ? 'lastUserInput' : undefined,
  payload: listFields({ ...event.fields, ...COMMON_FIELDS }),
  replies: event.replyGuide,
  examples: { payload: event.hasTool ? TOOL_CALL : null, reply: event.exampleReply },
}));

export function getTools(context: Context): ToolInfo[] {
  return TOOLS.map((tool) => ({
    name: tool.name,
    summary: tool.summary,
    args: tool.sample && [
      ...Object.keys(tool.sample),
      ...(tool.optional ?? []).map((name) => `${name}?`),
    ],
    optionalArgs: Object.fromEntries(
      (tool.optional ?? []).map((name) => [name, OPTIONAL_ARGUMENT_TYPES[name] ?? 'text']),
    ),
    pathArgument: tool.family && Object.keys(tool.sample ?? {})[0],
    aliases: getAliases(tool),
    isCurrent: appliesTo(tool, context),
  }));
}
