import type { JsonValue } from './json';
import { getItems, getProperties, getSourceText, type JsonNode } from './json-document';
import { applyTextEdits, bisect, getEnd, toSpan, type TextEdit } from './span';

// jsonc-parser's own `modify` reformats neighbouring lines and picks the first of duplicate keys.
// These edits touch only the member concerned, and copy the layout that they find.

export interface Layout {
  eol: string;
  /** One level of indentation; null in a file that is written on one line. */
  indent: string | null;
}

export function detectLayout(text: string): Layout {
  const isOneLine = !/[\r\n]/.test(text.trim()) && text.includes('"');
  const indent = /^[ \t]+(?=\S)/m.exec(text)?.[0] ?? '  ';
  return { eol: text.includes('\r\n') ? '\r\n' : '\n', indent: isOneLine ? null : indent };
}

/** The indentation of the line that holds `offset`. */
export function getIndentAt(text: string, offset: number): string {
  const lineStart = text.lastIndexOf('\n', offset - 1) + 1;
  return /^[ \t]*/.exec(text.slice(lineStart, offset))?.[0] ?? '';
}

/** Renders a value whose first line follows text that is indented by `baseIndent`. */
function renderValue(value: JsonValue, layout: Layout, baseIndent: string): string {
  return JSON.stringify(value, null, layout.indent ?? undefined).replaceAll(
    '\n',
    layout.eol + baseIndent,
  );
}

export function replaceValue(text: string, node: JsonNode, value: JsonValue): TextEdit {
  const content = renderValue(value, detectLayout(text), getIndentAt(text, node.offset));
  return { ...toSpan(node), content };
}

/** Adds a property at `index`, by default the end. `removeMember` undoes it byte for byte. */
export function insertProperty(
  text: string,
  object: JsonNode,
  key: string,
  value: JsonValue,
  index?: number,
): TextEdit {
  const colon = detectLayout(text).indent === null && !text.includes('": ') ? ':' : ': ';
  const render = (layout: Layout, baseIndent: string): string =>
    JSON.stringify(key) + colon + renderValue(value, layout, baseIndent);
  return insertMember(text, object, render, index);
}

/** Adds them at the end in one edit, however many they are. */
export function insertProperties(
  text: string,
  object: JsonNode,
  properties: readonly (readonly [string, JsonValue])[],
): TextEdit {
  const render = (layout: Layout, baseIndent: string): string =>
    properties
      .map(([key, value]) => `${JSON.stringify(key)}: ${renderValue(value, layout, baseIndent)}`)
      .join(layout.indent === null ? ', ' : `,${layout.eol}${baseIndent}`);
  return insertMember(text, object, render);
}

export function insertItem(
  text: string,
  array: JsonNode,
  value: JsonValue,
  index?: number,
): TextEdit {
  return insertMember(
    text,
    array,
    (layout, baseIndent) => renderValue(value, layout, baseIndent),
    index,
  );
}

/**
 * Adds a record to the list that `object` has under `key`, and that list if there is none. The
 * record takes one line, unless the list's first takes several.
 */
export function insertRecord(
  text: string,
  object: JsonNode,
  key: string,
  record: Readonly<Record<string, string>>,
  index?: number,
): TextEdit {
  const list = getProperties(object).find((property) => property.key === key)?.value;
  const [first] = list?.children ?? [];
  if (list && first && getSourceText(first, text).includes('\n'))
    return insertItem(text, list, record, index);
  const members = Object.entries(record).map((pair) =>
    pair.map((it) => JSON.stringify(it)).join(': '),
  );
  const edit = list ? insertItem(text, list, '', index) : insertProperty(text, object, key, ['']);
  return { ...edit, content: edit.content.replace('""', () => `{ ${members.join(', ')} }`) };
}

