// What the systems with a JSON hook file all say about a file that doesn't load.
import { formatCount } from '../../text/format';
import type { ParseError } from '../../text/json-document';

/** `problem` is a sentence without its full stop. */
export function describeParseError({ kind, description }: ParseError): {
  problem: string;
  suggestion: string;
} {
  return kind === 'syntax'
    ? { problem: `Invalid JSON: ${description}`, suggestion: 'Fix the JSON.' }
    : { problem: `JSON doesn't allow ${description}`, suggestion: 'Remove it.' };
}

/** Completes a sentence that starts with the system's name. */
export function describeDroppedFile(hookCount: number): string {
  const hooks = formatCount(hookCount, "hook doesn't", "hooks don't");
  return `drops the whole file${hookCount > 0 ? `, so its ${hooks} run` : ''}.`;
}
