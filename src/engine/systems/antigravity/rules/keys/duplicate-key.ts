import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import { quote } from '../../../../text/format';
import { getProperties, type JsonNode, type Property } from '../../../../text/json-document';
import { removeMember } from '../../../../text/json-edits';
import { toSpan } from '../../../../text/span';
import { isRemark } from '../remarks';
import { freeNames } from '../reshape';
import { inWorkspace, partsOf, type FileRule } from '../subject';

export const duplicateKey: FileRule = {
  name: 'duplicate-key',
  summary: 'A key given twice',
  doc: "The last one wins. Events and fields count as the same in any letter case; hooks' names do not. Quick fixes rename the earlier hook, or remove the earlier value.",
  example: inWorkspace(
    '{\n  "notify": { "SessionStart": [{ "command": "true" }] },\n  "notify": { "Stop": [{ "command": "true" }] }\n}\n',
  ),
  *check(subject) {
    const { document, entries } = subject.file;
    let freeName: ((wish: string) => string) | undefined;
    for (const { key, keyNode, node, value } of overridden(document.root, (name) => name)) {
      if (value?.type !== 'object') continue;
      const name = (freeName ??= freeNames(subject))(key);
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
      const lost = partsOf(entry).flatMap(({ node }) =>
        overridden(node, (key) => key.toLowerCase()),
      );
      for (const { key, keyNode, node, value } of lost.filter(({ key }) => !isRemark(key))) {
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

function overridden(object: JsonNode | null, identity: (key: string) => string): Property[] {
  if ((object?.children?.length ?? 0) < 2) return [];
  // A null leaves a string or a number as it was, but clears an array or an object.
  const given = getProperties(object).filter(({ value }) => value);
  const winners = new Map<string, Property>();
  for (const property of given) {
    const earlier = winners.get(identity(property.key))?.value;
    const keepsEarlier = property.value?.type === 'null' && earlier && !earlier.children;
    if (!keepsEarlier) winners.set(identity(property.key), property);
  }
  if (winners.size === given.length) return [];
  return given.filter((it) => it.value?.type !== 'null' && winners.get(identity(it.key)) !== it);
}
