import { dirname, isAbsolute, resolve } from 'node:path';
import type { ShellWord } from '../../shell/model';
import { findExistingPath, getWrittenPath } from '../../shell/path-uses';
import { quote } from '../../text/format';
import {
  describeMissingPath,
  getOwnerFolder,
  hasMissingFile,
  createPathFix,
  getCommandPath,
  getRelativePath,
  runsInAnyProject,
  createFailureFinding,
  type CommandRule,
  type CommandRuleInput,
  type RequiredPath,
} from './command-rule';

export const scriptPath: CommandRule = {
  name: 'script-path',
  summary: 'A path written from the wrong folder',
  doc: 'Antigravity runs a command in the folder that holds its hook file, so a path from the workspace root is not found; in goldengoose it is the other way round. `--fix` rewrites the path. Where a test for the file or `|| true` hides the failure, this is a warning and the fix is a quick fix. Nothing is reported when the command has another script to fall back on.',
  example: { command: 'python3 scripts/guard.py', files: { 'scripts/guard.py': '' } },
  *check(input) {
    for (const required of input.requiredPaths) {
      const { call, use } = required;
      const target = findFromOtherFolder(input, required);
      if (target === null || call.folder === null || hasFallback(input, required)) continue;
      // `cd .agents 2>/dev/null; …` is written to work from either folder.
      if (use.kind === 'enter' && target === call.folder && call.impact !== 'decisive') continue;
      const isFromHome = runsInAnyProject(input) && input.context.platform !== 'win32';
      const replacement = isFromHome
        ? `~/${getRelativePath(target, input.context.home)}`
        : getCommandPath(use, target, call.folder);
      const fix = createPathFix(input, use.word, replacement);
      const isSafe = call.impact === 'decisive' && !runsInAnyProject(input);
      yield {
        ...createFailureFinding(input, call, use.word, {
          problem: describeMissingPath(
            input,
            stripPwd(use.word) ?? use.word.value ?? '',
            call.folder,
          ),
          suggestion: `Use ${quote(replacement)}.`,
          isCertain: !runsInAnyProject(input),
        }),
        fixes: use.word.isLiteral ? [{ ...fix, isSafe }] : [],
      };
    }
  },
};

/**
 * The file that a missing relative path names when resolved from the project's root or the hook
 * file's folder.
 */
export function findFromOtherFolder(input: CommandRuleInput, { use }: RequiredPath): string | null {
  if (use.exists || use.path === null) return null;
  const { platform } = input.context;
  const [root, written] = [
    getOwnerFolder(input),
    stripPwd(use.word) ?? getWrittenPath(use.word, platform),
  ];
  if (root === null || written === null || isAbsolute(written)) return null;
  const findInFolder = (folder: string): string | null =>
    findExistingPath(resolve(folder, written), use, platform);
  return findInFolder(root) ?? findInFolder(dirname(input.file.path));
}

/** `$PWD/a.sh` means the same as `a.sh`. */
function stripPwd({ source }: ShellWord): string | undefined {
  return /^\$\{?PWD\}?\/([^$\\]+)$/.exec(source.replaceAll('"', ''))?.[1];
}

function hasFallback({ command }: CommandRuleInput, { call }: RequiredPath): boolean {
  if (call.impact === 'unknown' || !call.alternatives.every(hasMissingFile)) return true;
  if (call.impact === 'decisive') return false;
  return command.calls.some(
    (other) => other.impact === 'guarded' && other.uses.length > 0 && !hasMissingFile(other),
  );
}
