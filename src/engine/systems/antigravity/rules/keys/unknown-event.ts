import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import type { Fix } from '../../../../model/finding';
import { findClosest, formatList, quote } from '../../../../text/format';
import {
  getItems,
  getProperties,
  type JsonNode,
  type Property,
} from '../../../../text/json-document';
import { removeMember } from '../../../../text/json-edits';
import { toSpan } from '../../../../text/span';
import { EVENTS, findEventFact, type EventFact } from '../../facts/events';
import { mapForeignEvent } from '../../facts/other-agents';
import { findFields, getClearableField, isKey } from '../../loading/go-fields';
import { isMetadataKey } from '../metadata-keys';
import { unwrapGroup, wrapHandler } from '../restructure';
import { createExample, type HookRule, type HookRuleInput } from '../rule';

const NAMES = EVENTS.map(({ name }) => name);
const HOOK_SHAPE = '{"my-hook": {"PreToolUse": [{"matcher": "…", "hooks": […]}]}}';

export const unknownEvent: HookRule = {
  name: 'unknown-event',
  summary: "Another agent's event, or a misspelled one",
  doc: 'Antigravity ignores an event that it does not know. That is an error when the hook has nothing else to run, and otherwise a warning, since the file may serve two agents. The quick fix changes to the nearest event, and to the shape that it takes. The script must still be adapted to that event’s payload.',
  example: createExample({ context: { UserPromptSubmit: [{ command: 'true' }] } }),
  *check(input) {
    const { property: hook, events } = input.entry;
    const runsNothing = events.every(({ handlers }) => handlers.length === 0);
    for (const property of getProperties(hook.value).filter(isUnknownEvent)) {
      const { key, keyNode, node } = property;
      const foreign = mapForeignEvent(key);
      const intended = findEventFact(
        foreign === undefined ? (findClosest(key, NAMES) ?? '') : (foreign ?? ''),
      );
      const reason = foreign === undefined ? 'is not an event' : "is another agent's event";
      const [problem, suggestion] = isKey(key, 'hooks')
        ? [
            `The hook ${quote(input.entry.name)} has handlers, but no event.`,
            `Use the shape ${HOOK_SHAPE}.`,
          ]
        : [`${quote(key)} ${reason}.`, suggestEvent(intended, foreign !== undefined)];
      yield {
        severity: runsNothing ? 'error' : 'warning',
        effect: 'never-runs',
        message: `${problem} These handlers never run.`,
        suggestion,
        span: toSpan(keyNode),
        fixes: [
          ...(intended ? getRenameFixes(input, property, intended) : []),
          createQuickFix(`Remove ${quote(key)}`, removeMember(node)),
        ],
      };
    }
  },
};

/** A hook's key that holds handlers or groups, under a name that Antigravity doesn't know. */
export function isUnknownEvent({ key, value }: Property): boolean {
  if (isKey(key, 'enabled') || isMetadataKey(key) || NAMES.some((name) => isKey(key, name)))
    return false;
  const isLoneHandler = mapForeignEvent(key) !== undefined && getClearableField(value, 'command');
  const isEventLike = mapForeignEvent(key) !== undefined || findClosest(key, NAMES) !== null;
  const isHandlerLike = (item: JsonNode): boolean =>
    ['command', 'hooks', 'prompt', 'matcher'].some((field) => findFields(item, field).length > 0);
  return (
    Boolean(isLoneHandler) ||
    getItems(value).some((item) => item.type === 'object' && (isEventLike || isHandlerLike(item)))
  );
}

function suggestEvent(intended: EventFact | undefined, isForeign: boolean): string {
  if (intended && isForeign)
    return `The closest in Antigravity is ${intended.name}, which fires ${intended.fires}.`;
  if (intended) return `Did you mean ${intended.name}?`;
  return `${isForeign ? 'Antigravity has none like it. Its' : 'The'} events are ${formatList(NAMES, 'and')}.`;
}

function getRenameFixes(
  input: HookRuleInput,
  { keyNode, value }: Property,
  intended: EventFact,
): Fix[] {
  // A second key of that name would silently replace the first.
  if (findFields(input.entry.property.value, intended.name).length > 0) return [];
  if (value?.type !== 'array') return [];
  const restructured = getItems(value).flatMap((item) => {
    const handlers = getItems(getClearableField(item, 'hooks')?.value ?? null);
    if (handlers.length > 0) return intended.hasTool ? [] : [unwrapGroup(input, item)];
    return intended.hasTool && getClearableField(item, 'command') ? [wrapHandler(input, item)] : [];
  });
  return [
    createQuickFix(
      `Change to ${intended.name}`,
      replaceWith(keyNode, `"${intended.name}"`),
      ...restructured,
    ),
  ];
}
