// The program and arguments with which the script's own agent would start it.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Handler } from './handler';

export function getCommandLine({
  command,
  commandWindows,
  args,
  shell,
  agent,
  folders,
}: Handler): [program: string, ...args: string[]] {
  const isWindows = process.platform === 'win32';
  const expand = (word: string): string =>
    word.replace(/\$\{(\w+)\}/g, (all, name: string) => folders[name] ?? all);
  if (args) return [expand(command), ...args.map(expand)];
  const line = (isWindows && commandWindows) || command;
  const wanted = shell ?? agent.shell[isWindows ? 'win32' : 'posix'];
  if (wanted === 'cmd') return ['cmd.exe', '/d', '/s', '/c', `"${line}"`];
  const program = wanted === 'powershell' ? null : findPosixShell(wanted);
  if (program) return [program, '-c', quoteFolderVariables(line, folders)];
  const script = line.replace(/\$\{(\w+)\}|\$(\w+)/g, (all, braced, bare) =>
    Object.hasOwn(folders, braced ?? bare) ? `\${env:${braced ?? bare}}` : all,
  );
  // Without the last line, PowerShell turns exit status 2 into 1.
  return [
    isWindows ? 'powershell.exe' : 'pwsh',
    '-NoProfile',
    '-Command',
    `${script}\nexit $LASTEXITCODE`,
  ];
}

function findPosixShell(wanted: string): string | undefined {
  const { PATH = '', ProgramFiles = '', CLAUDE_CODE_GIT_BASH_PATH: chosen = '' } = process.env;
  if (process.platform === 'win32')
    return [chosen, join(ProgramFiles, 'Git', 'bin', 'bash.exe')].find(existsSync);
  const candidates = wanted === 'bash' ? [...PATH.split(delimiter), '/bin'] : [];
  return candidates.map((folder) => join(folder || '/bin', 'bash')).find(existsSync) ?? '/bin/sh';
}

/**
 * Agents substitute these variables themselves, so commands often leave them unquoted, which breaks
 * in a path with a space. A command with nested quoting is left as it is.
 */
export function quoteFolderVariables(line: string, folders: Record<string, string>): string {
  if (line.includes('<<') || (line.includes('"') && /\$\(|`/.test(line))) return line;
  return line.replace(
    /'[^']*'|"(?:\\.|[^"\\])*"|\\.|\$\{(\w+)\}|\$(\w+)/gs,
    (token, braced, bare) => {
      if (Object.hasOwn(folders, braced ?? bare)) return `"${token}"`;
      const root = token.startsWith("'") && folders.CLAUDE_PLUGIN_ROOT?.replaceAll("'", `'\\''`);
      return root ? token.replaceAll('${CLAUDE_PLUGIN_ROOT}', () => root) : token;
    },
  );
}
