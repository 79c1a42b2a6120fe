import * as vscode from 'vscode';
import { isJsonObject } from '../../engine/index';
import { AGENT_IDS, type ImportRequest } from '../../engine/systems/antigravity/index';
import type { Services } from '../services';
import { importHooks } from './import-hooks';
import { packHooks, type PackTarget } from './pack-hooks';
import { ImportPreview } from './preview';

const IMPORT = 'hookbench.importHooks';

export function activateImport(services: Services): void {
  const preview = new ImportPreview(services);
  services.commands.register(IMPORT, (given?: unknown) =>
    importHooks(services, preview, toRequest(given)),
  );
  services.commands.register('hookbench.packPlugin', (given?: PackTarget) =>
    packHooks(services, given ?? {}),
  );
  services.extension.subscriptions.push(preview);
}

/** A view's title button passes the focused row, which is a source only if it says so. */
function toRequest(given: unknown): ImportRequest | null {
  if (given instanceof vscode.Uri) return { path: given.fsPath };
  if (isJsonObject(given) && String(given.contextValue).includes(';importHooks;'))
    return { path: String(given.uncheckedFile) };
  const isOffer = isJsonObject(given) && typeof given.path === 'string' && !('kind' in given);
  if (!isOffer) return null;
  const agent = AGENT_IDS.find((id) => id === given.agent);
  return { path: String(given.path), global: given.global === true, agent };
}
