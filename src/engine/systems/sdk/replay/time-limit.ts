import type { Context } from '../../../model/context';
import { InputError } from '../../../text/errors';
import { quote } from '../../../text/format';

export const TIME_LIMIT_VARIABLE = 'HOOKBENCH_SDK_TIMEOUT';
const DEFAULT_SECONDS = 30;
const MOST_SECONDS = 86_400;
const LEAST_TO_IMPORT_MS = 60_000;

/** The SDK waits for a hook for ever. A replay can't. */
export function hookTimeLimitMs({ env }: Context): number {
  const given = env[TIME_LIMIT_VARIABLE] || String(DEFAULT_SECONDS);
  const seconds = Number(given);
  if (seconds > 0 && seconds <= MOST_SECONDS) return seconds * 1000;
  throw new InputError(
    `${TIME_LIMIT_VARIABLE} is ${quote(given)}. Give a number of seconds, up to ${MOST_SECONDS}.`,
  );
}

export function importTimeLimitMs(context: Context): number {
  return Math.max(hookTimeLimitMs(context), LEAST_TO_IMPORT_MS);
}
