import { dirname, join } from 'node:path';
import type { PartialFinding } from '../../../../model/finding';
import { InputError } from '../../../../text/errors';
import { quote } from '../../../../text/format';
import {
  getItems,
  getProperties,
  getString,
  parseJsonDocument,
  type JsonNode,
} from '../../../../text/json-document';
import { formatPath } from '../../../../text/paths';
import { toSpan } from '../../../../text/span';
import { parseAdgCommand, type AdgCall } from '../../bridges/bridged-handler';
import { getForeignEvents } from '../../bridges/foreign-format';
import { readTextOrEmpty } from '../../../../text/source-file';
import type { HookRule } from '../rule';
import { createImportFix } from './import-fix';

const RUNNER = '.antigravity-plugin/hook-runner.mjs';

/**
 * Measured on ADG 0.4.0. `events` are Claude Code's. A runner that matches `fixedBy` is not
 * affected.
 */
const KNOWN_BUGS: { events: string[]; text: string; fixedBy: RegExp }[] = [
  {
    events: ['PreToolUse', 'PostToolUse'],
    text: "ADG's runner leaves argument names untranslated. The script finds nothing in tool_input.command or tool_input.file_path, so a guard lets every call pass.",
    fixedBy: /CommandLine/,
  },
  {
    events: ['PreToolUse'],
    text: "ADG's runner treats exit 2 as a failure, not a denial. As after any crash, the call is blocked with an error instead of the script's reason.",
    fixedBy: /=== 2\b/,
  },
  {
    events: ['PreToolUse'],
    text: `ADG's runner replies with an explicit "allow" when the script prints nothing.`,
    fixedBy: /CommandLine/,
  },
  {
    events: ['Stop'],
    text: "ADG's runner never sets stop_hook_active. The hook may keep the agent working in a loop, and exit 2 doesn't keep it working at all.",
    fixedBy: /executionNum|continuationActive/,
  },
];

interface ClaudeHandler {
  event: string;
  matcher: string | null;
  command: string | null;
  condition: string | null;
}

export const adgBridge: HookRule = {
  name: 'adg-bridge',
  summary: 'A known bug in the bridge that ADG generated for a plugin',
  doc: "ADG 0.4.0 leaves the names of arguments untranslated, takes exit 2 for a failure, turns silence into `allow`, never sets `stop_hook_active`, drops Claude's `if` and matchers such as `.*`, and writes an absolute path. A bug isn't reported when the runner's text shows that it was fixed. [`hookbench import`](../import.md) on the plugin's folder replaces that bridge.",
  example: {
    files: {
      '.agents/plugins/gate/plugin.json': { name: 'gate' },
      [`.agents/plugins/gate/${RUNNER}`]: '',
      '.agents/plugins/gate/hooks.json': {
        gate: { Stop: [{ command: `node ${RUNNER} Stop dHJ1ZQ` }] },
      },
    },
  },
  *check({ entry, file, context }) {
    const handlers = entry.events
      .flatMap((event) => event.handlers)
      .flatMap((handler) => {
        const call = parseAdgCommand(handler.command);
        return call ? [{ call, span: handler.commandSpan ?? handler.span }] : [];
      });
    const [first] = handlers;
    if (!first) return;
    const folder = dirname(file.path);
    const suggestion = `This was measured on ADG 0.4.0. To replace its bridge, run: hookbench import ${quote(formatPath(folder, context))}`;
    const createFinding = (
      message: string,
      span = first.span,
      effect: PartialFinding['effect'] = 'risk',
    ): PartialFinding => ({
      severity: 'warning',
      effect,
      message,
      suggestion,
      span,
      fixes: [createImportFix("Import this plugin to replace ADG's bridge", { path: folder })],
    });
    const runner = readTextOrEmpty(join(folder, RUNNER));
    const sources = parseClaudeHandlers(readTextOrEmpty(join(folder, 'hooks', 'hooks.json')));
    const isSame = (source: ClaudeHandler, { event, command }: AdgCall): boolean =>
      source.event === event && source.command === command;

    for (const { events, text } of KNOWN_BUGS.filter((known) => !known.fixedBy.test(runner))) {
      const affected = handlers.find(({ call }) => events.includes(call.event));
      if (affected) yield createFinding(text, affected.span);
    }
    if (/^["']?(\/|[a-z]:)/i.test(first.call.runner)) {
      yield createFinding(
        "The path of ADG's runner is absolute. These hooks will fail once the plugin is moved or shared.",
      );
    }
    for (const source of sources) {
      const converted = handlers.find(({ call }) => isSame(source, call));
      if (converted && source.condition !== null) {
        yield createFinding(
          `ADG dropped the condition ${quote(source.condition)}. The hook runs on every call that its matcher selects.`,
          converted.span,
        );
      } else if (
        !converted &&
        source.matcher &&
        source.command &&
        source.event.endsWith('ToolUse')
      ) {
        const text = `ADG dropped the ${source.event} group with the matcher ${quote(source.matcher)}. ${quote(source.command)} never runs.`;
        yield createFinding(text, toSpan(entry.property.keyNode), 'never-runs');
      }
    }
  },
};

function parseClaudeHandlers(text: string): ClaudeHandler[] {
  const getField = (node: JsonNode, name: string): JsonNode | null =>
    getProperties(node).find(({ key }) => key === name)?.value ?? null;
  return getForeignEvents(parseRoot(text)).flatMap(({ key: event, value }) =>
    getItems(value).flatMap((group) =>
      getItems(getField(group, 'hooks')).map((handler) => ({
        event,
        matcher: getString(getField(group, 'matcher')),
        command: getString(getField(handler, 'command')),
        condition: getString(getField(handler, 'if')),
      })),
    ),
  );
}

function parseRoot(text: string): JsonNode | null {
  try {
    return parseJsonDocument(text).root;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}
