import type { PartialFinding } from '../../../../model/finding';
import { quote } from '../../../../text/format';
import { toSpan } from '../../../../text/span';
import { mapForeignTool } from '../../facts/other-agents';
import { createMatcherExample, type HookRule } from '../rule';
import { getForeignOnlyNames } from './foreign-tool';
import {
  getAlternatives,
  getSelectedTools,
  createMatcherFix,
  type ParsedMatcher,
} from './parsed-matcher';
import { canMatchTool, suggestMatcher, suggestAlternative } from './suggestions';

export const deadMatcher: HookRule = {
  name: 'dead-matcher',
  summary: 'A matcher that matches no tool',
  doc: 'A matcher is a regular expression that must match a tool’s whole name, in its letter case. A name that Hookbench merely doesn’t know is a warning, since Antigravity may have other tools. So is a misspelled name beside valid ones. Patterns that could match an MCP tool are left alone.',
  example: createMatcherExample('command'),
  *check({ matchers }) {
    for (const matcher of matchers) {
      if (matcher.error !== null || getForeignOnlyNames(matcher).length > 0) continue;
      const alternatives = getAlternatives(matcher.text);
      const unmatched = alternatives.filter((part) => !canMatchTool(part));
      const matchesNothing =
        unmatched.length === alternatives.length && getSelectedTools(matcher.text).length === 0;
      yield* matchesNothing
        ? [reportNoMatch(matcher, unmatched)]
        : checkMisspelledNames(matcher, unmatched);
    }
  },
};

function reportNoMatch(matcher: ParsedMatcher, unmatched: readonly string[]): PartialFinding {
  const suggestions = unmatched.map(suggestAlternative);
  const reason = suggestions.find(Boolean)?.reason;
  const replacement = suggestMatcher(matcher.text);
  const isCertain =
    suggestions.length > 0 && suggestions.every((suggestion) => suggestion?.isCertain);
  return {
    severity: isCertain ? 'error' : 'warning',
    effect: 'never-runs',
    message: `${quote(matcher.text)} matches no ${isCertain ? '' : 'known '}tool. ${reason ? `${reason} ` : ''}This group never runs.`,
    suggestion: replacement
      ? `Use ${JSON.stringify(replacement)}.`
      : 'Use a whole tool name, such as "run_command".',
    span: toSpan(matcher.node),
    fixes: replacement ? [createMatcherFix(matcher, replacement)] : [],
  };
}

/** Among valid names, a misspelled one matters only if no other name selects the intended tool. */
function checkMisspelledNames(
  matcher: ParsedMatcher,
  unmatched: readonly string[],
): PartialFinding[] {
  const selected = getSelectedTools(matcher.text);
  for (const part of unmatched) {
    const isForAnotherAgent = mapForeignTool(part) || /^[A-Z][a-z]+$|^mcp__/.test(part);
    const suggestion = isForAnotherAgent ? null : suggestAlternative(part);
    const replacement = suggestion?.replacements.join('|') ?? '';
    if (!suggestion || getSelectedTools(replacement).some((tool) => selected.includes(tool)))
      continue;
    const text = getAlternatives(matcher.text).map((other) =>
      other === part ? replacement : other,
    );
    return [
      {
        severity: 'warning',
        effect: 'never-runs',
        message: `${quote(part)} matches no ${suggestion.isCertain ? '' : 'known '}tool. ${suggestion.reason} This group misses the calls that it is meant for.`,
        suggestion: `Use ${JSON.stringify(replacement)} in its place.`,
        span: toSpan(matcher.node),
        fixes: [createMatcherFix(matcher, text.join('|'))],
      },
    ];
  }
  return [];
}
