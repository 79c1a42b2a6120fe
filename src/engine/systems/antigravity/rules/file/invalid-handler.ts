import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import type { Fix } from '../../../../model/finding';
import { findClosest, quote } from '../../../../text/format';
import { getProperties, getString, type JsonNode } from '../../../../text/json-document';
import { removeMember } from '../../../../text/json-edits';
import { getScalarField } from '../../loading/go-fields';
import { createExample } from '../rule';
import { createLoadRule } from './load-rule';

const COMMAND_SYNONYMS = /^(cmd|run|script|exec|bash|shell)$/i;

export const invalidHandler = createLoadRule(
  {
    name: 'invalid-handler',
    summary:
      'A handler with no `command`, an unknown `type`, or fields of the wrong type of handler',
    doc: 'One such handler drops the file, with all the valid ones in it. So does a `prompt` handler with no `prompt`, with an unknown `model`, or under `PostToolUse`.',
    example: createExample({ notify: { Stop: [{ cmd: 'true' }] } }),
  },
  () =>
    ({ node }) => {
      if (!node) return [];
      // The error is on a whole handler, on a key that must go, or on a value.
      if (node.parent?.type !== 'property')
        return [...getRenameFixes(node), createRemoveFix(node, 'the handler')];
      const { parent: handler, children: [key] = [] } = node.parent;
      if (node === key) return [createRemoveFix(node.parent, quote(getString(key) ?? ''))];
      const command = getScalarField(handler ?? null, 'command');
      if (handler && !getString(command)) return [createRemoveFix(handler, 'the handler')];
      return [createQuickFix('Change to "command"', replaceWith(node, '"command"'))];
    },
);

function createRemoveFix(node: JsonNode, what: string): Fix {
  return createQuickFix(`Remove ${what}`, removeMember(node));
}

function getRenameFixes(handler: JsonNode): Fix[] {
  if (getScalarField(handler, 'command')) return [];
  return getProperties(handler)
    .filter(
      ({ key, value }) =>
        getString(value) && (COMMAND_SYNONYMS.test(key) || findClosest(key, ['command'])),
    )
    .map(({ key, keyNode }) =>
      createQuickFix(`Rename ${quote(key)} to "command"`, replaceWith(keyNode, '"command"')),
    );
}
