import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import { formatList } from '../../../../text/format';
import { getEnd, toSpan } from '../../../../text/span';
import { appliesTo, getAgyVersion } from '../../facts/fact';
import { TOOLS, type ToolFact } from '../../facts/tools';
import { createMatcherExample, type HookRule } from '../rule';
import { getSelectedTools } from './parsed-matcher';

export const oldToolName: HookRule = {
  name: 'old-tool-name',
  summary: 'A file tool under a name that this version does not send',
  doc: 'The command line renamed its file tools at about 1.4.3, while the app and the IDE may still send the old names, so a matcher needs both. Under an older `--agy`, it is the new names alone that are reported. Adding the names is a quick fix only, since the script must also be adapted to their arguments.',
  example: createMatcherExample('write_to_file|replace_file_content'),
  *check({ matchers, context }) {
    for (const { text, node } of matchers) {
      const selected = getSelectedTools(text).filter(({ family }) => family);
      const isCovered = ({ family }: ToolFact): boolean =>
        selected.some((tool) => tool.family === family && appliesTo(tool, context));
      const stale = selected.filter((tool) => !isCovered(tool));
      if (stale.length === 0) continue;
      const sent = TOOLS.filter(
        (tool) => appliesTo(tool, context) && stale.some(({ family }) => family === tool.family),
      );
      const addition = sent.map(({ name }) => `|${name}`).join('');
      const closingQuote = { offset: getEnd(node) - 1, length: 0 };
      yield {
        severity: 'warning',
        effect: 'never-runs',
        message: `The matcher has ${stale.length === 1 ? 'a tool name' : 'tool names'} that agy ${getAgyVersion(context)} doesn't send. It sends ${formatNames(sent)} instead of ${formatNames(stale)}, so this group misses those calls.`,
        suggestion: `Add ${sent.length === 1 ? 'that name' : 'those names'}, and adapt the script: the path is in ${formatPathArguments(sent)}, not ${formatPathArguments(stale)}.`,
        span: toSpan(node),
        fixes: [createQuickFix(`Add ${formatNames(sent)}`, replaceWith(closingQuote, addition))],
      };
    }
  },
};

function formatNames(tools: readonly ToolFact[]): string {
  return formatList(
    tools.map(({ name }) => name),
    'and',
  );
}

function formatPathArguments(tools: readonly ToolFact[]): string {
  return formatList(
    [...new Set(tools.flatMap(({ sample }) => Object.keys(sample ?? {})[0] ?? []))],
    'or',
  );
}
