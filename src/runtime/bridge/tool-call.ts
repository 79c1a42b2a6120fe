// Translates Antigravity's tool call into the other agent's, and a script's rewrite of it back.

import { relative, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { testMatcher, type AgentTool, type ToolField } from '../../engine/agents/agents';
import {
  TOOL_MAPPINGS,
  type ToolMapping,
} from '../../engine/systems/antigravity/facts/other-agents';
import { isJsonObject, type JsonObject, type JsonValue } from '../../engine/text/json';
import type { Handler } from './handler';
import { parseObject, type ToolCall } from './payload';
import { logNote } from './state';

export type ToolFields = Partial<Record<ToolField, JsonValue>>;

/** One call in the other agent's terms. Antigravity's edit of three chunks has three parts. */
export interface CallPart {
  /** The agent's names for the tool. The script is sent the first. */
  names: AgentTool['names'];
  /** The script's `tool_input`. */
  input: JsonObject;
  /** Absent when the arguments are passed on untranslated. */
  fields?: ToolFields;
  /** Writes a script's changed input into Antigravity's `args`. False if that can't be done. */
  applyRewrite(changed: JsonObject, args: JsonObject): boolean;
}

export function translateCall(handler: Handler, call: ToolCall): CallPart[] {
  const [name, args] = [call.name, call.args ?? {}];
  return (
    translateBuiltIn(handler, name, args) ?? [
      translateMcp(handler, name, args) ?? passThrough([name], args),
    ]
  );
}

function translateBuiltIn(handler: Handler, name: string, args: JsonObject): CallPart[] | null {
  const { agent, project } = handler;
  const mapping = TOOL_MAPPINGS[name];
  const tool = mapping && agent.tools[mapping.kind];
  if (!tool) return null;
  const { args: argumentNames, listArgument = '' } = mapping;
  const names = getToolNames(handler, tool);
  if (argumentNames === null) return [passThrough(names, args)];
  const list = listArgument && args[listArgument];
  const items = Array.isArray(list) && list.length > 0 ? (list as JsonObject[]) : [null];

  return items.map((item, index) => {
    const fields = readFields(mapping, { ...args, ...item }, project);
    const input: JsonObject = { ...tool.defaults };
    for (const [key, field] of Object.entries(tool.input)) {
      if (fields[field] !== undefined) input[key] = fields[field];
    }
    const applyRewrite = (changed: JsonObject, target: JsonObject): boolean => {
      const setField = (field: ToolField, value: JsonValue): void => {
        const argument = argumentNames[field];
        if (argument === undefined) return;
        const holder =
          item && !(argument in args) ? (target[listArgument] as JsonObject[])[index] : target;
        if (holder) holder[argument] = value;
      };
      for (const key of getChangedKeys(input, changed)) {
        const [field, value] = [tool.input[key], changed[key]];
        if (field === 'patch' || (value === undefined && isRequired(key, field))) return false;
        if (value === undefined || !field || !(field in argumentNames || field === 'lineCount')) {
          logNote('info', `The rewrite of "${key}" is ignored: Antigravity has no such argument.`);
        } else {
          setField(
            field,
            field === 'path' || field === 'folder' ? resolve(project, String(value)) : value,
          );
        }
        if (Number.isInteger(changed.limit) && (field === 'lineCount' || field === 'firstLine')) {
          setField('lastLine', Number(changed.offset ?? 1) + Number(changed.limit) - 1);
        }
      }
      return true;
    };
    return { names, input, fields, applyRewrite };
  });
}

/** On Windows a tool may have either of two names, so it gets the one that the handler asks for. */
function getToolNames(
  { agent, matcher, if: condition }: Handler,
  { names: [first, ...others], retiredNames, windowsName }: AgentTool,
): CallPart['names'] {
  const wantsWindowsName =
    windowsName !== undefined &&
    process.platform === 'win32' &&
    (!testMatcher(matcher, first, agent) || condition?.startsWith(windowsName));
  if (wantsWindowsName) return [windowsName];
  return [first, ...others.filter((name) => name !== windowsName && !retiredNames?.includes(name))];
}

/** A rewrite replaces the input, and the agents refuse a call that then lacks one of these. */
function isRequired(key: string, field: ToolField | undefined): boolean {
  const required = [
    'command',
    'content',
    'oldText',
    'newText',
    'pattern',
    'url',
    'query',
    'prompt',
  ];
  return key === 'file_path' || required.includes(field ?? '');
}

/** The arguments under their neutral names, and the fields that follow from them. */
function readFields(mapping: ToolMapping, args: JsonObject, project: string): ToolFields {
  const fields: ToolFields = Object.fromEntries(
    Object.entries(mapping.args ?? {}).map(([field, argument]) => [field, args[argument]]),
  );
  // An absolute path is resolved too, so that "src/../.env" can't pass for a file in src.
  if (typeof fields.path === 'string') fields.path = resolve(project, fields.path);
  if (fields.lastLine)
    fields.lineCount = Number(fields.lastLine) - Number(fields.firstLine ?? 1) + 1;
  if (mapping.kind === 'write' || mapping.kind === 'edit')
    fields.patch = createPatch(mapping, fields, project);
  return fields;
}

/** Codex describes every change to a file as a patch. This one has no lines of context. */
function createPatch({ kind }: ToolMapping, fields: ToolFields, project: string): string {
  const prefixLines = (prefix: string, text: JsonValue | undefined): string[] => {
    const lines = text ? String(text).replace(/\n$/, '').split('\n') : [];
    return lines.map((line) => prefix + line);
  };
  const relativePath = relative(project, String(fields.path ?? ''));
  const path = relativePath.startsWith('..') ? fields.path : relativePath;
  const body =
    kind === 'write'
      ? [`*** Add File: ${path}`, ...prefixLines('+', fields.content)]
      : [
          `*** Update File: ${path}`,
          '@@',
          ...prefixLines('-', fields.oldText),
          ...prefixLines('+', fields.newText),
        ];
  return ['*** Begin Patch', ...body, '*** End Patch'].join('\n');
}

function translateMcp(
  { agent, matcher, sourceKey }: Handler,
  name: string,
  args: JsonObject,
): CallPart | null {
  // Claude Code puts a plugin's name before the names of its servers.
  const scope = matcher?.includes(`mcp__plugin_${sourceKey}_`) ? `plugin_${sourceKey}_` : '';
  const formatName = (server: unknown, tool: unknown): string =>
    agent.mcpToolNameTemplate.replace(/\{(\w+)\}/g, (_, key) => {
      const word = key === 'server' ? `${scope}${server}` : `${tool}`;
      return agent.mcpReplaced ? word.replace(agent.mcpReplaced, '_') : word;
    });
  if (name === 'call_mcp_tool') {
    const given = args.Arguments;
    const input = isJsonObject(given) ? given : (parseObject(String(given)) ?? {});
    return {
      names: [formatName(args.ServerName, args.ToolName)],
      input,
      applyRewrite(changed, target) {
        if (!isDeepStrictEqual(changed, input)) target.Arguments = changed;
        return true;
      },
    };
  }
  // In mcp_<server>_<tool>, any underscore may be the one between the server and the tool.
  const words = name.startsWith('mcp_') ? name.split('_').slice(1) : [];
  const candidates = words
    .slice(1)
    .map((_, at) => formatName(words.slice(0, at + 1).join('_'), words.slice(at + 1).join('_')));
  const chosen =
    candidates.find((candidate) => testMatcher(matcher, candidate, agent)) ?? candidates[0];
  return chosen === undefined ? null : passThrough([chosen], args);
}

function passThrough(names: CallPart['names'], input: JsonObject): CallPart {
  return {
    names,
    input,
    // Antigravity merges a rewrite into the arguments, so a rewrite can't remove one.
    applyRewrite(changed, target) {
      Object.assign(target, changed);
      return Object.keys(input).every((key) => key in changed);
    },
  };
}

function getChangedKeys(before: JsonObject, after: JsonObject): string[] {
  return Object.keys({ ...before, ...after }).filter(
    (key) => !isDeepStrictEqual(before[key], after[key]),
  );
}
