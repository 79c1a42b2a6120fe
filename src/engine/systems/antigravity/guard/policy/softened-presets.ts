// Finds an "ask" rule that was meant to be stricter, and takes the place of a preset's denial.
import { matchesCommand, matchesFile } from '../../../../../runtime/guard/match';
import type { FileRule, RuleExample } from '../../../../../runtime/guard/model';
import { getActiveRules } from '../../../../../runtime/guard/rules';
import type { PartialFinding } from '../../../../model/finding';
import { formatNames } from '../../../../text/format';
import { locateRules, RULE_LISTS, type PolicyInput, type RuleList } from './input';

const PLACES = { workspaces: ['/w'], home: '/h', platform: 'linux' as const };

export function* checkSoftenedPresets(input: PolicyInput): Generator<PartialFinding> {
  const denying = getActiveRules(input.policy).filter(({ decision }) => decision === 'deny');
  for (const list of RULE_LISTS) {
    const rules = locateRules(input, list);
    if (!rules.some(({ rule }) => rule.decision === 'ask')) continue;
    const winners = denying.map(({ harmful }) =>
      rules.find(({ rule }) => matchesExample(list, rule, harmful)),
    );
    for (const winner of new Set(winners)) {
      if (winner?.rule.decision !== 'ask') continue;
      const ids = denying.filter((_, at) => winners[at] === winner).map(({ id }) => id);
      yield {
        severity: 'hint',
        effect: 'risk',
        message: `This rule comes before ${formatNames(ids)}. The guard will ask where it would have denied.`,
        suggestion: 'To keep the denial, put a "deny" rule for those calls above this one.',
        span: winner.matchNode,
      };
    }
  }
}

function matchesExample(list: RuleList, rule: FileRule, example: RuleExample): boolean {
  if ('command' in example)
    return list === 'commands' && matchesCommand(rule, example.command.split(' '));
  const [on, path] = 'read' in example ? ['read', example.read] : ['write', example.write];
  return list === 'files' && (rule.on ?? on) === on && matchesFile(rule.match, path, PLACES);
}
