// Debugs a handler. Node and Python load a file of assets/debug through the environment, so the
// command, its folder and its stdin stay as they are. Each process logs where it waits for a debugger.
import { accessSync, constants, readFileSync } from 'node:fs';
import { basename, delimiter, extname } from 'node:path';
import { getScripts, type ScriptReference } from '../check/scripts';
import type { Context } from '../model/context';
import type { HandlerRef } from '../model/hook';
import type { DebugRun, ReplayOptions, ReplayRuntime } from '../model/system';
import { createNote, type Note } from '../model/trace';
import { isShell } from '../shell/programs';
import { InputError } from '../text/errors';
import { getAssetPath, isFile, resolveRealPath } from '../text/paths';
import { readSource } from '../text/source-file';

/** A process that waits for a debugger, on the loopback interface. */
export type DebugTarget = { language: 'node'; url: string } | { language: 'python'; port: number };
export type ScriptLanguage = DebugTarget['language'] | 'shell';

export interface DebugOptions {
  includes(ref: HandlerRef): boolean;
  /** The folder that holds the debugpy package. Without it, Python runs as usual. */
  debugpy: string | null;
  /** If this rejects, the handler is ended, and the replay rejects with the same error. */
  attach(target: DebugTarget, ref: HandlerRef): Promise<void>;
}

type LogEntry = DebugTarget | { error: string };

const POLL_MS = 50;
const INSPECTOR_MESSAGES =
  /(?:Debugger (?:listening|ending) on ws:\S+|For help, see: https:\/\/nodejs\.org\S+|Debugger attached\.|Waiting for the debugger to disconnect\.\.\.)\r?\n/g;
/** Some builds of dash have no LINENO. */
const TRACE_PROMPT = '+ ${LINENO:+${BASH_SOURCE:-$0}:$LINENO: }';

/** The `debug` option of a replay. */
export function createDebugger(options: DebugOptions): NonNullable<ReplayOptions['debug']> {
  return (ref, env, run) => (options.includes(ref) ? startDebugRun(ref, env, run, options) : null);
}

/** The existing scripts that a handler runs. A hook that is a function has its own file. */
export function getDebugScripts(
  ref: HandlerRef,
  context: Context,
): { path: string; language: ScriptLanguage | null }[] {
  if (extname(ref.file.path) === '.py') return [{ path: ref.file.path, language: 'python' }];
  return getScripts(ref, context)
    .filter(({ path }) => isFile(path))
    .map((script) => ({ path: script.path, language: getLanguage(script) }));
}

