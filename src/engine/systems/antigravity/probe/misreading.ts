import { formatList, quote } from '../../../text/format';
import { findToolFact, getAliases } from '../facts/tools';

/** As a key in quotes or after a dot, which a variable of that name is not. */
const FOREIGN_FIELD = /["'.](tool_name|tool_input)\b/;
/** On the line that takes it from the call: elsewhere, `args.command` is a script's own option. */
const FOREIGN_ARGUMENT =
  /toolCall.{0,40}args.{0,12}["'.](command|cmd|commandLine|file_path|path)\b/;
/** The text that is written, under its old and new names. */
const CONTENT: Record<string, [string, string]> = {
  write_file: ['CodeContent', 'Content'],
  edit_file: ['ReplacementContent', 'Replacement'],
};

export function misreading(source: string, tools: readonly string[]): string | null {
  const foreign = FOREIGN_FIELD.exec(source)?.[1];
  if (foreign !== undefined && !source.includes('toolCall')) {
    return `It reads ${quote(foreign)}, which Antigravity doesn't send. Read toolCall.name and toolCall.args.`;
  }
  const reads = (argument: string): boolean =>
    new RegExp(`["'.]${argument}\\b(?!\\()|[{,]\\s*${argument}\\s*[,}:=]`).test(source);
  return (
    misreadPath(tools, reads) ?? misreadContent(tools, reads) ?? foreignArgument(source, tools)
  );
}

type Reads = (argument: string) => boolean;

function misreadPath(tools: readonly string[], reads: Reads): string | null {
  for (const tool of tools) {
    const [own, fact] = [pathArgumentOf(tool), findToolFact(tool)];
    if (own === undefined || !fact || reads(own)) continue;
    const other = getAliases(fact)
      .map(pathArgumentOf)
      .find((name) => name && reads(name));
    if (other === undefined) continue;
    const missed = tools.filter((name) => pathArgumentOf(name) === own);
    return `It reads ${quote(other)}, but in ${formatList(missed, 'and')} the file's path is in ${quote(own)}. Read both.`;
  }
  return null;
}

function misreadContent(tools: readonly string[], reads: Reads): string | null {
  const [tool, [old, own] = ['', '']] =
    Object.entries(CONTENT).find(
      ([name, [before, now]]) => tools.includes(name) && reads(before) && !reads(now),
    ) ?? [];
  if (tool === undefined) return null;
  return `It reads ${quote(old)}, but in ${tool} the text is in ${quote(own)}. Read both.`;
}

function foreignArgument(source: string, tools: readonly string[]): string | null {
  const foreign = FOREIGN_ARGUMENT.exec(source)?.[1];
  const samples = tools.map((tool) => Object.keys(findToolFact(tool)?.sample ?? {}));
  // A tool whose arguments are unknown may well have that one.
  if (foreign === undefined || samples.some((names) => names.length === 0)) return null;
  if (samples.flat().some((name) => source.includes(name))) return null;
  return `It reads the argument ${quote(foreign)}, which ${tools[0]} doesn't have. Read ${quote(samples[0]?.[0] ?? '')}.`;
}

function pathArgumentOf(tool: string): string | undefined {
  const fact = findToolFact(tool);
  return fact?.family && Object.keys(fact.sample ?? {})[0];
}
