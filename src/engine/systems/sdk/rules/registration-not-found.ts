import { quote } from '../../../text/format';
import { getNodeKey } from '../loading/definitions';
import { getNodeSpan } from '../python/syntax';
import { createExample, type SdkRule } from './sdk-rule';

export const registrationNotFound: SdkRule = {
  name: 'sdk-registration-not-found',
  summary: 'An SDK hook that was not found in any hooks list',
  doc: 'A decorator alone doesn’t make a hook run. It is only a hint, since a list can be built in ways that parsing doesn’t follow.',
  example: createExample(`@hooks.on_session_start
def greet():
    print("hello")`),
  *check({ definitions, listed, bases }) {
    for (const definition of definitions) {
      const key = getNodeKey(definition);
      if (listed === null || listed.has(key) || bases.has(key)) continue;
      const { name, node } = definition;
      yield {
        severity: 'hint',
        effect: 'risk',
        message: `${quote(name)} was not found in any hooks=[...] list. It runs only if a config lists it.`,
        suggestion: 'Add it to a list, unless that list is built at run time.',
        span: getNodeSpan(node.getChild('VariableName') ?? node),
        hook: name,
      };
    }
  },
};
