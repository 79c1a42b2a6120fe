// Prints what a result did not cover, in the same way for every command.
import {
  escapeControlCharacters,
  formatUnchecked,
  type Context,
  type Unchecked,
} from '../engine/index';
import { paint, print } from './output';

/** The `unchecked` of the JSON output. */
export function toUncheckedJson(unchecked: readonly Unchecked[]): object[] {
  return unchecked.map(({ path, reason, level }) => ({ path, reason, level }));
}

/** One line for each, to follow the line with the result. */
export function printUnchecked(
  unchecked: readonly Unchecked[],
  context: Context,
  label?: string,
): void {
  for (const item of unchecked) {
    const text = escapeControlCharacters(formatUnchecked(item, context, label));
    print(paint(item.level === 'warning' ? 'caution' : 'quiet', text));
  }
}

/** Whether `--strict` fails because of what was left out. */
export function failsStrictly(unchecked: readonly Unchecked[]): boolean {
  return unchecked.some(({ level, rule }) => level === 'warning' && rule !== undefined);
}
