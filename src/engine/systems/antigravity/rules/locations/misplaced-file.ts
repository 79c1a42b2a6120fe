import { basename, dirname, join } from 'node:path';
import { memoize, type Context } from '../../../../model/context';
import type { Fix, PartialFinding } from '../../../../model/finding';
import { getProperties } from '../../../../text/json-document';
import { formatPath, isInside, tryStat } from '../../../../text/paths';
import { START, toSpan } from '../../../../text/span';
import { getConfigFolders } from '../../discovery/config-folders';
import { findManifestError, getRegistrations } from '../../discovery/plugin-registry';
import { findCliPlugins, findEnclosingPlugin } from '../../discovery/misplaced-files';
import { INFERRED } from '../../facts/fact';
import {
  getGlobalFolder,
  HOOKS_FILE,
  PLUGINS_FOLDER,
  IGNORED_LOCATIONS,
  WORKSPACE_FOLDERS,
} from '../../facts/locations';
import type { AgyFile } from '../../model';
import type { FileRule } from '../rule';

export const misplacedFile: FileRule = {
  name: 'misplaced-file',
  summary: "Hooks in a place where Antigravity doesn't look",
  doc: "It covers a project's root and `.gemini/`, a plugin's `hooks/hooks.json`, a plugin whose manifest is missing, doesn't parse or has a `name` or `disabled` of the wrong type, a plugin whose entry in `plugins.json` can't take effect, `hooks` in a settings file or a manifest, `plugins` and `hooks` under `~/.gemini/antigravity-cli`, and the legacy global files. Only hooks in Antigravity's own shape count: another agent's file is no finding, and is listed as not checked. It is a warning where the file may be a source that gets installed elsewhere. A `hooks.json` beside a manifest is a plugin's own source, and is checked as a plugin.",
  example: { files: { '.gemini/hooks.json': { notify: { Stop: [{ command: 'true' }] } } } },
  *check({ file, context }) {
    const { path, discovery } = file;
    // A named file's location is not judged, but a broken manifest beside it stops it anywhere.
    const isNamedPlugin =
      discovery === 'standalone' &&
      basename(path) === HOOKS_FILE &&
      findManifestError(dirname(path));
    if (discovery !== 'misplaced' && !isNamedPlugin) return;
    const key = getProperties(file.document.root).find(
      (it) => isSettingsFile(file) === (it.key === 'hooks'),
    );
    const span = key ? toSpan(key.keyNode) : START;
    const cliPlugin = findCliPlugins(context).find((folder) => isInside(path, folder));
    if (cliPlugin) return yield { ...describeCliPlugin(cliPlugin, context), span };
    const skipped = isSettingsFile(file) ? null : checkSkippedPlugin(dirname(path), context);
    if (skipped) return yield { ...skipped, span };
    const to = getExpectedPath(file, context);
    const name =
      formatPath(to, context) + (findEnclosingPlugin(path) ? ", at the plugin's root" : '');
    const canMove = !isSettingsFile(file) && tryStat(to) === null;
    const isLegacy = IGNORED_LOCATIONS.legacy.some((legacy) => join(context.home, legacy) === path);
    const problem = isSettingsFile(file)
      ? `doesn't read hooks from ${basename(path)}`
      : "doesn't look for this file here";
    const suggestion = canMove ? `Move it to ${name}.` : `Move them into ${name}.`;
    yield {
      severity: isLegacy || mayBeInstalledElsewhere(file) ? 'warning' : 'error',
      effect: 'never-runs',
      message: `Antigravity ${problem}. These hooks never run.${isLegacy ? ` ${INFERRED}` : ''}`,
      suggestion,
      span,
      fixes: canMove
        ? [
            {
              title: `Move to ${name}`,
              isSafe: false,
              edits: [],
              actions: [{ kind: 'move', path, to }],
            },
          ]
        : [],
    };
  },
};

/** A settings file or a manifest, of which only the `hooks` key is checked. */
export function isSettingsFile({ discovery, path }: AgyFile): boolean {
  return discovery === 'misplaced' && basename(path) !== HOOKS_FILE;
}

/**
 * A repository may be a copy of a home folder, or hold a file that an installer copies elsewhere.
 */
function mayBeInstalledElsewhere(file: AgyFile): boolean {
  const { root, path } = file;
  if (root === null || isSettingsFile(file)) return false;
  const folder = dirname(path);
  const isMeantForHere =
    folder === join(root, '.gemini') ||
    folder === join(root, '.antigravity') ||
    WORKSPACE_FOLDERS.some((name) => folder.startsWith(join(root, name, '/')));
  return !isMeantForHere;
}

function getExpectedPath({ path, root }: AgyFile, context: Context): string {
  const plugin =
    findEnclosingPlugin(path) ?? (basename(path) === 'plugin.json' ? dirname(path) : null);
  if (plugin !== null) return join(plugin, HOOKS_FILE);
  return join(
    root === null ? getGlobalFolder(context.home) : join(root, WORKSPACE_FOLDERS[0]),
    HOOKS_FILE,
  );
}

function describeCliPlugin(folder: string, context: Context): Omit<PartialFinding, 'span'> {
  const to = join(getGlobalFolder(context.home), PLUGINS_FOLDER, basename(folder));
  return {
    severity: 'warning',
    effect: 'never-runs',
    message: "Antigravity doesn't look for plugins in this folder. These hooks never run.",
    suggestion: `Move the plugin to ${formatPath(to, context)}.`,
  };
}

/** Why Antigravity skips a folder that is meant as a plugin. Null for any other folder. */
function checkSkippedPlugin(folder: string, context: Context): Omit<PartialFinding, 'span'> | null {
  const registered = memoize(context, 'plugins', 'registered', () =>
    getConfigFolders(context).flatMap((config) => getRegistrations(config, context)),
  ).find((it) => it.folder === folder);
  const manifest = findManifestError(folder);
  const isLoadedHere = registered !== undefined || basename(dirname(folder)) === PLUGINS_FOLDER;
  if (!isLoadedHere && !manifest) return null;
  if (registered?.skipReason) {
    return { severity: 'warning', effect: 'never-runs', ...registered.skipReason };
  }
  const suggestion = manifest
    ? `Fix ${manifest.name}, which ${manifest.error}.`
    : 'Add a plugin.json.';
  return {
    severity: isLoadedHere ? 'error' : 'warning',
    effect: 'never-runs',
    message:
      "This plugin has no valid manifest. Antigravity doesn't load it, so these hooks never run.",
    suggestion,
    fixes: isLoadedHere ? getManifestFixes(folder) : [],
  };
}

function getManifestFixes(folder: string): Fix[] {
  const path = join(folder, 'plugin.json');
  if (tryStat(path)) return [];
  const text = `${JSON.stringify({ name: basename(folder) }, null, 2)}\n`;
  const action = { kind: 'create', path, text, executable: false } as const;
  return [{ title: 'Create plugin.json', isSafe: false, edits: [], actions: [action] }];
}
