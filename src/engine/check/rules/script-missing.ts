import { basename, dirname, join, relative } from 'node:path';
import type { Fix, PartialFinding } from '../../model/finding';
import { findClosest, quote } from '../../text/format';
import { formatPath, isFile, isFolder, listFolder } from '../../text/paths';
import { getEnd } from '../../text/span';
import { isOneMachinesPath } from './absolute-path';
import {
  commandEdit,
  describeMissingPath,
  homeOf,
  lacksFile,
  pathFix,
  routeFor,
  stoppage,
  travelsWithFile,
  type CommandRule,
  type CommandSubject,
  type Need,
} from './command-subject';
import { createQuickFix } from './rule';
import { getShebang, guessInterpreter } from './script-file';
import { foundElsewhere } from './script-path';

const MADE_LATER = /(^|[\\/])(dist|build|out|target|node_modules|vendor|\.?venv|bin)[\\/]/;
/** An installer fills these in, so the path that will be run is not known. */
const PLACEHOLDER = /__[A-Z_]+__|\{\{.*\}\}|@[A-Z_]+@/;

export const scriptMissing: CommandRule = {
  name: 'script-missing',
  summary: 'A script that does not exist',
  doc: 'It is a warning when the file may yet appear: in a folder that a build or an installer fills, such as `dist` or `.venv`, outside the project, or under `~`. A script that the command first tests for, makes, or can do without is left alone, and so is a path that depends on an unknown variable or holds a placeholder such as `__PLUGIN_DIR__`.',
  example: { command: 'python3 gaurd.py', files: { '.agents/guard.py': '' } },
  *check(subject) {
    for (const need of subject.needs) {
      const { use } = need;
      if (use.path === null || use.exists || !isNeeded(need)) continue;
      if (foundElsewhere(subject, need) !== null || isOneMachinesPath(subject, use.word)) continue;
      yield misread(subject, need, use.path) ?? missing(subject, need, use.path);
    }
  },
};

function isNeeded({ call, use }: Need): boolean {
  if (PLACEHOLDER.test(use.word.source)) return false;
  return call.impact === 'decisive' && !call.followsScript && call.alternatives.every(lacksFile);
}

/** A path that the shell doesn't read as its author meant it, so that creating the file won't help. */
function misread(
  subject: CommandSubject,
  { call, use }: Need,
  path: string,
): PartialFinding | null {
  const { word } = use;
  const report = (problem: string, suggestion: string, ...fixes: Fix[]): PartialFinding => ({
    ...stoppage(subject, call, word, {
      problem,
      suggestion,
      isSure: travelsWithFile(subject, use),
    }),
    fixes,
  });
  const written = word.value ?? '';
  const next = call.words[call.words.indexOf(word) + 1];
  if (next?.isLiteral && word.isLiteral && isFile(`${path} ${next.value}`)) {
    const whole = `"${written} ${next.value}"`;
    const span = { offset: word.span.offset, length: getEnd(next.span) - word.span.offset };
    const fix = createQuickFix('Put the path in quotes', commandEdit(subject, span, whole));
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

function missing(subject: CommandSubject, need: Need, path: string): PartialFinding {
  const { call, use } = need;
  const { context } = subject;
  const written = use.word.value ?? '';
  const travels = travelsWithFile(subject, use);
  const route = relative(homeOf(subject) ?? '', path);
  const isMadeLater = travels && MADE_LATER.test(route) && !isPlainScriptInBin(route);
  const similar = findClosest(
    basename(path),
    listFolder(dirname(path)).filter((name) => name !== basename(path)),
  );
  // On macOS and Windows, a name in another letter case is the same file.
  const differsInCase = similar?.toLowerCase() === basename(path).toLowerCase();
  const meant =
    similar !== null && travels && call.folder !== null && use.word.isLiteral
      ? routeFor(use, join(dirname(path), similar), call.folder)
      : null;
  const problem =
    travels && call.folder !== null && use.word.isLiteral
      ? describeMissingPath(subject, written, call.folder)
      : `${quote(formatPath(path, context))} doesn't exist on this machine.`;
  const suggestion = meant
    ? `Did you mean ${quote(meant)}?`
    : `${isMadeLater ? 'Build or install it' : 'Create it'}, or fix the path.`;
  const isForeign = context.platform === 'win32' && process.platform !== 'win32';
  const isSure = travels && !isMadeLater && !differsInCase && !isForeign;
  return {
    ...stoppage(subject, call, use.word, { problem, suggestion, isSure }),
    fixes: [
      ...(meant ? [pathFix(subject, use.word, meant)] : []),
      ...(travels && !isMadeLater ? creation(subject, need, path) : []),
    ],
  };
}

/** `bin` holds both compiled programs and scripts that people write. */
function isPlainScriptInBin(route: string): boolean {
  return !MADE_LATER.test(route.replace(/\bbin\b/g, '')) && guessInterpreter(route) !== null;
}

function creation({ context }: CommandSubject, { use }: Need, path: string): Fix[] {
  const interpreter = guessInterpreter(path);
  // Nobody means .agents/.agents/x.sh.
  const repeatsFolder = /([\\/]\.[^\\/]+)\1[\\/]/.test(path);
  if (use.kind === 'enter' || interpreter === null || repeatsFolder) return [];
  const action = { kind: 'create', path, text: getShebang(interpreter), executable: true } as const;
  const title = `Create ${formatPath(path, context)}`;
  return [{ title, isSafe: false, edits: [], actions: [action] }];
}
