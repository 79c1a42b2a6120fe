import { basename, dirname, join, parse, relative } from 'node:path';
import type { Fix, PartialFinding } from '../../model/finding';
import { findClosest, quote } from '../../text/format';
import { formatPath, isFile, isFolder, listFolder } from '../../text/paths';
import { getEnd } from '../../text/span';
import { isMachineSpecific } from './absolute-path';
import {
  createCommandEdit,
  describeMissingPath,
  getOwnerFolder,
  hasMissingFile,
  hasOtherBranch,
  createPathFix,
  getCommandPath,
  createFailureFinding,
  isPortablePath,
  type CommandRule,
  type CommandRuleInput,
  type RequiredPath,
} from './command-rule';
import { createQuickFix } from './rule';
import { getShebang, guessInterpreter } from './script-file';
import { findFromOtherFolder } from './script-path';

const GENERATED_FOLDER = /(^|[\\/])(dist|build|out|target|node_modules|vendor|\.?venv|bin)[\\/]/;
/** An installer fills these in, so the path that will be run is not known. */
const PLACEHOLDER = /__[A-Z_]+__|\{\{.*\}\}|@[A-Z_]+@/;

export const scriptMissing: CommandRule = {
  name: 'script-missing',
  summary: 'A script that does not exist',
  doc: 'It is a warning when the file may yet appear: in a folder that a build or an installer fills, such as `dist` or `.venv`, outside the project, or under `~`. A script that the command first tests for, makes, or can do without is left alone, unless its name is a near miss or its quoting is wrong. So is a path that depends on an unknown variable or holds a placeholder such as `__PLUGIN_DIR__`.',
  example: { command: 'python3 gaurd.py', files: { '.agents/guard.py': '' } },
  *check(input) {
    for (const required of input.requiredPaths) {
      const { use } = required;
      if (use.path === null || use.exists || PLACEHOLDER.test(use.word.source)) continue;
      if (findFromOtherFolder(input, required) !== null || isMachineSpecific(input, use.word))
        continue;
      if (!isNeeded(required)) {
        yield* checkOptionalScript(input, required, use.path);
        continue;
      }
      yield (
        checkMisparsedPath(input, required, use.path) ??
        reportMissingScript(input, required, use.path)
      );
    }
  },
};

function isNeeded({ call }: RequiredPath): boolean {
  return (
    call.impact === 'decisive' && !call.followsScript && call.alternatives.every(hasMissingFile)
  );
}

/** A script that the command can do without is reported only if its path is plainly a mistake. */
function* checkOptionalScript(
  input: CommandRuleInput,
  required: RequiredPath,
  path: string,
): Generator<PartialFinding> {
  const { call, use } = required;
  if (call.impact === 'unknown' || call.followsScript || use.kind === 'enter') return;
  if (hasOtherBranch(input.command.calls, call)) return;
  const misparsed = checkMisparsedPath(input, required, path);
  if (misparsed) return yield misparsed;
  // hook2.sh beside hook1.sh, or guard.py beside guard.sh, is another script and not a typo.
  const getStem = (name: string): string => parse(name).name.replace(/\d/g, '');
  const others = listFolder(dirname(path)).filter((name) => getStem(name) !== getStem(path));
  if (isPortablePath(input, use) && findClosest(basename(path), others) !== null)
    yield reportMissingScript(input, required, path);
}

/** Reports a path that the shell splits or doesn't expand, so that creating the file won't help. */
function checkMisparsedPath(
  input: CommandRuleInput,
  { call, use }: RequiredPath,
  path: string,
): PartialFinding | null {
  const { word } = use;
  const report = (problem: string, suggestion: string, ...fixes: Fix[]): PartialFinding => ({
    ...createFailureFinding(input, call, word, {
      problem,
      suggestion,
      isCertain: isPortablePath(input, use),
    }),
    fixes,
  });
  const written = word.value ?? '';
  const next = call.words[call.words.indexOf(word) + 1];
  if (next?.isLiteral && word.isLiteral && isFile(`${path} ${next.value}`)) {
    const whole = `"${written} ${next.value}"`;
    const span = { offset: word.span.offset, length: getEnd(next.span) - word.span.offset };
    const fix = createQuickFix('Put the path in quotes', createCommandEdit(input, span, whole));
    return report(`The shell splits ${whole} at its space.`, 'Put it in quotes.', fix);
  }
  if (/^(~|\$\{?HOME\}?)\//.test(written)) {
    const problem = `The shell doesn't expand ${quote(written)} inside these quotes.`;
    return report(problem, 'Start it with $HOME, in double quotes.');
  }
  return isFolder(path)
    ? report(`${quote(written)} is a folder, not a script.`, 'Use the path of a script in it.')
    : null;
}

function reportMissingScript(
  input: CommandRuleInput,
  required: RequiredPath,
  path: string,
): PartialFinding {
  const { call, use } = required;
  const { context } = input;
  const written = use.word.value ?? '';
  const isPortable = isPortablePath(input, use);
  const relativePath = relative(getOwnerFolder(input) ?? '', path);
  const isGenerated =
    isPortable && GENERATED_FOLDER.test(relativePath) && !isPlainScriptInBin(relativePath);
  const similar = findClosest(
    basename(path),
    listFolder(dirname(path)).filter((name) => name !== basename(path)),
  );
  // On macOS and Windows, a name in another letter case is the same file.
  const differsInCase = similar?.toLowerCase() === basename(path).toLowerCase();
  const suggested =
    similar !== null && isPortable && call.folder !== null && use.word.isLiteral
      ? getCommandPath(use, join(dirname(path), similar), call.folder)
      : null;
  const problem =
    isPortable && call.folder !== null && use.word.isLiteral
      ? describeMissingPath(input, written, call.folder)
      : `${quote(formatPath(path, context))} doesn't exist on this machine.`;
  const suggestion = suggested
    ? `Did you mean ${quote(suggested)}?`
    : `${isGenerated ? 'Build or install it' : 'Create it'}, or fix the path.`;
  const isOtherPlatform = context.platform === 'win32' && process.platform !== 'win32';
  const isCertain = isPortable && !isGenerated && !differsInCase && !isOtherPlatform;
  return {
    ...createFailureFinding(input, call, use.word, { problem, suggestion, isCertain }),
    fixes: [
      ...(suggested ? [createPathFix(input, use.word, suggested)] : []),
      ...(isPortable && !isGenerated ? getCreateFixes(input, required, path) : []),
    ],
  };
}

/** `bin` holds both compiled programs and scripts that people write. */
function isPlainScriptInBin(relativePath: string): boolean {
  return (
    !GENERATED_FOLDER.test(relativePath.replace(/\bbin\b/g, '')) &&
    guessInterpreter(relativePath) !== null
  );
}

function getCreateFixes({ context }: CommandRuleInput, { use }: RequiredPath, path: string): Fix[] {
  const interpreter = guessInterpreter(path);
  // A path such as .agents/.agents/x.sh is a mistake, so don't offer to create it.
  const repeatsFolder = /([\\/]\.[^\\/]+)\1[\\/]/.test(path);
  if (use.kind === 'enter' || interpreter === null || repeatsFolder) return [];
  const action = { kind: 'create', path, text: getShebang(interpreter), executable: true } as const;
  const title = `Create ${formatPath(path, context)}`;
  return [{ title, isSafe: false, edits: [], actions: [action] }];
}
