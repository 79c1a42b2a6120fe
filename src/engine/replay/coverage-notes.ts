// Notes on the hooks that a replay never saw, which its own system can't know about.
import { acceptIgnored } from '../project/ignored';
import type { HookSet } from '../model/hook';
import { createNote, type Note, type Trace } from '../model/trace';
import { formatUnchecked } from '../model/unchecked';

const NOT_IN_PLAY = 'not-in-play';
const GAP_CODES = ['file-dropped', 'misplaced', 'unreadable', NOT_IN_PLAY];

/** Another agent's file is named only when no hook is declared, since it may then be the cause. */
export function describeSkipped({ skipped = [], context }: HookSet, trace: Trace): Note[] {
  return acceptIgnored(skipped, context)
    .filter(({ system }) => system === trace.system)
    .filter(({ level }) => level === 'warning' || trace.steps.length === 0)
    .map((item) =>
      createNote(item.level, NOT_IN_PLAY, formatUnchecked(item, context, 'Not in play')),
    );
}

/** Whether a file of hooks that are meant to run took no part in the replay. */
export function hasMissingHooks({ notes }: Trace): boolean {
  return notes.some(({ code, level }) => level !== 'info' && GAP_CODES.includes(code));
}
