import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import { truncate } from '../../../../text/format';
import { getItems, getSourceText, getString, type JsonNode } from '../../../../text/json-document';
import { EVENTS } from '../../facts/events';
import { isKey } from '../../loading/go-fields';
import { createExample } from '../rule';
import { createLoadRule } from './load-rule';

export const wrongType = createLoadRule(
  {
    name: 'wrong-type',
    summary: 'A value of the wrong JSON type',
    doc: 'The message gives the right shape. Where the meaning is clear, as in `"enabled": "false"` or a list of tools for a matcher, a quick fix writes it.',
    example: createExample({
      guard: { PreToolUse: [{ matcher: { tool: 'run_command' }, hooks: [{ command: 'true' }] }] },
    }),
  },
  ({ file }) =>
    ({ node }) => {
      const intended = node && guessIntendedValue(node, getSourceText(node, file.text));
      if (!node || !intended) return [];
      return [
        createQuickFix(
          `Change to ${truncate(intended.replace(/\s+/g, ' '), 60)}`,
          replaceWith(node, intended),
        ),
      ];
    },
);

function guessIntendedValue(node: JsonNode, source: string): string | null {
  const text = getString(node);
  if (node.parent?.type === 'array') return text ? `{ "command": ${source} }` : null;
  const key = getString(node.parent?.children?.[0]) ?? '';
  if (isKey(key, 'enabled')) return /^"(true|false)"$/i.exec(source)?.[1]?.toLowerCase() ?? null;
  if (isKey(key, 'hooks') || EVENTS.some(({ name }) => isKey(key, name))) {
    if (text) return `[{ "command": ${source} }]`;
    return node.type === 'object' ? `[${source}]` : null;
  }
  const words = getItems(node).map(getString);
  if (words.length === 0 || words.includes(null)) return null;
  if (isKey(key, 'matcher')) return JSON.stringify(words.join('|'));
  const arePlain = words.every((word) => /^[\w./=-]+$/.test(word ?? ''));
  return isKey(key, 'command') && arePlain ? JSON.stringify(words.join(' ')) : null;
}
