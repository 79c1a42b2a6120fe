import type { HookEvent } from '../../../../model/trace';
import { isJsonObject, type JsonValue } from '../../../../text/json';
import { summarizeEvent } from '../../../../replay/event-summary';

/** An event must match every part that is given. Letter case is ignored. */
export interface EventFilter {
  event?: string | undefined;
  tool?: string | undefined;
  text?: string | undefined;
}

export function matchesFilter(event: HookEvent, filter: EventFilter): boolean {
  const matches = (wanted: string | undefined, actual: string | null): boolean =>
    !wanted || wanted.toLowerCase() === actual?.toLowerCase();
  return (
    matches(filter.event, event.name) &&
    (!filter.tool || matches(filter.tool, summarizeEvent(event, { workspaces: [] }).tool)) &&
    (!filter.text || containsText(event.payload, filter.text.toLowerCase()))
  );
}

/** `text` must be in lower case. */
export function containsText(value: JsonValue, text: string): boolean {
  if (typeof value === 'string') return value.toLowerCase().includes(text);
  if (!Array.isArray(value) && !isJsonObject(value)) return false;
  return Object.values(value).some((member) => containsText(member, text));
}
