import { createFix } from '../../../../check/rules/rule';
import { quote, truncate } from '../../../../text/format';
import { getSourceText, type JsonNode, type Property } from '../../../../text/json-document';
import { removeMember } from '../../../../text/json-edits';
import { isKey } from '../../loading/go-fields';
import { isMetadataKey } from '../metadata-keys';
import { createExample } from '../rule';
import { isCommentedOut } from './comment';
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
      const isSafe = isDescriptive({ key: name, value }) || isLabel || isOn;
      const title = `Remove ${truncate(getSourceText(node, file.text).replace(/\s+/g, ' '), 100)}`;
      const consequence = /(en|dis)able/i.test(name)
        ? 'The hooks that it was meant to turn off will start running.'
        : `What ${quote(name)} was meant to do will be lost.`;
      return [createFix(title, isSafe ? undefined : consequence, removeMember(node))];
    },
);

/** Whether a property only describes. A key such as "_old" or "//" may also put a setting aside. */
export function isDescriptive({ key, value }: Pick<Property, 'key' | 'value'>): boolean {
  const isCode = (node: JsonNode): boolean =>
    node.type === 'object' ||
    (node.children?.some(isCode) ??
      (node.type === 'string' && isCommentedOut(node.value as string)));
  const mayHoldCode = /^([_#/]|comments?$|notes?$)/i.test(key);
  return isMetadataKey(key) && !/abled?$/i.test(key) && !(mayHoldCode && value && isCode(value));
}
