import { getSourceText, parseJsonDocument, type JsonNode } from '../../../../text/json-document';
import { toSpan } from '../../../../text/span';
import { decodeConfig } from '../../loading/decode';
import { findFields, getClearableField, getScalarField } from '../../loading/go-fields';
import { getHandlerFields, wrapHandler } from '../restructure';
import { createExample, type HookRule } from '../rule';

export const handlerWithoutGroup: HookRule = {
  name: 'handler-without-group',
  summary: 'A handler directly under a tool event',
  doc: 'Antigravity reads it as a group with no handlers. `--fix` wraps it in `hooks`, unless the handler has an error that would then drop the file, or was meant to be off.',
  example: createExample({ guard: { PreToolUse: [{ matcher: 'run_command', command: 'true' }] } }),
  *check(input) {
    for (const { fact, groups } of input.entry.events) {
      for (const { node, directCommand, handlers } of groups) {
        if (directCommand === null || handlers.length > 0) continue;
        const isOff =
          (getScalarField(node, 'enabled')?.value ?? true) !== true ||
          (getScalarField(node, 'disabled')?.value ?? false) !== false;
        const losesNothing = !getClearableField(node, 'hooks')?.value?.children?.length;
        yield {
          severity: 'error',
          effect: 'never-runs',
          message: `${fact.name} takes groups, not a handler directly. Antigravity reads this as a group with no handlers, so the command never runs.`,
          suggestion: 'Wrap it in "hooks": […].',
          span: toSpan(findFields(node, 'command').at(-1)?.keyNode ?? node),
          fixes: [
            {
              title: 'Wrap the handler in "hooks"',
              isSafe: !isOff && losesNothing && wouldLoad(node, input.file.text),
              edits: [wrapHandler(input, node)],
            },
          ],
        };
      }
    }
  },
};

/**
 * Antigravity ignores a bad timeout or type in a group, but drops the file for one in a handler.
 */
function wouldLoad(node: JsonNode, text: string): boolean {
  const fields = getHandlerFields(node).map((field) => getSourceText(field.node, text));
  const document = parseJsonDocument(`{"a":{"Stop":[{${fields.join(',')}}]}}`);
  return decodeConfig(document).loadErrors.length === 0;
}
