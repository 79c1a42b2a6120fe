import { once } from 'node:events';
import { styleText } from 'node:util';
import {
  describeError,
  escapeControlCharacters,
  getErrorCode,
  type Paint,
  type Tone,
} from '../engine/index';

export const EXIT = { found: 1, badInput: 2 } as const;
export const JSON_VERSION = 1;

const STYLES = {
  good: 'green',
  caution: 'yellow',
  bad: 'red',
  quiet: 'dim',
  strong: 'bold',
} as const;

let mustFinish = false;
let filter = (text: string): string => text;

/** A reader such as `head` may leave at any time. That ends the run, and is not an error. */
export function watchOutput(): void {
  process.stdout.on('error', (error) => {
    if (getErrorCode(error) !== 'EPIPE') {
      printError(`the output could not be written: ${describeError(error)}`);
      process.exit(EXIT.badInput);
    }
    if (!mustFinish) process.exit();
  });
  process.stderr.on('error', () => undefined);
}

/** For a command whose exit status is its result, and is known only at the end. */
export function finishEvenIfUnread(): void {
  mustFinish = true;
}

/** From now on, what `print` and `printError` are given goes through this function. */
export function filterOutput(escape: (text: string) => string): void {
  filter = escape;
}

/** Colours only for a terminal, and by NO_COLOR and FORCE_COLOR. */
export const paint: Paint = (tone: Tone, text: string) =>
  styleText(STYLES[tone], text, { stream: process.stdout });

/** Users' text must have been through `escapeControlCharacters`. */
export function print(...lines: string[]): void {
  process.stdout.write(filter(`${lines.join('\n')}\n`));
}

/** For output of any length: waits for a slow reader rather than queueing in memory. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** JSON that is also safe to show: JSON.stringify leaves DEL and the C1 controls as they are. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, null, 2).replace(/[\u007F-\u009F]/g, escapeControlCharacters);
}

export function printJson(body: object): void {
  print(toJson({ version: JSON_VERSION, ...body }));
}

export function printError(message: string): void {
  process.stderr.write(filter(`hookbench: ${escapeControlCharacters(message)}\n`));
}

export function formatNotes(notes: readonly string[]): string[] {
  return notes.map((text) => `${paint('caution', 'Note:')} ${escapeControlCharacters(text)}`);
}
