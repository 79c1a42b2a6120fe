// Guesses what a tool of unknown meaning, such as an MCP server's, does from its names.
import { quoteForSh } from '../../engine/shell/quote';
import type { FileUse } from './shell/file-uses';
import { splitName } from './words';

export interface ToolArguments {
  files: FileUse[];
  commands: string[];
  queries: string[];
  /** All of its text, but for what an edit replaces, so that a secret can be taken out. */
  text: string;
}

export function readToolArguments(name: string, args: unknown): ToolArguments {
  const found: ToolArguments = { files: [], commands: [], queries: [], text: '' };
  const words = splitName(name);
  const verb =
    /\b(?:(delete|remove|rm)|(move|rename)|(write|edit|create|append|update|save|replace|patch)|(list|info|stat|tree|exists))\b/.exec(
      words,
    );
  const effect = verb?.[1] ? 'delete' : verb?.[2] ? 'move' : verb?.[3] ? 'write' : 'read';
  const pending: [key: string, value: unknown][] = [['', args]];
  for (const [key, value] of pending) {
    if (typeof value === 'object' && value !== null) {
      found.commands.push(...joinCommandWords(value));
      for (const [member, it] of Object.entries(value))
        pending.push([Array.isArray(value) ? key : member, it]);
    } else if (typeof value === 'string' && !/^(old_?(text|string)|target_?content)$/i.test(key)) {
      found.text += `${key}: ${value}\n`;
      // In a browser, a target is an element.
      const isTarget = /^(dest|target|to$|output)/i.test(key) && !words.includes('browser');
      const isPath =
        /(path|file|file_?name|dir|directory|folder|source|src|uri)s?$/i.test(key) || isTarget;
      // A browser's script is not for a shell, and a search's query is not for a database.
      if (
        /^(command|cmd|command_?line)$/i.test(key) ||
        (key === 'script' && !words.includes('eval'))
      )
        found.commands.push(value);
      else if (/^(sql|statement)s?$/i.test(key) || (key === 'query' && !/search|docs/.test(words)))
        found.queries.push(value);
      else if (
        !verb?.[4] &&
        !value.includes('\n') &&
        (/^file:/i.test(value) || (isPath && !value.includes('://')))
      )
        found.files.push({
          path: value,
          effect: isTarget && !/\b(read|get|view)\b/.test(words) ? 'write' : effect,
          isRecursive: effect !== 'write',
        });
    }
  }
  return found;
}

/** A command may be given as a list of words, or as a program beside its `args`. */
function joinCommandWords({ command, args }: { command?: unknown; args?: unknown }): string[] {
  if (!command || !(Array.isArray(command) || Array.isArray(args))) return [];
  const words = [command, args].flat().filter((it) => typeof it === 'string');
  return [words.map(quoteForSh).join(' ')];
}
