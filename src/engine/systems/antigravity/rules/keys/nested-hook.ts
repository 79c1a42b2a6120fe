import { createQuickFix } from '../../../../check/rules/rule';
import { quote } from '../../../../text/format';
import { getProperties, type Property } from '../../../../text/json-document';
import { toSpan } from '../../../../text/span';
import { EVENTS } from '../../facts/events';
import { INFERRED } from '../../facts/fact';
import { isKey } from '../../loading/go-fields';
import { liftMembers } from '../restructure';
import { createExample, type HookRule } from '../rule';

export const nestedHook: HookRule = {
  name: 'nested-hook',
  summary: 'Events that are nested one level too deep',
  doc: 'A wrapper such as `"hooks"` is itself read as the hook, and everything inside it as unknown keys. The quick fix removes the wrapper.',
  example: createExample({ hooks: { notify: { Stop: [{ command: 'true' }] } } }),
  *check(input) {
    const { name, property: hook, events } = input.entry;
    for (const inner of getProperties(hook.value).filter(isNestedHook)) {
      const wrapper = name === 'hooks' && events.length === 0 ? hook : inner;
      const edit = liftMembers(input, wrapper.node, wrapper.value?.children ?? []);
      yield {
        severity: 'warning',
        effect: 'never-runs',
        message: `The events in ${quote(inner.key)} are nested one level too deep. Antigravity reads ${quote(name)} as the hook, so they never run. ${INFERRED}`,
        suggestion: `Remove the ${quote(wrapper.key)} wrapper, so that the events are directly under a top-level name.`,
        span: toSpan(inner.keyNode),
        fixes: [createQuickFix(`Remove the ${quote(wrapper.key)} wrapper`, edit)],
      };
    }
  },
};

export function isNestedHook({ value }: Property): boolean {
  return getProperties(value).some(
    (inner) => inner.value?.type !== 'string' && EVENTS.some(({ name }) => isKey(inner.key, name)),
  );
}
