// Finds a policy that refuses nothing, and rules about tools that the guard is never sent.
import type { ToolKind } from '../../../../agents/agents';
import type { PartialFinding } from '../../../../model/finding';
import { formatList, quote } from '../../../../text/format';
import { formatPath } from '../../../../text/paths';
import { appliesTo } from '../../facts/fact';
import { TOOL_MAPPINGS } from '../../facts/other-agents';
import { TOOLS } from '../../facts/tools';
import { compileMatcher } from '../../matcher';
import { GUARD_EVENT } from '../handler';
import { getListItems, locateRules, RULE_LISTS, type PolicyInput } from './input';

const TOOL_KINDS: Record<'command' | 'read' | 'write', readonly ToolKind[]> = {
  command: ['shell'],
  read: ['read'],
  write: ['write', 'edit'],
};

export function* checkEffect(input: PolicyInput): Generator<PartialFinding> {
  const { policy, root, readers, context } = input;
  const common = { severity: 'warning', effect: 'risk' } as const;
  const whole = { offset: root.offset, length: 1 };
  const hookFile = formatPath(readers[0]?.file.path ?? '', context);
  const refusing = RULE_LISTS.flatMap((list) =>
    locateRules(input, list).map((located) => ({ ...located, list })),
  ).filter(({ rule }) => rule.decision !== 'allow');
  if (policy.presets.length === 0 && refusing.length === 0) {
    const message = 'The policy has no preset, and no rule that refuses. Every call passes.';
    yield { ...common, message, suggestion: 'Add a rule or a preset.', span: whole };
  }
  if (!readers.some(({ handler }) => handler.event === GUARD_EVENT)) {
    const message = `The guard doesn't run on ${GUARD_EVENT}. It can't stop any call.`;
    yield { ...common, message, suggestion: `Move its handler in ${hookFile}.`, span: whole };
    return;
  }
  const [command, read, write] = Object.values(TOOL_KINDS).map((it) => findUnsentTools(it, input));
  const unsent = { command, read, write };
  const isSentFiles = [...TOOL_KINDS.read, ...TOOL_KINDS.write].some(
    (kind) => findUnsentTools([kind], input).length === 0,
  );
  const idle = policy.presets.filter(
    (it) => command?.length && (it === 'commands' || !isSentFiles),
  );
  if (idle.length > 0) {
    yield {
      ...common,
      message: `The hook's matcher leaves out ${formatList(command ?? [], 'and')}. The guard won't see the calls that ${formatList(idle.map(quote), 'and')} should stop.`,
      suggestion: `Widen the matcher in ${hookFile}.`,
      span: getListItems(root, 'presets')[0]?.parent ?? whole,
    };
  }
  for (const { list, rule, matchNode } of refusing) {
    const uses =
      list === 'commands'
        ? (['command'] as const)
        : rule.on
          ? [rule.on]
          : (['read', 'write'] as const);
    const tools = uses.flatMap((use) => unsent[use] ?? []);
    if (tools.length === 0) continue;
    yield {
      ...common,
      message: `The hook's matcher leaves out ${formatList(tools, 'and')}. This rule doesn't apply to those calls.`,
      suggestion: `Widen the matcher in ${hookFile}.`,
      span: matchNode,
    };
  }
}

/** The current tools of these kinds that no handler of the guard is run for. */
function findUnsentTools(kinds: readonly ToolKind[], { readers, context }: PolicyInput): string[] {
  const matchers = readers
    .filter(({ handler }) => handler.event === GUARD_EVENT)
    .map(({ handler }) => compileMatcher(handler.matcher));
  return TOOLS.filter((tool) => appliesTo(tool, context))
    .map(({ name }) => name)
    .filter((name) => kinds.some((kind) => kind === TOOL_MAPPINGS[name]?.kind))
    .filter((name) => !matchers.some((matcher) => matcher.matches(name)));
}
