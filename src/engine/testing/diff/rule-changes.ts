// Accounts for each rule of a policy that was added, removed or edited.
import type { HandlerPolicy, PolicyRule } from '../../model/diff';
import type { HookEvent } from '../../model/trace';
import type { Unchecked } from '../../model/unchecked';
import { formatNames, quote } from '../../text/format';
import type { Copies } from './copies';
import { describeEvent } from './event-changes';
import type { MatchedHook } from './hook-changes';
import { mapSides, type Change, type Sides } from './model';
import { toHookKey, type Pair, type Supports } from './pairs';
import { findDifference, getDirection } from './results';
import { toEventKey, type Trial } from './trials';

const NOT_SENT = 'Read from the policy, since this call is not safe to send to hooks.';

interface RuleChanges {
  changes: Change[];
  unchecked: Unchecked[];
}

export function findRuleChanges(
  pair: Pair,
  hooks: readonly MatchedHook[],
  trials: readonly Trial[],
  copies: Copies,
  supports: Supports,
): RuleChanges {
  const differing = new Set(
    trials
      .filter(({ traces }) => traces && findDifference(traces.before, traces.after))
      .map(({ event }) => toEventKey(event)),
  );
  const results = hooks
    .flatMap((it) => findPolicies(pair, it))
    .map(({ hook, policies }) => {
      const path = copies.toRealPath(policies.after.path);
      const judge = (event: HookEvent): Change => {
        const { before, after } = mapSides((side) =>
          policies[side].judge({
            ...event,
            payload: copies.relocations[side].toCopy(event.payload),
          }),
        );
        return {
          ...{ kind: 'verdict', direction: getDirection(before, after), before, after, hook },
          system: event.system,
          event: event.name,
          summary: describeEvent(event, pair, supports).summary,
          detail: NOT_SENT,
          scope: pair.scope,
          conversations: 0,
          location: { path },
          traces: null,
        };
      };
      return compareRules(policies, path, differing, judge);
    });
  return {
    changes: results.flatMap(({ changes }) => changes),
    unchecked: results.flatMap(({ unchecked }) => unchecked),
  };
}

function compareRules(
  policies: Sides<HandlerPolicy>,
  path: string,
  differing: ReadonlySet<string>,
  judge: (event: HookEvent) => Change,
): RuleChanges {
  const [before, after] = [policies.before.rules, policies.after.rules];
  if (!before || !after) {
    const reason = after
      ? 'The revision has no valid policy, so the rules were not compared one by one.'
      : 'It is no valid policy now, so the guard refuses every call. "hookbench check" says why.';
    return { changes: [], unchecked: [{ path, level: 'warning', reason }] };
  }
  // A rule that stays may now be hidden by another, so every example is judged.
  const unsent = [...before, ...after].flatMap(({ examples }) =>
    examples.filter((it) => !it.isInert),
  );
  const judged = new Map(
    [...new Map(unsent.map(({ event }) => [toEventKey(event), event]))]
      .map(([key, event]) => [key, judge(event)] as const)
      .filter(([, change]) => change.before !== change.after),
  );
  const listUnseen = (rules: PolicyRule[], others: PolicyRule[]): PolicyRule[] =>
    rules
      .filter((rule) => !others.some(({ definition }) => definition === rule.definition))
      .filter(({ examples }) =>
        examples
          .map(({ event }) => toEventKey(event))
          .every((it) => !differing.has(it) && !judged.has(it)),
      );
  const [removed, added] = [listUnseen(before, after), listUnseen(after, before)];
  // A preset covers many calls besides its one example.
  const toggle = (rules: PolicyRule[], direction: 'weaker' | 'stricter'): Change[] =>
    rules.flatMap(({ name, isPreset, examples: [example] }) => {
      if (!isPreset || !example) return [];
      const summary = `the rule ${quote(name)} was turned ${direction === 'weaker' ? 'off' : 'on'}`;
      return { ...judge(example.event), kind: 'rule', direction, summary, detail: null };
    });
  const own = [
    ...new Set([...removed, ...added].filter((it) => !it.isPreset).map((it) => it.name)),
  ];
  const reason = `The change to the ${own.length === 1 ? 'rule' : 'rules'} ${formatNames(own)} makes no difference to the examples that were tried. If it should affect a call, add a test with one.`;
  return {
    changes: [...judged.values(), ...toggle(removed, 'weaker'), ...toggle(added, 'stricter')],
    unchecked: own.length > 0 ? [{ path, level: 'warning', reason, isPartial: true }] : [],
  };
}

/** Each policy that the hook has on both sides. */
function findPolicies(
  pair: Pair,
  hooks: MatchedHook,
): { hook: string; policies: Sides<HandlerPolicy> }[] {
  const found = mapSides((side) => {
    const hook = hooks[side];
    const refs = hook ? pair.getActiveHandlers(side, toHookKey(hook)).filter(pair.includes) : [];
    const policies = refs.flatMap((ref) => pair.getPolicy(side, ref) ?? []);
    return [...new Map(policies.map((it) => [it.path, it])).values()];
  });
  return found.before.flatMap((before, at) => {
    const after = found.after[at];
    return after && hooks.after ? { hook: hooks.after.name, policies: { before, after } } : [];
  });
}
