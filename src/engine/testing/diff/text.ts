// The words of a comparison, which the terminal, CI and the editor share.
import { isFullyCovered } from '../../model/unchecked';
import type { Tone } from '../../replay/trace-text';
import { formatCount } from '../../text/format';
import { DIRECTIONS, type Change, type DiffProgress, type Direction, type HookDiff } from './model';

const TITLES: Record<Direction, string> = {
  weaker: 'Weaker',
  stricter: 'Stricter',
  other: 'Other changes',
};

export interface ChangeGroup {
  direction: Direction;
  title: string;
  changes: Change[];
}

export function groupChanges({ changes }: HookDiff): ChangeGroup[] {
  return DIRECTIONS.map((direction) => ({
    direction,
    title: TITLES[direction],
    changes: changes.filter((change) => change.direction === direction),
  })).filter((group) => group.changes.length > 0);
}

/** Such as "deny → pass". `width` lines up the arrows of several. */
export function formatTransition({ kind, before, after }: Change, width = 0): string {
  return kind === 'verdict' ? `${String(before).padEnd(width)} → ${after}` : kind;
}

/** Such as "guard, seen in 3 conversations". A change to a whole hook has named it already. */
export function formatOrigin({ kind, hook, scope, conversations }: Change): string {
  const place = [kind === 'hook' ? null : hook, scope && `in ${scope}`].filter(Boolean).join(' ');
  const seen = conversations > 0 && `seen in ${formatCount(conversations, 'conversation')}`;
  return [place, seen].filter(Boolean).join(', ');
}

export function summarizeDiff(diff: HookDiff): { text: string; tone: Tone } {
  const { revision, compared, skipped, changes, unchecked, isAhead } = diff;
  const isCovered = isFullyCovered(unchecked);
  const unsent =
    skipped === compared && changes.length === 0
      ? " None had to be sent, since their verdicts can't have changed."
      : '';
  const count =
    compared === 0
      ? `No event was compared with ${revision}.`
      : `${formatCount(compared, 'event')} compared with ${revision}.${unsent}`;
  const reversed = isAhead
    ? ` ${revision} has commits that this branch lacks, and what they changed is listed in reverse.`
    : '';
  if (changes.length > 0) return { text: count + reversed, tone: 'strong' };
  if (compared === 0) {
    const text = `There is no active hook to compare, here or at ${revision}.`;
    return { text: unchecked.length > 0 ? count : text, tone: 'caution' };
  }
  return isCovered
    ? { text: `No changes. ${count}`, tone: 'good' }
    : { text: `${count} They show no change, but not everything was compared.`, tone: 'caution' };
}

export function formatDiffProgress({ stage, done, total }: DiffProgress): string {
  if (stage === 'copying') return 'Copying both versions';
  return `${stage === 'comparing' ? 'Sending event' : 'Confirming difference'} ${Math.min(done + 1, total)} of ${total}`;
}
