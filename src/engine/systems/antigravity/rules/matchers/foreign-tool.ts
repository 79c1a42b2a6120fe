import { formatList, quote } from '../../../../text/format';
import { toSpan } from '../../../../text/span';
import { mapForeignTool } from '../../facts/other-agents';
import { createMatcherExample, type HookRule } from '../rule';
import { getAlternatives, createMatcherFix, type ParsedMatcher } from './parsed-matcher';
import { canMatchTool, suggestMatcher } from './suggestions';

export const foreignTool: HookRule = {
  name: 'foreign-tool',
  summary: "A matcher with only another agent's tool names",
  doc: 'Beside a name that Antigravity has, such a name is harmless and is left alone. The quick fix writes Antigravity’s names; the script must still be adapted to their arguments.',
  example: createMatcherExample('Bash'),
  *check({ matchers }) {
    for (const matcher of matchers) {
      const names = getForeignOnlyNames(matcher);
      const replacement = names.length > 0 && suggestMatcher(matcher.text);
      if (!replacement) continue;
      yield {
        severity: 'error',
        effect: 'never-runs',
        message: `${formatList(names.map(quote), 'and')} ${names.length === 1 ? "is another agent's tool" : "are another agent's tools"}. This group never runs.`,
        suggestion: `Use ${JSON.stringify(replacement)}, and adapt the script: the arguments differ too.`,
        span: toSpan(matcher.node),
        fixes: [createMatcherFix(matcher, replacement)],
      };
    }
  },
};

/**
 * The other agents' tool names in a matcher. Empty if the matcher also selects an Antigravity tool.
 */
export function getForeignOnlyNames({ text, error }: ParsedMatcher): string[] {
  const alternatives = error === null ? getAlternatives(text) : [];
  return alternatives.some(canMatchTool) ? [] : alternatives.filter((name) => mapForeignTool(name));
}
