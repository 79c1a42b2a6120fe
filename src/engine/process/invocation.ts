import type { Platform } from '../text/paths';

/** A program and its arguments, as `spawn` takes them. */
export interface Invocation {
  file: string;
  args: string[];
  argv0?: string;
  windowsVerbatimArguments?: boolean;
}

export function getShellInvocation(
  command: string,
  platform: Platform,
  { escapesQuotes = false } = {},
): Invocation {
  if (platform !== 'win32') return { file: '/bin/sh', argv0: 'sh', args: ['-c', command] };
  // Node's own quoting of arguments is the one that turns " into \", which cmd doesn't undo.
  if (escapesQuotes) return { file: 'cmd', args: ['/c', command] };
  // With /s, cmd strips exactly the outer pair of quotes and leaves the command as written.
  return { file: 'cmd', args: ['/s', '/c', `"${command}"`], windowsVerbatimArguments: true };
}

/** The command that ends a Windows process and its descendants, which have no process group. */
export function getWindowsKillInvocation(pid: number): Invocation {
  return { file: 'taskkill', args: ['/pid', String(pid), '/t', '/f'] };
}
