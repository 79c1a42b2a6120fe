import { createFix } from '../../../../check/rules/rule';
import { formatList, quote, truncate } from '../../../../text/format';
import {
  getItems,
  getProperties,
  getSourceText,
  getString,
  type JsonNode,
  type Property,
} from '../../../../text/json-document';
import { getClearableField, isKey } from '../../loading/go-fields';
import { selectsEveryTool } from '../../matcher';
import { hasOffSwitch, STARTS_ALTHOUGH_OFF } from '../marked-off';
import { unwrapGroup } from '../restructure';
import { createExample } from '../rule';
import { isDescriptive } from './top-level-key';
import { createLoadRule } from './load-rule';

export const groupUnderFlatEvent = createLoadRule(
  {
    name: 'group-under-flat-event',
    summary: 'A group under an event that takes handlers directly',
    doc: 'Only `PreToolUse` and `PostToolUse` take groups. `--fix` unwraps the handlers. This is a quick fix if the group has a matcher or another key that was meant to have an effect, or if a handler is marked as off.',
    example: createExample({ notify: { Stop: [{ hooks: [{ command: 'true' }] }] } }),
  },
  (input) =>
    ({ node: hooksKey }) => {
      const node = hooksKey?.parent?.parent ?? null;
      const hooks = getClearableField(node, 'hooks');
      if (!node || hooks?.value?.type !== 'array') return [];
      const lost = getProperties(node).filter((property) => property.node !== hooks.node);
      const sources = lost.map((property) =>
        truncate(getSourceText(property.node, input.file.text), 80),
      );
      return [
        createFix(
          `Unwrap the group${lost.length > 0 ? `, and remove ${formatList(sources, 'and')}` : ''}`,
          findConsequence([node, ...getItems(hooks.value)], lost),
          unwrapGroup(input, node),
        ),
      ];
    },
);

function findConsequence(groupAndHandlers: JsonNode[], lost: Property[]): string | undefined {
  if (groupAndHandlers.some(hasOffSwitch)) return STARTS_ALTHOUGH_OFF;
  const matcher = lost
    .map(({ key, value }) => (isKey(key, 'matcher') ? getString(value) : null))
    .find((pattern) => !selectsEveryTool(pattern) && pattern !== '.*');
  if (matcher) {
    return `The hook will fire every time, not only for ${quote(truncate(matcher, 40))}, since this event takes no matcher.`;
  }
  const meant = lost.find(
    (property) =>
      !isKey(property.key, 'type') &&
      !isDescriptive(property) &&
      !(isKey(property.key, 'matcher') && !property.value?.children),
  );
  return meant && `What ${quote(meant.key)} was meant to do will be lost.`;
}
