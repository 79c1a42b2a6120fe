import { PRESETS, type PresetRule, type RuleExample } from '../../src/runtime/guard/model';
import { PRESET_RULES } from '../../src/runtime/guard/rules';
import { code, fillPage, table } from '../markdown';

function describeExample(example: RuleExample): string {
  if ('command' in example) return code(example.command);
  if ('read' in example) return `Reading ${code(example.read)}`;
  return `Writing ${example.content ? `${code(example.content)} to ` : ''}${code(example.write)}`;
}

function describeRule({ id, decision, summary, harmful, harmless }: PresetRule): string[] {
  return [code(id), decision, summary, describeExample(harmful), describeExample(harmless)];
}

export function generate(): Record<string, string> {
  const head = ['Id', 'Decision', 'For a call that would', 'Stops', 'Passes'];
  return fillPage(
    'docs/reference/guard-rules.md',
    PRESETS.flatMap((preset) => [
      `## The ${preset} preset`,
      table(head, PRESET_RULES.filter((rule) => rule.preset === preset).map(describeRule)),
    ]),
  );
}
