// The values that a project file or a policy can hold at a path, for completions and hovers.
import type { Segment } from 'jsonc-parser';
import { getAllRules, getHooks, getProbeRules } from '../engine/index';
import {
  DECISION_SUMMARIES,
  PRESET_RULES,
  PRESET_SUMMARIES,
} from '../engine/systems/antigravity/index';
import type { DataDocument } from './document';
import { escapeMarkdown, formatCode } from './markdown';

export interface ValueChoice {
  value: string;
  /** Plain text, to show beside the value in a list. */
  detail?: string;
  markdown: string;
}

/** By the kind of file, and then by the path with `*` for each index. */
const CHOICES: Record<string, (document: DataDocument) => ValueChoice[]> = {
  'project require *': getHookChoices,
  'project ignore * hook': getHookChoices,
  'project ignore * rule': getRuleChoices,
  'policy presets *': getPresetChoices,
  'policy off *': getPresetRuleChoices,
  'policy commands * decision': getDecisionChoices,
  'policy files * decision': getDecisionChoices,
};

export function getValueChoices(document: DataDocument, path: readonly Segment[]): ValueChoice[] {
  const segments = path.map((segment) => (typeof segment === 'number' ? '*' : segment));
  return CHOICES[[document.file.kind, ...segments].join(' ')]?.(document) ?? [];
}

function getHookChoices({ set }: DataDocument): ValueChoice[] {
  const hooks = getHooks(set.files).filter(({ isRecorder }) => !isRecorder);
  // Of several hooks with one name, the first is in effect.
  const byName = new Map(hooks.toReversed().map((hook) => [hook.name, hook]));
  return [...byName.values()].reverse().map(({ name, scope, state, stateReason }) => ({
    value: name,
    detail: `${scope} hook, ${state}`,
    markdown: `${formatCode(name)}: ${scope} hook, **${state}**\n\n${escapeMarkdown(stateReason ?? '')}`,
  }));
}

function getRuleChoices(): ValueChoice[] {
  const checked = getAllRules().map(({ name, summary, doc }) => ({
    value: name,
    detail: summary.replaceAll('`', ''),
    markdown: `${summary}. ${doc}`,
  }));
  const probed = getProbeRules()
    .filter(({ name }) => !checked.some(({ value }) => value === name))
    .map(({ name, doc }) => ({ value: name, detail: 'Found by a probe', markdown: doc }));
  return [...checked, ...probed].sort((a, b) => (a.value < b.value ? -1 : 1));
}

function getPresetChoices(): ValueChoice[] {
  return Object.entries(PRESET_SUMMARIES).map(([value, detail]) => {
    const ids = PRESET_RULES.filter(({ preset }) => preset === value).map(({ id }) =>
      formatCode(id),
    );
    return { value, detail, markdown: `${detail}.\n\nIts rules: ${ids.join(', ')}.` };
  });
}

function getPresetRuleChoices(): ValueChoice[] {
  return PRESET_RULES.map(({ id, preset, decision, summary, harmful, harmless }) => {
    const verb = decision === 'deny' ? 'Denies' : 'Asks about';
    const detail = `${verb} a call that would ${summary}`;
    const markdown = [
      `${escapeMarkdown(detail)}. It is in the preset ${formatCode(preset)}.`,
      `**${verb}** ${formatExample(harmful)}`,
      `**Passes** ${formatExample(harmless)}`,
    ].join('\n\n');
    return { value: id, detail, markdown };
  });
}

function formatExample(example: (typeof PRESET_RULES)[number]['harmful']): string {
  if ('command' in example) return formatCode(example.command);
  if ('read' in example) return `reading ${formatCode(example.read)}`;
  return `writing ${example.content ? `${formatCode(example.content)} to ` : ''}${formatCode(example.write)}`;
}

function getDecisionChoices(): ValueChoice[] {
  return Object.entries(DECISION_SUMMARIES).map(([value, detail]) => ({
    value,
    detail,
    markdown: `${detail}.`,
  }));
}
