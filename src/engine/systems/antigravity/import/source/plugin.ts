// Reads the hooks of a Claude-format plugin, which is converted in its own folder.

import { join } from 'node:path';
import type { Context } from '../../../../model/context';
import { InputError } from '../../../../text/errors';
import { isFile } from '../../../../text/paths';
import { guessAgent } from '../../bridges/foreign-format';
import { PLUGIN_BRIDGE_FOLDER } from '../../bridges/record';
import {
  DEFAULT_HOOKS_FILE,
  findManifest,
  getPluginName,
  isForeignPlugin,
  readManifest,
  readPluginHandlers,
} from '../../bridges/source-plugin';
import { getPluginLocation } from '../../discovery/discover';
import type { ImportContext, ImportRequest } from '../model';
import { toSlug } from '../names';
import { requireSupportedAgent } from './unsupported';

/** Null if the folder has neither a manifest nor the default hooks file. */
export function readPluginSource(
  { path: folder, agent, global }: ImportRequest,
  context: Context,
): ImportContext | null {
  if (!isForeignPlugin(folder) && !isFile(join(folder, DEFAULT_HOOKS_FILE))) return null;
  if (global) {
    throw new InputError(
      '--global does not apply to a plugin, which is converted in its own folder. To use it in every workspace, put its folder in ~/.gemini/config/plugins.',
    );
  }
  const manifest = readManifest(folder, context) ?? {};
  const handlers = readPluginHandlers(folder, context);
  if (!isForeignPlugin(folder)) requireSupportedAgent({ path: folder, agent }, handlers, context);
  const owner = findManifest(folder)?.agent ?? 'claude';
  const name = getPluginName(folder, manifest);
  const plugin = { name, folder, enabled: true, installed: false, replacedBy: null };
  return {
    agent:
      agent ??
      guessAgent(
        handlers.map(({ event }) => event),
        '',
        `.${owner}`,
      ),
    source: folder,
    sourceId: '.',
    key: toSlug(name) || 'plugin',
    target: getPluginLocation({ plugin, root: folder }),
    bridgePath: PLUGIN_BRIDGE_FOLDER,
    project: null,
    plugin: folder,
    keptAs: null,
    handlers,
    warnings: [],
    protections: [],
  };
}
