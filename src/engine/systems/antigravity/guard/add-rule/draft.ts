// A guard's policy while rules are added to it, and what the guard would then decide.
import { decide } from '../../../../../runtime/guard/decide';
import { matchesCommand, matchesFile } from '../../../../../runtime/guard/match';
import type {
  Action,
  FileRule,
  GuardContext,
  Policy,
  Refusal,
} from '../../../../../runtime/guard/model';
import { parsePolicy } from '../../../../../runtime/guard/policy';
import type { Context } from '../../../../model/context';
import { InputError } from '../../../../text/errors';
import type { JsonObject } from '../../../../text/json';
import type { JsonNode } from '../../../../text/json-document';
import { insertRecord, removeMembers } from '../../../../text/json-edits';
import { formatPath } from '../../../../text/paths';
import { readSource } from '../../../../text/source-file';
import { applyTextEdits, createPositionFinder } from '../../../../text/span';
import { HIDES } from '../policy/hidden-rules';
import { getListItems, type RuleList } from '../policy/input';
import { getCallWorkspaces, type PlannedGuard } from './offers';

/** One simple command's words, or one use of a file. */
export type Subject = { command: string[] } | { file: NonNullable<Refusal['file']> };

export interface ListedRule {
  list: RuleList;
  rule: FileRule;
}

/** A change gives a new draft. */
export class PolicyDraft {
  readonly policy: Policy;
  private readonly root: JsonNode;

  private constructor(
    readonly guard: PlannedGuard,
    readonly text: string,
    readonly places: GuardContext,
    private readonly context: Context,
    readonly added: readonly (ListedRule & { subject: Subject })[] = [],
    readonly removed: readonly ListedRule[] = [],
  ) {
    const { policy, root, problems } = parsePolicy(text);
    const [problem] = problems;
    if (!policy || !root) {
      const { line } = createPositionFinder(text)(problem?.span.offset ?? 0);
      const name = formatPath(guard.policy, context);
      throw new InputError(`No rule was added. ${name}, line ${line}: ${problem?.message}`);
    }
    [this.policy, this.root] = [policy, root];
  }

  /** The saved policy, for calls in the workspace of `payload`. Throws if it is broken. */
  static load(guard: PlannedGuard, payload: JsonObject, context: Context): PolicyDraft {
    const { home, platform, env } = context;
    const workspaces = getCallWorkspaces(payload, context);
    const places = { workspaces, home, platform, env, ownFiles: [guard.policy, guard.runtime] };
    let text: string;
    try {
      ({ text } = readSource(guard.policy));
    } catch (error) {
      const name = formatPath(guard.policy, context);
      throw new InputError(`No rule was added. ${name} ${(error as Error).message}.`);
    }
    return new PolicyDraft(guard, text, places, context);
  }

  decide(actions: readonly Action[]): Refusal | null {
    return decide(actions, this.policy, this.places);
  }

  /** Without the rules of the same pattern that this one would hide. */
  removeReplaced({ list, rule }: ListedRule): PolicyDraft {
    const isReplaced = (old?: FileRule): boolean =>
      old?.match === rule.match && HIDES[list](rule, old);
    const rules = this.policy[list];
    const nodes = getListItems(this.root, list).filter((_, at) => isReplaced(rules[at]));
    const removed = [
      ...this.removed,
      ...rules.filter(isReplaced).map((old) => ({ list, rule: old })),
    ];
    const text = applyTextEdits(this.text, removeMembers(nodes));
    return new PolicyDraft(this.guard, text, this.places, this.context, this.added, removed);
  }

  /** The rule goes last, unless a rule that matches the subject would then hide it. */
  insert(listed: ListedRule, subject: Subject): PolicyDraft {
    const { list, rule } = listed;
    const at = this.policy[list].findIndex((old) => this.matches(old, subject));
    const edit = insertRecord(this.text, this.root, list, { ...rule }, at < 0 ? undefined : at);
    const [text, added] = [
      applyTextEdits(this.text, [edit]),
      [...this.added, { ...listed, subject }],
    ];
    return new PolicyDraft(this.guard, text, this.places, this.context, added, this.removed);
  }

  /** Where the first added rule is, or else the start of the file. */
  findAddedOffset(): number {
    const [first] = this.added;
    if (!first) return 0;
    const { list, rule } = first;
    const at = this.policy[list].findIndex(
      ({ match, decision }) => match === rule.match && decision === rule.decision,
    );
    return getListItems(this.root, list)[at]?.offset ?? 0;
  }

  private matches(rule: FileRule, subject: Subject): boolean {
    if ('command' in subject) return matchesCommand(rule, subject.command, this.places.home);
    return matchesFile(rule.match, subject.file.path, this.places);
  }
}
