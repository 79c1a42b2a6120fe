// Finds and reads the code that a handler runs.
import { dirname, extname, join, resolve } from 'node:path';
import { getScripts } from '../check/scripts';
import type { Context } from '../model/context';
import type { HandlerRef } from '../model/hook';
import { isFile } from '../text/paths';
import { readTextOrEmpty } from '../text/source-file';

const MAX_FILES = 30;
const NODE_IMPORT = /\b(?:from|import|require)[ (]*["'](\.\.?\/[^"'\n]+)["']/g;
const NODE_ENDINGS = ['', '.js', '.mjs', '.cjs', '.ts', '/index.js'];
const PYTHON_IMPORT = /^[ \t]*(?:from +([\w.]+) +)?import +\(?([\w., ]+)/gm;
/** A shell script usually names its helper after its own folder, as in `. "$DIR/lib.sh"`. */
const SHELL_SOURCE = /^[ \t]*(?:source|\.) +(?:.{0,80}?[)}]"?\/|"?\$\w+"?\/|["'])?([\w./-]+)/gm;

/** A handler's command and the text of its scripts, as far as they can be found and read. */
export function readHandlerSource(ref: HandlerRef, context: Context): string {
  return [ref.handler.command, ...readHandlerFiles(ref, context).values()].join('\n');
}

/** The text of a handler's scripts and of the local files that they import, by path. */
export function readHandlerFiles(ref: HandlerRef, context: Context): Map<string, string> {
  const paths = new Set(getScripts(ref, context).map(({ path }) => path));
  const files = new Map<string, string>();
  for (const path of paths) {
    if (files.size === MAX_FILES) break;
    const text = readTextOrEmpty(path);
    files.set(path, text);
    for (const imported of listImportCandidates(path, text)) {
      if (isFile(imported)) paths.add(imported);
    }
  }
  return files;
}

function listImportCandidates(path: string, text: string): string[] {
  const folder = dirname(path);
  if (extname(path) === '.py' || /^#!.*python/.test(text)) {
    return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from = '', names = '']) => {
      const up = '../'.repeat(Math.max(0, from.search(/[^.]|$/) - 1));
      const members = names.split(',').map((name) => `${from}.${name.trim().split(' ')[0]}`);
      return [...(from ? [from] : []), ...members]
        .map((name) => join(folder, up, ...name.split('.')))
        .flatMap((module) => [`${module}.py`, join(module, '__init__.py')]);
    });
  }
  return [
    ...[...text.matchAll(NODE_IMPORT)].flatMap(([, name]) =>
      NODE_ENDINGS.map((ending) => resolve(folder, name + ending)),
    ),
    ...[...text.matchAll(SHELL_SOURCE)].map(([, name = '']) => join(folder, name)),
  ];
}
