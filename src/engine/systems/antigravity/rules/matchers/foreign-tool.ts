import { formatList, quote } from '../../../../text/format';
import { toSpan } from '../../../../text/span';
import { mapForeignTool } from '../../facts/other-agents';
import { withMatcher, type HookRule } from '../subject';
import { getAlternatives, matcherFix, type Pattern } from './pattern';
import { isAlive, repaired } from './repair';

export const foreignToolName: HookRule = {
  name: 'foreign-tool',
  summary: "A matcher with only another agent's tool names",
  doc: 'Beside a name that Antigravity has, such a name is harmless and is left alone. The quick fix writes Antigravity’s names; the script must still be adapted to their arguments.',
  example: withMatcher('Bash'),
  *check({ patterns }) {
    for (const pattern of patterns) {
      const names = onlyForeignNames(pattern);
      const meant = names.length > 0 && repaired(pattern.text);
      if (!meant) continue;
      yield {
        severity: 'error',
        effect: 'never-runs',
        message: `${formatList(names.map(quote), 'and')} ${names.length === 1 ? "is another agent's tool" : "are another agent's tools"}. This group never runs.`,
        suggestion: `Use ${JSON.stringify(meant)}, and adapt the script: the arguments differ too.`,
        span: toSpan(pattern.node),
        fixes: [matcherFix(pattern, meant)],
      };
    }
  },
};

/** Empty unless the matcher selects nothing. */
export function onlyForeignNames({ text, error }: Pattern): string[] {
  const alternatives = error === null ? getAlternatives(text) : [];
  return alternatives.some(isAlive) ? [] : alternatives.filter((name) => mapForeignTool(name));
}
