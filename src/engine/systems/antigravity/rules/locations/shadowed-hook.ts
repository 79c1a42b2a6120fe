import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import { memoizeByObject } from '../../../../model/context';
import { quote } from '../../../../text/format';
import { formatPath } from '../../../../text/paths';
import { INFERRED } from '../../facts/fact';
import type { AgyFile, AgyHook } from '../../model';
import { createNameGenerator } from '../restructure';
import type { FileRule } from '../rule';

export const shadowedHook: FileRule = {
  name: 'shadowed-hook',
  summary: 'The same name in two files',
  doc: 'The hook with lower precedence is ignored, with all its events. It gets a warning, and the winner a hint. A winner that is only `{"enabled": false}` is the way to turn a global hook off, and is left alone.',
  example: {
    files: {
      '.agents/hooks.json': { notify: { SessionStart: [{ command: 'true' }] } },
      '~/.gemini/config/hooks.json': { notify: { Stop: [{ command: 'true' }] } },
    },
  },
  *check(input) {
    const { file, allFiles, context } = input;
    let generateName: ((preferred: string) => string) | undefined;
    for (const hook of file.hooks.filter((own) => canConflict(own, file))) {
      const isShadowed = hook.state === 'shadowed';
      const conflict = groupHooksByName(allFiles)
        .get(hook.name)
        ?.find(
          (other) =>
            other.file.path !== file.path && (other.hook.state === 'shadowed') !== isShadowed,
        );
      if (!conflict) continue;
      const [winner, loser] = isShadowed ? [conflict.file, file] : [file, conflict.file];
      // A plugin's source has the same hooks as its installed copy.
      if (winner.discovery === 'uninstalled') continue;
      const isMeasured = winner.scope === 'workspace' && loser.scope === 'global';
      const other = formatPath(conflict.file.path, context);
      const problem = isShadowed
        ? `${quote(hook.name)} is shadowed by a hook of the same name. The one in ${other} replaces it, so it never runs in this workspace.`
        : `${quote(hook.name)} shadows a hook of the same name. The one in ${other} never runs in this workspace.`;
      const name = (generateName ??= createNameGenerator(input))(hook.name);
      yield {
        severity: isShadowed ? 'warning' : 'hint',
        effect: isShadowed ? 'never-runs' : 'risk',
        message: `${problem}${isMeasured ? '' : ` Which one wins is uncertain. ${INFERRED}`}`,
        suggestion: 'To run both, rename one.',
        span: hook.span,
        hook: hook.name,
        fixes: [
          createQuickFix(`Rename to ${quote(name)}`, replaceWith(hook.span, JSON.stringify(name))),
        ],
      };
    }
  },
};

function canConflict(
  { state, handlers, isRecorder }: AgyHook,
  { plugin, agents }: AgyFile,
): boolean {
  if (agents) return false;
  const isPluginOff = plugin !== null && (!plugin.enabled || plugin.replacedBy !== null);
  return state !== 'dropped' && handlers.length > 0 && !isRecorder && !isPluginOff;
}

const groupHooksByName = memoizeByObject((files: readonly AgyFile[]) => {
  const groups = new Map<string, { file: AgyFile; hook: AgyHook }[]>();
  for (const file of files) {
    for (const hook of file.hooks.filter((other) => canConflict(other, file))) {
      if (!groups.get(hook.name)?.push({ file, hook })) groups.set(hook.name, [{ file, hook }]);
    }
  }
  return groups;
});
