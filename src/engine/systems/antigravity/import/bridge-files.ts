import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../text/errors';
import { getAssetPath, listFolder } from '../../../text/paths';
import { BRIDGE_VERSION } from '../bridges/agents';
import { readSettings } from '../discovery/settings-file';

/** The bridge's files, by name. */
export function bridgeFiles(): [name: string, text: string][] {
  return listFolder(getAssetPath('bridge'))
    .filter((name) => /\.(mjs|json)$/.test(name))
    .map((name) => [name, readFileSync(getAssetPath('bridge', name), 'utf8')]);
}

/** A teammate's newer Hookbench may have written records that our bridge can't read. */
export function requireNoNewerBridge(folder: string): void {
  const version = readSettings(join(folder, 'mapping.json'))?.version;
  if (typeof version !== 'number' || version <= BRIDGE_VERSION) return;
  throw new InputError(
    `Nothing was changed: ${folder} holds version ${version} of the bridge, and this Hookbench has version ${BRIDGE_VERSION}. Update Hookbench.`,
  );
}

export function jsonText(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
