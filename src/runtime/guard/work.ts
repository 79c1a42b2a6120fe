// Keeps the time that a check takes in step with the size of the call.

/** Roughly, words and files. */
const MAX_WORK = 100_000;

/** No system opens a longer path. */
export const MAX_PATH_LENGTH = 4096;

/** A call that needs more is refused, since it can't be checked in time. */
export function limitWork(amount: number): void {
  if (amount > MAX_WORK) throw new Error('the command is too long to check');
}

/** Pairs each item with each of another list, unless that would be too much work. */
export function combine<A, B, T>(
  first: readonly A[],
  second: readonly B[],
  join: (a: A, b: B) => T,
): T[] {
  limitWork(first.length * second.length);
  return first.flatMap((a) => second.map((b) => join(a, b)));
}
