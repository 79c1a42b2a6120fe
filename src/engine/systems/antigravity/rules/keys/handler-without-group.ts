import { createFix } from '../../../../check/rules/rule';
import { quote } from '../../../../text/format';
import { getSourceText, parseJsonDocument, type JsonNode } from '../../../../text/json-document';
import { toSpan } from '../../../../text/span';
import { decodeConfig } from '../../loading/decode';
import { findFields, getClearableField } from '../../loading/go-fields';
import { hasOffSwitch, STARTS_ALTHOUGH_OFF } from '../marked-off';
import { getHandlerFields, wrapHandler } from '../restructure';
import { createExample, type HookRule } from '../rule';

export const handlerWithoutGroup: HookRule = {
  name: 'handler-without-group',
  summary: 'A handler directly under a tool event',
  doc: 'Antigravity reads it as a group with no handlers. `--fix` wraps it in `hooks`, unless the handler has an error that would then drop the file, was meant to be off, or relies on a key that Antigravity ignores.',
  example: createExample({ guard: { PreToolUse: [{ matcher: 'run_command', command: 'true' }] } }),
  *check(input) {
    for (const { fact, groups } of input.entry.events) {
      for (const { node, directCommand, handlers } of groups) {
        if (directCommand === null || handlers.length > 0) continue;
        yield {
          severity: 'error',
          effect: 'never-runs',
          message: `${fact.name} takes groups, not a handler directly. Antigravity reads this as a group with no handlers, so the command never runs.`,
          suggestion: 'Wrap it in "hooks": […].',
          span: toSpan(findFields(node, 'command').at(-1)?.keyNode ?? node),
          fixes: [
            createFix(
              'Wrap the handler in "hooks"',
              findConsequence(node, input.file.text),
              wrapHandler(input, node),
            ),
          ],
        };
      }
    }
  },
};

/** Keys that Antigravity ignores, without which a command runs more often or in another way. */
const RESTRICTING_KEY =
  /^(if|when|tool.*|match(?!er$).*|pattern|filter|args|env.*|cwd|working.*)$/i;

function findConsequence(node: JsonNode, text: string): string | undefined {
  if (hasOffSwitch(node)) return STARTS_ALTHOUGH_OFF;
  if (getClearableField(node, 'hooks')?.value?.children?.length)
    return 'What "hooks" holds now will be lost.';
  if (!wouldLoad(node, text)) return 'The handler has an error that will then drop the whole file.';
  const ignored = getHandlerFields(node).find(({ key }) => RESTRICTING_KEY.test(key));
  return (
    ignored &&
    `The command will start running without ${quote(ignored.key)}, which Antigravity ignores.`
  );
}

/**
 * Antigravity ignores a bad timeout or type in a group, but drops the file for one in a handler.
 */
function wouldLoad(node: JsonNode, text: string): boolean {
  const fields = getHandlerFields(node).map((field) => getSourceText(field.node, text));
  const document = parseJsonDocument(`{"a":{"Stop":[{${fields.join(',')}}]}}`);
  return decodeConfig(document).loadErrors.length === 0;
}
