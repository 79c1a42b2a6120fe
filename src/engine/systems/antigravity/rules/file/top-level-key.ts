import { truncate } from '../../../../text/format';
import { getSourceText } from '../../../../text/json-document';
import { removeMember } from '../../../../text/json-edits';
import { isKey } from '../../loading/go-fields';
import { isMetadataKey } from '../metadata-keys';
import { createExample } from '../rule';
import { createLoadRule } from './load-rule';

export const topLevelKey = createLoadRule(
  {
    name: 'top-level-key',
    summary: '`$schema`, `version` or any other top-level value that is not a hook',
    doc: '`--fix` removes keys that only describe the file. Removing one that may hold something meant to have an effect, such as `"enabled": false`, is a quick fix. An array of objects is left for you to reshape.',
    example: createExample({ version: 1, notify: { Stop: [{ command: 'true' }] } }),
  },
  ({ file }) =>
    ({ node: key }) => {
      const node = key?.parent;
      const value = node?.children?.[1];
      if (!node || !key || !value || value.children?.some(({ type }) => type === 'object'))
        return [];
      const name = key.value as string;
      const isLabel = value.type === 'number' && !/timeout|abled?/i.test(name);
      const isOn = isKey(name, 'enabled') && value.value === true;
      const isSafe = isMetadataKey(name) || isLabel || isOn;
      const title = `Remove ${truncate(getSourceText(node, file.text).replace(/\s+/g, ' '), 100)}`;
      return [{ title, isSafe, edits: [removeMember(node)] }];
    },
);
