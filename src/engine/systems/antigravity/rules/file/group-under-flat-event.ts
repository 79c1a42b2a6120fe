import { formatList, truncate } from '../../../../text/format';
import { getProperties, getSourceText } from '../../../../text/json-document';
import { getClearableField, isKey } from '../../loading/go-fields';
import { isRemark } from '../remarks';
import { unwrapGroup } from '../reshape';
import { inWorkspace } from '../subject';
import { createLoadRule } from './dropped';

export const groupUnderFlatEvent = createLoadRule(
  {
    name: 'group-under-flat-event',
    summary: 'A group under an event that takes handlers directly',
    doc: 'Only `PreToolUse` and `PostToolUse` take groups. `--fix` unwraps the handlers, and says so when a matcher goes with the group. If the group has another key that was meant to have an effect, this is a quick fix.',
    example: inWorkspace({ notify: { Stop: [{ hooks: [{ command: 'true' }] }] } }),
  },
  (subject) =>
    ({ node: hooksKey }) => {
      const node = hooksKey?.parent?.parent ?? null;
      const hooks = getClearableField(node, 'hooks');
      if (!node || hooks?.value?.type !== 'array') return [];
      const lost = getProperties(node).filter((property) => property.node !== hooks.node);
      const sources = lost.map((property) =>
        truncate(getSourceText(property.node, subject.file.text), 80),
      );
      return [
        {
          title: `Unwrap the group${lost.length > 0 ? `, and remove ${formatList(sources, 'and')}` : ''}`,
          isSafe: lost.every(
            ({ key }) => isKey(key, 'matcher') || isKey(key, 'type') || isRemark(key),
          ),
          edits: [unwrapGroup(subject, node)],
        },
      ];
    },
);
