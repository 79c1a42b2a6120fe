// Guesses what a tool of unknown meaning, such as an MCP server's, does from its names.
import type { FileUse } from './shell/file-uses';

export interface ToolArguments {
  files: FileUse[];
  commands: string[];
  queries: string[];
  /** All of its text, but for what an edit replaces, so that a secret can be taken out. */
  text: string;
}

export function readToolArguments(name: string, args: unknown): ToolArguments {
  const found: ToolArguments = { files: [], commands: [], queries: [], text: '' };
  const words = name.replace(/(?<=[a-z])(?=[A-Z])|[_-]+/g, ' ').toLowerCase();
  const verb =
    /\b(?:(delete|remove|rm)|(move|rename)|(write|edit|create|append|update|save|replace|patch)|(list|info|stat|tree|exists))\b/.exec(
      words,
    );
  const effect = verb?.[1] ? 'delete' : verb?.[2] ? 'move' : verb?.[3] ? 'write' : 'read';
  const pending: [key: string, value: unknown][] = [['', args]];
  for (const [key, value] of pending) {
    if (typeof value === 'object' && value !== null) {
      for (const [member, it] of Object.entries(value))
        pending.push([Array.isArray(value) ? key : member, it]);
    } else if (typeof value === 'string' && !/^(old_?(text|string)|target_?content)$/i.test(key)) {
      found.text += `${key}: ${value}\n`;
      const isTarget = /^(dest|target|to$|output)/i.test(key);
      const isPath =
        /(path|file|filename|dir|directory|folder|source|src)s?$/i.test(key) || isTarget;
      if (/^(command|cmd|command_?line|script)$/i.test(key)) found.commands.push(value);
      else if (/^(sql|statement)s?$/i.test(key) || (key === 'query' && !words.includes('search')))
        found.queries.push(value);
      else if (
        !verb?.[4] &&
        !value.includes('\n') &&
        (/^file:/i.test(value) || (isPath && !value.includes('://')))
      )
        found.files.push({
          path: value,
          effect: isTarget ? 'write' : effect,
          isRecursive: effect !== 'write',
        });
    }
  }
  return found;
}
