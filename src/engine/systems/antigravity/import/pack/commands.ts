// Rewrites the paths in a packed hook's command, so that they lead to the copies in the plugin.

import { dirname, posix, resolve } from 'node:path';
import type { SourceHandler } from '../../../../../runtime/bridge/formats';
import { quotePath } from '../../../../check/rules/command-rule';
import { analyzeHandlerCommand } from '../../../../check/rules/handler-command';
import type { Context } from '../../../../model/context';
import type { HandlerRef } from '../../../../model/hook';
import type { ShellWord, SimpleCommand } from '../../../../shell/model';
import { InputError } from '../../../../text/errors';
import { quote } from '../../../../text/format';
import { formatPath, isFile, isFolder, isInside } from '../../../../text/paths';
import { applyTextEdits, type TextEdit } from '../../../../text/span';
import {
  analyzeSourceCommand,
  formatSourceCommand,
  type SourceEnvironment,
} from '../../bridges/source-command';
import { findGuard } from '../../guard/handler';
import { getVariables } from '../../variables';
import type { PackedFiles, SourceRoots } from './files';

export interface PackContext {
  hook: string;
  packedFiles: PackedFiles;
  roots: SourceRoots;
  context: Context;
}

interface PackedWord {
  word: ShellWord;
  destination: string | null;
  isProgram: boolean;
}

/** Packs a call's scripts and, with `withArguments`, the files that its arguments name. */
function packCall(
  call: SimpleCommand,
  { hook, packedFiles, roots, context }: PackContext,
  withArguments: boolean,
): PackedWord[] {
  const scripts = call.uses.filter(({ kind }) => kind !== 'enter');
  for (const { word, path, exists } of scripts) {
    if (path === null)
      packedFiles.warnings.add(
        `${quote(hook)} runs ${word.source}, which is not packed because its path is only known at run time.`,
      );
    else if (!exists && call.impact === 'decisive' && !call.followsScript) {
      throw new InputError(
        `${quote(hook)} runs ${formatPath(path, context)}, which doesn't exist. Nothing was packed.`,
      );
    }
  }
  const args = (withArguments ? call.words.slice(1) : [])
    .filter((word) => !scripts.some((use) => use.word === word))
    .map(stripOptionName)
    .map((word) => ({
      word,
      kind: 'argument',
      path: word.value && call.folder && resolve(call.folder, word.value),
    }));
  for (const { word, path } of args) {
    // Without a slash, the word may be a subcommand that only happens to name a folder.
    if (!path || !word.source.includes('/') || !isFolder(path)) continue;
    if (!roots.some(([folder, root]) => root === '.' && path !== folder && isInside(path, folder)))
      continue;
    packedFiles.warnings.add(
      `${formatPath(path, context)} is not packed, since it is a folder. ${quote(hook)} may fail without it. Copy what it needs into the plugin.`,
    );
  }
  return [...scripts, ...args].flatMap(({ word, kind, path }) => {
    if (!path || !isFile(path)) return [];
    if (
      kind !== 'argument' &&
      call.impact === 'decisive' &&
      packedFiles.getDestination(path, roots)
    )
      packedFiles.scripts.add(path);
    const destination =
      kind === 'argument' ? packedFiles.addArgument(path, roots) : packedFiles.add(path, roots);
    return destination === null ? [] : [{ word, destination, isProgram: kind === 'run' }];
  });
}

/** Turns `--rules=rules.json` into `rules.json`. */
function stripOptionName(word: ShellWord): ShellWord {
  const length = /^--?[\w-]+=/.exec(word.source)?.[0].length;
  if (length === undefined || word.value === null) return word;
  return {
    ...word,
    value: word.value.slice(length),
    source: word.source.slice(length),
    span: { offset: word.span.offset + length, length: word.span.length - length },
  };
}

/**
 * Rewrites the command of a hook that wasn't imported, so that it runs from the plugin's folder.
 */
