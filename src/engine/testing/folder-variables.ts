// `${workspace}` and `${home}` let a saved test run on any machine.
import type { Context } from '../model/context';
import { escapeRegExp } from '../text/format';
import { mapStrings, type JsonValue } from '../text/json';

function getFolders({ workspaces, home }: Context): Record<string, string> {
  return { workspace: workspaces[0] ?? home, home };
}

/** Replaces the variables with this machine's folders. */
export function expandFolderVariables<T extends JsonValue>(value: T, context: Context): T {
  const folders = getFolders(context);
  return mapStrings(value, (text) =>
    text.replace(/\$\{(workspace|home)\}/g, (whole, name: string) => folders[name] ?? whole),
  );
}

/** Replaces folders with variables. The longer goes first, since it is usually inside the other. */
export function insertFolderVariables<T extends JsonValue>(value: T, context: Context): T {
  const patterns = Object.entries(getFolders(context))
    .filter(([, folder]) => /[^\\/]/.test(folder))
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([name, folder]) => ({ variable: `\${${name}}`, pattern: createFolderPattern(folder) }));
  return mapStrings(value, (text) =>
    patterns.reduce((done, { variable, pattern }) => done.replace(pattern, () => variable), text),
  );
}

/** Matches `/src/app`, but not in `/src/app-old` or `/var/src/app`. */
function createFolderPattern(folder: string): RegExp {
  const literal = escapeRegExp(folder);
  return new RegExp(String.raw`(?<![\p{L}\p{N}_.}-])${literal}(?!\.?[\p{L}\p{N}_-])`, 'gu');
}
