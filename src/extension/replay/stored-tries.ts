// The form in which the panel's event and the list of tries outlast a reload.
import { isJsonObject, OUTCOMES, SYSTEMS, type JsonValue } from '../../engine/index';
import type { Draft } from '../../webview/replay/protocol';
import type { ReplayRequest, TryVerdict } from './try-list';

const VERSION = 1;
/** The editor's storage is meant for small values, so a longer payload lasts only until a reload. */
const MAX_LENGTH = 100_000;

export interface StoredTries {
  shown: (ReplayRequest & { draft: Draft | null }) | null;
  /** Newest first. */
  tries: (ReplayRequest & { verdict: TryVerdict | null })[];
}

export function toStoredTries({ shown, tries }: StoredTries): StoredTries & { version: number } {
  const isSmall = (item: object): boolean => JSON.stringify(item).length <= MAX_LENGTH;
  return {
    version: VERSION,
    shown: shown && isSmall(shown) ? shown : null,
    tries: tries
      .map(({ event, target, notes, verdict }) => ({ event, target, notes, verdict }))
      .filter(isSmall),
  };
}

/** Leaves out what another version stored, or an event that this one doesn't have. */
export function readStoredTries(stored: JsonValue | undefined): StoredTries {
  if (!isJsonObject(stored) || stored.version !== VERSION) return { shown: null, tries: [] };
  const tries = Array.isArray(stored.tries) ? stored.tries.filter(isRequest) : [];
  return { shown: isRequest(stored.shown) ? stored.shown : null, tries } as unknown as StoredTries;
}

function isRequest(item: JsonValue | undefined): boolean {
  if (!isJsonObject(item) || !isJsonObject(item.event)) return false;
  const { event, target, notes, verdict } = item;
  const system = SYSTEMS.find(({ id }) => id === event.system);
  return (
    Boolean(system?.events.some(({ name }) => name === event.name)) &&
    isJsonObject(event.payload) &&
    isJsonObject(target) &&
    Array.isArray(notes) &&
    (!isJsonObject(verdict) || OUTCOMES.some((outcome) => outcome === verdict.outcome))
  );
}
