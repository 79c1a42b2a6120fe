import { basename, dirname, join } from 'node:path';
import { memoize, type Context } from '../../../../model/context';
import type { Fix, PartialFinding } from '../../../../model/finding';
import { tryStat } from '../../../../text/paths';
import { getConfigFolders } from '../../discovery/config-folders';
import { registrations } from '../../discovery/plugin-registry';
import { inspectSettings } from '../../discovery/settings-file';
import { PLUGIN_MANIFESTS, PLUGINS_FOLDER } from '../../facts/places';

/** Why the host passes over a folder that is meant as a plugin. Null for any other folder. */
export function unreadPlugin(
  folder: string,
  context: Context,
): Omit<PartialFinding, 'span'> | null {
  const registered = memoize(context, 'plugins', 'registered', () =>
    getConfigFolders(context).flatMap((config) => registrations(config, context)),
  ).find((it) => it.folder === folder);
  if (!registered && basename(dirname(folder)) !== PLUGINS_FOLDER) return null;
  if (registered?.obstacle) {
    const message = `These hooks never run: ${registered.obstacle}`;
    return { severity: 'warning', effect: 'never-runs', message };
  }
  const [cure = 'Give it a plugin.json.'] = PLUGIN_MANIFESTS.flatMap((name) => {
    const fault = inspectSettings(join(folder, name))?.fault;
    return fault ? `Mend ${name}, which ${fault}.` : [];
  });
  return {
    severity: 'error',
    effect: 'never-runs',
    message: `These hooks never run: Antigravity reads a plugin only if it has a manifest that parses. ${cure}`,
    fixes: newManifest(folder),
  };
}

function newManifest(folder: string): Fix[] {
  const path = join(folder, 'plugin.json');
  if (tryStat(path)) return [];
  const text = `${JSON.stringify({ name: basename(folder) }, null, 2)}\n`;
  const action = { kind: 'create', path, text, executable: false } as const;
  return [{ title: 'Create plugin.json', isSafe: false, edits: [], actions: [action] }];
}
