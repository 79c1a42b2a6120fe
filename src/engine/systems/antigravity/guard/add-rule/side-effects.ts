// Finds what a new rule does beyond the one call that it was written for.
import type { Action, Refusal } from '../../../../../runtime/guard/model';
import { PRESET_RULES } from '../../../../../runtime/guard/rules';
import type { Context } from '../../../../model/context';
import { quoteForSh } from '../../../../shell/quote';
import { formatNames, quote } from '../../../../text/format';
import { formatPath } from '../../../../text/paths';
import type { PolicyDraft } from './draft';

const STRICTNESS = [undefined, 'ask', 'deny'];

/** Sentences to confirm before the policy changes. */
export function findSideEffects(
  before: PolicyDraft,
  after: PolicyDraft,
  actions: readonly Action[],
  context: Context,
): string[] {
  const [workspace = ''] = before.places.workspaces;
  const toCall = (line: string): Action[] => [
    { kind: 'command', line, folder: workspace, shell: 'sh' },
  ];
  const rank = (refusal: Refusal | null): number => STRICTNESS.indexOf(refusal?.decision);
  const isWeaker = (line: string): boolean =>
    rank(after.decide(toCall(line))) < rank(before.decide(toCall(line)));
  const lines = actions.flatMap((action) => (action.kind === 'command' ? action.line : []));
  const warnings: string[] = [];
  for (const { rule, subject } of after.added) {
    const match = quote(rule.match);
    if ('file' in subject) {
      if (rule.decision === 'allow' && lines.length > 0)
        warnings.push(
          `The exception is for ${match}, and lets any command or tool ${rule.on} there.`,
        );
      continue;
    }
    const alone = subject.command.map(quoteForSh).join(' ');
    if (rule.decision === 'allow' && !before.decide(toCall(alone))) {
      warnings.push(
        `This call was refused for what surrounds ${match}, such as its input or its folder. The exception covers that command in any line.`,
      );
    } else if (rule.decision === 'ask' && isWeaker(`${alone} --force`)) {
      warnings.push(
        `Your rules come before the presets, so ${quote(`${rule.match} --force`)} will be asked about too, and no longer denied.`,
      );
    }
    if (rule.match.includes(workspace))
      warnings.push(
        `${match} names this machine's folder, so it won't match in another copy of the project.`,
      );
  }
  const weakened = PRESET_RULES.flatMap(({ harmful }) =>
    'command' in harmful ? harmful.command : [],
  )
    .filter((line) => !lines.includes(line))
    .filter(isWeaker);
  if (weakened.length > 0)
    warnings.push(`The guard will also be less strict about ${formatNames(weakened)}.`);
  for (const { rule } of after.removed.filter((it) => it.rule.reason))
    warnings.push(
      `This replaces the rule ${quote(rule.match)}, whose reason is ${quote(rule.reason ?? '')}.`,
    );
  if (after.guard.ref.file.root === null)
    warnings.push(`${formatPath(after.guard.policy, context)} applies to all your projects.`);
  return warnings;
}
