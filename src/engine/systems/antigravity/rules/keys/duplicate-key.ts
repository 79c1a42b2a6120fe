import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import type { Fix } from '../../../../model/finding';
import { quote } from '../../../../text/format';
import {
  getItems,
  getProperties,
  type JsonNode,
  type Property,
} from '../../../../text/json-document';
import { removeMember } from '../../../../text/json-edits';
import { getEnd, toSpan } from '../../../../text/span';
import { isKey } from '../../loading/go-fields';
import type { EventEntry } from '../../model';
import { isMetadataKey } from '../metadata-keys';
import { createNameGenerator } from '../restructure';
import { createExample, getHookObjects, type FileRule } from '../rule';

export const duplicateKey: FileRule = {
  name: 'duplicate-key',
  summary: 'A key given twice',
  doc: "The last one wins, except that two lists of a tool event are merged by position: a later group keeps the earlier one's `matcher` or `hooks` if it has none. Events and fields count as the same in any letter case; hooks' names do not. Quick fixes rename the earlier hook, combine an event's lists, or remove the earlier value.",
  example: createExample(
    '{\n  "notify": { "SessionStart": [{ "command": "true" }] },\n  "notify": { "Stop": [{ "command": "true" }] }\n}\n',
  ),
  *check(input) {
    const { document, entries } = input.file;
    let generateName: ((preferred: string) => string) | undefined;
    for (const { key, keyNode, node, value } of findOverridden(document.root, (name) => name)) {
      if (value?.type !== 'object') continue;
      const name = (generateName ??= createNameGenerator(input))(key);
      yield {
        severity: 'warning',
        effect: 'never-runs',
        message: `Duplicate hook name ${quote(key)}. The later hook replaces this one, which never runs.`,
        suggestion: 'Rename one of them.',
        span: toSpan(keyNode),
        hook: key,
        fixes: [
          createQuickFix(`Rename to ${quote(name)}`, replaceWith(keyNode, JSON.stringify(name))),
          createQuickFix('Remove the earlier hook', removeMember(node)),
        ],
      };
    }
    for (const entry of entries) {
      const overridden = getHookObjects(entry).flatMap(({ node }) =>
        findOverridden(node, (key) => key.toLowerCase()),
      );
      for (const property of overridden.filter(({ key }) => !isMetadataKey(key))) {
        const { key, keyNode, node, value } = property;
        const event = entry.events.find(
          (it) => it.property.node.parent === node.parent && isKey(key, it.fact.name),
        );
        const holdsHandlers = value?.type === 'array' || key.toLowerCase() === 'command';
        const consequence = event?.isMerged
          ? 'Each later group overwrites the one at its position here, but keeps a "matcher" or "hooks" that it lacks. The rest never runs.'
          : `Only the last one counts, so this ${holdsHandlers ? 'one never runs' : 'value is ignored'}.`;
        yield {
          severity: 'warning',
          effect: holdsHandlers ? 'never-runs' : 'risk',
          message: `Duplicate key ${quote(key)}. ${consequence}`,
          suggestion: 'Combine the two, or remove one.',
          span: toSpan(keyNode),
          hook: entry.name,
          fixes: [
            createQuickFix(`Remove the earlier ${quote(key)}`, removeMember(node)),
            ...(event ? getCombineFixes(document.text, property, event) : []),
          ],
        };
      }
    }
  },
};

/** Moves the earlier list's items to the start of the list that counts. */
function getCombineFixes(text: string, earlier: Property, { property }: EventEntry): Fix[] {
  const moved = getItems(earlier.value);
  const [first, last, next] = [moved[0], moved.at(-1), getItems(property.value)[0]];
  if (!first || !last || !next?.parent) return [];
  const gap = text.slice(next.parent.offset + 1, next.offset);
  const content = `${text.slice(first.offset, getEnd(last))},${gap}`;
  const insertion = { offset: next.offset, length: 0, content };
  return [createQuickFix('Combine the two lists', removeMember(earlier.node), insertion)];
}

function findOverridden(
  object: JsonNode | null,
  normalizeKey: (key: string) => string,
): Property[] {
  if ((object?.children?.length ?? 0) < 2) return [];
  // A null leaves a string or a number as it was, but clears an array or an object.
  const given = getProperties(object).filter(({ value }) => value);
  const winners = new Map<string, Property>();
  for (const property of given) {
    const earlier = winners.get(normalizeKey(property.key))?.value;
    const keepsEarlier = property.value?.type === 'null' && earlier && !earlier.children;
    if (!keepsEarlier) winners.set(normalizeKey(property.key), property);
  }
  if (winners.size === given.length) return [];
  return given.filter(
    (it) => it.value?.type !== 'null' && winners.get(normalizeKey(it.key)) !== it,
  );
}
