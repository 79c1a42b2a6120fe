// Tells which bridge a project has. The first release's was eleven files, with no header.
import { join } from 'node:path';
import { BRIDGE_VERSION } from '../../../../runtime/bridge/formats';
import { inspectRuntime, type InstalledRuntime } from '../../../model/installed-runtime';
import { getChecksum } from '../../../text/checksum';
import { readTextOrEmpty } from '../../../text/source-file';
import { readSettings } from '../discovery/settings-file';
import { BRIDGE_FILE } from './record';

/** Of the text of all its files, as they were released. */
const V1_CHECKSUM = '5e9b501e';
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

export function inspectBridge(bridgeFolder: string): InstalledRuntime {
  const installed = inspectRuntime('bridge', join(bridgeFolder, BRIDGE_FILE));
  const version = installed.version === null && readSettings(join(bridgeFolder, V1_TABLE))?.version;
  if (typeof version !== 'number') return installed;
  if (version > BRIDGE_VERSION) return { ...installed, version, state: 'newer' };
  if (installed.state === 'missing') return installed;
  const text = [installed.path, ...findObsoleteFiles(bridgeFolder)].map(readTextOrEmpty).join('');
  return { ...installed, version, state: getChecksum(text) === V1_CHECKSUM ? 'older' : 'changed' };
}
