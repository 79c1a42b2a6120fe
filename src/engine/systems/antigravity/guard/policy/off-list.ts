import { RUNTIME_RULES } from '../../../../../runtime/guard/formats';
import { PRESETS } from '../../../../../runtime/guard/model';
import { PRESET_RULES } from '../../../../../runtime/guard/rules';
import { createQuickFix } from '../../../../check/rules/rule';
import { createSpellingFix } from '../../../../check/rules/spelling';
import type { PartialFinding } from '../../../../model/finding';
import { quote } from '../../../../text/format';
import { removeMember } from '../../../../text/json-edits';
import { getListItems, type PolicyInput } from './input';

const CONSEQUENCE = 'The entry turns nothing off.';

export function* checkOffList({ policy, root }: PolicyInput): Generator<PartialFinding> {
  const ids = PRESET_RULES.map(({ id }) => id);
  for (const node of getListItems(root, 'off')) {
    const id = node.value as string;
    const known = PRESET_RULES.find((rule) => rule.id === id);
    if (known && policy.presets.includes(known.preset)) continue;
    const removal = createQuickFix('Remove this entry', removeMember(node));
    const [fault, suggestion] = known
      ? [`${quote(id)} is of the preset "${known.preset}", which isn't in use.`, 'Remove it.']
      : explainOtherName(id);
    const spelling = suggestion
      ? { suggestion, fixes: [] }
      : createSpellingFix(node, ids, "Each refusal ends with its rule's id.");
    yield {
      severity: known ? 'hint' : 'warning',
      effect: 'risk',
      message: `${fault} ${CONSEQUENCE}`,
      suggestion: spelling.suggestion,
      span: node,
      fixes: [...spelling.fixes, removal],
    };
  }
}

function explainOtherName(id: string): [fault: string, suggestion?: string] {
  if (PRESETS.some((preset) => preset === id))
    return [
      `${quote(id)} is a preset, not a rule.`,
      'List the presets that you want in "presets".',
    ];
  if (/^(commands|files)\[\d+\]$/.test(id))
    return [`${quote(id)} is one of this policy's own rules.`, 'Remove that rule instead.'];
  if (Object.values<string>(RUNTIME_RULES).includes(id))
    return [`${quote(id)} can't be turned off.`, 'Fix the cause that its refusal names.'];
  return [`No preset has a rule ${quote(id)}.`];
}
