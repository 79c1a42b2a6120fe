import type { Fix } from '../../../../model/finding';
import { formatList, quote } from '../../../../text/format';
import { getProperties, type JsonNode, type Property } from '../../../../text/json-document';
import { isEventList } from '../../bridges/foreign-format';
import { isKey } from '../../loading/go-fields';
import { isRemark } from '../remarks';
import { freeNames, nestUnder, spanning } from '../reshape';
import { inWorkspace, type FileSubject } from '../subject';
import { createLoadRule } from './dropped';

export const topLevelEvent = createLoadRule(
  {
    name: 'top-level-event',
    summary: "An event where a hook's name belongs",
    doc: '`--fix` puts the events under a name that no other hook has.',
    example: inWorkspace({ Stop: [{ command: 'true' }] }),
  },
  (subject) => {
    const fixes = namingFixes(subject);
    return ({ node: key }) => (key?.parent && fixes.get(key.parent)) ?? [];
  },
);

/**
 * Adjacent events go under one name, with any `enabled` among them. A descriptive key between them
 * doesn't split them.
 */
function namingFixes(subject: FileSubject): Map<JsonNode, Fix[]> {
  const runs: Property[][] = [[]];
  for (const property of getProperties(subject.file.document.root)) {
    const isSwitch = isKey(property.key, 'enabled') && property.value?.type === 'boolean';
    if (isSwitch || isEventList(property)) runs.at(-1)?.push(property);
    else if (!isRemark(property.key) || property.value?.type === 'object') runs.push([]);
  }
  const freeName = freeNames(subject);
  const fixes = new Map<JsonNode, Fix[]>();
  for (const run of runs) {
    const [first, last] = [run[0], run.at(-1)];
    if (!first || !last || !run.some(isEventList)) continue;
    const name = freeName('my-hook');
    const keys = formatList([...new Set(run.map(({ key }) => key))], 'and');
    const edit = nestUnder(subject, spanning(first.node, last.node), name);
    const fix = { title: `Put ${keys} under the name ${quote(name)}`, isSafe: true, edits: [edit] };
    for (const { node } of run) fixes.set(node, [fix]);
  }
  return fixes;
}
