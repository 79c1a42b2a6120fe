import { quote } from '../../../../text/format';
import { toSpan } from '../../../../text/span';
import { INFERRED } from '../../facts/fact';
import { createMatcherExample, type HookRule } from '../rule';
import { createMatcherFix } from './parsed-matcher';
import { suggestMatcher } from './suggestions';

/** Other regex dialects have these, and it is only inferred that Antigravity's doesn't. */
const NOT_IN_RE2 = /\(\?<?[=!]|\\[1-9]/;

export const invalidMatcher: HookRule = {
  name: 'invalid-matcher',
  summary: 'A matcher that is not a valid Go regular expression',
  doc: 'The file loads, but the group never matches. Go has no lookahead or back-references; that Antigravity uses its dialect is inferred, so those are warnings. So is a pattern past Hookbench’s own limit on size.',
  example: createMatcherExample('(?!read_file).*'),
  *check({ matchers }) {
    for (const matcher of matchers) {
      if (matcher.error === null) continue;
      if (matcher.exceedsLimit) {
        const message = `This matcher is too large to check. It is ${matcher.error}. A replay skips its handlers.`;
        yield { severity: 'warning', effect: 'risk', message, span: toSpan(matcher.node) };
        continue;
      }
      const isInferred = NOT_IN_RE2.test(matcher.text);
      const replacement = isInferred ? null : suggestMatcher(matcher.text);
      const suggestion = isInferred
        ? 'Name the tools that you want, or use "*" and skip the others in the script.'
        : replacement
          ? `Use ${quote(replacement)}.`
          : 'Fix it, or list tool names with "|" between them.';
      yield {
        severity: isInferred ? 'warning' : 'error',
        effect: 'never-runs',
        message: `${quote(matcher.text)} is not a valid Go regular expression. Go reports: ${matcher.error}. This group never runs.${isInferred ? ` ${INFERRED}` : ''}`,
        suggestion,
        span: toSpan(matcher.node),
        fixes: replacement
          ? [createMatcherFix(matcher, replacement)]
          : isInferred
            ? [createMatcherFix(matcher, '*')]
            : [],
      };
    }
  },
};
