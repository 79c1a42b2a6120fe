import { replaceWith } from '../../../check/rules/rule';
import {
  getItems,
  getProperties,
  getSourceText,
  type JsonNode,
  type Property,
} from '../../../text/json-document';
import { getIndentAt, removeMember } from '../../../text/json-edits';
import { getEnd, type Span, type TextEdit } from '../../../text/span';
import { getClearableField, isKey } from '../loading/go-fields';
import type { FileSubject } from './subject';

// Text edits that restructure a hook. They move the user's text, so only its indentation changes.

/** The margin of a node that has its own lines; null for one that shares a line with its parent. */
function marginOf({ file, layout }: FileSubject, node: Span): string | null {
  if (layout.indent === null) return null;
  let start = node.offset;
  while (/[ \t]/.test(file.text.charAt(start - 1))) start--;
  return file.text[start - 1] === '\n' ? file.text.slice(start, node.offset) : null;
}

function deeper(source: string, indent: string): string {
  return source.replace(/\n(?![\r\n])/g, `\n${indent}`);
}

export function spanning(first: Span, last: Span): Span {
  return { offset: first.offset, length: getEnd(last) - first.offset };
}

/** Puts adjacent properties into an object under a new key. */
export function nestUnder(subject: FileSubject, members: Span, key: string): TextEdit {
  const { eol, indent } = subject.layout;
  const source = getSourceText(members, subject.file.text);
  const margin = marginOf(subject, members);
  const inside =
    margin === null || indent === null
      ? source
      : deeper(eol + margin + source, indent) + eol + margin;
  return replaceWith(members, `${JSON.stringify(key)}: {${inside}}`);
}

/** Puts an object's members in the place of the property that holds it. */
export function liftMembers(subject: FileSubject, holder: JsonNode, members: JsonNode[]): TextEdit {
  const [first] = members;
  const last = members.at(-1);
  if (!first || !last) return removeMember(holder);
  const source = getSourceText(spanning(first, last), subject.file.text);
  const [outer, inner] = [marginOf(subject, holder), marginOf(subject, first)];
  if (outer === null || inner === null) return replaceWith(holder, source);
  return replaceWith(holder, source.replaceAll(`\n${inner}`, `\n${outer}`));
}

/** Replaces a group with the handlers in it. */
export function unwrapGroup(subject: FileSubject, group: JsonNode): TextEdit {
  return liftMembers(subject, group, getItems(getClearableField(group, 'hooks')?.value ?? null));
}

/** The properties of a handler that is where a group belongs: all but the group's own. */
export function handlerFields(node: JsonNode): Property[] {
  return getProperties(node).filter(({ key }) => !isKey(key, 'matcher') && !isKey(key, 'hooks'));
}

/** Replaces a handler with a group that holds it. Its matcher goes to the group. */
export function wrapHandler(subject: FileSubject, node: JsonNode): TextEdit {
  const { file, layout } = subject;
  const sources = (properties: Property[]): string[] =>
    properties.map((property) => getSourceText(property.node, file.text));
  const matchers = sources(getProperties(node).filter(({ key }) => isKey(key, 'matcher')));
  const fields = sources(handlerFields(node));
  const source = getSourceText(node, file.text);
  if (layout.indent === null || !source.includes('\n')) {
    const [gap, pad] = [source.includes('": ') ? ' ' : '', source.startsWith('{ ') ? ' ' : ''];
    const object = (members: string[]): string => `{${pad}${members.join(`,${gap}`)}${pad}}`;
    return replaceWith(node, object([...matchers, `"hooks":${gap}[${object(fields)}]`]));
  }
  const { eol, indent } = layout;
  const margin = getIndentAt(file.text, node.offset);
  const line = (depth: number): string => eol + margin + indent.repeat(depth);
  const inner = fields.map((field) => line(3) + deeper(field, indent.repeat(2))).join(',');
  const hooks = `"hooks": [${line(2)}{${inner}${line(2)}}${line(1)}]`;
  const members = [...matchers, hooks].map((member) => line(1) + member).join(',');
  return replaceWith(node, `{${members}${line(0)}}`);
}

/** Copies a property to the start of another object, and removes it where it was. */
export function moveProperty(subject: FileSubject, property: JsonNode, to: JsonNode): TextEdit[] {
  const [first] = to.children ?? [];
  if (!first) return [];
  const margin = marginOf(subject, first);
  const gap = margin === null ? ' ' : subject.layout.eol + margin;
  const content = `${getSourceText(property, subject.file.text)},${gap}`;
  return [{ offset: first.offset, length: 0, content }, removeMember(property)];
}

/** Gives names that no hook has, here or beside this file, since a second hook of one name is shadowed. */
export function freeNames({ file, neighbours }: FileSubject): (wish: string) => string {
  const roots = [file, ...neighbours].map(({ document }) => document.root);
  const taken = new Set(roots.flatMap(getProperties).map(({ key }) => key));
  const tries = new Map<string, number>();
  return (wish) => {
    let [name, number] = [wish, tries.get(wish) ?? 2];
    while (taken.has(name)) name = `${wish}-${number++}`;
    tries.set(wish, number);
    taken.add(name);
    return name;
  };
}
