import { basename, dirname, isAbsolute, join } from 'node:path';
import type { ShellWord } from '../../shell/model';
import { quote } from '../../text/format';
import { isFile, isInside } from '../../text/paths';
import {
  getOwnerFolder,
  createPathFix,
  getCommandPath,
  type CommandRule,
  type CommandRuleInput,
} from './command-rule';

const PERSONAL_FOLDER =
  /^["']?(\/(Users|home|var\/home|workspaces|mnt\/[a-z]\/Users)\/[^/]+\/|\/root\/|[a-z]:[\\/]+Users[\\/])/i;

export const absolutePath: CommandRule = {
  name: 'absolute-path',
  summary: 'An absolute path that exists on only one machine, in a shared file',
  doc: "A path into someone's home folder or into this checkout fails for everyone else who has the file. System paths such as `/usr/bin/python3`, `~`, `$HOME`, and your own global file are left alone. The quick fix writes a relative path, when the project holds the script.",
  example: {
    command: 'sh /Users/someone/app/scripts/guard.sh',
    files: { 'scripts/guard.sh': '' },
  },
  *check(input) {
    for (const { call, use } of input.requiredPaths) {
      if (!isMachineSpecific(input, use.word) || call.impact === 'guarded') continue;
      const target = findSameFileInProject(input, use.word);
      const relativePath =
        target !== null && call.folder !== null && getCommandPath(use, target, call.folder);
      const status = use.exists
        ? 'It works here, but will fail for your teammates.'
        : "It doesn't exist on this machine.";
      const suggestion = relativePath
        ? `Use ${quote(relativePath)}.`
        : 'Use a relative path, or start from $HOME.';
      const fails = !use.exists && call.impact === 'decisive' && call.alternatives.length === 1;
      yield {
        severity: 'warning',
        effect: fails ? 'fails' : 'risk',
        message: `${quote(stripQuotes(use.word))} is a path on one person's machine. ${status}${fails ? ` ${input.consequence}` : ''}`,
        suggestion,
        span: input.command.toFileSpan(use.word.span),
        fixes: relativePath ? [createPathFix(input, use.word, relativePath)] : [],
      };
    }
  },
};

export function isMachineSpecific({ file, context }: CommandRuleInput, word: ShellWord): boolean {
  if (file.root === null || file.discovery === 'misplaced' || !word.isLiteral) return false;
  const path = word.value ?? '';
  const isLocal = isAbsolute(path) && [file.root, context.home].some((it) => isInside(path, it));
  // Under sh, the windows-command rule reports a path with a drive letter.
  return (
    isLocal ||
    (PERSONAL_FOLDER.test(word.source) && (path.startsWith('/') || context.platform === 'win32'))
  );
}

function stripQuotes({ source }: ShellWord): string {
  return source.replace(/["']/g, '');
}

/** The file in the project that shares the longest suffix with this path. */
export function findSameFileInProject(input: CommandRuleInput, word: ShellWord): string | null {
  const owner = getOwnerFolder(input);
  if (owner === null) return null;
  const segments = stripQuotes(word).split(/[\\/]+/);
  const suffixes = segments.map((_, from) => join(owner, ...segments.slice(from)));
  const sibling = join(dirname(input.file.path), basename(segments.at(-1) ?? ''));
  return [...suffixes, sibling].find(isFile) ?? null;
}
