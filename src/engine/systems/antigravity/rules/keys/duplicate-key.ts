import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import { quote } from '../../../../text/format';
import { getProperties, type JsonNode, type Property } from '../../../../text/json-document';
import { removeMember } from '../../../../text/json-edits';
import { toSpan } from '../../../../text/span';
import { isMetadataKey } from '../metadata-keys';
import { createNameGenerator } from '../restructure';
import { createExample, getHookObjects, type FileRule } from '../rule';

export const duplicateKey: FileRule = {
  name: 'duplicate-key',
  summary: 'A key given twice',
  doc: "The last one wins. Events and fields count as the same in any letter case; hooks' names do not. Quick fixes rename the earlier hook, or remove the earlier value.",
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
      for (const { key, keyNode, node, value } of overridden.filter(
        ({ key }) => !isMetadataKey(key),
      )) {
        const holdsHandlers = value?.type === 'array' || key.toLowerCase() === 'command';
        yield {
          severity: 'warning',
          effect: holdsHandlers ? 'never-runs' : 'risk',
          message: `Duplicate key ${quote(key)}. Only the last one counts, so this ${holdsHandlers ? 'one never runs' : 'value is ignored'}.`,
          suggestion: 'Merge the two, or remove one.',
          span: toSpan(keyNode),
          hook: entry.name,
          fixes: [createQuickFix(`Remove the earlier ${quote(key)}`, removeMember(node))],
        };
      }
    }
  },
};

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
