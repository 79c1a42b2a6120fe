import { join, resolve } from 'node:path';
import { CompletionItemKind, type CompletionItem } from 'vscode-languageserver';
import { formatPath, isFolder, listFolder } from '../../engine/index';
import { toRange, type HookDocument } from '../document';
import type { Settings } from '../settings';
import type { StringValue } from '../string-value';

// A command that is being typed doesn't parse, so its words are found by pattern, in the JSON's
// own spelling: a shell's " is \" here, and its \ is \\.
const WORD = /(?:'[^']*'?|\\"(?:(?!\\").)*(?:\\")?|\\\\.|[^\s'\\;&|()<>=])+/g;
const QUOTING = /\\"|'|\\\\/g;
const CD_COMMAND = /(?:^|[\s;&(])cd ([^;&|]+)(?:&&|;)/g;
const PLAIN_NAME = /^[\p{L}\p{M}\p{N}_.,+@-]+$/u;
const ESCAPE = /\\(?:u[\da-f]{4}|[^u])/gi;
const SUGGEST = { title: 'Suggest', command: 'editor.action.triggerSuggest' };
const HIDDEN_NAMES = ['.git', '.DS_Store', '__pycache__'];

/** The files and folders that the word at the cursor can be completed to, from where the command runs. */
export function getPathCompletions(
  document: HookDocument,
  { before, after }: StringValue,
  offset: number,
  { hasExtension }: Settings,
): CompletionItem[] {
  const last = [...before.matchAll(WORD)].at(-1);
  const word = last && last.index + last[0].length === before.length ? last[0] : '';
  const earlier = before.slice(0, before.length - word.length);
  const [typedFolder = ''] = /^.*\/|^\\"|^'/.exec(word) ?? [];
  const changes = Array.from(earlier.matchAll(CD_COMMAND), ([, to = '']) => to.trim());
  const folder = [...changes, typedFolder].reduce(
    (from, typed) => resolveTypedFolder(typed, from, document),
    document.file.workingDirectory,
  );
  if (folder === null || word.startsWith('-') || !isFolder(folder)) return [];

  const head = word.length - typedFolder.length;
  if ([before, before.slice(0, before.length - head)].some(endsInsideEscape)) return [];
  const tail = /^[^\s'\\/;&|()<>]*/.exec(after)?.[0].length ?? 0;
  const range = toRange(document, { offset: offset - head, length: head + tail });
  const isQuoted = (typedFolder.match(/\\"|'/g) ?? []).length % 2 === 1;
  // The shell looks a bare program name up on PATH, not in the folder.
  const prefix = !word.includes('/') && /(^|[;&|(])\s*$/.test(earlier) ? './' : '';
  const names = listFolder(folder).filter(
    (name) => !HIDDEN_NAMES.includes(name) && join(folder, name) !== document.file.path,
  );

  return [...names, '..'].map((name, index) => {
    const path = join(folder, name);
    const slash = isFolder(path) ? '/' : '';
    const inserted =
      (name === '..' ? '' : prefix) + (isQuoted ? name : quoteIfNeeded(name, document));
    const opensFolder = slash !== '' && after[tail] !== '/';
    return {
      label: name + slash,
      kind: slash ? CompletionItemKind.Folder : CompletionItemKind.File,
      detail: formatPath(path, document.set.context),
      sortText: String(index).padStart(6, '0'),
      filterText: word === '.' ? `./${name}` : name,
      textEdit: {
        range,
        newText: JSON.stringify(inserted).slice(1, -1) + (opensFolder ? slash : ''),
      },
      // The command is VS Code's own, and another editor would send it to this server.
      command: opensFolder && hasExtension ? SUGGEST : undefined,
    };
  });
}

function endsInsideEscape(json: string): boolean {
  return json.replace(ESCAPE, '').includes('\\');
}

/** Null when it can't be known, as behind a variable. */
function resolveTypedFolder(
  typed: string,
  from: string | null,
  { file, set }: HookDocument,
): string | null {
  const path = typed
    .replace(QUOTING, '')
    .replace(/^(~|\$HOME|\$\{HOME\})(?=\/|$)/, () => set.context.home)
    .replace(/^(\$PLUGIN_ROOT|\$\{PLUGIN_ROOT(:-[^}]*)?\})(?=\/|$)/, (variable) => {
      return file.plugin?.folder ?? variable;
    });
  return from === null || /[$`]/.test(path) ? null : resolve(from, path);
}

function quoteIfNeeded(name: string, { set }: HookDocument): string {
  if (PLAIN_NAME.test(name)) return name;
  return set.context.platform === 'win32' ? `"${name}"` : `'${name.replaceAll("'", `'\\''`)}'`;
}
