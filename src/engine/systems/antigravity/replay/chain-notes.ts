import type { Context } from '../../../model/context';
import { createNote, type Note } from '../../../model/trace';
import { quote } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { formatPath } from '../../../text/paths';
import { BEHAVIOURS } from '../facts/behaviours';
import type { EventFact } from '../facts/events';
import { appliesTo, INFERRED } from '../facts/fact';
import { findToolFact, getAliases } from '../facts/tools';
import { compileMatcher } from '../matcher';
import type { AgyFile } from '../model';
import { ENDS_CHAIN, type Answer } from './verdict';

/** Why a matcher leaves a tool out; null if it selects it. */
export function explainMismatch(pattern: string | null, tool: string): Note | null {
  const matcher = compileMatcher(pattern);
  if (pattern === null || matcher.selects(tool)) return null;
  if (matcher.exceededLimit) {
    const text = `The verdict leaves this handler out, though the host may run it: its matcher is ${matcher.exceededLimit}.`;
    return createNote('warning', 'matcher', text);
  }
  if (matcher.error !== null) {
    const text = `The matcher ${quote(pattern)} is not a valid Go regex (${matcher.error}), so it never matches.`;
    return createNote('warning', 'matcher', text);
  }
  if (tool === '') {
    const text = `The payload has no toolCall.name, so the matcher ${quote(pattern)} can't match.`;
    return createNote('warning', 'matcher', text);
  }
  const known = findToolFact(tool);
  const alias = known && getAliases(known).find((name) => matcher.selects(name));
  const hint = alias ? ` It selects ${alias}, this tool's name in other versions; name both.` : '';
  const text = `The matcher ${quote(pattern)} doesn't match the whole name ${quote(tool)}.${hint}`;
  return createNote(alias ? 'warning' : 'info', 'matcher', text);
}

/** What keeps hooks out of the steps altogether, and so would otherwise go unseen. */
export function* fileNotes(
  files: readonly AgyFile[],
  event: EventFact,
  context: Context,
): Generator<Note> {
  for (const { path, discovery: standing, loads, failure, entries } of files) {
    const file = formatPath(path, context);
    if (standing === 'misplaced') {
      yield createNote(
        'warning',
        'misplaced',
        `Antigravity doesn't read ${file}, so its hooks don't run.`,
      );
      continue;
    }
    if (failure) {
      yield loads === null
        ? createNote(
            'warning',
            'unreadable',
            `The hooks of ${file} are left out: ${failure.reason}.`,
          )
        : createNote(
            'error',
            'file-dropped',
            `Antigravity drops ${file}, with all its hooks: ${failure.reason}.`,
          );
      continue;
    }
    for (const { name, events } of entries) {
      const groups = events.find(({ fact }) => fact === event)?.groups ?? [];
      if (!groups.some(({ strayCommand }) => strayCommand !== null)) continue;
      const text = `${quote(name)} in ${file} has a command directly under ${event.name}, which never runs. Wrap it in "hooks": […].`;
      yield createNote('error', 'handler-without-group', text);
    }
  }
}

/** What follows from several handlers answering one event. */
export function* chainNotes(
  answers: readonly Answer[],
  event: EventFact,
  { invocationNum }: JsonObject,
  context: Context,
): Generator<Note> {
  const hooks = new Set(answers.map(({ hook }) => hook));
  if (hooks.size > 1 && appliesTo(BEHAVIOURS.orderVaries, context)) {
    yield createNote(
      'warning',
      'order-varies',
      'In this version the order of named hooks varies from call to call. This is one possible order.',
    );
  }
  if (hooks.size < answers.length) {
    yield createNote(
      'info',
      'inferred',
      `The handlers of one hook run in the order written. ${INFERRED}`,
    );
  }
  const outcomes = new Set(answers.map(({ outcome }) => outcome).filter(Boolean));
  if (outcomes.size > 1 && !ENDS_CHAIN.some((outcome) => outcomes.has(outcome))) {
    yield createNote(
      'info',
      'inferred',
      `The hooks disagree, and the strictest answer holds. ${INFERRED}`,
    );
  }
  if (answers.filter(({ injected }) => injected.length > 0).length > 1) {
    yield createNote('info', 'inferred', `The injected steps add up, in order. ${INFERRED}`);
  }
  const rewriter = answers
    .slice(1)
    .find(({ overwrite }) => Object.keys(overwrite ?? {}).length > 0);
  if (rewriter) {
    yield createNote(
      'warning',
      'late-rewrite',
      `${quote(rewriter.hook)} rewrites the arguments after earlier handlers have judged them. They never see the result.`,
    );
  }
  if (event.name === 'PreInvocation' && answers.length > 0) {
    const sofar =
      typeof invocationNum === 'number' && invocationNum > 0
        ? `Ran ${invocationNum + 1} times in this turn: `
        : '';
    yield createNote(
      'info',
      'every-model-call',
      `${sofar}PreInvocation fires before every model call. For start-up work, SessionStart runs once.`,
    );
  }
}
