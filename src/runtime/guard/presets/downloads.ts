// Rules about running code that nobody has read.
import type { GuardContext } from '../model';
import { resolvePath, UNKNOWN } from '../paths';
import type { RuleId } from '../rules';
import { getFeeders, type Command } from '../shell/command';
import { getSavedFiles } from '../shell/file-uses';
import { findProgram } from '../shell/interpreters';
import { isOneOf } from '../words';

function isDownload({ name, args }: Command): boolean {
  if (name === 'new-object') return /webclient/i.test(args.join());
  return isOneOf(name, 'curl wget fetch http https iwr irm invoke-webrequest invoke-restmethod');
}

function isDecoder({ name, args }: Command): boolean {
  return (
    /^(base(32|64)|xxd|openssl|rev|uudecode)$/.test(name) &&
    /^$|(^| )(-\w*[dDr]|--decode)\b/.test(args.join(' '))
  );
}

/** Follows a line's downloads, from the command that saves one to the command that runs it. */
export class DownloadCheck {
  private readonly saved = new Set<string>();
  /** The commands whose output is, or comes from, a download. */
  private readonly carriers = new Set<Command>();

  constructor(private readonly context: GuardContext) {}

  *check(command: Command): Iterable<RuleId> {
    const { name, args, folder, source, substitutions, redirects } = command;
    const resolve = (path: string): string => resolvePath(path, folder, this.context);
    const isSaved = (path: string): boolean => this.saved.size > 0 && this.saved.has(resolve(path));
    const isFed =
      [source, ...substitutions].some((it) => it && this.carriers.has(it)) ||
      redirects.some(({ path, mode }) => mode === 'read' && isSaved(path));
    if (isDownload(command) || isFed || (name === 'cat' && args.some(isSaved))) {
      this.carriers.add(command);
      const copies = name === 'tee' ? args : isDownload(command) ? getSavedFiles(command) : [];
      const written = redirects.filter(({ mode }) => mode !== 'read').map(({ path }) => path);
      for (const path of [...copies, ...written])
        if (path !== '/dev/null') this.saved.add(resolve(path));
    }
    if (isOneOf(name, 'mv cp install') && args.some(isSaved))
      this.saved.add(resolve(args.at(-1) ?? ''));

    const program = findProgram(command);
    const path = program?.from === 'file' ? program.path : command.program;
    if ((program && /^https?:/.test(path)) || ((program || path.includes('/')) && isSaved(path)))
      yield 'run-download';
    if (!program) return;
    // With a script of its own, as in `curl … | python3 parse.py`, a download is only data.
    // So it is in a here-document that starts with code of its own.
    const stdin = (source ? null : command.input) ?? UNKNOWN;
    const text =
      program.from === 'text' ? program.text : program.from === 'file' ? program.path : stdin;
    if (!text.trim().startsWith(UNKNOWN)) return;
    if (isFed) yield 'run-download';
    else if (getFeeders(command).some(isDecoder)) yield 'run-encoded';
  }
}
