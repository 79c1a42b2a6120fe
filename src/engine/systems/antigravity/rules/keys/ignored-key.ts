import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import type { Fix, PartialFinding } from '../../../../model/finding';
import { findClosest, quote } from '../../../../text/format';
import {
  getItems,
  getProperties,
  getString,
  type JsonNode,
  type Property,
} from '../../../../text/json-document';
import { removeMember } from '../../../../text/json-edits';
import { toSpan } from '../../../../text/span';
import { EVENTS } from '../../facts/events';
import { findFields, getScalarField, isKey } from '../../loading/go-fields';
import { selectsEveryTool } from '../../matcher';
import { isMetadataKey } from '../metadata-keys';
import { moveProperty } from '../restructure';
import {
  createExample,
  getHookObjects,
  type HookRule,
  type HookRuleInput,
  type HookObject,
} from '../rule';
import { isNestedHook } from './nested-hook';
import { isUnknownEvent } from './unknown-event';

const FIELDS: Record<HookObject['level'], string[]> = {
  hook: ['enabled', ...EVENTS.map(({ name }) => name)],
  group: ['matcher', 'hooks'],
  handler: ['type', 'command', 'timeout', 'prompt', 'model'],
};

/** Ignored keys that people expect to have an effect, and what to tell them. */
const KNOWN_KEYS: [key: RegExp, consequence: string, suggestion: string][] = [
  [
    /^(async|background)$/i,
    'The agent waits for the command.',
    'To run it in the background, end it with ">/dev/null 2>&1 &".',
  ],
  [
    /^env(ironment)?$/i,
    'These variables are not set.',
    'Put them before the command, as in "NAME=value ./script".',
  ],
  [
    /^(cwd|working_?dir(ectory)?)$/i,
    'The command runs in the folder of this file.',
    'Start it with "cd folder &&".',
  ],
  [/^args$/i, "The command doesn't get these arguments.", 'Put them in "command".'],
  [
    /^(if|when|tools?)$/i,
    "It doesn't limit when the hook runs.",
    'Use the "matcher" of a group, or test in the script.',
  ],
  [
    /^(enabled|disabled)$/i,
    "It doesn't disable anything.",
    'Put "enabled": false beside the events of the hook.',
  ],
  [/^timeout/i, "It doesn't set a time limit.", 'Give the handler a "timeout", in seconds.'],
  [/^(command|script|run)$/i, 'This command never runs.', 'Put it in a handler, under an event.'],
  [
    /^matcher$/i,
    "It doesn't limit when the hook runs.",
    'Put it beside "hooks", under PreToolUse or PostToolUse.',
  ],
  [
    /^(priority|order)$/i,
    'Hooks run in the order of their names.',
    'Rename the hooks to reorder them.',
  ],
];

export const ignoredKey: HookRule = {
  name: 'ignored-key',
  summary: 'A key that Antigravity ignores',
  doc: "Keys such as `async`, `env`, `cwd` or a handler's `enabled` load without complaint and do nothing. Those that were clearly meant to have an effect are warnings, and other unknown keys are hints. Descriptive keys such as `description` are left alone. Quick fixes remove the key, correct its spelling, or move it up to where it counts.",
  example: createExample({ notify: { Stop: [{ command: 'true', enabled: false }] } }),
  *check(input) {
    for (const object of getHookObjects(input.entry)) {
      for (const property of getProperties(object.node)) {
        if (!isIgnored(property, object.level)) continue;
        yield (
          checkMisnamedHandlerList(object, property) ?? reportIgnoredKey(input, object, property)
        );
      }
    }
  },
};

function isIgnored(property: Property, level: HookObject['level']): boolean {
  const { key, value } = property;
  if (!value || value.type === 'null' || FIELDS[level].some((field) => isKey(key, field)))
    return false;
  if (level === 'hook' && (isUnknownEvent(property) || isNestedHook(property))) return false;
  return !isMetadataKey(key) && !isDefaultValue(property);
}

/** Whether the value describes what Antigravity does anyway, like `"async": false`. */
function isDefaultValue({ key, value }: Property): boolean {
  if (isKey(key, 'matcher')) return selectsEveryTool(getString(value)) || value?.value === '.*';
  if (isKey(key, 'enabled')) return value?.value === true;
  return value?.value === false || value?.children?.length === 0;
}

/** Reports a group that lists its handlers under a key other than `hooks`. */
function checkMisnamedHandlerList(
  { level, node }: HookObject,
  { key, keyNode, value }: Property,
): PartialFinding | null {
  if (level !== 'group' || findFields(node, 'hooks').length > 0) return null;
  if (!getItems(value).some((item) => getScalarField(item, 'command'))) return null;
  return {
    severity: 'error',
    effect: 'never-runs',
    message: `Antigravity ignores ${quote(key)} in a group. These handlers never run.`,
    suggestion: 'Rename it to "hooks".',
    span: toSpan(keyNode),
    fixes: [createQuickFix('Rename to "hooks"', replaceWith(keyNode, '"hooks"'))],
  };
}

function reportIgnoredKey(
  input: HookRuleInput,
  object: HookObject,
  property: Property,
): PartialFinding {
  const { key, keyNode, node } = property;
  const closest = findClosest(key, FIELDS[object.level]);
  const intended =
    closest !== null && findFields(object.node, closest).length === 0 ? closest : null;
  const [, consequence, suggestion] = KNOWN_KEYS.find(([pattern]) => pattern.test(key)) ?? [];
  const isCommand = isKey(key, 'command');
  const isOnlyCommand = isCommand && input.entry.events.length === 0;
  return {
    severity: isOnlyCommand ? 'error' : consequence || intended ? 'warning' : 'hint',
    effect: isCommand ? 'never-runs' : 'risk',
    message: `Antigravity ignores ${quote(key)} in a ${object.level}.${consequence ? ` ${consequence}` : ''}`,
    suggestion: suggestion ?? (intended ? `Did you mean "${intended}"?` : 'Remove it.'),
    span: toSpan(keyNode),
    fixes: [
      ...(intended && !consequence
        ? [createQuickFix(`Rename to "${intended}"`, replaceWith(keyNode, `"${intended}"`))]
        : []),
      ...getMoveUpFixes(input, object, property),
      createQuickFix(`Remove ${quote(key)}`, removeMember(node)),
    ],
  };
}

function getMoveUpFixes(
  input: HookRuleInput,
  { group }: HookObject,
  { key, node, value }: Property,
): Fix[] {
  const move = (title: string, to: JsonNode | null): Fix[] =>
    to && findFields(to, key).length === 0
      ? [createQuickFix(title, ...moveProperty(input, node, to))]
      : [];
  if (isKey(key, 'enabled') && value?.type === 'boolean') {
    return move('Move "enabled" up, to disable the whole hook', input.entry.property.value);
  }
  return isKey(key, 'matcher') && value?.type === 'string'
    ? move('Move "matcher" up to the group', group)
    : [];
}
