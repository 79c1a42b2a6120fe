// Recognizes another agent's hooks in a JSON file. Both the rules and the import use it.

import { AGENTS, getCanonicalEvent, type AgentId } from '../../../agents/agents';
import {
  getItems,
  getProperties,
  getString,
  type JsonNode,
  type Property,
} from '../../../text/json-document';
import { EVENTS } from '../facts/events';
import { mapForeignEvent } from '../facts/other-agents';
import { getScalarField, isKey } from '../loading/go-fields';
import { getAlternatives, getSelectedTools } from '../rules/matchers/parsed-matcher';

export function isEventList({ key, value }: Property): boolean {
  const isEvent = EVENTS.some(({ name }) => isKey(key, name)) || mapForeignEvent(key) !== undefined;
  return isEvent && value?.type === 'array';
}

/** The properties of every top-level `hooks` key. Pasting several snippets repeats that key. */
export function getWrappedProperties(root: JsonNode | null): Property[] {
  return getProperties(root).flatMap(({ key, value }) =>
    key === 'hooks' ? getProperties(value) : [],
  );
}

/** The events of a file in another agent's shape: those under `hooks`, and those at the top. */
export function getForeignEvents(root: JsonNode | null): Property[] {
  return [
    ...getWrappedProperties(root).filter(({ value }) => value?.type === 'array'),
    ...getProperties(root).filter(isEventList),
  ];
}

/** Whether events in another agent's layout use Antigravity's own event or tool names. */
export function areAntigravityEvents(events: readonly Property[]): boolean {
  return (
    events.some(({ key }) => /^P(re|ost)Invocation$/i.test(key)) ||
    events.flatMap(getMatchers).some(isAntigravityTool)
  );
}

export function getMatchers({ value }: Property): string[] {
  const matchers = getItems(value).flatMap(
    (group) => getString(getScalarField(group, 'matcher')) ?? [],
  );
  return matchers.flatMap(getAlternatives);
}

/** False for a name that Gemini CLI has too, since that doesn't identify the agent. */
function isAntigravityTool(name: string): boolean {
  const isShared = Object.values(AGENTS.gemini.tools).some(({ names }) => names.includes(name));
  return /^\w+$/.test(name) && !isShared && getSelectedTools(name).length > 0;
}

/** Whether a top-level property is a hook in Antigravity's own layout, valid or not. */
export function isNamedHook({ key, value }: Property): boolean {
  const fields = getProperties(value);
  const isHooksField = (field: Property): boolean =>
    isKey(field.key, 'enabled') ||
    isEventList(field) ||
    getItems(field.value).some(({ type }) => type === 'object');
  return key !== 'hooks' && key !== 'hooksConfig' && fields.some(isHooksField);
}

/**
 * Gemini CLI has its own event names. Claude Code and Codex differ only by folder or by a keyword.
 */
export function guessAgent(events: readonly string[], text: string, folderName: string): AgentId {
  const countEvents = (id: AgentId): number =>
    events.filter((event) => getCanonicalEvent(AGENTS[id], event)).length;
  const lead = countEvents('gemini') - countEvents('claude');
  if (lead > 0 || (lead === 0 && folderName === '.gemini')) return 'gemini';
  if (folderName === '.claude') return 'claude';
  if (folderName === '.codex' || /apply_patch|\.codex\//.test(text)) return 'codex';
  return lead === 0 && text.includes('GEMINI_') ? 'gemini' : 'claude';
}
