import { EditError, InputError } from '../../../text/errors';
import { quote } from '../../../text/format';
import {
  getProperties,
  parseJsonDocument,
  type JsonNode,
  type Property,
} from '../../../text/json-document';
import { decodeConfig } from '../loading/decode';
import type { AgyHandler, Config, EventEntry, MatcherGroup, HookEntry } from '../model';

/** Identifies a handler. Unlike its id, this stays valid after its group is split. */
export interface HandlerAddress {
  hook: string;
  event: string;
  /** Its position among the hook's handlers for that event. */
  index: number;
}

export interface LocatedHandler {
  event: EventEntry;
  handler: AgyHandler;
  /** Null under an event that takes handlers directly. */
  group: MatcherGroup | null;
}

export function parseConfig(text: string): Config {
  return decodeConfig(parseJsonDocument(text));
}

/** Every top-level property of that name. The last one wins. */
export function findDefinitions(root: JsonNode | null, name: string): Property[] {
  return getProperties(root).filter(({ key }) => key === name);
}

export function findHookEntry(config: Config, name: string): HookEntry {
  const hook = config.entries.find((entry) => entry.name === name);
  if (!hook) throw new InputError(`The file has no hook named ${quote(name)}.`);
  return hook;
}

export function getHandlerAddress(text: string, hook: string, handlerId: string): HandlerAddress {
  for (const { fact, handlers } of findHookEntry(parseConfig(text), hook).events) {
    const index = handlers.findIndex(({ id }) => id === handlerId);
    if (index !== -1) return { hook, event: fact.name, index };
  }
  throw new EditError(`${quote(hook)} no longer has that handler.`);
}

/** An edit to a merged group would also change which matchers and handlers the others inherit. */
export function createMergeError(hook: string, event: string): EditError {
  return new EditError(
    `${quote(hook)} has ${event} twice, and Antigravity merges the two. Combine them, or remove one, first.`,
  );
}

export function locateHandler(text: string, address: HandlerAddress): LocatedHandler {
  const { events } = findHookEntry(parseConfig(text), address.hook);
  const event = events.find(({ fact }) => fact.name === address.event);
  const handler = event?.handlers[address.index];
  if (!event || !handler) throw new Error(`An edit lost a handler of ${address.hook}`);
  const group = event.groups.find(({ handlers }) => handlers.includes(handler)) ?? null;
  return { event, handler, group };
}
