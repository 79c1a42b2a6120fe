import { dirname, isAbsolute, resolve } from 'node:path';
import type { ShellWord } from '../../shell/model';
import { findExistingPath, getWrittenPath } from '../../shell/path-uses';
import { quote } from '../../text/format';
import {
  describeMissingPath,
  homeOf,
  lacksFile,
  pathFix,
  routeFor,
  routeTo,
  runsInAnyProject,
  stoppage,
  type CommandRule,
  type CommandSubject,
  type Need,
} from './command-subject';

export const scriptPath: CommandRule = {
  name: 'script-path',
  summary: 'A path written from the wrong folder',
  doc: 'Antigravity runs a command in the folder that holds its hook file, so a path from the workspace root is not found; in goldengoose it is the other way round. `--fix` rewrites the path. Where a test for the file or `|| true` hides the failure, this is a warning and the fix is a quick fix. Nothing is reported when the command has another script to fall back on.',
  example: { command: 'python3 scripts/guard.py', files: { 'scripts/guard.py': '' } },
  *check(subject) {
    for (const need of subject.needs) {
      const { call, use } = need;
      const target = foundElsewhere(subject, need);
      if (target === null || call.folder === null || hasOtherWay(subject, need)) continue;
      // `cd .agents 2>/dev/null; …` is written to work from either folder.
      if (use.kind === 'enter' && target === call.folder && call.impact !== 'decisive') continue;
      const isFromHome = runsInAnyProject(subject) && subject.context.platform !== 'win32';
      const route = isFromHome
        ? `~/${routeTo(target, subject.context.home)}`
        : routeFor(use, target, call.folder);
      const fix = pathFix(subject, use.word, route);
      const isSafe = call.impact === 'decisive' && !runsInAnyProject(subject);
      yield {
        ...stoppage(subject, call, use.word, {
          problem: describeMissingPath(
            subject,
            fromFolder(use.word) ?? use.word.value ?? '',
            call.folder,
          ),
          suggestion: `Use ${quote(route)}.`,
          isSure: !runsInAnyProject(subject),
        }),
        fixes: use.word.isLiteral ? [{ ...fix, isSafe }] : [],
      };
    }
  },
};

/** Where a missing relative path leads from the project's root or the hook file's folder. */
export function foundElsewhere(subject: CommandSubject, { use }: Need): string | null {
  if (use.exists || use.path === null) return null;
  const { platform } = subject.context;
  const [root, written] = [
    homeOf(subject),
    fromFolder(use.word) ?? getWrittenPath(use.word, platform),
  ];
  if (root === null || written === null || isAbsolute(written)) return null;
  const from = (folder: string): string | null =>
    findExistingPath(resolve(folder, written), use, platform);
  return from(root) ?? from(dirname(subject.file.path));
}

/** `$PWD/a.sh` means the same as `a.sh`. */
function fromFolder({ source }: ShellWord): string | undefined {
  return /^\$\{?PWD\}?\/([^$\\]+)$/.exec(source.replaceAll('"', ''))?.[1];
}

function hasOtherWay({ command }: CommandSubject, { call }: Need): boolean {
  if (call.impact === 'unknown' || !call.alternatives.every(lacksFile)) return true;
  if (call.impact === 'decisive') return false;
  return command.calls.some(
    (other) => other.impact === 'guarded' && other.uses.length > 0 && !lacksFile(other),
  );
}
