import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyEdit } from '../../../../edit/apply-edit';
import type { Context } from '../../../../model/context';
import type { FileOperation } from '../../../../model/workspace-edit';
import { InputError } from '../../../../text/errors';
import { isFile } from '../../../../text/paths';
import { getStorePaths } from './paths';

export interface StoreLimits {
  days: number;
  megabytes: number;
}

export const DEFAULT_STORE_LIMITS: StoreLimits = { days: 14, megabytes: 100 };
/** The recorder's background process could not clean up a larger store within its time limit. */
const MAX_STORE_LIMITS: StoreLimits = { days: 3650, megabytes: 500 };

export function readStoreLimits(context: Context): StoreLimits {
  const { limits } = getStorePaths(context);
  const [, days, megabytes] =
    (isFile(limits) && /^(\d+) (\d+)$/m.exec(readFileSync(limits, 'utf8'))) || [];
  return days ? { days: Number(days), megabytes: Number(megabytes) } : DEFAULT_STORE_LIMITS;
}

export function requireValidLimits(limits: Partial<StoreLimits>): void {
  for (const unit of ['days', 'megabytes'] as const) {
    const value = limits[unit] ?? 1;
    if (Number.isInteger(value) && value >= 1 && value <= MAX_STORE_LIMITS[unit]) continue;
    throw new InputError(
      `The limit on recordings must be a whole number of ${unit} from 1 to ${MAX_STORE_LIMITS[unit]}.`,
    );
  }
}

/** The recorder applies the new limits when the next event arrives. */
export async function writeStoreLimits(
  context: Context,
  changes: Partial<StoreLimits>,
): Promise<void> {
  await applyEdit({ operations: planStoreLimits(context, changes) });
}

export function planStoreLimits(context: Context, changes: Partial<StoreLimits>): FileOperation[] {
  requireValidLimits(changes);
  const { limits, recordings } = getStorePaths(context);
  const current = readStoreLimits(context);
  const { days = current.days, megabytes = current.megabytes } = changes;
  const bytes = Buffer.from(`${days} ${megabytes}\n`);
  const operations: FileOperation[] = [{ kind: 'write', path: limits, bytes, mode: 0o600 }];
  // This file marks the last cleanup. Without it, the next event starts one.
  const swept = join(recordings, 'swept');
  return isFile(swept) ? [...operations, { kind: 'delete', path: swept }] : operations;
}
