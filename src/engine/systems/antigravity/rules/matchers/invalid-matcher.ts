import { quote } from '../../../../text/format';
import { toSpan } from '../../../../text/span';
import { INFERRED } from '../../facts/fact';
import { withMatcher, type HookRule } from '../subject';
import { matcherFix } from './pattern';
import { repaired } from './repair';

/** Other regex dialects have these, and it is only inferred that the host's has not. */
const NOT_IN_RE2 = /\(\?<?[=!]|\\[1-9]/;

export const invalidMatcher: HookRule = {
  name: 'invalid-matcher',
  summary: 'A matcher that is not a valid Go regular expression',
  doc: 'The file loads, but the group never matches. Go has no lookahead or back-references; that the host uses its dialect is inferred, so those are warnings. So is a pattern past Hookbench’s own limit on size.',
  example: withMatcher('(?!read_file).*'),
  *check({ patterns }) {
    for (const pattern of patterns) {
      if (pattern.error === null) continue;
      if (pattern.isPastLimit) {
        const message = `This matcher was not checked, and a replay skips its handlers: it is ${pattern.error}.`;
        yield { severity: 'warning', effect: 'risk', message, span: toSpan(pattern.node) };
        continue;
      }
      const isInferred = NOT_IN_RE2.test(pattern.text);
      const meant = isInferred ? null : repaired(pattern.text);
      const cure = isInferred
        ? `Name the tools that you want, or use "*" and skip the others in the script. ${INFERRED}`
        : meant
          ? `Write ${quote(meant)}.`
          : 'Correct it, or write tool names with "|" between them.';
      yield {
        severity: isInferred ? 'warning' : 'error',
        effect: 'never-runs',
        message: `This group never runs: ${quote(pattern.text)} is not a valid Go regular expression (${pattern.error}). ${cure}`,
        span: toSpan(pattern.node),
        fixes: meant ? [matcherFix(pattern, meant)] : isInferred ? [matcherFix(pattern, '*')] : [],
      };
    }
  },
};
