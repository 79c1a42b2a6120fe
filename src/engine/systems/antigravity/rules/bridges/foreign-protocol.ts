import { dirname, join } from 'node:path';
import type { CommandRule, CommandRuleInput } from '../../../../check/rules/command-rule';
import { memoize } from '../../../../model/context';
import { quote } from '../../../../text/format';
import { formatPath, isFile, isFolder } from '../../../../text/paths';
import { readTextOrEmpty } from '../../../../text/source-file';
import { getScriptPaths } from '../../bridges/source-command';

/** A word that only a script which knows Antigravity's protocol has. */
const OWN_WORDS =
  /tool_?call|antigravity|\bagy\b|CommandLine|TargetFile|AbsolutePath|injectSteps|conversationId|workspacePaths|executionNum|invocationNum/i;
const FOREIGN_INPUT = /\b(tool_input|tool_name|stop_hook_active)\b/;
const FOREIGN_REPLY = /\b(hookSpecificOutput|permissionDecision)\b/;
/** A `decision` beside the other agent's keys may be meant for Antigravity. */
const OWN_REPLY = /\bdecision\b/;
const COMMENT = /^[ \t]*(#|\/\/|\/?\*).*/gm;
const LOCAL_MODULE =
  /(from|import|require)[ (]*['"]\.|^[ \t]*(source|\.) |^[ \t]*from \.|sys\.path|require_relative/m;
/** Programs that can't be an adapter between the two protocols, unless their arguments say so. */
const PLAIN_PROGRAM =
  /^(jq|[ef]?grep|cat|sed|awk|tr|xargs|tee|head|env|uv|python[\d.]*|node|(ba|z)?sh|ruby|perl)$/;

export const foreignProtocol: CommandRule = {
  name: 'foreign-protocol',
  summary: "A script that speaks only another agent's protocol",
  doc: "Such a script reads `tool_input` or replies with `hookSpecificOutput`, and names nothing of Antigravity's. [Importing](../import.md) the original file makes it work unchanged. A script that speaks both protocols is left alone, and so is one that loads a module of its own or runs behind another program, since either may translate.",
  example: {
    command: 'sh guard.sh',
    files: { '.agents/guard.sh': "jq -r .tool_input.command | grep -q 'rm -rf' && exit 2\n" },
  },
  *check(input) {
    const { handler, context } = input;
    if (handler.label !== null) return;
    const sources = readSources(input);
    if (!sources || sources.some(({ knowsAntigravity }) => knowsAntigravity)) return;
    const source = sources.find(({ field }) => field) ?? sources.find(({ reply }) => reply);
    if (!source) return;
    const name = source.path === null ? 'This command' : quote(formatPath(source.path, context));
    const isGuard = handler.event === 'PreToolUse';
    yield {
      severity: 'warning',
      effect: 'risk',
      message: source.field
        ? `${name} reads another agent's ${quote(source.field)}. Antigravity doesn't send it, so ${isGuard ? "the script can't see the call that it should check" : 'it is always empty'}.`
        : `${name} replies with another agent's ${quote(source.reply ?? '')}. Antigravity doesn't know that key.`,
      suggestion: `Import the original hooks with "hookbench import", or rewrite the script${source.field?.startsWith('tool') ? ' to read toolCall.name and toolCall.args' : ''}.`,
      span: handler.commandSpan ?? handler.span,
    };
  },
};

interface Protocol {
  /** Null for the command itself. */
  path: string | null;
  /** Also true if it loads code that may. */
  knowsAntigravity: boolean;
  field: string | undefined;
  reply: string | undefined;
}

/** Null if the command runs code that can't be read. */
function readSources({ command, handler, context }: CommandRuleInput): Protocol[] | null {
  const scripts = getScriptPaths(command.calls);
  const hasUnknownScript = command.calls.some(({ uses }) => uses.some(({ exists }) => !exists));
  const hasUnknownProgram = command.calls.some(
    ({ program }) => program && !PLAIN_PROGRAM.test(program.value ?? ''),
  );
  if (hasUnknownScript || (hasUnknownProgram && scripts.length > 0)) return null;
  return [
    detectProtocol(handler.command, null),
    ...scripts.map(({ path }) =>
      memoize(context, 'protocol', path, () => detectProtocol(readTextOrEmpty(path), path)),
    ),
  ];
}

function detectProtocol(text: string, path: string | null): Protocol {
  const code = text.replace(COMMENT, '');
  const [field, reply] = [FOREIGN_INPUT.exec(code)?.[1], FOREIGN_REPLY.exec(code)?.[1]];
  const isUnreadable = path !== null && text === '';
  const mayTranslate =
    (field ?? reply) !== undefined && path !== null && loadsLocalModule(code, path);
  return {
    path,
    knowsAntigravity: OWN_WORDS.test(code) || isUnreadable || mayTranslate,
    field,
    reply: OWN_REPLY.test(code) ? undefined : reply,
  };
}

function loadsLocalModule(code: string, path: string): boolean {
  const modules = Array.from(
    code.matchAll(/^[ \t]*(?:from (\w+)|import ([\w, ]+))/gm),
    ([, from, list]) => (from ?? list ?? '').split(/[, ]+/),
  ).flat();
  const isBeside = (name: string): boolean =>
    name !== '' &&
    (isFile(join(dirname(path), `${name}.py`)) || isFolder(join(dirname(path), name)));
  return LOCAL_MODULE.test(code) || modules.some(isBeside);
}
