import { InputError } from '../../../text/errors';
import { formatList, quote } from '../../../text/format';
import { EVENTS, findEventFact, type EventFact } from '../facts/events';
import { compileMatcher, selectsEveryTool } from '../matcher';

// Each function returns the value to write, or throws if it could not work.

const MAX_TIMEOUT_SECONDS = 2 ** 31 - 1;

export function validateName(name: string): string {
  if (name.trim() === '') throw new InputError('A hook needs a name.');
  return name;
}

export function validateEvent(name: string): EventFact {
  const event = findEventFact(name);
  if (event) return event;
  const names = EVENTS.map((known) => known.name);
  throw new InputError(`Antigravity never fires ${quote(name)}. Use ${formatList(names, 'or')}.`);
}

export function validateCommand(command: string): string {
  if (command.trim() === '') throw new InputError('A handler needs a command.');
  return command;
}

export function validateMatcher(matcher: string | null, event: EventFact): string | null {
  if (!event.hasTool && !selectsEveryTool(matcher)) {
    throw new InputError(`${event.name} is not a tool event, so a matcher would be ignored.`);
  }
  const { error } = compileMatcher(matcher);
  if (error !== null) throw new InputError(`That matcher would never match: ${error}.`);
  return matcher;
}

export function validateTimeout(timeoutMs: number | null): number | null {
  if (timeoutMs === null) return null;
  const seconds = timeoutMs / 1000;
  if (!Number.isInteger(seconds) && seconds < MAX_TIMEOUT_SECONDS) {
    const nearest = [Math.floor(seconds), Math.ceil(seconds)].filter((it) => it >= 1).map(String);
    throw new InputError(`Antigravity takes only whole seconds. Use ${formatList(nearest, 'or')}.`);
  }
  if (seconds >= 1 && seconds <= MAX_TIMEOUT_SECONDS) return seconds;
  throw new InputError(`A timeout must be from 1 to ${MAX_TIMEOUT_SECONDS} seconds.`);
}
