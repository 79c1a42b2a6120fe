// Finds a guard that reads a field or argument that the tool call doesn't have.
import type { ProbeRule, ProbeRun } from '../../../model/probe';
import { formatList, quote } from '../../../text/format';
import { findToolFact, getAliases } from '../facts/tools';
import { findForeignRead, findUnheardRefusal } from './silent-guard';

export const blindSpot: ProbeRule = {
  name: 'blind-spot',
  doc: "Warning. It refuses a call only in another agent's form, only on stderr, or only under a tool's old or new name. Or its source, with its local imports, reads `tool_name`, an argument that the tool lacks, or only the old or only the new arguments.",
  async check(handler) {
    const passed = handler.runs.filter(
      ({ step, trace }) => step?.status === 'ok' && trace.outcome === 'pass',
    );
    const tools = [...new Set(passed.flatMap(({ tool }) => tool?.name ?? []))];
    // A wrapper, such as a bridge, gives its script a different payload from Antigravity's.
    if (tools.length === 0 || handler.ref.handler.label !== null) return null;
    const wrongField = findWrongField(handler.readSource(), tools);
    const difference = compareOldAndNewNames(handler.runs);
    if (difference !== null) {
      const suggestion =
        wrongField ?? 'The arguments were renamed too. Read the old and new names.';
      return { level: 'warning', text: `${difference} ${suggestion}` };
    }
    const seen = findUnheardRefusal(handler.runs) ?? (await findForeignRead(handler));
    if (seen !== null) return { level: 'warning', text: seen };
    if (wrongField === null) return null;
    return {
      level: 'warning',
      text: `This hook may miss the details of a call, and let it pass. ${wrongField} That is inferred from its source. To be sure, write a test that expects "deny".`,
    };
  },
};

function compareOldAndNewNames(runs: readonly ProbeRun[]): string | null {
  const successful = runs.filter(
    ({ step }) => step?.status === 'ok' && step.notes.every(({ level }) => level !== 'error'),
  );
  for (const { tool, variant, trace } of successful) {
    if (!tool || trace.outcome === 'pass') continue;
    const missed = successful
      .filter((other) => other.variant === variant && other.trace.outcome === 'pass')
      .flatMap((other) => other.tool ?? [])
      .filter(({ name, isCurrent }) => tool.aliases.includes(name) && isCurrent !== tool.isCurrent)
      .map(({ name }) => name);
    if (missed.length === 0) continue;
    return `This hook lets ${formatList(missed, 'and')} pass, but replies "${trace.outcome}" to ${tool.name}. They are the same tool in different versions.`;
  }
  return null;
}

/** Matches a key in quotes or after a dot, and so not a variable of that name. */
const OTHER_AGENTS_FIELD = /["'.](tool_name|tool_input)\b/;
const OTHER_AGENTS_DESTRUCTURED_FIELD =
  /\b(?:const|let|var)\s*\{[^=;]{0,200}?\b(tool_name|tool_input)\b|\(\s*\{[\w\s,]{0,200}?\b(tool_name|tool_input)\b[\w\s,]{0,200}\}\s*\)\s*(?:=>|\{)/;
/** Matches only next to `toolCall`, because elsewhere `args.command` is a script's own option. */
const OTHER_AGENTS_ARGUMENT =
  /toolCall.{0,40}args.{0,12}["'.](command|cmd|commandLine|file_path|path)\b/;
/** The argument that holds the text to write, under its old and new names. */
const CONTENT_ARGUMENTS = [
  { tool: 'write_file', oldName: 'CodeContent', newName: 'Content' },
  { tool: 'edit_file', oldName: 'ReplacementContent', newName: 'Replacement' },
];

type ReadsArgument = (argument: string) => boolean;

/** Describes a field that the source reads and that calls to these tools don't have; or null. */
function findWrongField(source: string, tools: readonly string[]): string | null {
  const [, inVariable, inParameter] = OTHER_AGENTS_DESTRUCTURED_FIELD.exec(source) ?? [];
  const field = OTHER_AGENTS_FIELD.exec(source)?.[1] ?? inVariable ?? inParameter;
  if (field !== undefined && !source.includes('toolCall')) {
    return `It reads ${quote(field)}, which Antigravity doesn't send. Read toolCall.name and toolCall.args.`;
  }
  const reads: ReadsArgument = (argument) =>
    new RegExp(`["'.]${argument}\\b(?!\\()|[{,]\\s*${argument}\\s*[,}:=]`).test(source);
  return (
    findWrongPathArgument(tools, reads) ??
    findWrongContentArgument(tools, reads) ??
    findOtherAgentsArgument(source, tools)
  );
}

function findWrongPathArgument(tools: readonly string[], reads: ReadsArgument): string | null {
  for (const tool of tools) {
    const [correct, fact] = [getPathArgument(tool), findToolFact(tool)];
    if (correct === undefined || !fact || reads(correct)) continue;
    const wrong = getAliases(fact)
      .map(getPathArgument)
      .find((name) => name && reads(name));
    if (wrong === undefined) continue;
    const missed = tools.filter((name) => getPathArgument(name) === correct);
    return `It reads ${quote(wrong)}, but in ${formatList(missed, 'and')} the file's path is in ${quote(correct)}. Read both.`;
  }
  return null;
}

function findWrongContentArgument(tools: readonly string[], reads: ReadsArgument): string | null {
  const found = CONTENT_ARGUMENTS.find(
    ({ tool, oldName, newName }) => tools.includes(tool) && reads(oldName) && !reads(newName),
  );
  if (!found) return null;
  return `It reads ${quote(found.oldName)}, but in ${found.tool} the text is in ${quote(found.newName)}. Read both.`;
}

function findOtherAgentsArgument(source: string, tools: readonly string[]): string | null {
  const wrong = OTHER_AGENTS_ARGUMENT.exec(source)?.[1];
  const known = tools.map((tool) => Object.keys(findToolFact(tool)?.sample ?? {}));
  // A tool whose arguments are unknown may have that one.
  if (wrong === undefined || known.some((names) => names.length === 0)) return null;
  if (known.flat().some((name) => source.includes(name))) return null;
  return `It reads the argument ${quote(wrong)}, which ${tools[0]} doesn't have. Read ${quote(known[0]?.[0] ?? '')}.`;
}

function getPathArgument(tool: string): string | undefined {
  const fact = findToolFact(tool);
  return fact?.family && Object.keys(fact.sample ?? {})[0];
}
