// The options of `hookbench replay`, and how an event name in them is matched to a system.
import {
  findEvent,
  formatList,
  InputError,
  isSameEvent,
  quote,
  SYSTEMS,
  type EventId,
  type HookSystem,
  type Try,
} from '../../engine/index';
import type { CommonOptions } from '../options';

export interface ReplayCommandOptions extends CommonOptions {
  /** From --command, --read, --write and --prompt. */
  tries: Try[];
  expect?: string;
  event?: string;
  system?: string;
  tool?: string;
  last?: boolean;
  conversation?: string;
  events?: string;
  traces?: boolean;
  hook?: string;
  dryRun?: boolean;
  reroot?: boolean;
  sdk?: string;
  python?: string;
}

/** Where the event names on a command line are looked up. */
export interface EventScope {
  /** The system that `--system` names. No other is searched then. */
  named: HookSystem | null;
  /** The systems that are searched before the others. */
  likely: readonly HookSystem[];
}

/** One system has `Stop` and another `stop`, so a likely system wins in any letter case. */
export function parseEvent(name: string, { named, likely }: EventScope): EventId {
  const hasEvent = ({ events }: HookSystem): boolean =>
    events.some((event) => event.name.toLowerCase() === name.toLowerCase());
  const other = named && !hasEvent(named) && SYSTEMS.find(hasEvent);
  if (other) {
    throw new InputError(
      `${named.title} has no event ${quote(name)}. Did you mean --system ${other.id}?`,
    );
  }
  const searched = likely.some(hasEvent) ? likely : [...new Set([...likely, ...SYSTEMS])];
  const { system, event } = findEvent(name, named ? [named] : searched);
  return { system: system.id, name: event.name };
}

/** The events in a list such as "PreToolUse, stop". Null for "all". */
export function parseEventList(list: string, scope: EventScope): EventId[] | null {
  if (list.trim().toLowerCase() === 'all') return null;
  return list
    .split(',')
    .map((name) => parseEvent(name.trim(), scope))
    .filter((event, at, all) => all.findIndex((other) => isSameEvent(other, event)) === at);
}

export function formatEventNames(events: readonly EventId[], conjunction: 'and' | 'or'): string {
  return formatList(
    events.map(({ name }) => name),
    conjunction,
  );
}
