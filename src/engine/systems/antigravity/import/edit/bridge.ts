// Installs the bridge beside a hooks.json, and removes what an older version left there.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { BRIDGE_VERSION } from '../../../../../runtime/bridge/formats';
import { parseRuntimeVersion } from '../../../../../runtime/header';
import { InputError } from '../../../../text/errors';
import { getAssetPath } from '../../../../text/paths';
import { BRIDGE_FILE } from '../../bridges/record';
import { readTextOrEmpty } from '../../bridges/source-command';
import { readSettings } from '../../discovery/settings-file';

/** Version 1 kept its version here, and not in a header. */
const V1_TABLE = 'mapping.json';
const V1_MODULES = [
  'calls',
  'condition',
  'events',
  'matcher',
  'notes',
  'replies',
  'script',
  'shell',
  'source',
];

export function readBridgeText(): string {
  return readFileSync(getAssetPath('bridge', BRIDGE_FILE), 'utf8');
}

/**
 * The files of a version 1 bridge that are no longer needed. Without its table, a file with one of
 * these names is the user's. The table comes last, so that an interrupted removal can be finished.
 */
export function findObsoleteFiles(bridgeFolder: string): string[] {
  const table = readSettings(join(bridgeFolder, V1_TABLE));
  if (table?.version !== 1 || !table.agents || !table.tools) return [];
  return [...V1_MODULES.map((name) => `${name}.mjs`), V1_TABLE].map((name) =>
    join(bridgeFolder, name),
  );
}

/** A teammate's newer Hookbench may have written records that our bridge can't read. */
export function requireNoNewerBridge(bridgeFolder: string): void {
  const version =
    parseRuntimeVersion('bridge', readTextOrEmpty(join(bridgeFolder, BRIDGE_FILE))) ??
    readSettings(join(bridgeFolder, V1_TABLE))?.version;
  if (typeof version !== 'number' || version <= BRIDGE_VERSION) return;
  throw new InputError(
    `The bridge in ${bridgeFolder} is version ${version}, but this Hookbench installs version ${BRIDGE_VERSION}. Nothing was changed. Update Hookbench.`,
  );
}

export function formatJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
