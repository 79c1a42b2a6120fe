import type { Context } from '../model/context';
import { escapeRegExp } from '../text/format';
import { mapStrings, type JsonValue } from '../text/json';

function foldersOf({ workspaces, home }: Context): Record<string, string> {
  return { workspace: workspaces[0] ?? home, home };
}

/** Puts this machine's folders in place of `${workspace}` and `${home}`. */
export function fillFolders<T extends JsonValue>(value: T, context: Context): T {
  const folders = foldersOf(context);
  return mapStrings(value, (text) =>
    text.replace(/\$\{(workspace|home)\}/g, (whole, name: string) => folders[name] ?? whole),
  );
}

/** The reverse. The longer folder goes first, since one usually lies in the other. */
export function hideFolders<T extends JsonValue>(value: T, context: Context): T {
  const patterns = Object.entries(foldersOf(context))
    .filter(([, folder]) => /[^\\/]/.test(folder))
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, folder]) => ({ variable: `\${${name}}`, pattern: wholeFolder(folder) }));
  return mapStrings(value, (text) =>
    patterns.reduce((done, { variable, pattern }) => done.replace(pattern, () => variable), text),
  );
}

/** `/src/app`, but not in `/src/app-old` or `/var/src/app`. */
function wholeFolder(folder: string): RegExp {
  const literal = escapeRegExp(folder);
  return new RegExp(String.raw`(?<![\p{L}\p{N}_.}-])${literal}(?!\.?[\p{L}\p{N}_-])`, 'gu');
}
