import { hidesCommandRule, hidesFileRule } from '../../../../../runtime/guard/match';
import { createQuickFix } from '../../../../check/rules/rule';
import { memoize } from '../../../../model/context';
import type { Fix, PartialFinding } from '../../../../model/finding';
import { quote } from '../../../../text/format';
import { getSourceText } from '../../../../text/json-document';
import { removeMember } from '../../../../text/json-edits';
import { getEnd } from '../../../../text/span';
import { locateRules, RULE_LISTS, type LocatedRule, type PolicyInput } from './input';

export const HIDES = { commands: hidesCommandRule, files: hidesFileRule };

/** Every pair of rules is compared, so a longer list would hold up typing. */
const MAX_COMPARED = 200;

/** The result is kept, since a policy is checked again for each key that is typed in another file. */
export function checkHiddenRules(input: PolicyInput): PartialFinding[] {
  return memoize(input.context, 'hidden rules', input.text, () => [...findHiddenRules(input)]);
}

function* findHiddenRules(input: PolicyInput): Generator<PartialFinding> {
  for (const list of RULE_LISTS) {
    const rules = locateRules(input, list);
    for (const [at, later] of rules.slice(0, MAX_COMPARED).entries()) {
      const earlier = rules.slice(0, at).find(({ rule }) => HIDES[list](rule, later.rule));
      if (!earlier) continue;
      const { match, decision } = earlier.rule;
      const isSame = decision === later.rule.decision;
      const canMove = !isSame && !HIDES[list](later.rule, earlier.rule);
      const removal = createQuickFix('Remove this rule', removeMember(later.node));
      yield {
        severity: isSame ? 'hint' : 'warning',
        effect: 'risk',
        message: `The earlier rule ${quote(match)} hides this one. The first match wins, so the decision is always "${decision}".`,
        suggestion: canMove ? 'Move this rule above that one.' : 'Remove one of them.',
        span: later.matchNode,
        fixes: canMove ? [createMoveFix(later, earlier, input.text), removal] : [removal],
      };
    }
    const first = rules[MAX_COMPARED];
    if (!first) continue;
    yield {
      severity: 'hint',
      effect: 'risk',
      message: `Only the first ${MAX_COMPARED} rules are compared. An earlier rule may hide those from here on.`,
      suggestion: 'Join rules with wildcards or alternatives.',
      span: first.matchNode,
    };
  }
}

function createMoveFix({ node }: LocatedRule, earlier: LocatedRule, text: string): Fix {
  const siblings = node.parent?.children ?? [];
  const previous = siblings[siblings.indexOf(node) - 1] ?? earlier.node;
  const offset = getEnd(previous);
  const separator = text.slice(offset, node.offset);
  return createQuickFix(
    `Move above ${quote(earlier.rule.match)}`,
    { offset: earlier.node.offset, length: 0, content: getSourceText(node, text) + separator },
    { offset, length: getEnd(node) - offset, content: '' },
  );
}
