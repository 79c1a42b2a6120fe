import { findEvent, SYSTEMS, type HookSystem } from '../../engine/index';
import type { CommonOptions } from '../options';

export interface ReplayCommandOptions extends CommonOptions {
  event?: string;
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

/** One system has `Stop` and another `stop`, so the likely systems come first in any letter case. */
export function eventNamed(
  name: string,
  likely: readonly HookSystem[],
): ReturnType<typeof findEvent> {
  const isLikely = likely.some(({ events }) =>
    events.some((event) => event.name.toLowerCase() === name.toLowerCase()),
  );
  return findEvent(name, isLikely ? likely : [...new Set([...likely, ...SYSTEMS])]);
}

/** The names in a list such as "PreToolUse, stop". Null for "all". */
export function eventsListed(list: string, likely: readonly HookSystem[]): string[] | null {
  if (list.trim().toLowerCase() === 'all') return null;
  return [...new Set(list.split(',').map((name) => eventNamed(name.trim(), likely).event.name))];
}
