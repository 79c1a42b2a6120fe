import { getSourceText, type JsonNode } from './json-document';
import { insertMember } from './json-edits';
import { applyTextEdits, getEnd, toSpan, type TextEdit } from './text';

// Edits that carry members' own text about, so that keys and layout we don't know survive.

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
