// Rewrites the paths in a command when its hook is moved or copied to another file.
import { isAbsolute, join } from 'node:path';
import { analyzeHandlerCommand } from '../check/rules/handler-command';
import type { Context } from '../model/context';
import type { ConfigLocation, HandlerRef, HookFile } from '../model/hook';
import { analyzeCmd } from '../shell/cmd';
import type { ShellWord, SimpleCommand, Variables } from '../shell/model';
import { isPathLike, resolvePathUse } from '../shell/path-uses';
import { resolveLaunch } from '../shell/programs';
import { analyzeSh } from '../shell/sh';
import { getSystem } from '../systems/registry';
import { quote } from '../text/format';
import { isFile, tryStat } from '../text/paths';
import { applyTextEdits } from '../text/span';
import { getFixedWorkingDirectory, isSharedWith, toCommandWord } from './script-path';

export interface RelocatedCommand {
  command: string;
  /** Files that the command needs, and that are outside its new project or plugin. */
  externalFiles: string[];
  /** Reasons why the command may not work in its new location. */
  warnings: string[];
}

/** A word that names a file. It is addressed by call and index, which rewriting doesn't change. */
interface Reference {
  call: number;
  index: number;
  word: ShellWord;
  path: string | null;
  isProgram: boolean;
}

/**
 * Rewrites a handler's command so that it reaches the same files from another hook file.
 * `newPaths` gives the new place of each file that goes along.
 */
export function relocateCommand(
  { file, handler }: HandlerRef,
  to: ConfigLocation,
  context: Context,
  newPaths: ReadonlyMap<string, string>,
): RelocatedCommand {
  const getVariables = (location: HookFile): Variables =>
    getSystem(file.system).getVariables?.(location, context) ?? (() => undefined);
  const shellContext = {
    ...context,
    folder: getFixedWorkingDirectory(to),
    variables: getVariables({ ...file, ...to }),
  };
  const parse = (command: string): SimpleCommand[] =>
    (context.platform === 'win32' ? analyzeCmd : analyzeSh)(command, shellContext).calls;

  const calls = analyzeHandlerCommand(file, handler, getVariables(file), context)?.calls ?? [];
  const result: RelocatedCommand = { command: handler.command, externalFiles: [], warnings: [] };
  const warn = (text: string): void => void result.warnings.push(text);
  if (calls.length === 0)
    warn(
      `${quote(handler.command)} could not be parsed, so it is left unchanged. Check its paths.`,
    );

  const references = findReferences(calls, context);
  for (const reference of references) {
    const { word, isProgram } = reference;
    const path = reference.path && (newPaths.get(reference.path) ?? reference.path);
    if (path === null) {
      warn(
        `The path ${quote(word.source)} could not be resolved, so it is left unchanged. Check it.`,
      );
      continue;
    }
    const current = findInCalls(reference, parse(result.command), context);
    const isAnchored = /^["']?(\/|~|\$\{?HOME)/.test(word.source);
    if (current && (current.path !== path || (isAnchored && isSharedWith(to, path)))) {
      const content = toCommandWord(path, to, context, {
        isProgram,
        quoteLike: current.word.source,
      });
      const command = applyTextEdits(result.command, [{ ...current.word.span, content }]);
      if (findInCalls(reference, parse(command), context)?.path === path) result.command = command;
    }
    if (findInCalls(reference, parse(result.command), context)?.path !== path) {
      warn(
        `${quote(word.source)} could not be rewritten, and will no longer point to ${path}. Change it.`,
      );
    } else if (path === reference.path && (isSharedWith(file, path) || !isAnchored)) {
      if (!isSharedWith(to, path)) result.externalFiles.push(path);
    }
  }
  if (
    calls.some(mayDependOnWorkingDirectory) ||
    namesOtherFile(handler.command, calls, references)
  ) {
    warn(
      `${quote(handler.command)} will run in a different folder. Check that it still works there.`,
    );
  }
  return result;
}

/** The files that are run or entered, and other arguments that name a file which exists. */
function findReferences(calls: readonly SimpleCommand[], context: Context): Reference[] {
  return calls.flatMap(({ words, uses, folder }, call) =>
    words.flatMap((word, index) => {
      const use = uses.find((it) => it.word === word);
      const path = use ? use.path : resolveWord(word, folder, context);
      const isFileName = isPathLike(word) || /.\.\w+$/.test(word.source.replace(/["']/g, ''));
      const isArgument =
        index > 0 && word !== resolveLaunch(words).inline && isFileName && path !== null;
      const isNamed = use !== undefined || (isArgument && tryStat(path) !== null);
      // A program may execute its argument, so "./a.sh" must keep its slash.
      const isProgram = use ? use.kind === 'run' : isPathLike(word);
      return isNamed ? [{ call, index, word, path, isProgram }] : [];
    }),
  );
}

function findInCalls(
  { call, index }: Reference,
  calls: readonly SimpleCommand[],
  context: Context,
): Pick<Reference, 'word' | 'path'> | null {
  const { words = [], uses = [], folder = null } = calls[call] ?? {};
  const word = words[index];
  if (!word) return null;
  return {
    word,
    path: uses.find((it) => it.word === word)?.path ?? resolveWord(word, folder, context),
  };
}

function resolveWord(word: ShellWord, folder: string | null, { platform }: Context): string | null {
  return resolvePathUse({ word, kind: 'read', interpreter: null }, folder, platform).path;
}

/** True for a program such as make, or an option whose value looks like a relative path. */
function mayDependOnWorkingDirectory(
  { program, uses, words, folder }: SimpleCommand,
  at: number,
  all: SimpleCommand[],
): boolean {
  if (all.slice(0, at).some((call) => call.uses.some(({ kind }) => kind === 'enter'))) return false;
  if (program !== null && uses.length === 0) return true;
  return words.some(
    ({ value }) =>
      folder !== null &&
      value !== null &&
      !isAbsolute(value) &&
      /^-.*=\.{0,2}[\w.-]*\//.test(value),
  );
}

/** Whether a redirect, an assignment or part of a word names a file in the working directory. */
function namesOtherFile(
  command: string,
  calls: readonly SimpleCommand[],
  references: readonly Reference[],
): boolean {
  const folder = calls[0]?.folder;
  const firstCd = calls.flatMap(({ uses }) => uses).find(({ kind }) => kind === 'enter');
  const rest = applyTextEdits(
    command,
    references.map(({ word: { span } }) => ({ ...span, content: ' '.repeat(span.length) })),
  ).slice(0, firstCd?.word.span.offset);
  const names = rest.match(/[\p{L}\p{N}_./-]+/gu) ?? [];
  return names.some((name) => folder && !isAbsolute(name) && isFile(join(folder, name)));
}
