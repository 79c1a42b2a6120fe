// The input and the helpers that the rules about a handler's command share.
import { dirname, isAbsolute, relative, sep } from 'node:path';
import type { Context } from '../../model/context';
import type { Fix, PartialFinding } from '../../model/finding';
import type { Handler, HookFile } from '../../model/hook';
import type { PathUse, ShellWord, SimpleCommand } from '../../shell/model';
import { CONDITIONS, READ_ONLY_PROGRAMS } from '../../shell/programs';
import { quoteForSh } from '../../shell/quote';
import { quote } from '../../text/format';
import { formatPath, isInside, resolveRealPath } from '../../text/paths';
import type { Span, TextEdit } from '../../text/span';
import type { HandlerCommand } from './handler-command';
import type { Rule } from './rule';

/** One handler's command, already parsed. */
export interface CommandRuleInput {
  context: Context;
  file: HookFile;
  handler: Handler;
  command: HandlerCommand;
  requiredPaths: readonly RequiredPath[];
  /** A sentence that says what the system does when this handler fails. */
  consequence: string;
  /** Set where bash runs the command, as for an imported hook of some agents, rather than sh. */
  isRunByBash?: boolean;
}

export type CommandRule = Rule<CommandRuleInput>;

/** A file or folder that a command needs, and the part of the command that names it. */
export interface RequiredPath {
  call: SimpleCommand;
  use: PathUse;
}

/**
 * The files and folders that the command names, without duplicates: `a.py || python a.py` has one.
 */
export function getRequiredPaths(command: HandlerCommand): RequiredPath[] {
  const requiredPaths = new Map<string, RequiredPath>();
  for (const call of command.calls) {
    for (const use of call.uses) {
      const key = `${use.kind} ${use.path ?? use.word.source}`;
      if (!requiredPaths.has(key)) requiredPaths.set(key, { call, use });
    }
  }
  return [...requiredPaths.values()];
}

/** Whether the call is sure to be reached, with no `||` fallback. */
export function isAlwaysRun({ impact, alternatives }: SimpleCommand): boolean {
  return (impact === 'decisive' || impact === 'masked') && alternatives.length === 1;
}

export function hasMissingFile({ uses }: SimpleCommand): boolean {
  return uses.some(({ path, exists }) => path !== null && !exists);
}

/** Whether another branch of the command may do the work of a call whose script is missing. */
export function hasOtherBranch(calls: readonly SimpleCommand[], call: SimpleCommand): boolean {
  const doesWork = (other: SimpleCommand): boolean => {
    const name = other.program?.value;
    if (other.uses.length > 0) return !hasMissingFile(other);
    return !!name && !READ_ONLY_PROGRAMS.has(name) && !CONDITIONS.has(name);
  };
  return calls.some((other) => other !== call && !isAlwaysRun(other) && doesWork(other));
}

/**
 * A finding for a problem that stops `call`. It is an error only if the handler is certain to fail.
 */
export function createFailureFinding(
  input: CommandRuleInput,
  call: SimpleCommand,
  word: { span: Span },
  { problem, suggestion, isCertain }: { problem: string; suggestion: string; isCertain: boolean },
): PartialFinding {
  const fails = call.impact === 'decisive';
  const consequence = fails ? input.consequence : 'That step of the command will fail silently.';
  return {
    severity: fails && isCertain ? 'error' : 'warning',
    effect: fails ? 'fails' : 'never-runs',
    message: `${problem} ${consequence}`,
    suggestion,
    span: input.command.toFileSpan(word.span),
  };
}

/** The project, plugin or home folder that the hook file belongs to; null if it is unknown. */
export function getOwnerFolder({ file, context }: CommandRuleInput): string | null {
  if (file.discovery === 'standalone' || file.discovery === 'misplaced') return null;
  if (file.discovery === 'uninstalled') return dirname(file.path);
  return file.root ?? context.home;
}

/** Whether it is the user's own file, whose commands start in whichever project is open. */
export function runsInAnyProject({ file }: CommandRuleInput): boolean {
  return file.root === null && file.workingDirectory !== dirname(file.path);
}

/** Whether a path means the same on every machine that has the hook file. */
export function isPortablePath(input: CommandRuleInput, { path, word }: PathUse): boolean {
  const home = getOwnerFolder(input);
  if (home === null || path === null || (word.isLiteral && isAbsolute(word.value ?? '')))
    return false;
  if (runsInAnyProject(input) || /^~|\$\{?HOME/.test(word.source)) return false;
  return isInside(path, home) || isInside(path, resolveRealPath(home));
}

/** The path from one folder to a file, as a command would write it. */
export function getRelativePath(target: string, folder: string): string {
  const isLinked = !isInside(target, folder) && resolveRealPath(folder) !== folder;
  const relativePath = isLinked
    ? relative(resolveRealPath(folder), resolveRealPath(target))
    : relative(folder, target);
  return relativePath.split(sep).join('/') || '.';
}

/**
 * Like `getRelativePath`, but a program keeps a slash, so that the shell doesn't search PATH for
 * it.
 */
export function getCommandPath({ kind }: PathUse, target: string, folder: string): string {
  const relativePath = getRelativePath(target, folder);
  return kind === 'run' && !relativePath.includes('/') ? `./${relativePath}` : relativePath;
}

export function describeMissingPath(
  { file, context }: CommandRuleInput,
  path: string,
  folder: string,
): string {
  const name = formatPath(folder, context);
  const where =
    folder === file.workingDirectory ? 'where hooks run' : 'where the command has moved';
  return `${quote(path)} doesn't exist in ${name === '.' ? 'the workspace root' : `${name}/`}, ${where}.`;
}

/** Replaces a part of the command, with the escapes that JSON needs. */
export function createCommandEdit(
  { command }: CommandRuleInput,
  span: Span,
  content: string,
): TextEdit {
  return { ...command.toFileSpan(span), content: JSON.stringify(content).slice(1, -1) };
}

/** A fix that replaces every use of a path in the command, and keeps its quotes. */
export function createPathFix(input: CommandRuleInput, old: ShellWord, path: string): Fix {
  const isWindows = input.context.platform === 'win32';
  const { calls } = input.command;
  const { folder } = calls.find(({ words }) => words.includes(old)) ?? {};
  const isTested = ({ words }: SimpleCommand, word: ShellWord): boolean =>
    /^(\[|test)$/.test(words[0]?.value ?? '') && word.isLiteral;
  const edits = calls
    .filter((call) => call.folder === folder)
    .flatMap((call) =>
      call.words.filter(
        (word) => call.uses.some((use) => use.word === word) || isTested(call, word),
      ),
    )
    .filter((word) => word === old || (old.value !== null && word.value === old.value))
    .map((word) => createCommandEdit(input, word.span, quotePath(path, word.source, isWindows)));
  return { title: `Change the path to ${path}`, isSafe: false, edits };
}

/** Writes `path` as one shell word, in the quoting style of the word `source`. */
export function quotePath(path: string, source: string, isWindows: boolean): string {
  if (path.startsWith('~/')) return `~/${quotePath(path.slice(2), '', isWindows)}`;
  const quoteMark = /^["']/.exec(source)?.[0] ?? (/^[\p{L}\p{N}_./@+:-]+$/u.test(path) ? '' : '"');
  // cmd takes a forward slash in a program's name for the start of an option.
  if (isWindows)
    return quoteMark + (source.includes('\\') ? path.replaceAll('/', '\\') : path) + quoteMark;
  if (quoteMark === "'") return quoteForSh(path);
  return quoteMark + path.replace(/["$`\\]/g, '\\$&') + quoteMark;
}
