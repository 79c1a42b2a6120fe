import { dirname, isAbsolute, relative, sep } from 'node:path';
import type { Context } from '../../model/context';
import type { Fix, PartialFinding } from '../../model/finding';
import type { Handler, HookFile } from '../../model/hook';
import type { PathUse, ShellWord, SimpleCommand } from '../../shell/model';
import { quote } from '../../text/format';
import { formatPath, isInside, resolveRealPath } from '../../text/paths';
import type { Span, TextEdit } from '../../text/span';
import type { HandlerCommand } from './handler-command';
import type { Rule } from './rule';

/** What a rule about commands looks at: one handler's command, already parsed. */
export interface CommandSubject {
  context: Context;
  file: HookFile;
  handler: Handler;
  command: HandlerCommand;
  needs: readonly Need[];
  /** A sentence that says what the system does when this handler fails. */
  consequence: string;
}

export type CommandRule = Rule<CommandSubject>;

/** A file or folder that a command needs, and the part of the command that names it. */
export interface Need {
  call: SimpleCommand;
  use: PathUse;
}

/** Each file or folder that the command names, once, as `a.py || python a.py` names it twice. */
export function needsOf(command: HandlerCommand): Need[] {
  const needs = new Map<string, Need>();
  for (const call of command.calls) {
    for (const use of call.uses) {
      const key = `${use.kind} ${use.path ?? use.word.source}`;
      if (!needs.has(key)) needs.set(key, { call, use });
    }
  }
  return [...needs.values()];
}

/** Whether the call is sure to be reached, with no `||` fallback. */
export function isUnavoidable({ impact, alternatives }: SimpleCommand): boolean {
  return (impact === 'decisive' || impact === 'masked') && alternatives.length === 1;
}

export function lacksFile({ uses }: SimpleCommand): boolean {
  return uses.some(({ path, exists }) => path !== null && !exists);
}

/** Reports a problem that stops `call`. It is an error only if it is sure to fail the handler. */
export function stoppage(
  subject: CommandSubject,
  call: SimpleCommand,
  word: { span: Span },
  { problem, suggestion, isSure }: { problem: string; suggestion: string; isSure: boolean },
): PartialFinding {
  const fails = call.impact === 'decisive';
  const consequence = fails ? subject.consequence : 'That step of the command will fail silently.';
  return {
    severity: fails && isSure ? 'error' : 'warning',
    effect: fails ? 'fails' : 'never-runs',
    message: `${problem} ${consequence}`,
    suggestion,
    span: subject.command.inFile(word.span),
  };
}

/** The project, plugin or home folder that the hook file is shared with; null if it is unknown. */
export function homeOf({ file, context }: CommandSubject): string | null {
  if (file.discovery === 'loose' || file.discovery === 'misplaced') return null;
  if (file.discovery === 'uninstalled') return dirname(file.path);
  return file.root ?? context.home;
}

/** Whether it is the user's own file, whose commands start in whichever project is open. */
export function runsInAnyProject({ file }: CommandSubject): boolean {
  return file.root === null && file.workingDirectory !== dirname(file.path);
}

/** Whether a path means the same on every machine that has the hook file. */
export function travelsWithFile(subject: CommandSubject, { path, word }: PathUse): boolean {
  const home = homeOf(subject);
  if (home === null || path === null || (word.isLiteral && isAbsolute(word.value ?? '')))
    return false;
  if (runsInAnyProject(subject) || /^~|\$\{?HOME/.test(word.source)) return false;
  return isInside(path, home) || isInside(path, resolveRealPath(home));
}

/** The path from one folder to a file, as a command would write it. */
export function routeTo(target: string, folder: string): string {
  const isLinked = !isInside(target, folder) && resolveRealPath(folder) !== folder;
  const route = isLinked
    ? relative(resolveRealPath(folder), resolveRealPath(target))
    : relative(folder, target);
  return route.split(sep).join('/') || '.';
}

/** As `routeTo`, but a program keeps a slash, without which the shell would search PATH for it. */
export function routeFor({ kind }: PathUse, target: string, folder: string): string {
  const route = routeTo(target, folder);
  return kind === 'run' && !route.includes('/') ? `./${route}` : route;
}

export function describeMissingPath(
  { file, context }: CommandSubject,
  path: string,
  folder: string,
): string {
  const name = formatPath(folder, context);
  const where =
    folder === file.workingDirectory ? 'where hooks run' : 'where the command has moved';
  return `${quote(path)} doesn't exist in ${name === '.' ? 'the workspace root' : `${name}/`}, ${where}.`;
}

/** Replaces a part of the command, with the escapes that JSON needs. */
export function commandEdit({ command }: CommandSubject, span: Span, content: string): TextEdit {
  return { ...command.inFile(span), content: JSON.stringify(content).slice(1, -1) };
}

/** A fix that writes another path wherever the command has this one, in the same quotes. */
export function pathFix(subject: CommandSubject, old: ShellWord, path: string): Fix {
  const isWindows = subject.context.platform === 'win32';
  const { calls } = subject.command;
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
    .map((word) => commandEdit(subject, word.span, requoted(path, word.source, isWindows)));
  return { title: `Change the path to ${path}`, isSafe: false, edits };
}

export function requoted(path: string, source: string, isWindows: boolean): string {
  if (path.startsWith('~/')) return `~/${requoted(path.slice(2), '', isWindows)}`;
  const mark = /^["']/.exec(source)?.[0] ?? (/^[\p{L}\p{N}_./@+:-]+$/u.test(path) ? '' : '"');
  // cmd takes a forward slash in a program's name for the start of an option.
  if (isWindows) return mark + (source.includes('\\') ? path.replaceAll('/', '\\') : path) + mark;
  if (mark === "'") return `'${path.replaceAll("'", `'\\''`)}'`;
  return mark + path.replace(/["$`\\]/g, '\\$&') + mark;
}
