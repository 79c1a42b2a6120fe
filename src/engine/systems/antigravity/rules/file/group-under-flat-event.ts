import { formatList, truncate } from '../../../../text/format';
import { getProperties, getSourceText } from '../../../../text/json-document';
import { getClearableField, isKey } from '../../loading/go-fields';
import { isMetadataKey } from '../metadata-keys';
import { unwrapGroup } from '../restructure';
import { createExample } from '../rule';
import { createLoadRule } from './load-rule';

export const groupUnderFlatEvent = createLoadRule(
  {
    name: 'group-under-flat-event',
    summary: 'A group under an event that takes handlers directly',
    doc: 'Only `PreToolUse` and `PostToolUse` take groups. `--fix` unwraps the handlers, and says so when a matcher goes with the group. If the group has another key that was meant to have an effect, this is a quick fix.',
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
        {
          title: `Unwrap the group${lost.length > 0 ? `, and remove ${formatList(sources, 'and')}` : ''}`,
          isSafe: lost.every(
            ({ key }) => isKey(key, 'matcher') || isKey(key, 'type') || isMetadataKey(key),
          ),
          edits: [unwrapGroup(input, node)],
        },
      ];
    },
);
