import { dirname, posix, resolve } from 'node:path';
import { requoted } from '../../../../check/rules/command-subject';
import { analyzeHandlerCommand } from '../../../../check/rules/handler-command';
import type { Context } from '../../../../model/context';
import type { HandlerRef } from '../../../../model/hook';
import type { ShellWord, SimpleCommand } from '../../../../shell/model';
import { InputError } from '../../../../text/errors';
import { quote } from '../../../../text/format';
import { formatPath, isFile, isInside } from '../../../../text/paths';
import { applyTextEdits, type TextEdit } from '../../../../text/span';
import type { SourceHandler } from '../../../../../runtime/bridge/formats';
import {
  analyzeSourceCommand,
  formatSourceCommand,
  type SourceEnvironment,
} from '../../bridges/scripts';
import { getVariables } from '../../variables';
import type { Cargo, Shelves } from './cargo';

export interface Packing {
  hook: string;
  cargo: Cargo;
  shelves: Shelves;
  context: Context;
}

interface Packed {
  word: ShellWord;
  place: string | null;
  isProgram: boolean;
}

/** Takes a call's scripts, and with `withArguments` the files that it is given too. */
function packCall(
  call: SimpleCommand,
  { hook, cargo, shelves, context }: Packing,
  withArguments: boolean,
): Packed[] {
  const scripts = call.uses.filter(({ kind }) => kind !== 'enter');
  for (const { word, path, exists } of scripts) {
    if (path === null)
      cargo.warnings.add(
        `${quote(hook)} runs ${word.source}, which can't be worked out, and is not packed.`,
      );
    else if (!exists && call.impact === 'decisive' && !call.followsScript) {
      throw new InputError(
        `Nothing was packed: ${quote(hook)} runs ${formatPath(path, context)}, which doesn't exist.`,
      );
    }
  }
  const given = (withArguments ? call.words.slice(1) : [])
    .filter((word) => !scripts.some((use) => use.word === word))
    .map(withoutOptionName)
    .map((word) => ({
      word,
      kind: 'argument',
      path: word.value && call.folder && resolve(call.folder, word.value),
    }));
  return [...scripts, ...given].flatMap(({ word, kind, path }) => {
    if (!path || !isFile(path)) return [];
    const place = kind === 'argument' ? cargo.addArgument(path, shelves) : cargo.add(path, shelves);
    return place === null ? [] : [{ word, place, isProgram: kind === 'run' }];
  });
}

/** Of `--rules=rules.json`, the part that may name a file. */
function withoutOptionName(word: ShellWord): ShellWord {
  const length = /^--?[\w-]+=/.exec(word.source)?.[0].length;
  if (length === undefined || word.value === null) return word;
  return {
    ...word,
    value: word.value.slice(length),
    source: word.source.slice(length),
    span: { offset: word.span.offset + length, length: word.span.length - length },
  };
}

/** The command of a hook in Antigravity's own format, for running from the plugin's folder. */
export function packCommand({ file, handler }: HandlerRef, packing: Packing): string {
  const { hook, cargo, shelves, context } = packing;
  const calls =
    analyzeHandlerCommand(file, handler, getVariables(file, context), context)?.calls ?? [];
  const own = dirname(file.path);
  // The project's folders have no counterpart in a plugin, so a "cd" to one stays at its root.
  const folderPlace = (folder: string | null): string | null => {
    const place = folder === null ? null : cargo.placeOf(folder, shelves);
    return place === null || isInside(folder ?? own, own) ? place : '.';
  };
  const packed = new Map(calls.map((call) => [call, packCall(call, packing, true)]));
  const moved = calls.filter(({ folder }) => folder !== own && folderPlace(folder) !== null);
  const cure =
    "A plugin lies apart from the project, so let a script take the project from the payload's workspacePaths.";
  if (moved.length > 0 && moved.every((call) => packed.get(call)?.length === 0)) {
    throw new InputError(
      `Nothing was packed: ${quote(hook)} needs the folder that its "cd" leads to. ${cure}`,
    );
  }
  if (moved.some(({ folder }) => !isInside(folder ?? own, own))) {
    cargo.warnings.add(
      `${quote(hook)} now starts in the plugin's folder, not where its "cd" led. ${cure}`,
    );
  }
  const edits = calls.flatMap((call) => {
    const entered = call.uses
      .filter(({ kind }) => kind === 'enter')
      .map(({ word, path }) => ({ word, place: folderPlace(path), isProgram: false }));
    return [...entered, ...(packed.get(call) ?? [])].flatMap((target) =>
      pathEdit(target, folderPlace(call.folder), context),
    );
  });
  return applyTextEdits(handler.command, edits);
}

/** Nothing if the word leads there already. */
function pathEdit(
  { word, place, isProgram }: Packed,
  from: string | null,
  { platform }: Context,
): TextEdit[] {
  if (from === null || place === null) return [];
  const route = posix.relative(`/${from}`, `/${place}`) || '.';
  if (word.isLiteral && posix.normalize(word.value ?? '') === route) return [];
  const path = isProgram && !route.includes('/') ? `./${route}` : route;
  return [{ ...word.span, content: requoted(path, word.source, platform === 'win32') }];
}

/** An imported command still runs in the open project, and finds its scripts in the plugin. */
export function packOriginal(
  original: SourceHandler,
  home: SourceEnvironment,
  packing: Packing,
): SourceHandler {
  const calls = analyzeSourceCommand(original, home, packing.context);
  const packed = calls.flatMap((call) => packCall(call, packing, false));
  if (packed.length === 0) return original;
  const root = '${CLAUDE_PLUGIN_ROOT}';
  if (original.args) {
    const [command = '', ...args] = [original.command, ...original.args].map((value, at) => {
      const place = packed.find(({ word }) => word === calls[0]?.words[at])?.place;
      return place ? `${root}/${place}` : value;
    });
    return { ...original, command, args };
  }
  const edits = packed.map(({ word, place }) => ({
    ...word.span,
    content: `"${root}/${requoted(place ?? '', '"', false).slice(1)}`,
  }));
  return { ...original, command: applyTextEdits(formatSourceCommand(original, home), edits) };
}
