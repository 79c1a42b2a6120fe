// Turns the text that was typed into the "Replay event" picker into events, the likeliest first.
import {
  InputError,
  isFile,
  translateEvent,
  type Context,
  type HookEvent,
  type Try,
} from '../../engine/index';
import {
  antigravity,
  createTryEvent,
  toAbsolutePath,
} from '../../engine/systems/antigravity/index';
import type { EventPickItem } from './pick-items';

const SHELL_SYNTAX = /\s--?[a-z]|[|<>`]|&&|\$[({A-Z]|^\w+=/i;
const PATH = /^(?!\w+:\/\/)(?:[.~]\S*|\S*[\\/]\S*|\S+\.\w+)$/;
const QUOTED = /"[^"]*"|(?<!\w)'[^']*'/g;
/** A capital that starts a plain word, a letter that no program's name starts with, or a question. */
const SENTENCE_SHAPE = /^(?:\p{Lu}[\p{Ll}'’]*(?:[\s,.!]|$)|(?![a-z])[\p{Ll}\p{Lo}])|\p{L}\?$/u;
const SENTENCE_WORD =
  /(?:^|\s)(?:the|an|my|me|our|your?|this|that|these|please|is|are|and|what|why|how)(?:\s|$)/i;

/** Every kind that the text can be. A guess only sets the order, so a wrong one costs one key. */
export function guessKinds(text: string, context: Context): Try['kind'][] {
  if (PATH.test(text) || isFile(toAbsolutePath(text, context)))
    return ['read', 'write', 'command', 'prompt'];
  const words = text.replace(QUOTED, '""');
  const isSentence = SENTENCE_SHAPE.test(words) || SENTENCE_WORD.test(words);
  if (SHELL_SYNTAX.test(words)) {
    const isAboutCommand = SENTENCE_SHAPE.test(words) && SENTENCE_WORD.test(words);
    return isAboutCommand ? ['prompt', 'command'] : ['command', 'prompt'];
  }
  return isSentence
    ? ['prompt', 'command', 'read', 'write']
    : ['command', 'prompt', 'read', 'write'];
}

export interface TypedEvent extends Try {
  event: HookEvent;
}

/** For each kind, the event that each system among the listed events would get. */
export function getTypedEvents(
  typed: string,
  listed: readonly EventPickItem[],
  context: Context,
): TypedEvent[] {
  const text = typed.trim();
  if (!text) return [];
  // The list starts with the events that have handlers, so a system that has none comes last.
  const systems = [...new Set(listed.map(({ system }) => system))];
  return guessKinds(text, context).flatMap((kind) => {
    const built = createEvents({ kind, text }, context);
    return systems.flatMap((system) => {
      const event = built
        .map((each) => translateEvent(system, each))
        .find((each) =>
          listed.some((item) => item.system === system && item.event.name === each?.name),
        );
      return event ? [{ kind, text, event }] : [];
    });
  });
}

/** The usual event, then those for a hook that handles only another. */
function createEvents(typed: Try, context: Context): HookEvent[] {
  const others = antigravity.events.filter(({ hasTool }) => hasTool === (typed.kind !== 'prompt'));
  try {
    return [undefined, ...others.map(({ name }) => name)].map((name) =>
      createTryEvent(typed, context, name),
    );
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}
