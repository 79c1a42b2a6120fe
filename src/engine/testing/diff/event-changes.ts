// Turns the events whose results differ into the rows of a comparison.
import { isDeepStrictEqual } from 'node:util';
import { redactSecrets } from '../../replay/redact';
import { summarizeEvent, toOneLine } from '../../replay/event-summary';
import { describeChangedArguments } from '../../replay/trace-text';
import type { HookEvent, Trace } from '../../model/trace';
import { getSystem } from '../../systems/registry';
import { quote } from '../../text/format';
import type { JsonObject } from '../../text/json';
import { createPositionFinder } from '../../text/span';
import { collectStrings } from '../expectations';
import type { Copies } from './copies';
import { SIDES, type Change, type Sides } from './model';
import { isGuardEvent, toHookKey, type Pair, type Supports } from './pairs';
import { findCause, findDifference, getDirection, getStepsOf, hasFailed } from './results';
import { isEdited, type Trial } from './trials';

const MAX_VALUE_LENGTH = 200;
const DOUBT = "The hook itself wasn't edited, so the cause is another file, or chance.";

export async function findEventChanges(
  trials: readonly Trial[],
  copies: Copies,
  supports: Supports,
): Promise<Change[]> {
  const rows = new Map<string, { change: Change; conversations: Set<string> }>();
  for (const trial of trials) {
    const { pair, traces: sent, conversations } = trial;
    const kind = sent && findDifference(sent.before, sent.after);
    if (!sent || !kind) continue;
    // A secret is hidden before any text is shortened, which could leave a part of it.
    const traces =
      conversations.size > 0
        ? ((await redactSecrets(sent as unknown as JsonObject)) as unknown as Sides<Trace>)
        : sent;
    const { before, after } = traces;
    const event = { ...trial.event, payload: after.payload };
    const hook = findCause(sent);
    const { summary, subject } = describeEvent(event, pair, supports);
    const isToldByTest = trial.test !== null && (!trial.isCall || trial.earlier.length > 0);
    const isInDoubt = isUnexplained(trial, hook, copies);
    const change: Change = {
      kind,
      direction: isInDoubt ? 'other' : getDirection(before.outcome, after.outcome),
      system: event.system,
      event: event.name,
      summary: isToldByTest ? `${summary}, in the test ${quote(trial.test ?? '')}` : summary,
      before: before.outcome,
      after: after.outcome,
      detail:
        [describeDetail(kind, traces, hook), isInDoubt && DOUBT].filter(Boolean).join(' ') || null,
      hook,
      scope: pair.scope,
      conversations: 0,
      location: hook === null ? null : locateCause(pair, event.system, hook, copies),
      traces,
    };
    // Calls that differ only in what the row doesn't show are one row.
    const shown = isToldByTest ? change.summary : subject;
    const key = JSON.stringify([
      pair.scope,
      event.name,
      shown,
      kind,
      change.before,
      change.after,
      hook,
    ]);
    const row = rows.get(key) ?? { change, conversations: new Set() };
    conversations.forEach((id) => row.conversations.add(id));
    rows.set(key, row);
  }
  return [...rows.values()].map((row) => ({
    ...row.change,
    conversations: row.conversations.size,
  }));
}

/** `subject` is the same for the old and the new name of a tool. */
export function describeEvent(
  event: HookEvent,
  { context }: Pair,
  supports: Supports,
): { summary: string; subject: string } {
  const summarized = summarizeEvent(event, context);
  const { tool } = summarized;
  if (tool === null && !isGuardEvent(event.system, event.name))
    return { summary: event.name, subject: JSON.stringify(event) };
  const call = event.payload[getSystem(event.system).testSupport.toolCallField ?? ''] as JsonObject;
  const name = tool ?? String(call?.name ?? '');
  const detail = summarized.detail || toOneLine(collectStrings(call?.args ?? {})[0] ?? '');
  const verb = supports.get(event.system)?.getVerb(name) ?? name;
  const known = getSystem(event.system)
    .getTools(context)
    .find((it) => it.name === name);
  const prefix = isGuardEvent(event.system, event.name) ? '' : `${event.name}:`;
  const join = (word: string): string => [prefix, word, detail].filter(Boolean).join(' ');
  return { summary: join(known?.isCurrent === false ? name : verb), subject: join(verb) };
}

function describeDetail(
  kind: Change['kind'],
  { before, after }: Sides<Trace>,
  hook: string | null,
): string | null {
  if (kind === 'rewrite')
    return describeChangedArguments(before.args, after.args, MAX_VALUE_LENGTH).join(', ');
  if (kind === 'message') {
    const listOwn = (a: Trace, b: Trace): string =>
      a.injected
        .filter((message) => !b.injected.some((other) => isDeepStrictEqual(message, other)))
        .flatMap(collectStrings)
        .join(' ');
    return describeTexts(listOwn(before, after), listOwn(after, before));
  }
  const fails = (trace: Trace): boolean => getStepsOf(trace, hook ?? '').some(hasFailed);
  if (fails(after) === fails(before)) return null;
  return fails(after) ? 'The hook now fails.' : 'The hook no longer fails.';
}

/** A Stop hook that lets the agent stop because the tests now pass is no weaker than it was. */
function isUnexplained({ pair, event }: Trial, name: string | null, copies: Copies): boolean {
  const { system } = event;
  return (
    name !== null &&
    !isGuardEvent(system, event.name) &&
    !isEdited(pair, toHookKey({ system, name }), copies)
  );
}

/** Long texts are shown from where they start to differ. */
function describeTexts(before: string, after: string): string {
  if (before === after) return 'The same messages, in another order or of another kind.';
  let shared = 0;
  while (before[shared] === after[shared]) shared++;
  const start = shared > 60 ? shared - 30 : 0;
  const show = (text: string): string =>
    text === '' ? 'no message' : quote((start > 0 ? '…' : '') + text.slice(start));
  return `${show(before)} → ${show(after)}`;
}

/** A changed file of the hook, or else its place in the hook file. */
function locateCause(pair: Pair, system: string, name: string, copies: Copies): Change['location'] {
  const key = toHookKey({ system, name });
  const changed = pair.findChangedFile(key, copies);
  if (changed !== undefined) return { path: copies.toRealPath(changed) };
  for (const side of SIDES.toReversed()) {
    const [handler] = pair.getActiveHandlers(side, key);
    if (!handler) continue;
    const { file, hook } = handler;
    const line =
      side === 'after' ? createPositionFinder(file.text)(hook.span.offset).line : undefined;
    return { path: copies.toRealPath(file.path), line };
  }
  return null;
}
