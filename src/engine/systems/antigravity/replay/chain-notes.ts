// Notes on a replay as a whole: why hooks were left out, and how several handlers interact.
import type { Context } from '../../../model/context';
import type { HandlerRef } from '../../../model/hook';
import type { Note } from '../../../model/trace';
import { quote } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { formatPath } from '../../../text/paths';
import { BEHAVIOURS } from '../facts/behaviours';
import type { EventFact } from '../facts/events';
import { appliesTo, INFERRED } from '../facts/fact';
import { KNOWN_FAULTS } from '../facts/known-faults';
import { findToolFact, getAliases } from '../facts/tools';
import { describeKnownFaults } from '../known-faults';
import { compileMatcher } from '../matcher';
import type { AgyFile } from '../model';
import { endsChain, type ChainResult } from './handler-result';
import { createAgyNote } from './note-codes';

/** Why a matcher doesn't select a tool; null if it does. */
export function explainMatcherMiss(pattern: string | null, tool: string): Note | null {
  const matcher = compileMatcher(pattern);
  if (pattern === null || matcher.matches(tool)) return null;
  if (matcher.exceededLimit) {
    const text = `Hookbench skipped this handler, but Antigravity may run it. Its matcher is ${matcher.exceededLimit}.`;
    return createAgyNote('warning', 'matcher', text);
  }
  if (matcher.error !== null) {
    const text = `The matcher ${quote(pattern)} is not a valid Go regex (${matcher.error}), so it never matches.`;
    return createAgyNote('warning', 'matcher', text);
  }
  if (tool === '') {
    const text = `The payload has no toolCall.name, so the matcher ${quote(pattern)} can't match.`;
    return createAgyNote('warning', 'matcher', text);
  }
  const known = findToolFact(tool);
  const alias = known && getAliases(known).find((name) => matcher.matches(name));
  const hint = alias ? ` It selects ${alias}, this tool's name in other versions. List both.` : '';
  const text = `The matcher ${quote(pattern)} doesn't match the whole name ${quote(tool)}.${hint}`;
  return createAgyNote(alias ? 'warning' : 'info', 'matcher', text);
}

/** Hooks that Antigravity never loads get no step in the trace, so only a note can show them. */
export function* explainSkippedFiles(
  files: readonly AgyFile[],
  event: EventFact,
  context: Context,
): Generator<Note> {
  for (const { path, discovery, loads, failure, entries } of files) {
    const file = formatPath(path, context);
    if (discovery === 'misplaced') {
      const text = `Antigravity doesn't read ${file}, so its hooks don't run.`;
      yield createAgyNote('warning', 'misplaced', text);
    } else if (failure && loads === null) {
      const text = `The hooks in ${file} were not replayed. ${failure.message}`;
      yield createAgyNote('warning', 'unreadable', text);
    } else if (failure) {
      const text = `Antigravity drops ${file}, with all its hooks. ${failure.message}`;
      yield createAgyNote('error', 'file-dropped', text);
    } else {
      for (const { name, events } of entries) {
        const { groups = [], isMerged } = events.find(({ fact }) => fact === event) ?? {};
        if (isMerged) {
          yield createInferredNote(
            `${quote(name)} in ${file} has ${event.name} twice, so a later group with no matcher keeps the earlier one's.`,
          );
        }
        if (!groups.some(({ directCommand }) => directCommand !== null)) continue;
        const text = `${quote(name)} in ${file} has a command directly under ${event.name}, which never runs. Wrap it in "hooks": […].`;
        yield createAgyNote('error', 'handler-without-group', text);
      }
    }
  }
}

/** A fault of every version would be noted on every replay, so those are left to `check`. */
export function explainKnownFaults(handlers: readonly HandlerRef[], context: Context): Note[] {
  const faults = KNOWN_FAULTS.filter(({ before }) => before !== undefined);
  const note = describeKnownFaults(handlers, context, faults);
  return note ? [note] : [];
}

export function* explainChain(
  results: readonly ChainResult[],
  event: EventFact,
  { invocationNum }: JsonObject,
  context: Context,
): Generator<Note> {
  const hooks = new Set(results.map(({ hook }) => hook));
  if (hooks.size > 1 && appliesTo(BEHAVIOURS.orderVaries, context)) {
    const text =
      'In this version, the order of named hooks varies from call to call. This is one possible order.';
    yield createAgyNote('warning', 'order-varies', text);
  }
  if (hooks.size < results.length) {
    yield createInferredNote('The handlers of one hook run in the order written.');
  }
  const outcomes = new Set(results.map(({ outcome }) => outcome).filter(Boolean));
  if (outcomes.size > 1 && ![...outcomes].some(endsChain)) {
    yield createInferredNote('The hooks disagree, so the strictest decision applies.');
  }
  if (results.filter(({ injected }) => injected.length > 0).length > 1) {
    yield createInferredNote('The steps of all hooks are injected, in order.');
  }
  const rewriter = results
    .slice(1)
    .find(({ overwrite }) => Object.keys(overwrite ?? {}).length > 0);
  if (rewriter) {
    const text = `${quote(rewriter.hook)} rewrites the arguments after earlier handlers checked them. Those handlers never see the new arguments.`;
    yield createAgyNote('warning', 'late-rewrite', text);
  }
  if (event.repeatAdvice && results.length > 0) {
    const prefix =
      typeof invocationNum === 'number' && invocationNum > 0
        ? `Ran ${invocationNum + 1} times in this turn: `
        : '';
    yield createAgyNote('info', 'every-model-call', prefix + event.repeatAdvice);
  }
}

function createInferredNote(statement: string): Note {
  return createAgyNote('info', 'inferred', `${statement} ${INFERRED}`);
}