function startDebugRun(
  ref: HandlerRef,
  env: NodeJS.ProcessEnv,
  { context, runner, signal }: ReplayRuntime,
  { debugpy, attach }: DebugOptions,
): DebugRun {
  const scripts = getDebugScripts(ref, context);
  const log = runner.createPath('debug');
  const isTraced =
    context.platform !== 'win32' &&
    (scripts.some(({ language }) => language === 'shell') ||
      scripts.every(({ language }) => language === null));
  const added = {
    NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(getAssetPath('debug', 'attach.cjs'))}`,
    ...(debugpy && {
      PYTHONPATH: [getAssetPath('debug'), env.PYTHONPATH].filter(Boolean).join(delimiter),
    }),
    ...(isTraced && {
      BASH_ENV: getAssetPath('debug', 'trace.bash'),
      HOOKBENCH_BASH_ENV: env.BASH_ENV ?? '',
      PS4: TRACE_PROMPT,
    }),
    HOOKBENCH_DEBUG: '',
  };
  added.HOOKBENCH_DEBUG = JSON.stringify({
    log,
    debugpy,
    scripts: scripts.map(({ path }) => resolveRealPath(path)),
    original: Object.fromEntries(Object.keys(added).map((name) => [name, env[name] ?? null])),
  });

  const failure = new AbortController();
  let seen = 0;
  const timer = setInterval(() => {
    for (const entry of readLog(log).slice(seen)) {
      seen++;
      if ('language' in entry) attach(entry, ref).catch((error: unknown) => failure.abort(error));
    }
  }, POLL_MS);
  return {
    command: isTraced ? addTracing(ref, context) : null,
    env: { ...env, ...added },
    signal: AbortSignal.any(signal ? [signal, failure.signal] : [failure.signal]),
    cleanStderr: (bytes) =>
      Buffer.from(bytes.toString('latin1').replace(INSPECTOR_MESSAGES, ''), 'latin1'),
    getNotes: () => explainDebugRun(readLog(log), isTraced),
    close: () => clearInterval(timer),
  };
}

function readLog(path: string): LogEntry[] {
  const lines = isFile(path) ? readFileSync(path, 'utf8').split('\n').slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line) as LogEntry);
}

function explainDebugRun(entries: readonly LogEntry[], isTraced: boolean): Note[] {
  const failed = entries.find((entry) => 'error' in entry);
  const trace = isTraced
    ? ' Each line of stderr that starts with + is a shell command that ran.'
    : '';
  const notes = [createNote('info', 'debugged', `This was a debug run, with no timeout.${trace}`)];
  if (failed) {
    const text = `debugpy didn't start in the hook's Python, so the script ran without it: ${failed.error}`;
    notes.push(createNote('warning', 'not-debugged', text));
  } else if (entries.length === 0 && !isTraced) {
    const text =
      'No debugger was attached. Only Node and Python scripts can be debugged, and not under python -I, -E or -S, or if the command sets NODE_OPTIONS or PYTHONPATH.';
    notes.push(createNote('warning', 'not-debugged', text));
  }
  return notes;
}

/** Turns on `-x` in each shell script, or in the command itself if it has none. */
function addTracing(ref: HandlerRef, context: Context): string {
  const scripts = getScripts(ref, context).filter(
    (script) => isFile(script.path) && getLanguage(script) === 'shell',
  );
  let { command } = ref.handler;
  if (ref.handler.label !== null) return command;
  if (scripts.length === 0) return `set -x; ${command}`;
  for (const script of scripts.toSorted((a, b) => b.commandSpan.offset - a.commandSpan.offset)) {
    const { offset } = script.commandSpan;
    command = command.slice(0, offset) + getTracePrefix(script) + command.slice(offset);
  }
  return command;
}

function getTracePrefix({ interpreter, path }: ScriptReference): string {
  const shebang = interpreter === null ? readShebang(path) : null;
  // Bash is traced through BASH_ENV, since it ignores the PS4 that it inherits when run as root.
  if ((interpreter ?? getShebangProgram(shebang)) === 'bash') return '';
  if (interpreter !== null) return '-x ';
  // A script that can't be started must fail here as it does in an ordinary run.
  const isPlain = shebang === null || /^[\w/ .-]+$/.test(shebang);
  return isPlain && isExecutable(path) ? `${shebang ?? 'sh'} -x ` : '';
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function getLanguage({ interpreter, path }: ScriptReference): ScriptLanguage | null {
  const program = interpreter ?? getShebangProgram(readShebang(path)) ?? '';
  if (isShell(program)) return 'shell';
  if (/^(python|pypy|py$|uv$)/.test(program)) return 'python';
  if (/^(node|tsx|ts-node)/.test(program)) return 'node';
  if (program !== '') return null;
  if (/\.[cm]?[jt]s$/.test(path)) return 'node';
  return path.endsWith('.py') ? 'python' : /\.(ba)?sh$/.test(path) ? 'shell' : null;
}

function readShebang(path: string): string | null {
  try {
    return /^#! *([^\n]*)/.exec(readSource(path).text)?.[1] ?? null;
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

function getShebangProgram(shebang: string | null): string | undefined {
  return shebang
    ?.split(/\s+/)
    .map((word) => basename(word))
    .find((name) => name !== 'env' && !name.startsWith('-'));
}
