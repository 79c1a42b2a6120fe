// Accounts for each rule of a policy that was added, removed or edited.
import type { HandlerPolicy, PolicyRule } from '../../model/diff';
import type { Unchecked } from '../../model/unchecked';
import { formatNames } from '../../text/format';
import type { Copies } from './copies';
import { describeEvent } from './event-changes';
import { mapSides, type Change, type Sides } from './model';
import { toHookKey, type Pair, type Supports } from './pairs';
import { findDifference, getDirection } from './results';
import { toEventKey, type Trial } from './trials';

const NOT_SENT = 'Read from the policy, since this call is not safe to send to hooks.';

export function findRuleChanges(
  pair: Pair,
  trials: readonly Trial[],
  copies: Copies,
  supports: Supports,
): { changes: Change[]; unchecked: Unchecked[] } {
  const changes: Change[] = [];
  const unchecked: Unchecked[] = [];
  const differing = new Set(
    trials
      .filter(({ traces }) => traces && findDifference(traces.before, traces.after))
      .map(({ event }) => toEventKey(event)),
  );
  for (const [hook, policies] of findPolicies(pair)) {
    const path = copies.toRealPath(policies.after.path);
    const changed = findChangedRules(policies);
    const shown = new Set<string>();
    const judged = new Set<string>();
    // A rule that stays may now be hidden by another, so every example is judged.
    for (const { name, examples } of [...policies.before.rules, ...policies.after.rules]) {
      for (const { event, isInert } of examples) {
        const key = toEventKey(event);
        if (differing.has(key)) shown.add(name);
        if (isInert) continue;
        const { before, after } = mapSides((side) =>
          policies[side].judge({
            ...event,
            payload: copies.relocations[side].toCopy(event.payload),
          }),
        );
        if (before === after) continue;
        shown.add(name);
        if (judged.has(key)) continue;
        judged.add(key);
        changes.push({
          kind: 'verdict',
          direction: getDirection(before, after),
          system: event.system,
          event: event.name,
          summary: describeEvent(event, pair, supports).summary,
          before,
          after,
          detail: NOT_SENT,
          hook,
          scope: pair.scope,
          conversations: 0,
          location: { path },
          traces: null,
        });
      }
    }
    const unseen = changed.filter((name) => !shown.has(name));
    if (unseen.length === 0) continue;
    const reason = `The change to ${unseen.length === 1 ? 'the rule' : 'the rules'} ${formatNames(unseen)} makes no difference to the examples that were tried. Add a test with a call that it should affect.`;
    unchecked.push({ path, level: 'warning', reason, isPartial: true });
  }
  return { changes, unchecked };
}

/** By the name of each hook that has a policy on both sides. */
function findPolicies(pair: Pair): Map<string, Sides<HandlerPolicy>> {
  const found = new Map<string, Sides<HandlerPolicy>>();
  for (const { hook } of pair.getActiveHandlers('after').filter(pair.includes)) {
    const { before, after } = mapSides((side) =>
      pair
        .getActiveHandlers(side, toHookKey(hook))
        .map((ref) => pair.getPolicy(side, ref))
        .find(Boolean),
    );
    if (before && after) found.set(hook.name, { before, after });
  }
  return found;
}

function findChangedRules({ before, after }: Sides<HandlerPolicy>): string[] {
  const subtract = (a: PolicyRule[], b: PolicyRule[]): PolicyRule[] =>
    a.filter((rule) => !b.some(({ definition }) => definition === rule.definition));
  const rules = [...subtract(before.rules, after.rules), ...subtract(after.rules, before.rules)];
  return [...new Set(rules.map(({ name }) => name))];
}
