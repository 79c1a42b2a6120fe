// "Allow this", "Deny this" and "Ask first": one edit that adds a rule to a policy, and its test.
import type { PolicyDecision } from '../../../../../runtime/guard/model';
import type { Plan } from '../../../../manage/plan';
import type { HookSet } from '../../../../model/hook';
import type { Outcome, Trace } from '../../../../model/trace';
import type { FileOperation } from '../../../../model/workspace-edit';
import { EditError, InputError } from '../../../../text/errors';
import { formatList, quote } from '../../../../text/format';
import { formatPath } from '../../../../text/paths';
import { createPositionFinder, type Position } from '../../../../text/span';
import { PolicyDraft, type ListedRule } from './draft';
import { findGuards, findStep, readCall } from './offers';
import { addExceptions, addRefusingRule, listRefusingRules } from './rules';
import { findSideEffects } from './side-effects';
import { planTests, type PolicyChange } from './tests';

const OUTCOMES: Record<PolicyDecision, Outcome> = { allow: 'pass', deny: 'deny', ask: 'force_ask' };
const OUTDATED = 'No rule was added, since the guard has changed after this replay. Run it again.';

export interface RulePlan extends Plan {
  /** What the edit does, in a sentence or two for afterwards. */
  summary: string;
  /** What the call's outcome will be, unless another hook has a say. */
  outcome: Outcome;
  /** Where the rule will be. */
  location: Position & { path: string };
}

/** Picks one of several patterns. Undefined cancels. */
export type ChoosePattern = (patterns: string[]) => PromiseLike<string | undefined>;

/** Null if the user cancels. Throws an InputError that says why if no rule can have the effect. */
export async function planGuardRule(
  trace: Trace,
  decision: PolicyDecision,
  set: HookSet,
  choose: ChoosePattern,
): Promise<RulePlan | null> {
  const { context } = set;
  const guards = new Map(findGuards(set, trace.tool).map((guard) => [guard.policy, guard]));
  const drafts = [...guards.values()].map((guard) =>
    PolicyDraft.load(guard, trace.payload, context),
  );
  const changes =
    decision === 'allow'
      ? await allow(drafts, trace, set)
      : await refuse(drafts, decision, trace, set, choose);
  if (!changes) return null;
  const edited = changes.filter(({ before, after }) => before !== after);
  const owner = edited[0]?.after;
  if (!owner) throw new InputError(OUTDATED);
  const outcome = OUTCOMES[decision];
  const tests = await planTests(trace, outcome, { owner, changes }, set);
  const actions = readCall(trace.payload, context);
  const testFiles = formatList(
    tests.operations.map(({ path }) => formatPath(path, context)),
    'and',
  );
  return {
    operations: [...edited.map(toOperation), ...tests.operations],
    warnings: [
      ...edited.flatMap(({ before, after }) => findSideEffects(before, after, actions, context)),
      ...tests.warnings,
    ],
    summary: [
      ...edited.map(({ after }) => describeChange(after, formatPath(after.guard.policy, context))),
      testFiles ? `Its test is in ${testFiles}.` : 'A test expects that already.',
    ].join(' '),
    outcome,
    location: {
      path: owner.guard.policy,
      ...createPositionFinder(owner.text)(owner.findAddedOffset()),
    },
  };
}

/** The first guard to deny a call ends the chain, and each of the others may refuse it next. */
async function allow(
  drafts: readonly PolicyDraft[],
  trace: Trace,
  { context }: HookSet,
): Promise<PolicyChange[]> {
  const actions = readCall(trace.payload, context);
  return Promise.all(
    drafts.map(async (before) => ({ before, after: await addExceptions(before, actions) })),
  );
}

async function refuse(
  drafts: readonly PolicyDraft[],
  decision: 'deny' | 'ask',
  trace: Trace,
  { context }: HookSet,
  choose: ChoosePattern,
): Promise<PolicyChange[] | null> {
  const actions = readCall(trace.payload, context);
  // The project's own guard comes first, and of those the one with the most presets.
  const [target] = drafts
    .filter(({ guard }) => findStep(trace, guard.ref))
    .toSorted(
      (a, b) =>
        Number(isProjects(b)) - Number(isProjects(a)) ||
        b.policy.presets.length - a.policy.presets.length,
    );
  if (!target || drafts.some((draft) => draft.decide(actions))) throw new InputError(OUTDATED);
  const candidates = await listRefusingRules(target, actions, decision);
  const patterns = candidates.map(({ listed }) => listed.rule.match);
  if (patterns.length === 0)
    throw new InputError(
      'No rule was added, since the program of this command is only known when it runs.',
    );
  const pattern = patterns.length > 1 ? await choose(patterns) : patterns[0];
  const chosen = candidates.find(({ listed }) => listed.rule.match === pattern);
  if (!chosen) return null;
  return drafts.map((before) => ({
    before,
    after: before === target ? addRefusingRule(before, actions, chosen) : before,
  }));
}

function isProjects({ guard }: PolicyDraft): boolean {
  return guard.ref.file.scope === 'workspace';
}

function toOperation({ before, after }: PolicyChange): FileOperation {
  const path = before.guard.policy;
  return {
    kind: 'update',
    path,
    update(current) {
      if (current?.text === before.text) return { ...current, text: after.text };
      throw new EditError(`${path} changed while it was being edited. Try again.`);
    },
  };
}

function describeChange({ added, removed }: PolicyDraft, file: string): string {
  const describe = (rules: readonly ListedRule[]): string =>
    formatList(
      rules.map(({ rule }) =>
        [rule.decision, quote(rule.match), rule.on && `on ${rule.on}`].filter(Boolean).join(' '),
      ),
      'and',
    );
  if (added.length === 0) return `Removed ${describe(removed)} from ${file}.`;
  return `Added ${describe(added)} to ${file}${removed.length > 0 ? `, in place of ${describe(removed)}` : ''}.`;
}
