import { CompletionItemKind, type CompletionItem, type MarkupContent } from 'vscode-languageserver';
import { formatList, type ToolInfo } from '../../engine/index';
import { toRange, type HookDocument } from '../document';
import { formatCode, joinParagraphs } from '../markdown';
import type { StringValue } from '../string-value';

// A name is offered only as a whole alternative of a list, such as `a|b` or `^(a|b)$`. Inside any
// other pattern it would join its neighbours, and match nothing.
const LIST_START = /^(?:\(\?i\))?(?:\^?\((?:\?:)?)?(?:[^()[\\]*\|)?\^?(\.?\*)?([\w-]*)$/;
const LIST_END = /^((?:\.?\*)?[\w-]*)\$?(?:\|[^()]*)?(?:\)\$?)?$/;

/** Tool names for the alternative at the cursor, except those already in the matcher. */
export function getToolCompletions(
  document: HookDocument,
  { event, before, after }: StringValue,
  offset: number,
): CompletionItem[] {
  const [start, end] = [LIST_START.exec(before), LIST_END.exec(after)];
  if (!event.hasTool || !start || !end) return [];
  const [[, wildcard = '', word = ''], [, tail = '']] = [start, end];
  const head = wildcard + word;
  const range = toRange(document, { offset: offset - head.length, length: (head + tail).length });
  const others = `${before.slice(0, before.length - head.length)}|${after.slice(tail.length)}`;
  const named = new Set(others.split(/\W/));

  return document.system.getTools(document.set.context).flatMap((tool, index) => {
    if (named.has(tool.name)) return [];
    const createItem = (label: string, detail: string, rank: number): CompletionItem => ({
      label,
      detail,
      sortText: `${rank}${String(index).padStart(3, '0')}`,
      // An editor filters by all that the completion replaces.
      filterText: wildcard + label,
      kind: CompletionItemKind.EnumMember,
      documentation: describeTool(tool),
      textEdit: { range, newText: label },
    });
    const alone = createItem(tool.name, tool.summary, index === 0 ? 0 : getSortRank(tool));
    const aliases = tool.aliases.filter((name) => !named.has(name));
    if (aliases.length === 0) return [alone];
    const allNames = [tool.name, ...aliases].join('|');
    return [
      createItem(allNames, `${tool.summary}, by all its names`, tool.isCurrent ? 1 : 3),
      alone,
    ];
  });
}

/** A renamed tool's names rank after their combination, since one alone misses some versions. */
function getSortRank({ isCurrent, args, aliases }: ToolInfo): number {
  if (aliases.length > 0) return isCurrent ? 2 : 4;
  if (!isCurrent) return 7;
  return args ? 5 : 6;
}

function describeTool({ args, aliases, isCurrent }: ToolInfo): MarkupContent {
  return joinParagraphs(
    args !== null && `**Arguments:** ${args.map(formatCode).join(', ') || 'none'}`,
    !isCurrent && "This version doesn't send this name by default.",
    aliases.length > 0 &&
      `Other versions call it ${formatList(aliases.map(formatCode), 'or')}, with other arguments. Match all its names, to cover every version.`,
  );
}
