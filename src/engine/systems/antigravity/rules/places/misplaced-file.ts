import { basename, dirname, join } from 'node:path';
import type { Context } from '../../../../model/context';
import { getProperties } from '../../../../text/json-document';
import { formatPath, tryStat } from '../../../../text/paths';
import { START, toSpan } from '../../../../text/span';
import { pluginAround } from '../../discovery/strays';
import { INFERRED } from '../../facts/fact';
import {
  getGlobalFolder,
  HOOKS_FILE,
  UNREAD_LOCATIONS,
  WORKSPACE_FOLDERS,
} from '../../facts/places';
import type { AgyFile } from '../../model';
import type { FileRule } from '../subject';
import { unreadPlugin } from './unread-plugin';

export const misplacedFile: FileRule = {
  name: 'misplaced-file',
  summary: "Hooks in a place where the host doesn't look",
  doc: "It covers a project's root and `.gemini/`, a plugin's `hooks/hooks.json`, a plugin with no sound manifest, a plugin whose entry in `plugins.json` can't take effect, `hooks` in a settings file or a manifest, and the legacy global files. Only hooks in Antigravity's own shape count: another agent's file draws nothing. It is a warning where the file may be a source that gets installed elsewhere. A `hooks.json` beside a manifest is a plugin's own source, and is checked as a plugin.",
  example: { files: { '.gemini/hooks.json': { notify: { Stop: [{ command: 'true' }] } } } },
  *check({ file, context }) {
    if (file.discovery !== 'misplaced') return;
    const { path } = file;
    const key = getProperties(file.document.root).find(
      (it) => isSettingsFile(file) === (it.key === 'hooks'),
    );
    const span = key ? toSpan(key.keyNode) : START;
    const unread = isSettingsFile(file) ? null : unreadPlugin(dirname(path), context);
    if (unread) return yield { ...unread, span };
    const to = rightPlace(file, context);
    const name = formatPath(to, context) + (pluginAround(path) ? ", at the plugin's root" : '');
    const canMove = !isSettingsFile(file) && tryStat(to) === null;
    const isLegacy = UNREAD_LOCATIONS.legacy.some((legacy) => join(context.home, legacy) === path);
    const cause = isSettingsFile(file)
      ? `reads no hooks from ${basename(path)}`
      : "doesn't look for this file here";
    const cure = canMove ? `Move it to ${name}.` : `Move them into ${name}.`;
    yield {
      severity: isLegacy || mayBeSource(file) ? 'warning' : 'error',
      effect: 'never-runs',
      message: `These hooks never run: Antigravity ${cause}. ${cure}${isLegacy ? ` ${INFERRED}` : ''}`,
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

/** A file with other business, of which only the `hooks` key concerns us. */
export function isSettingsFile({ discovery: standing, path }: AgyFile): boolean {
  return standing === 'misplaced' && basename(path) !== HOOKS_FILE;
}

/** A repository may be a copy of a home folder, or hold a file that its installer puts in place. */
function mayBeSource(file: AgyFile): boolean {
  const { root, path } = file;
  if (root === null || isSettingsFile(file)) return false;
  const folder = dirname(path);
  const isMeantForHere =
    folder === join(root, '.gemini') ||
    folder === join(root, '.antigravity') ||
    WORKSPACE_FOLDERS.some((name) => folder.startsWith(join(root, name, '/')));
  return !isMeantForHere;
}

function rightPlace({ path, root }: AgyFile, context: Context): string {
  const plugin = pluginAround(path) ?? (basename(path) === 'plugin.json' ? dirname(path) : null);
  if (plugin !== null) return join(plugin, HOOKS_FILE);
  return join(
    root === null ? getGlobalFolder(context.home) : join(root, WORKSPACE_FOLDERS[0]),
    HOOKS_FILE,
  );
}
