import { basename, dirname, isAbsolute, join } from 'node:path';
import type { ShellWord } from '../../shell/model';
import { quote } from '../../text/format';
import { isFile, isInside } from '../../text/paths';
import {
  homeOf,
  pathFix,
  routeFor,
  type CommandRule,
  type CommandSubject,
} from './command-subject';

const PERSONAL =
  /^["']?(\/(Users|home|var\/home|workspaces|mnt\/[a-z]\/Users)\/[^/]+\/|\/root\/|[a-z]:[\\/]+Users[\\/])/i;

export const absolutePath: CommandRule = {
  name: 'absolute-path',
  summary: 'An absolute path that exists on only one machine, in a shared file',
  doc: "A path into someone's home folder or into this checkout fails for everyone else who has the file. System paths such as `/usr/bin/python3`, `~`, `$HOME`, and your own global file are left alone. The quick fix writes a relative path, when the project holds the script.",
  example: {
    command: 'sh /Users/someone/app/scripts/guard.sh',
    files: { 'scripts/guard.sh': '' },
  },
  *check(subject) {
    for (const { call, use } of subject.needs) {
      if (!isOneMachinesPath(subject, use.word) || call.impact === 'guarded') continue;
      const target = counterpartInProject(subject, use.word);
      const route = target !== null && call.folder !== null && routeFor(use, target, call.folder);
      const where = use.exists
        ? 'It works here, but will fail for your teammates.'
        : "It doesn't exist on this machine.";
      const suggestion = route
        ? `Use ${quote(route)}.`
        : 'Use a relative path, or start from $HOME.';
      const fails = !use.exists && call.impact === 'decisive' && call.alternatives.length === 1;
      yield {
        severity: 'warning',
        effect: fails ? 'fails' : 'risk',
        message: `${quote(unquoted(use.word))} is a path on one person's machine. ${where}${fails ? ` ${subject.consequence}` : ''}`,
        suggestion,
        span: subject.command.inFile(use.word.span),
        fixes: route ? [pathFix(subject, use.word, route)] : [],
      };
    }
  },
};

export function isOneMachinesPath({ file, context }: CommandSubject, word: ShellWord): boolean {
  if (file.root === null || file.discovery === 'misplaced' || !word.isLiteral) return false;
  const path = word.value ?? '';
  const isLocal = isAbsolute(path) && [file.root, context.home].some((it) => isInside(path, it));
  // Under sh, the windows-command rule reports a path with a drive letter.
  return (
    isLocal ||
    (PERSONAL.test(word.source) && (path.startsWith('/') || context.platform === 'win32'))
  );
}

function unquoted({ source }: ShellWord): string {
  return source.replace(/["']/g, '');
}

/** The project's own file whose path is the longest ending of this one. */
export function counterpartInProject(subject: CommandSubject, word: ShellWord): string | null {
  const home = homeOf(subject);
  if (home === null) return null;
  const segments = unquoted(word).split(/[\\/]+/);
  const endings = segments.map((_, from) => join(home, ...segments.slice(from)));
  const beside = join(dirname(subject.file.path), basename(segments.at(-1) ?? ''));
  return [...endings, beside].find(isFile) ?? null;
}
