/** A range of text, in UTF-16 code units. */
export interface Span {
  offset: number;
  length: number;
}

/** Lines and columns count from 1. */
export interface Position {
  line: number;
  column: number;
}

export interface TextEdit extends Span {
  content: string;
}

export const START: Span = { offset: 0, length: 0 };

export function toSpan({ offset, length }: Span): Span {
  return { offset, length };
}

export function getEnd(span: Span): number {
  return span.offset + span.length;
}

/** Indexes the lines once, so that many findings in one file don't each scan it. */
export function createPositionFinder(text: string): (offset: number) => Position {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
  return (offset) => {
    const line = bisect(starts.length, (index) => (starts[index] ?? 0) <= offset);
    return { line: line + 1, column: offset - (starts[line] ?? 0) + 1 };
  };
}

/** Binary search for the last index that `isNotPast` accepts. */
export function bisect(length: number, isNotPast: (index: number) => boolean): number {
  let [low, high] = [0, length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (isNotPast(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/**
 * The edits must not overlap. Those at one offset keep their order. jsonc-parser's `applyEdits`
 * copies the whole text for each edit.
 */
export function applyTextEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.offset - b.offset)) {
    if (edit.offset < done) throw new Error('Overlapping text edits');
    result += text.slice(done, edit.offset) + edit.content;
    done = getEnd(edit);
  }
  return result + text.slice(done);
}

/** One part of a change. It sees the text as the parts before it left it. */
export type EditStep = (text: string) => TextEdit[];

/** The edit to `text` that has the effect of all the steps, for changes whose parts overlap. */
export function composeEdits(text: string, steps: readonly EditStep[]): TextEdit[] {
  const edited = steps.reduce((current, step) => applyTextEdits(current, step(current)), text);
  return diffText(text, edited);
}

/** One edit that spans the first difference to the last; none for equal texts. */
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
