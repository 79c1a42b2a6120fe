import { applyTextEdits, type TextEdit } from './text';

/** One part of a change. It sees the text as the parts before it left it. */
export type EditStep = (text: string) => TextEdit[];

/** The edit to `text` that has the effect of all the steps, for changes whose parts overlap. */
export function composeEdits(text: string, steps: readonly EditStep[]): TextEdit[] {
  const edited = steps.reduce((current, step) => applyTextEdits(current, step(current)), text);
  return diffText(text, edited);
}

/** One edit, from the first difference to the last; or none. */
export function diffText(before: string, after: string): TextEdit[] {
  if (before === after) return [];
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  if (splitsPair(before, head) || splitsPair(after, head)) head--;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const cuts = (text: string): boolean => splitsPair(text, text.length - tail);
  if (tail > 0 && (cuts(before) || cuts(after))) tail--;
  const content = after.slice(head, after.length - tail);
  return [{ offset: head, length: before.length - head - tail, content }];
}

/** An editor has no position inside a CRLF or a surrogate pair. */
function splitsPair(text: string, offset: number): boolean {
  return offset > 0 && /^(\r\n|[\uD800-\uDBFF].)$/.test(text.slice(offset - 1, offset + 1));
}
