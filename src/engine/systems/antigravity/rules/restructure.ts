// Text edits that restructure a hook. They move the user's text, so only its indentation changes.
import { replaceWith } from '../../../check/rules/rule';
import { memoizeByObject } from '../../../model/context';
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
import type { AgyFile } from '../model';
import type { FileRuleInput } from './rule';

/** The indentation of a node that starts its own line; null for any other node. */
function getOwnIndent({ file, layout }: FileRuleInput, node: Span): string | null {
  if (layout.indent === null) return null;
  let start = node.offset;
  while (/[ \t]/.test(file.text.charAt(start - 1))) start--;
  return file.text[start - 1] === '\n' ? file.text.slice(start, node.offset) : null;
}

function indentLines(source: string, indent: string): string {
  return source.replace(/\n(?![\r\n])/g, `\n${indent}`);
}

export function joinSpans(first: Span, last: Span): Span {
  return { offset: first.offset, length: getEnd(last) - first.offset };
}

/** Puts adjacent properties into an object under a new key. */
export function nestUnder(input: FileRuleInput, members: Span, key: string): TextEdit {
  const { eol, indent } = input.layout;
  const source = getSourceText(members, input.file.text);
  const margin = getOwnIndent(input, members);
  const inside =
    margin === null || indent === null
      ? source
      : indentLines(eol + margin + source, indent) + eol + margin;
  return replaceWith(members, `${JSON.stringify(key)}: {${inside}}`);
}

/** Replaces `parent` with its members. */
export function liftMembers(input: FileRuleInput, parent: JsonNode, members: JsonNode[]): TextEdit {
  const [first] = members;
  const last = members.at(-1);
  if (!first || !last) return removeMember(parent);
  const source = getSourceText(joinSpans(first, last), input.file.text);
  const [outer, inner] = [getOwnIndent(input, parent), getOwnIndent(input, first)];
  if (outer === null || inner === null) return replaceWith(parent, source);
  return replaceWith(parent, source.replaceAll(`\n${inner}`, `\n${outer}`));
}

/** Replaces a group with the handlers in it. */
export function unwrapGroup(input: FileRuleInput, group: JsonNode): TextEdit {
  return liftMembers(input, group, getItems(getClearableField(group, 'hooks')?.value ?? null));
}

/** For a handler written in a group's position: its properties, without `matcher` and `hooks`. */
export function getHandlerFields(node: JsonNode): Property[] {
  return getProperties(node).filter(({ key }) => !isKey(key, 'matcher') && !isKey(key, 'hooks'));
}

/** Replaces a handler with a group that holds it. Its matcher goes to the group. */
export function wrapHandler(input: FileRuleInput, node: JsonNode): TextEdit {
  const { file, layout } = input;
  const getSources = (properties: Property[]): string[] =>
    properties.map((property) => getSourceText(property.node, file.text));
  const matchers = getSources(getProperties(node).filter(({ key }) => isKey(key, 'matcher')));
  const fields = getSources(getHandlerFields(node));
  const source = getSourceText(node, file.text);
  if (layout.indent === null || !source.includes('\n')) {
    const [gap, pad] = [source.includes('": ') ? ' ' : '', source.startsWith('{ ') ? ' ' : ''];
    const formatObject = (members: string[]): string => `{${pad}${members.join(`,${gap}`)}${pad}}`;
    return replaceWith(
      node,
      formatObject([...matchers, `"hooks":${gap}[${formatObject(fields)}]`]),
    );
  }
  const { eol, indent } = layout;
  const margin = getIndentAt(file.text, node.offset);
  const startLine = (depth: number): string => eol + margin + indent.repeat(depth);
  const inner = fields
    .map((field) => startLine(3) + indentLines(field, indent.repeat(2)))
    .join(',');
  const hooks = `"hooks": [${startLine(2)}{${inner}${startLine(2)}}${startLine(1)}]`;
  const members = [...matchers, hooks].map((member) => startLine(1) + member).join(',');
  return replaceWith(node, `{${members}${startLine(0)}}`);
}

/** Copies a property to the start of another object, and removes it where it was. */
export function moveProperty(input: FileRuleInput, property: JsonNode, to: JsonNode): TextEdit[] {
  const [first] = to.children ?? [];
  if (!first) return [];
  const margin = getOwnIndent(input, first);
  const gap = margin === null ? ' ' : input.layout.eol + margin;
  const content = `${getSourceText(property, input.file.text)},${gap}`;
  return [{ offset: first.offset, length: 0, content }, removeMember(property)];
}

const getTopLevelKeys = memoizeByObject((files: readonly AgyFile[]) => {
  const properties = files.flatMap(({ document }) => getProperties(document.root));
  return new Set(properties.map(({ key }) => key));
});

/** Returns a function that makes a name unique across all the files, so that it shadows no hook. */
export function createNameGenerator({
  file,
  allFiles,
}: FileRuleInput): (preferred: string) => string {
  const [elsewhere, taken] = [getTopLevelKeys(allFiles), getTopLevelKeys([file])];
  const nextNumbers = new Map<string, number>();
  return (preferred) => {
    let [name, number] = [preferred, nextNumbers.get(preferred) ?? 2];
    while (taken.has(name) || elsewhere.has(name)) name = `${preferred}-${number++}`;
    nextNumbers.set(preferred, number);
    taken.add(name);
    return name;
  };
}
