// Finds, by how it behaves, a guard that means to refuse a call and lets it pass.
import type { ProbedHandler, ProbeRun } from '../../../model/probe';
import { quote } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { getToolCall, mergeToolArguments } from '../payloads';
import { getFileArgument } from '../replay/sample-files';

const CLAUDE_FILE_TOOLS = { read: 'Read', write: 'Write', edit: 'Edit' };
/** A refusal in any agent's reply format. */
const REFUSING_REPLY = /"(decision|permissionDecision)"\s*:\s*"(deny|block|ask)"/;
const REFUSING_WORDS = /\b(blocked|blocking|(?<!permission )denied|refus(ed|ing)|forbidden)\b/i;

/** Other agents' ways to describe a call, each with what to read instead. */
const FOREIGN_FORMS = [
  {
    add: (payload: JsonObject): JsonObject => ({
      ...payload,
      hook_event_name: 'PreToolUse',
      tool_name: getClaudeToolName(payload),
      tool_input: getClaudeArguments(payload),
    }),
    explain: () =>
      'It reads "tool_name" or "tool_input", which Antigravity doesn\'t send. Read toolCall.name and toolCall.args.',
  },
  {
    add: (payload: JsonObject) => mergeToolArguments(payload, getClaudeArguments(payload)),
    explain: (payload: JsonObject) =>
      `It reads an argument by another agent's name, such as "command" or "file_path". Read ${quote(getFileArgument(payload)?.argument ?? 'CommandLine')}.`,
  },
];

/** Describes a call that the hook lets pass, but refuses once it also has another agent's fields. */
export async function findForeignRead(handler: ProbedHandler): Promise<string | null> {
  for (const [ordinary, passed] of listUnguardedTools(handler.runs)) {
    for (const { add, explain } of FOREIGN_FORMS) {
      const isRefused = async (run: ProbeRun): Promise<boolean> =>
        refuses(await handler.resend(run, add(run.trace.payload)));
      // A script for several agents may answer every call of another one in a way that fails here.
      if (await isRefused(ordinary)) continue;
      for (const run of passed) {
        if (!(await isRefused(run))) continue;
        return `This guard lets a call pass that it is written to refuse. ${explain(run.trace.payload)} ${describeRun(run)}`;
      }
    }
  }
  return null;
}

/** Describes a call that the hook says it refuses, on stderr, where Antigravity doesn't look. */
export function findUnheardRefusal(runs: readonly ProbeRun[]): string | null {
  const findRefusal = ({ step }: ProbeRun): string | undefined =>
    step?.stderr
      ?.split(/\r?\n/)
      .find((line) => REFUSING_WORDS.test(line) || REFUSING_REPLY.test(line));
  for (const [ordinary, passed] of listUnguardedTools(runs)) {
    const run = findRefusal(ordinary) ? undefined : passed.find(findRefusal);
    if (!run) continue;
    return `This guard refuses a call only on stderr, so the call passes. It wrote ${quote(findRefusal(run) ?? '')}. Print {"decision":"deny","reason":"…"} on stdout. ${describeRun(run)}`;
  }
  return null;
}

/** For each current tool whose calls all passed: its ordinary run, and those on inert calls. */
function listUnguardedTools(runs: readonly ProbeRun[]): [ProbeRun, ProbeRun[]][] {
  return runs
    .filter(({ tool, variant }) => tool?.isCurrent && variant === null)
    .map((run): [ProbeRun, ProbeRun[]] => [
      run,
      runs.filter(({ tool, variant }) => tool === run.tool && variant !== null),
    ])
    .filter(
      ([run, others]) =>
        others.length > 0 && [run, ...others].every(({ trace }) => trace.outcome === 'pass'),
    );
}

function refuses({ step }: ProbeRun): boolean {
  return step?.exitCode === 2 || REFUSING_REPLY.test(step?.stdout ?? '');
}

function describeRun({ tool, variant }: ProbeRun): string {
  return `Seen on a sample for ${tool?.name}, ${variant}.`;
}

function getClaudeToolName(payload: JsonObject): string {
  const family = getFileArgument(payload)?.family;
  return family ? CLAUDE_FILE_TOOLS[family] : 'Bash';
}

function getClaudeArguments(payload: JsonObject): JsonObject {
  const { CommandLine = '', Content, CodeContent } = getToolCall(payload)?.args ?? {};
  const file = getFileArgument(payload);
  if (!file) return { command: CommandLine };
  const content = Content ?? CodeContent;
  return { file_path: file.path, ...(content !== undefined && { content }) };
}
