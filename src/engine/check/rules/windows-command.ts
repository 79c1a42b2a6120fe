import type { Fix } from '../../model/finding';
import type { PathUse, ShellWord } from '../../shell/model';
import { isWindowsPath } from '../../shell/path-uses';
import { quote } from '../../text/format';
import {
  createCommandEdit,
  createFailureFinding,
  type CommandRule,
  type CommandRuleInput,
} from './command-rule';
import { createQuickFix } from './rule';
import { getScriptHead } from './script-file';

const WINDOWS_PROGRAM = /^(py|powershell|cmd)$|\.(exe|cmd|bat)$/i;
const POSIX_EQUIVALENTS: [RegExp, string][] = [
  [/^(py|python\.exe)$/i, 'python3'],
  [/^powershell(\.exe)?$/i, 'pwsh'],
  [/^node\.exe$/i, 'node'],
];

export const windowsCommand: CommandRule = {
  name: 'windows-command',
  summary: 'A command that works only on Windows',
  doc: 'On Linux and macOS the command goes to sh, which drops a bare backslash and has no `py`, `cmd` or `powershell`. It is a warning, since the file may be meant for Windows: check such a file with `--platform win32`. A Windows form with a `||` fallback is left alone.',
  example: { command: 'node scripts\\guard.js', files: { '.agents/scripts/guard.js': '' } },
  *check(input) {
    if (input.context.platform === 'win32') return;
    for (const call of input.command.calls) {
      if (call.impact !== 'decisive' || call.alternatives.length > 1) continue;
      const named = [...(call.program ? [call.program] : []), ...call.uses.map(({ word }) => word)];
      const found = call.uses.filter((use) => worksInSh(use, input)).map(({ word }) => word);
      const words = named.filter((word) => isForWindows(word) && !found.includes(word));
      const [word] = words;
      if (!word) continue;
      const isPath = isWindowsPath(word.source);
      yield {
        ...createFailureFinding(input, call, word, {
          problem: `${quote(word.source.replaceAll('"', ''))} is a Windows ${isPath ? 'path' : 'program'}. On Linux and macOS the command goes to sh.`,
          suggestion: `${isPath ? 'Use a relative path with forward slashes' : 'Use a program that every system has'}, or check with --platform win32 if the file is only for Windows.`,
          isCertain: false,
        }),
        fixes: getPortableFixes(input, words),
      };
    }
  },
};

/** A `.cmd` file can be written for both shells: sh reads a first line of `:` as a command. */
function worksInSh({ word, path, exists }: PathUse, { context }: CommandRuleInput): boolean {
  if (!exists || path === null) return false;
  return !WINDOWS_PROGRAM.test(word.value ?? '') || /^(:|#!)/.test(getScriptHead(path, context));
}

export function isForWindows({ source, value }: ShellWord): boolean {
  return value !== null && (isWindowsPath(source) || WINDOWS_PROGRAM.test(value));
}

function getPortableFixes(input: CommandRuleInput, words: readonly ShellWord[]): Fix[] {
  const changes = words.flatMap(({ source, span }) => {
    const isRelative = !/^["']?[a-z]:|%/i.test(source);
    const text =
      POSIX_EQUIVALENTS.find(([name]) => name.test(source))?.[1] ??
      (isRelative ? source.replace(/\\+(?! )/g, '/') : source);
    return text === source ? [] : [{ text, edit: createCommandEdit(input, span, text) }];
  });
  if (changes.length === 0) return [];
  const title = `Change to ${changes.map(({ text }) => text).join(' ')}`;
  return [createQuickFix(title, ...changes.map(({ edit }) => edit))];
}
