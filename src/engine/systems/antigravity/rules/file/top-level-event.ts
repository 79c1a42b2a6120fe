import { createFix } from '../../../../check/rules/rule';
import type { Fix } from '../../../../model/finding';
import { formatList, quote } from '../../../../text/format';
import { getProperties, type JsonNode, type Property } from '../../../../text/json-document';
import { isEventList } from '../../bridges/foreign-format';
import { isKey } from '../../loading/go-fields';
import { isMetadataKey } from '../metadata-keys';
import { createNameGenerator, nestUnder, joinSpans } from '../restructure';
import { createExample, type FileRuleInput } from '../rule';
import { createLoadRule } from './load-rule';

export const topLevelEvent = createLoadRule(
  {
    name: 'top-level-event',
    summary: "An event where a hook's name belongs",
    doc: "`--fix` puts the events under a name that no other hook has: in a plugin, the plugin's.",
    example: createExample({ Stop: [{ command: 'true' }] }),
  },
  (input) => {
    const fixes = getFixesByProperty(input);
    return ({ node: key }) => (key?.parent && fixes.get(key.parent)) ?? [];
  },
);

/**
 * Adjacent events go under one name, with any `enabled` among them. A descriptive key between them
 * doesn't split them.
 */
function getFixesByProperty(input: FileRuleInput): Map<JsonNode, Fix[]> {
  const runs: Property[][] = [[]];
  for (const property of getProperties(input.file.document.root)) {
    const isEnabledKey = isKey(property.key, 'enabled') && property.value?.type === 'boolean';
    if (isEnabledKey || isEventList(property)) runs.at(-1)?.push(property);
    else if (!isMetadataKey(property.key) || property.value?.type === 'object') runs.push([]);
  }
  const properties = getProperties(input.file.document.root);
  const isFileOff = properties.some(
    ({ key, value }) => isKey(key, 'enabled') && value?.value === false,
  );
  const hasSeveralHooks =
    input.file.entries.length + runs.filter((run) => run.some(isEventList)).length > 1;
  const generateName = createNameGenerator(input);
  const fixes = new Map<JsonNode, Fix[]>();
  for (const run of runs) {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || !run.some(isEventList)) continue;
    const name = generateName(input.file.plugin?.name ?? 'my-hook');
    const keys = formatList([...new Set(run.map(({ key }) => key))], 'and');
    const edit = nestUnder(input, joinSpans(first.node, last.node), name);
    const consequence =
      isFileOff && hasSeveralHooks
        ? 'The "enabled": false at the top of the file won\'t cover the other hooks, which will start running.'
        : undefined;
    const fix = createFix(`Put ${keys} under the name ${quote(name)}`, consequence, edit);
    for (const { node } of run) fixes.set(node, [fix]);
  }
  return fixes;
}
