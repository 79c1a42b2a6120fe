import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import type { Fix } from '../../../../model/finding';
import { findClosest, quote } from '../../../../text/format';
import { getProperties, getString, type JsonNode } from '../../../../text/json-document';
import { removeMember } from '../../../../text/json-edits';
import { getScalarField } from '../../loading/go-fields';
import { inWorkspace } from '../subject';
import { droppingRule } from './dropped';

const MEANS_COMMAND = /^(cmd|run|script|exec|bash|shell)$/i;

export const invalidHandler = droppingRule(
  {
    name: 'invalid-handler',
    summary: 'A handler with no `command`, an unknown `type`, or both a command and a prompt',
    doc: 'One such handler drops the file, with all the sound ones in it.',
    example: inWorkspace({ notify: { Stop: [{ cmd: 'true' }] } }),
  },
  ['handler-type', 'command-with-prompt', 'missing-command'],
  () =>
    ({ kind, node }) => {
      if (!node) return [];
      if (kind === 'missing-command') return [...renaming(node), removal(node, 'the handler')];
      if (kind === 'command-with-prompt') {
        return [removal(node, quote(getString(node.children?.[0]) ?? ''))];
      }
      const handler = node.parent?.parent;
      if (handler && !getScalarField(handler, 'command')) return [removal(handler, 'the handler')];
      return [createQuickFix('Change to "command"', replaceWith(node, '"command"'))];
    },
);

function removal(node: JsonNode, what: string): Fix {
  return createQuickFix(`Remove ${what}`, removeMember(node));
}

function renaming(handler: JsonNode): Fix[] {
  if (getScalarField(handler, 'command')) return [];
  return getProperties(handler)
    .filter(
      ({ key, value }) =>
        getString(value) && (MEANS_COMMAND.test(key) || findClosest(key, ['command'])),
    )
    .map(({ key, keyNode }) =>
      createQuickFix(`Rename ${quote(key)} to "command"`, replaceWith(keyNode, '"command"')),
    );
}
