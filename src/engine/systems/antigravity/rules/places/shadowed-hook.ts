import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import { quote } from '../../../../text/format';
import { formatPath } from '../../../../text/paths';
import { INFERRED } from '../../facts/fact';
import type { AgyFile, AgyHook } from '../../model';
import { freeNames } from '../reshape';
import type { FileRule } from '../subject';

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
  *check(subject) {
    const { file, neighbours, context } = subject;
    const rivals = hooksByName(neighbours);
    let freeName: ((wish: string) => string) | undefined;
    for (const hook of file.hooks.filter((own) => takesPart(own, file))) {
      const isLoser = hook.state === 'shadowed';
      const rival = rivals
        .get(hook.name)
        ?.find((other) => (other.hook.state === 'shadowed') !== isLoser);
      if (!rival) continue;
      const [winner, loser] = isLoser ? [rival.file, file] : [file, rival.file];
      // A plugin's source has the same hooks as its installed copy.
      if (winner.discovery === 'uninstalled') continue;
      const isMeasured = winner.scope === 'workspace' && loser.scope === 'global';
      const other = formatPath(rival.file.path, context);
      const loss = isLoser
        ? `${quote(hook.name)} is shadowed by a hook of the same name. The one in ${other} replaces it, so it never runs in this workspace.`
        : `${quote(hook.name)} shadows a hook of the same name. The one in ${other} never runs in this workspace.`;
      const name = (freeName ??= freeNames(subject))(hook.name);
      yield {
        severity: isLoser ? 'warning' : 'hint',
        effect: isLoser ? 'never-runs' : 'risk',
        message: `${loss}${isMeasured ? '' : ` Which one wins is uncertain. ${INFERRED}`}`,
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

function takesPart({ state, handlers, isRecorder }: AgyHook, { plugin }: AgyFile): boolean {
  const isPluginOff = plugin !== null && (!plugin.enabled || plugin.replacedBy !== null);
  return state !== 'dropped' && handlers.length > 0 && !isRecorder && !isPluginOff;
}

function hooksByName(files: readonly AgyFile[]): Map<string, { file: AgyFile; hook: AgyHook }[]> {
  const groups = new Map<string, { file: AgyFile; hook: AgyHook }[]>();
  for (const file of files) {
    for (const hook of file.hooks.filter((other) => takesPart(other, file))) {
      groups.set(hook.name, [...(groups.get(hook.name) ?? []), { file, hook }]);
    }
  }
  return groups;
}
