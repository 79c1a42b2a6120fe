import type { Context } from '../../../model/context';
import { InputError } from '../../../text/errors';
import { quote } from '../../../text/format';

export const TIME_LIMIT_VARIABLE = 'HOOKBENCH_SDK_TIMEOUT';
const DEFAULT_SECONDS = 30;
const MAX_SECONDS = 86_400;
const MIN_IMPORT_MS = 60_000;

/** The SDK has no timeout, so a replay sets its own in order not to hang. */
export function getHookTimeLimitMs({ env }: Context): number {
  const given = env[TIME_LIMIT_VARIABLE] || String(DEFAULT_SECONDS);
  const seconds = Number(given);
  if (seconds > 0 && seconds <= MAX_SECONDS) return seconds * 1000;
  throw new InputError(
    `${TIME_LIMIT_VARIABLE} has the invalid value ${quote(given)}. Set it to a number of seconds, up to ${MAX_SECONDS}.`,
  );
}

export function getImportTimeLimitMs(context: Context): number {
  return Math.max(getHookTimeLimitMs(context), MIN_IMPORT_MS);
}
