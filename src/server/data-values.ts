// The values that a project file or a policy can hold at a path, for completions and hovers.
import type { Segment } from 'jsonc-parser';
import { getAllRules, getHooks, getProbeRules } from '../engine/index';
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
