import { CompletionItemKind, type CompletionItem, type MarkupContent } from 'vscode-languageserver';
import { formatList, type ToolInfo } from '../../engine/index';
import { toRange, type HookDocument } from '../document';
import { formatCode, joinParagraphs } from '../markdown';
import type { StringValue } from '../string-value';

/** Tool names for the alternative at the cursor, except those already in the matcher. */
export function getToolCompletions(
  document: HookDocument,
  { event, before, after }: StringValue,
  offset: number,
): CompletionItem[] {
  if (!event.hasTool) return [];
  const [left, right] = [before.split(/\W/), after.split(/\W/)];
  const [head = '', tail = ''] = [left.pop(), right.shift()];
  const range = toRange(document, { offset: offset - head.length, length: (head + tail).length });
  const named = new Set([...left, ...right]);

  return document.system
    .getTools(document.set.context)
    .filter(({ name }) => !named.has(name))
    .flatMap((tool, index) => {
      const sortText = `${getSortRank(tool)}${String(index).padStart(3, '0')}`;
      const createItem = (label: string, detail: string): CompletionItem => ({
        label,
        detail,
        sortText,
        kind: CompletionItemKind.EnumMember,
        documentation: describeTool(tool),
        textEdit: { range, newText: label },
      });
      const aliases = tool.isCurrent ? tool.aliases.filter((name) => !named.has(name)) : [];
      const withAliases = createItem(
        [tool.name, ...aliases].join('|'),
        `${tool.summary}, by all its names`,
      );
      return [createItem(tool.name, tool.summary), ...(aliases.length > 0 ? [withAliases] : [])];
    });
}

function getSortRank({ isCurrent, args }: ToolInfo): number {
  if (!isCurrent) return 2;
  return args ? 0 : 1;
}

function describeTool({ args, aliases, isCurrent }: ToolInfo): MarkupContent {
  return joinParagraphs(
    args !== null && `**Arguments:** ${args.map(formatCode).join(', ') || 'none'}`,
    !isCurrent && "This version doesn't send this name by default.",
    aliases.length > 0 &&
      `Other versions call it ${formatList(aliases.map(formatCode), 'or')}, with other arguments. Match all its names, to cover every version.`,
  );
}
