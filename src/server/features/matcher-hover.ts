import type { MarkupContent } from 'vscode-languageserver';
import { formatCount, type ToolInfo } from '../../engine/index';
import type { HookDocument } from '../document';
import { code, paragraphs, plain } from '../markdown';

const MOST_DESCRIBED = 8;

export function describeMatcher(
  { system, set }: HookDocument,
  pattern: string,
): MarkupContent | null {
  const matcher = system.compileMatcher?.(pattern);
  if (!matcher) return null;
  if (matcher.exceededLimit)
    return paragraphs(`**Too large to check**: it is ${plain(matcher.exceededLimit)}.`);
  if (matcher.error) {
    return paragraphs(`**Not a valid pattern**, so it matches nothing: ${plain(matcher.error)}`);
  }
  const tools = system.getTools(set.context);
  const selected = tools.filter(({ name }) => matcher.selects(name));
  if (selected.length === tools.length) return paragraphs('**Matches every tool.**');
  if (selected.length === 0) return paragraphs('**Matches none of the built-in tools.**');
  return paragraphs(
    `**Matches ${formatCount(selected.length, 'built-in tool')}:**`,
    selected.length > MOST_DESCRIBED
      ? selected.map(({ name }) => code(name)).join(', ')
      : selected.map(toolLine).join('\n'),
  );
}

function toolLine({ name, summary, args, isCurrent }: ToolInfo): string {
  const given = args?.length ? ` (${args.map(code).join(', ')})` : '';
  const remark = isCurrent ? '' : " *This version doesn't send it by default.*";
  return `- ${code(name)}: ${summary}${given}.${remark}`;
}
