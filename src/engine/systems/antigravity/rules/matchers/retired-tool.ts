import { formatList } from '../../../../text/format';
import { toSpan } from '../../../../text/span';
import { appliesTo } from '../../facts/fact';
import { createMatcherExample, type HookRule } from '../rule';
import { getAlternatives, getSelectedTools, mayNameMcpTool } from './parsed-matcher';

export const retiredTool: HookRule = {
  name: 'retired-tool',
  summary: 'A matcher with only tools that have left the default set',
  doc: 'A hint, since a custom agent can still be given them.',
  example: createMatcherExample('grep_search'),
  *check({ matchers, context }) {
    for (const { text, node } of matchers) {
      const tools = getSelectedTools(text);
      if (tools.length === 0 || tools.some((tool) => tool.family || appliesTo(tool, context)))
        continue;
      if (getAlternatives(text).some(mayNameMcpTool)) continue;
      const names = formatList(
        tools.map(({ name }) => name),
        'and',
      );
      yield {
        severity: 'hint',
        effect: 'risk',
        message: `The matcher has only tools that left the default set in ${tools[0]?.before}. This group runs only for an agent that is given ${names}.`,
        suggestion: "To see other agents' searches, match run_command.",
        span: toSpan(node),
      };
    }
  },
};
