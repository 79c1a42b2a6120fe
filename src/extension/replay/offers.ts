import {
  getHandlers,
  getSystem,
  getSystemsInUse,
  planEvent,
  translateEvent,
  type EventInfo,
  type HookEvent,
  type HookSet,
  type HookSystem,
  type ToolInfo,
} from '../../engine/index';
import { reachOf, type ReplayTarget } from './target';

export interface EventOffer {
  system: HookSystem;
  event: EventInfo;
  /** How many of the target's handlers it could run. */
  handlers: number;
}

/** The events that are worth replaying on a target: its own, or with no target all, busiest first. */
export function eventOffers(set: HookSet, target: ReplayTarget): EventOffer[] {
  const declared = getHandlers(set.files).filter(reachOf(target, set));
  const all = getSystemsInUse(set).flatMap((system) =>
    system.events.map((event) => ({
      system,
      event,
      handlers: countPlanned(set, target, system.id, event.name, null),
    })),
  );
  const own = all.filter(({ system, event }) =>
    declared.some(({ hook, handler }) => hook.system === system.id && handler.event === event.name),
  );
  const isNarrowed = Boolean(target.file ?? target.hook ?? target.event) && own.length > 0;
  return (isNarrowed ? own : all).sort((a, b) => Number(b.handlers > 0) - Number(a.handlers > 0));
}

export function toolOffers(
  set: HookSet,
  target: ReplayTarget,
  { system, event }: EventOffer,
): { tool: ToolInfo; handlers: number }[] {
  return system
    .getTools(set.context)
    .map((tool) => ({
      tool,
      handlers: countPlanned(set, target, system.id, event.name, tool.name),
    }))
    .sort((a, b) => Number(b.tool.isCurrent) - Number(a.tool.isCurrent));
}

/** The event in the terms of the target's system; null if it has no counterpart there. */
export function forTarget(event: HookEvent, set: HookSet, target: ReplayTarget): HookEvent | null {
  const file = set.files.find(({ path }) => path === target.file);
  return file ? translateEvent(getSystem(file.system), event) : event;
}

function countPlanned(
  set: HookSet,
  target: ReplayTarget,
  system: string,
  event: string,
  tool: string | null,
): number {
  return planEvent(set, system, event, tool).filter(reachOf(target, set)).length;
}
