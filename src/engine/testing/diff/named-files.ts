// Finds the changed files that a handler may read though it doesn't import them: its data, and the
// scripts that it starts.
import { basename, dirname, isAbsolute, join } from 'node:path';
import type { Context } from '../../model/context';
import type { HandlerRef } from '../../model/hook';
import { readTextOrEmpty } from '../../text/source-file';
import { TESTS_FOLDER } from '../files';
import { readHandlerFiles } from '../handler-source';
import { isAtOrUnder, type Copies } from './copies';
import type { Side } from './model';

const MAX_SCRIPTS = 60;
const PATH_WORD = /[\p{L}\p{N}_./-]+/gu;
const SCRIPT = /\.([cm]?[jt]s|py|rb|(ba)?sh|ps1)$/;

/** Each is a path in that side's copy. */
export function listNamedChanges(
  ref: HandlerRef,
  context: Context,
  side: Side,
  copies: Copies,
): string[] {
  const toPath = (name: string): string => join(copies.folders[side], name);
  const texts = new Map([[ref.file.path, ref.handler.command], ...readHandlerFiles(ref, context)]);
  const tracked = new Set(copies.files.tracked);
  const named = new Set<string>();
  for (const [path, text] of texts) {
    const starts = [dirname(path), ref.file.workingDirectory, ref.file.root];
    for (const name of listNames(text, starts, copies)) {
      named.add(name);
      const isNew = tracked.has(name) && SCRIPT.test(name) && !texts.has(toPath(name));
      if (isNew && texts.size < MAX_SCRIPTS) texts.set(toPath(name), readTextOrEmpty(toPath(name)));
    }
  }
  // A folder of rules lies beside the hook file. One elsewhere holds the code that the hook judges.
  const own = dirname(ref.file.path);
  const isRulesFolder = (folder: string): boolean =>
    named.has(folder) &&
    isAtOrUnder(toPath(folder), own) &&
    basename(folder) !== TESTS_FOLDER &&
    ![...texts.keys()].some((path) => isAtOrUnder(path, toPath(folder)));
  return [...copies.changed]
    .filter((name) => named.has(name) || isRulesFolder(dirname(name)))
    .map(toPath);
}

/** What each word would name, from the repository's root. In "$DIR/a", the word is "DIR/a". */
function listNames(text: string, starts: (string | null | undefined)[], copies: Copies): string[] {
  const folders = [...new Set(starts.flatMap((start) => (start && copies.toName(start)) ?? []))];
  return [...new Set(text.match(PATH_WORD))].flatMap((word) =>
    isAbsolute(word) && copies.isInCopy(word)
      ? (copies.toName(word) ?? [])
      : [word, word.replace(/^\w+\//, '')].flatMap((path) =>
          folders.map((folder) => join(folder, path, '.')),
        ),
  );
}
