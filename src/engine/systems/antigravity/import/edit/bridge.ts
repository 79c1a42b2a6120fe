// What an import needs to install the bridge beside a hooks.json.

import { BRIDGE_VERSION } from '../../../../../runtime/bridge/formats';
import { InputError } from '../../../../text/errors';
import { inspectBridge } from '../../bridges/installed-bridge';

/** A teammate's newer Hookbench may have written records that our bridge can't read. */
export function requireNoNewerBridge(bridgeFolder: string): void {
  const { version, state } = inspectBridge(bridgeFolder);
  if (state !== 'newer') return;
  throw new InputError(
    `The bridge in ${bridgeFolder} is version ${version}, but this Hookbench installs version ${BRIDGE_VERSION}. Nothing was changed. Update Hookbench.`,
  );
}

export function formatJson(value: object): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
