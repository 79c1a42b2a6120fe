import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { GUARD_FILE } from '../../src/runtime/guard/formats';
import { on } from './hook-files';
import type { Files } from './scratch';

export const POLICY = '.agents/hooks/guard.json';

export const guardHook = (name = 'guard', matcher = '*') =>
  on('PreToolUse', `node hooks/${GUARD_FILE} hooks/${name}.json`, { matcher });

/** The real guard with this policy, as its text or as its keys beside the version. */
export function guardFiles(policy: string | Uint8Array | object | null, folder = '.agents'): Files {
  const isRaw = typeof policy === 'string' || policy instanceof Uint8Array;
  return {
    [`${folder}/hooks.json`]: { guard: guardHook() },
    [`${folder}/hooks/${GUARD_FILE}`]: readFileSync(
      join(__dirname, '../../assets/guard', GUARD_FILE),
      'utf8',
    ),
    ...(policy !== null && {
      [`${folder}/hooks/guard.json`]: isRaw ? policy : { version: 1, ...policy },
    }),
  };
}
