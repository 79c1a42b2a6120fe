import { getItems, getProperties, getSourceText, type JsonNode } from './json-document';
import { getIndentAt, detectLayout, type Layout } from './json-edits';
import { toSpan, type TextEdit } from './text';

/**
 * Puts a value of another text in the place of `placeholder`, in the layout of `text`. Duplicate
 * keys, their order and the spelling of every value stay, which parsing would lose.
 */
export function copyValue(
  text: string,
  placeholder: JsonNode | null,
  value: JsonNode,
  source: string,
): TextEdit[] {
  if (!placeholder) return [];
  const content = renderNode(
    value,
    source,
    detectLayout(text),
    getIndentAt(text, placeholder.offset),
  );
  return [{ ...toSpan(placeholder), content }];
}

function renderNode(node: JsonNode, source: string, layout: Layout, margin: string): string {
  if (node.type !== 'object' && node.type !== 'array') return getSourceText(node, source);
  const { eol, indent } = layout;
  const inner = margin + (indent ?? '');
  const [colon, lead, end] = indent === null ? [':', '', ''] : [': ', eol + inner, eol + margin];
  const members = [
    ...getItems(node).map((item) => renderNode(item, source, layout, inner)),
    ...getProperties(node).flatMap(({ keyNode, value }) =>
      value
        ? getSourceText(keyNode, source) + colon + renderNode(value, source, layout, inner)
        : [],
    ),
  ];
  const body = members.length === 0 ? '' : members.map((member) => lead + member).join(',') + end;
  return node.type === 'object' ? `{${body}}` : `[${body}]`;
}
