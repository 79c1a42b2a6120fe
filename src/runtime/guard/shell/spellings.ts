// The other ways to name what a command runs, which a rule that refuses must also catch.
import { isOneOf } from '../words';
import type { Command } from './command';
import { parseGit } from './git';
import { findProgram } from './interpreters';
import { getPackageCommand } from './runners';

/** Each is a program and its arguments. The first is the command as it was written. */
export function getSpellings(command: Command): string[][] {
  const { program, name, args, redirects } = command;
  // `cat < main.go` is `cat main.go`.
  const inputs = redirects.filter(({ mode }) => mode === 'read').map(({ path }) => path);
  const spellings = [[program, ...args, ...inputs], getPackageCommand(command)];
  if (name.startsWith('pip') || name.startsWith('python'))
    spellings.push([name.replace(/[\d.]+$/, ''), ...args]);
  if (isOneOf(name, 'docker-compose podman-compose')) spellings.push([...name.split('-'), ...args]);
  if (name === 'git' && args.some((arg) => arg.startsWith('alias.'))) {
    const { action, rest } = parseGit(args);
    spellings.push([name, action, ...rest]);
  }
  // `bash deploy.sh` is `./deploy.sh`.
  const script = findProgram(command);
  if (script?.from === 'file') spellings.push(args.slice(args.indexOf(script.path)));
  return spellings;
}
