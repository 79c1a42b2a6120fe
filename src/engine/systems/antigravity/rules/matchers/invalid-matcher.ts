import { quote } from '../../../../text/format';
import { toSpan } from '../../../../text/span';
import { INFERRED } from '../../facts/fact';
import { withMatcher, type HookRule } from '../subject';
import { matcherFix } from './pattern';
import { repaired } from './repair';

/** Other regex dialects have these, and it is only inferred that Antigravity's doesn't. */
const NOT_IN_RE2 = /\(\?<?[=!]|\\[1-9]/;

export const invalidMatcher: HookRule = {
  name: 'invalid-matcher',
  summary: 'A matcher that is not a valid Go regular expression',
  doc: 'The file loads, but the group never matches. Go has no lookahead or back-references; that Antigravity uses its dialect is inferred, so those are warnings. So is a pattern past Hookbench’s own limit on size.',
  example: withMatcher('(?!read_file).*'),
  *check({ patterns }) {
    for (const pattern of patterns) {
      if (pattern.error === null) continue;
      if (pattern.isPastLimit) {
        const message = `This matcher is too large to check. It is ${pattern.error}. A replay skips its handlers.`;
        yield { severity: 'warning', effect: 'risk', message, span: toSpan(pattern.node) };
        continue;
      }
      const isInferred = NOT_IN_RE2.test(pattern.text);
      const meant = isInferred ? null : repaired(pattern.text);
      const suggestion = isInferred
        ? 'Name the tools that you want, or use "*" and skip the others in the script.'
        : meant
          ? `Use ${quote(meant)}.`
          : 'Fix it, or list tool names with "|" between them.';
      yield {
        severity: isInferred ? 'warning' : 'error',
        effect: 'never-runs',
        message: `${quote(pattern.text)} is not a valid Go regular expression. Go reports: ${pattern.error}. This group never runs.${isInferred ? ` ${INFERRED}` : ''}`,
        suggestion,
        span: toSpan(pattern.node),
        fixes: meant ? [matcherFix(pattern, meant)] : isInferred ? [matcherFix(pattern, '*')] : [],
      };
    }
  },
};