/** The general form, for a caller that has the member's source text. */
function insertMember(
  text: string,
  container: JsonNode,
  render: (layout: Layout, baseIndent: string) => string,
  index = Infinity,
): TextEdit {
  const layout = detectLayout(text);
  const members = container.children ?? [];
  const [first] = members;
  const last = members.at(-1);
  if (!first || !last) return insertOnlyMember(text, container, render, layout);

  const lead = /\s*$/.exec(text.slice(container.offset + 1, first.offset))?.[0] ?? '';
  const isOnOwnLines = lead.includes('\n');
  const baseIndent = getIndentAt(text, first.offset);
  const gap = isOnOwnLines ? layout.eol + baseIndent : text.includes('": ') ? ' ' : '';
  const member = render(isOnOwnLines ? layout : { ...layout, indent: null }, baseIndent);
  const next = members[index];
  return next
    ? { offset: next.offset, length: 0, content: `${member},${gap}` }
    : { offset: getEnd(last), length: 0, content: `,${gap}${member}` };
}

function insertOnlyMember(
  text: string,
  container: JsonNode,
  render: (layout: Layout, baseIndent: string) => string,
  layout: Layout,
): TextEdit {
  const at = { offset: container.offset + 1, length: 0 };
  if (layout.indent === null) return { ...at, content: render(layout, '') };
  const outer = getIndentAt(text, container.offset);
  const baseIndent = outer + layout.indent;
  const closing = getSourceText(container, text).includes('\n') ? '' : layout.eol + outer;
  return { ...at, content: layout.eol + baseIndent + render(layout, baseIndent) + closing };
}

/** Removes a property or an array's item, with its comma. */
export function removeMember(member: JsonNode): TextEdit {
  const container = member.parent;
  if (!container?.children) throw new Error('The root is not a member');
  const index = findMemberIndex(container.children, member);
  const [previous, next] = [container.children[index - 1], container.children[index + 1]];
  const [from, to] = next
    ? [member.offset, next.offset]
    : previous
      ? [getEnd(previous), getEnd(member)]
      : [container.offset + 1, getEnd(container) - 1];
  return { offset: from, length: to - from, content: '' };
}

/** By bisection, since a check offers to remove each faulty member of an array, however long. */
function findMemberIndex(members: readonly JsonNode[], { offset }: JsonNode): number {
  return bisect(members.length, (index) => (members[index]?.offset ?? 0) <= offset);
}

// The edits below move members' source text, so that unknown keys and their layout survive.

/** Removes several members of one object or array, with their commas. */
export function removeMembers(members: readonly JsonNode[]): TextEdit[] {
  const container = members[0]?.parent;
  if (!container?.children) return [];
  const cut = (from: number, to: number): TextEdit => ({
    offset: from,
    length: to - from,
    content: '',
  });
  const all = container.children;
  const removed = new Set(members);
  const lastKept = all.findLast((member) => !removed.has(member));
  if (!lastKept) return [cut(container.offset + 1, getEnd(container) - 1)];
  return all.flatMap((member, index) => {
    if (!removed.has(member)) return [];
    return member.offset < lastKept.offset
      ? [cut(member.offset, (all[index + 1] ?? lastKept).offset)]
      : [cut(getEnd(all[index - 1] ?? lastKept), getEnd(member))];
  });
}

export function swapMembers(text: string, a: JsonNode, b: JsonNode): TextEdit[] {
  return [
    { ...toSpan(a), content: getSourceText(b, text) },
    { ...toSpan(b), content: getSourceText(a, text) },
  ];
}

/** Puts the text of a new member straight after `sibling`. */
export function insertAfter(text: string, sibling: JsonNode, member: string): TextEdit {
  const container = sibling.parent;
  if (!container?.children) throw new Error('The root is not a member');
  return insertMember(text, container, () => member, container.children.indexOf(sibling) + 1);
}

/** A node's text as it would be after edits that lie inside it. */
export function getEditedSource(text: string, node: JsonNode, edits: readonly TextEdit[]): string {
  const local = edits.map((edit) => ({ ...edit, offset: edit.offset - node.offset }));
  return applyTextEdits(getSourceText(node, text), local);
}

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

function renderNode(node: JsonNode, source: string, layout: Layout, baseIndent: string): string {
  if (node.type !== 'object' && node.type !== 'array') return getSourceText(node, source);
  const { eol, indent } = layout;
  const inner = baseIndent + (indent ?? '');
  const [colon, lead, end] =
    indent === null ? [':', '', ''] : [': ', eol + inner, eol + baseIndent];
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
