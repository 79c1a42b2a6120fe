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
  summary: 'A matcher that selects no tool',
  doc: 'A matcher is a regular expression that must match a tool’s whole name, in its letter case. A name that Hookbench merely doesn’t know is a warning, since the host may have tools that we lack. So is a misspelt name beside sound ones. Patterns that could match an MCP tool are left alone.',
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
  const cause = why ? `selects no tool, as ${why}` : 'selects no tool that Hookbench knows';
  const cure = meant
    ? `Write ${JSON.stringify(meant)}.`
    : 'Write a whole name, such as "run_command".';
  return {
    severity: isSure ? 'error' : 'warning',
    effect: 'never-runs',
    message: `This group never runs: ${quote(pattern.text)} ${cause}. ${cure}`,
    span: toSpan(pattern.node),
    fixes: meant ? [matcherFix(pattern, meant)] : [],
  };
}

/** Beside live names, a dead one matters only if the tool that it meant is left out. */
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
        message: `This group misses the calls that ${quote(part)} is meant for, as ${repair.why}. Write ${JSON.stringify(meant)} in its place.`,
        span: toSpan(pattern.node),
        fixes: [matcherFix(pattern, text.join('|'))],
      },
    ];
  }
  return [];
}