export function packCommand({ file, handler }: HandlerRef, packContext: PackContext): string {
  const { hook, packedFiles, roots, context } = packContext;
  const calls =
    analyzeHandlerCommand(file, handler, getVariables(file, context), context)?.calls ?? [];
  const hooksFolder = dirname(file.path);
  const guard = findGuard({ file, handler }, context);
  if (guard) {
    const missing = [guard.runtime, guard.policy].find((path) => !isFile(path));
    if (missing)
      throw new InputError(
        `${quote(hook)} needs ${formatPath(missing, context)}, which doesn't exist. Nothing was packed.`,
      );
    packedFiles.addGuard(guard);
  }
  // The project's folders have no counterpart in a plugin, so a "cd" to one stays at its root.
  const getFolderDestination = (folder: string | null): string | null => {
    const destination = folder === null ? null : packedFiles.getDestination(folder, roots);
    return destination === null || isInside(folder ?? hooksFolder, hooksFolder) ? destination : '.';
  };
  const packed = new Map(calls.map((call) => [call, packCall(call, packContext, true)]));
  const moved = calls.filter(
    ({ folder }) => folder !== hooksFolder && getFolderDestination(folder) !== null,
  );
  const suggestion =
    "Use a script that reads the project's path from the payload's workspacePaths.";
  if (moved.length > 0 && moved.every((call) => packed.get(call)?.length === 0)) {
    throw new InputError(
      `${quote(hook)} uses "cd" to reach a folder that a plugin can't reach. Nothing was packed. ${suggestion}`,
    );
  }
  if (moved.some(({ folder }) => !isInside(folder ?? hooksFolder, hooksFolder))) {
    packedFiles.warnings.add(
      `${quote(hook)} now starts in the plugin's folder, not where its "cd" led. ${suggestion}`,
    );
  }
  const edits = calls.flatMap((call) => {
    const entered = call.uses
      .filter(({ kind }) => kind === 'enter')
      .map(({ word, path }) => ({
        word,
        destination: getFolderDestination(path),
        isProgram: false,
      }));
    return [...entered, ...(packed.get(call) ?? [])].flatMap((target) =>
      createPathEdit(target, getFolderDestination(call.folder), context),
    );
  });
  return applyTextEdits(handler.command, edits);
}

/** Returns no edit if the word is already the right path. */
function createPathEdit(
  { word, destination, isProgram }: PackedWord,
  from: string | null,
  { platform }: Context,
): TextEdit[] {
  if (from === null || destination === null) return [];
  const relativePath = posix.relative(`/${from}`, `/${destination}`) || '.';
  if (word.isLiteral && posix.normalize(word.value ?? '') === relativePath) return [];
  const path = isProgram && !relativePath.includes('/') ? `./${relativePath}` : relativePath;
  return [{ ...word.span, content: quotePath(path, word.source, platform === 'win32') }];
}

/** An imported command still runs in the open project, and finds its scripts in the plugin. */
export function packSourceHandler(
  sourceHandler: SourceHandler,
  environment: SourceEnvironment,
  packContext: PackContext,
): SourceHandler {
  const calls = analyzeSourceCommand(sourceHandler, environment, packContext.context);
  const packed = calls.flatMap((call) => packCall(call, packContext, false));
  if (packed.length === 0) return sourceHandler;
  const root = '${CLAUDE_PLUGIN_ROOT}';
  if (sourceHandler.args) {
    const [command = '', ...args] = [sourceHandler.command, ...sourceHandler.args].map(
      (value, at) => {
        const destination = packed.find(({ word }) => word === calls[0]?.words[at])?.destination;
        return destination ? `${root}/${destination}` : value;
      },
    );
    return { ...sourceHandler, command, args };
  }
  const edits = packed.map(({ word, destination }) => ({
    ...word.span,
    content: `"${root}/${quotePath(destination ?? '', '"', false).slice(1)}`,
  }));
  return {
    ...sourceHandler,
    command: applyTextEdits(formatSourceCommand(sourceHandler, environment), edits),
  };
}
