// Works out which turn each event belongs to. No payload says so directly.
import { isNote, type SourcedEvent, type Turn } from '../../../../model/event';
import type { Note } from '../../../../model/trace';
import { toOneLine } from '../../../../replay/event-summary';
import { asString } from '../../../../text/json';
import { extractPrompt } from '../../facts/transcripts';

/** A turn begins when the prompt changes, or when the model calls are counted from 0 again. */
export async function* addTurns(
  items: AsyncIterable<SourcedEvent | Note>,
): AsyncGenerator<SourcedEvent | Note> {
  let turn: Turn = { number: 1, prompt: '' };
  let hasBegun = false;
  for await (const item of items) {
    if (isNote(item)) {
      yield item;
      continue;
    }
    const { name, payload } = item.event;
    const prompt = item.turn?.prompt || extractPrompt(asString(payload.lastUserInput));
    const isFirstModelCall = name === 'PreInvocation' && payload.invocationNum === 0;
    if (hasBegun && (isFirstModelCall || areDifferent(prompt, turn.prompt)))
      turn = { number: turn.number + 1, prompt };
    else turn.prompt ||= prompt;
    hasBegun ||= name !== 'SessionStart';
    item.turn = turn;
    yield item;
  }
}

/** Only their starts are compared, since the transcript may have truncated one. */
function areDifferent(a: string, b: string): boolean {
  return a !== '' && b !== '' && a !== b && toOneLine(a) !== toOneLine(b);
}
