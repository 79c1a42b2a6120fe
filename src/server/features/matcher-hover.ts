import type { MarkupContent } from 'vscode-languageserver';
import { formatCount, type ToolInfo } from '../../engine/index';
import type { HookDocument } from '../document';
import { formatCode, joinParagraphs, escapeMarkdown } from '../markdown';

const MAX_DESCRIBED_TOOLS = 8;

export function describeMatcher(
  { system, set }: HookDocument,
  pattern: string,
): MarkupContent | null {
  const matcher = system.compileMatcher?.(pattern);
  if (!matcher) return null;
  if (matcher.exceededLimit)
    return joinParagraphs(
      `**Too large to check**: it is ${escapeMarkdown(matcher.exceededLimit)}.`,
    );
  if (matcher.error) {
    return joinParagraphs(
      `**Not a valid pattern**, so it matches nothing: ${escapeMarkdown(matcher.error)}`,
    );
  }
  const tools = system.getTools(set.context);
  const selected = tools.filter(({ name }) => matcher.selects(name));
  if (selected.length === tools.length) return joinParagraphs('**Matches every tool.**');
  if (selected.length === 0) return joinParagraphs('**Matches none of the built-in tools.**');
  return joinParagraphs(
    `**Matches ${formatCount(selected.length, 'built-in tool')}:**`,
    selected.length > MAX_DESCRIBED_TOOLS
      ? selected.map(({ name }) => formatCode(name)).join(', ')
      : selected.map(formatToolLine).join('\n'),
  );
}

function formatToolLine({ name, summary, args, isCurrent }: ToolInfo): string {
  const argList = args?.length ? ` (${args.map(formatCode).join(', ')})` : '';
  const caveat = isCurrent ? '' : " *This version doesn't send it by default.*";
  return `- ${formatCode(name)}: ${summary}${argList}.${caveat}`;
}
