// Turns any agent's payload into what its tool call does.
import { resolve } from 'node:path';
import { AGENTS, type AgentId, type ToolKind } from '../../engine/agents/agents';
import {
  FILTER_ARGUMENT,
  INPUT_ARGUMENTS,
  TOOL_MAPPINGS,
} from '../../engine/systems/antigravity/facts/other-agents';
import { asString, isJsonObject, type JsonObject, type JsonValue } from '../../engine/text/json';
import { parseObject } from '../bridge/payload';
import type { Action } from './model';
import { readPatch } from './patch';

export type Caller = AgentId | 'antigravity';

/** A tool's arguments, under the neutral names of the table of agents. */
type Fields = Record<string, JsonValue | undefined>;

interface Surroundings {
  /** Where the agent works. */
  folder: string;
  platform: NodeJS.Platform;
}

/** Null for a payload that is no known agent's. */
export function identifyCaller(payload: JsonObject): Caller | null {
  if (['toolCall', 'conversationId', 'workspacePaths'].some((key) => key in payload))
    return 'antigravity';
  const event = asString(payload.hook_event_name);
  const senders = (Object.keys(AGENTS) as AgentId[]).filter((id) =>
    Object.hasOwn(AGENTS[id].events, event),
  );
  // Codex took over Claude Code's names, and differs in the keys that it adds.
  const countKeys = (id: AgentId): number =>
    Object.keys(AGENTS[id].inputKeys).filter((key) => key in payload).length;
  return senders.sort((a, b) => countKeys(b) - countKeys(a))[0] ?? null;
}

/** Null if the payload holds no tool call, or lacks an argument that its tool always has. */
export function readActions(
  payload: JsonObject,
  caller: Caller,
  around: Surroundings,
): Action[] | null {
  const call = caller === 'antigravity' ? payload.toolCall : payload;
  if (!isJsonObject(call)) return null;
  const [name, args] =
    caller === 'antigravity' ? [call.name, call.args] : [call.tool_name, call.tool_input];
  if (typeof name !== 'string' || name === '') return null;
  const input = toArguments(args);
  return caller === 'antigravity'
    ? readAntigravityCall(name, input, around)
    : readAgentCall(name, input, caller, around);
}

function toArguments(value: JsonValue | undefined): JsonObject {
  if (isJsonObject(value)) return value;
  return value ? (parseObject(asString(value)) ?? { input: value }) : {};
}

function readAntigravityCall(
  name: string,
  args: JsonObject,
  around: Surroundings,
): Action[] | null {
  if (name === 'call_mcp_tool') {
    const fullName = `mcp_${asString(args.ServerName)}_${asString(args.ToolName)}`;
    return [{ kind: 'tool', name: fullName, args: toArguments(args.Arguments) }];
  }
  const typed = Object.hasOwn(INPUT_ARGUMENTS, name) && args[INPUT_ARGUMENTS[name] as string];
  if (typeof typed === 'string') return [{ kind: 'input', text: typed }];
  const asTool: Action = { kind: 'tool', name, args };
  const mapping = Object.hasOwn(TOOL_MAPPINGS, name) ? TOOL_MAPPINGS[name] : undefined;
  if (!mapping?.args) return [asTool];
  const names = Object.entries(mapping.args);
  const read = (from: JsonObject): Fields =>
    Object.fromEntries(names.map(([field, key]) => [field, from[key]]));
  const fields: Fields = { ...read(args), includes: args[FILTER_ARGUMENT] };
  const chunks = args[mapping.listArgument ?? ''];
  if (Array.isArray(chunks))
    fields.newText = chunks.map((chunk) => asString(read(toArguments(chunk)).newText)).join('\n');
  const shell = around.platform === 'win32' ? 'powershell' : 'sh';
  return toActions(mapping.kind, fields, asTool, { folder: around.folder, shell });
}

function readAgentCall(
  name: string,
  args: JsonObject,
  id: AgentId,
  { folder, platform }: Surroundings,
): Action[] | null {
  const agent = AGENTS[id];
  const asTool: Action = { kind: 'tool', name, args };
  if (name === agent.readManyTool?.name) {
    const includes = toStrings(args[agent.readManyTool.globsKey]);
    return includes.length > 0 ? [{ kind: 'search', path: folder, includes }] : null;
  }
  const found = Object.entries(agent.tools).find(([, { names }]) => names.includes(name));
  if (!found) return [asTool];
  const [kind, tool] = found;
  const keys = Object.entries({ ...tool.input, ...tool.otherInput });
  const fields = Object.fromEntries(keys.map(([key, field]) => [field, args[key]]));
  const isPowerShell =
    name === tool.windowsName || (platform === 'win32' && agent.shell.win32 === 'powershell');
  const shell = isPowerShell ? 'powershell' : 'sh';
  return toActions(kind as ToolKind, fields, asTool, { folder, shell });
}

function toActions(
  kind: ToolKind,
  fields: Fields,
  asTool: Action,
  { folder, shell }: { folder: string; shell: 'sh' | 'powershell' },
): Action[] | null {
  const { command, path, patch, url } = fields;
  switch (kind) {
    case 'shell':
      if (typeof command !== 'string') return null;
      return [
        { kind: 'command', line: command, folder: resolve(folder, asString(fields.folder)), shell },
      ];
    case 'read':
      return typeof path === 'string' ? [{ kind: 'read', path: placePath(path, folder) }] : null;
    case 'write':
    case 'edit':
    case 'notebook': {
      if (typeof patch === 'string') {
        const files = readPatch(patch);
        if (files.length === 0) return null;
        return files.map((it) => ({ kind: 'write', ...it, path: resolve(folder, it.path) }));
      }
      if (typeof path !== 'string') return null;
      const content = asString(fields.content ?? fields.newText);
      return [{ kind: 'write', path: placePath(path, folder), content }];
    }
    case 'grep': {
      const includes = toStrings(fields.includes);
      return [{ kind: 'search', path: placePath(asString(path), folder), includes }];
    }
    case 'fetch':
      if (typeof url !== 'string') return null;
      // Gemini CLI's argument is a prompt with any number of addresses in it.
      return (url.match(/\b[a-z]{2,9}:\/\/\S+/gi) ?? [url]).map((it) => ({
        kind: 'fetch',
        url: it,
      }));
    case 'list':
    case 'find':
      // These show only the names of files.
      return [];
    default:
      return [asTool];
  }
}

/** An agent may work in a subfolder of its workspace. A URL and `~` are left for the rules. */
function placePath(path: string, folder: string): string {
  return /^(~|[a-z]+:)/i.test(path) ? path : resolve(folder, path);
}

function toStrings(value: JsonValue | undefined): string[] {
  return [value].flat().filter((it): it is string => typeof it === 'string' && it !== '');
}
