import type { PartialFinding } from '../../../../model/finding';
import { quote } from '../../../../text/format';
import { toSpan } from '../../../../text/span';
import { mapForeignTool } from '../../facts/other-agents';
import { withMatcher, type HookRule } from '../subject';
import { onlyForeignNames } from './foreign-tool';
import { getAlternatives, getSelectedTools, matcherFix, type Pattern } from './pattern';
import { isAlive, repaired, repairOf } from './repair';

export const deadMatcher: HookRule = {
  name: 'dead-matcher',
  summary: 'A matcher that matches no tool',
  doc: 'A matcher is a regular expression that must match a tool’s whole name, in its letter case. A name that Hookbench merely doesn’t know is a warning, since Antigravity may have other tools. So is a misspelled name beside valid ones. Patterns that could match an MCP tool are left alone.',
  example: withMatcher('command'),
  *check({ patterns }) {
    for (const pattern of patterns) {
      if (pattern.error !== null || onlyForeignNames(pattern).length > 0) continue;
      const alternatives = getAlternatives(pattern.text);
      const dead = alternatives.filter((part) => !isAlive(part));
      const isWhollyDead =
        dead.length === alternatives.length && getSelectedTools(pattern.text).length === 0;
      yield* isWhollyDead ? [selectsNothing(pattern, dead)] : misspelt(pattern, dead);
    }
  },
};

function selectsNothing(pattern: Pattern, dead: readonly string[]): PartialFinding {
  const repairs = dead.map(repairOf);
  const why = repairs.find(Boolean)?.why;
  const meant = repaired(pattern.text);
  const isSure = repairs.length > 0 && repairs.every((repair) => repair?.isSure);
  return {
    severity: isSure ? 'error' : 'warning',
    effect: 'never-runs',
    message: `${quote(pattern.text)} matches no ${isSure ? '' : 'known '}tool. ${why ? `${why} ` : ''}This group never runs.`,
    suggestion: meant
      ? `Use ${JSON.stringify(meant)}.`
      : 'Use a whole tool name, such as "run_command".',
    span: toSpan(pattern.node),
    fixes: meant ? [matcherFix(pattern, meant)] : [],
  };
}

/** Beside valid names, one that matches nothing matters only if the intended tool is left out. */
function misspelt(pattern: Pattern, dead: readonly string[]): PartialFinding[] {
  const selected = getSelectedTools(pattern.text);
  for (const part of dead) {
    const isForAnotherAgent = mapForeignTool(part) || /^[A-Z][a-z]+$|^mcp__/.test(part);
    const repair = isForAnotherAgent ? null : repairOf(part);
    const meant = repair?.meant.join('|') ?? '';
    if (!repair || getSelectedTools(meant).some((tool) => selected.includes(tool))) continue;
    const text = getAlternatives(pattern.text).map((other) => (other === part ? meant : other));
    return [
      {
        severity: 'warning',
        effect: 'never-runs',
        message: `${quote(part)} matches no ${repair.isSure ? '' : 'known '}tool. ${repair.why} This group misses the calls that it is meant for.`,
        suggestion: `Use ${JSON.stringify(meant)} in its place.`,
        span: toSpan(pattern.node),
        fixes: [matcherFix(pattern, text.join('|'))],
      },
    ];
  }
  return [];
}
