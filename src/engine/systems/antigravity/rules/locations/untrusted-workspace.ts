import { memoize, type Context } from '../../../../model/context';
import type { HookFile } from '../../../../model/hook';
import type { Unchecked } from '../../../../model/unchecked';
import { formatPath, isInside, resolveRealPath } from '../../../../text/paths';
import { START } from '../../../../text/span';
import { readSettings } from '../../discovery/settings-file';
import { getCliSettingsPath } from '../../facts/locations';
import { SYSTEM_ID } from '../../model';
import type { FileRule } from '../rule';

export const untrustedWorkspace: FileRule = {
  name: 'untrusted-workspace',
  summary: "A folder that is missing from the command line's `trustedWorkspaces`",
  doc: 'A hint, given only where those settings exist. Trusting a parent folder is not enough. `agy -p` skips the check.',
  example: {
    files: {
      '.agents/hooks.json': { notify: { Stop: [{ command: 'true' }] } },
      '~/.gemini/antigravity-cli/settings.json': { trustedWorkspaces: [] },
    },
  },
  *check({ file, context }) {
    if (!isUntrusted(file, context)) return;
    const path = getCliSettingsPath(context.home);
    yield {
      severity: 'hint',
      effect: 'risk',
      message: `The agy command line doesn't trust this folder yet. It won't load these hooks until this exact folder is in "trustedWorkspaces" of ${formatPath(path, context)}.`,
      suggestion: 'Start agy in it, and trust it.',
      span: START,
    };
  },
};

function isUntrusted({ root, discovery, hooks }: HookFile, context: Context): boolean {
  if (root === null || discovery !== 'read' || hooks.length === 0 || context.workspaceOnly)
    return false;
  const path = getCliSettingsPath(context.home);
  const settings = memoize(context, 'settings', path, () => readSettings(path));
  if (!settings) return false;
  const listed = Array.isArray(settings.trustedWorkspaces) ? settings.trustedWorkspaces : [];
  const trusted = listed.filter((folder) => typeof folder === 'string').map(resolveRealPath);
  const opened = context.workspaces.filter((folder) => isInside(folder, root));
  const folders = opened.length > 0 ? opened : [root];
  return !folders.some((folder) => trusted.includes(resolveRealPath(folder)));
}

export function findUntrusted(files: readonly HookFile[], context: Context): Unchecked[] {
  const reason =
    "The agy command line doesn't trust this folder yet, so it won't load these hooks. Start agy in it, and trust it.";
  return files
    .filter(
      (file) => file.hooks.some(({ state }) => state === 'active') && isUntrusted(file, context),
    )
    .map(({ path }) => ({ path, system: SYSTEM_ID, level: 'info', reason }));
}
