import type { HandlerRef, HookSet } from '../model/hook';
import { planEvent } from '../replay/session';
import { getSystem } from '../systems/registry';
import { formatList, quote } from '../text/format';
import type { EditPreview } from './foresee';
import { editingOf } from './plan';

const MOST_NAMED = 5;

/** For each event, the hooks that the one named `from`, and later `to`, trades places with. */
export function orderRemarks(
  { place, before, after }: EditPreview,
  from: string,
  to: string,
): string[] {
  const remarks = getSystem(place.system).events.flatMap(({ name: event }) => {
    const sidesIn = (set: HookSet, name: string): Sides =>
      sidesOf(planEvent(set, place.system, event, null), name);
    const [was, now] = [sidesIn(before, from), sidesIn(after, to)];
    const moves = [
      ['before', now.later.filter((name) => was.earlier.includes(name)), 'after'],
      ['after', now.earlier.filter((name) => was.later.includes(name)), 'before'],
    ] as const;
    return moves
      .filter(([, passed]) => passed.length > 0)
      .map(
        ([side, passed, other]) =>
          `On ${event}, ${quote(to)} will run ${side} ${namesOf(passed)}, no longer ${other}.`,
      );
  });
  return remarks.length > 0 ? [...remarks, editingOf(place).ordering(after.context)] : [];
}

interface Sides {
  earlier: string[];
  later: string[];
}

function sidesOf(order: readonly HandlerRef[], name: string): Sides {
  const names = [...new Set(order.map(({ hook }) => hook.name))];
  const at = names.indexOf(name);
  return at === -1
    ? { earlier: [], later: [] }
    : { earlier: names.slice(0, at), later: names.slice(at + 1) };
}

function namesOf(names: readonly string[]): string {
  const rest = names.length - MOST_NAMED;
  const shown = names.slice(0, MOST_NAMED).map(quote);
  return formatList(rest > 0 ? [...shown, `${rest} more`] : shown, 'and');
}
