// Compares a runtime that is installed in a user's project with the one that this Hookbench installs.
import { readFileSync } from 'node:fs';
import { BRIDGE_VERSION } from '../../runtime/bridge/formats';
import { GUARD_FILE, GUARD_VERSION } from '../../runtime/guard/formats';
import { parseRuntimeVersion, splitAtChecksum } from '../../runtime/header';
import { getChecksum } from '../text/checksum';
import { getAssetPath, isLink, tryStat } from '../text/paths';
import { readTextOrEmpty } from '../text/source-file';

export const RUNTIMES = {
  guard: { version: GUARD_VERSION, file: GUARD_FILE },
  bridge: { version: BRIDGE_VERSION, file: 'run.mjs' },
} as const;

export type RuntimeName = keyof typeof RUNTIMES;

export interface InstalledRuntime {
  name: RuntimeName;
  path: string;
  /** Null for a file that is missing, or has no header that says so. */
  version: number | null;
  /** `older` and `current` are as Hookbench wrote them. A `newer` one can't be compared. */
  state: 'missing' | 'older' | 'current' | 'newer' | 'changed';
}

export function readRuntimeText(name: RuntimeName): string {
  return readFileSync(getAssetPath(name, RUNTIMES[name].file), 'utf8');
}

export function inspectRuntime(name: RuntimeName, path: string): InstalledRuntime {
  if (tryStat(path) === null && !isLink(path))
    return { name, path, version: null, state: 'missing' };
  const text = readTextOrEmpty(path);
  const installed = { name, path, version: parseRuntimeVersion(name, text) };
  const { version } = RUNTIMES[name];
  if ((installed.version ?? 0) > version) return { ...installed, state: 'newer' };
  const { checksum, code = '' } = splitAtChecksum(text) ?? {};
  if (installed.version === null || checksum !== getChecksum(code))
    return { ...installed, state: 'changed' };
  const isSame =
    installed.version === version && checksum === splitAtChecksum(readRuntimeText(name))?.checksum;
  return { ...installed, state: isSame ? 'current' : 'older' };
}
