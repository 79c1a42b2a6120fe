// Turns the result of a handler's process into notes. These are the same for every hook system.
import { isUtf8 } from 'node:buffer';
import type { ProcessRequest, ProcessResult } from '../process/run-process';
import { formatDuration, quote } from '../text/format';
import { describeLimit } from '../text/limits';
import { createNote, type Note, type Step } from './trace';

/** A shorter wait is the normal delay between a process exiting and its output closing. */
const MIN_REPORTED_WAIT_MS = 400;

// How dash, bash, env (on a #! line) and cmd report a missing program.
const MISSING_PROGRAM_PATTERNS = [
  /([^\s:]+): (?:command )?not found$/m,
  /env: ['‘]?([^'’\n]+?)['’]?: No such file or directory$/m,
  /'([^'\n]+)' is not recognized as an internal or external command/,
  /^sh: (?:line \d+: )?([^\n:]+): No such file or directory$/m,
];
// Python and sh say "can't open" for a permission error too, so the rest of the line is checked.
const MISSING_SCRIPT_PATTERN =
  /(?:Cannot find module|(?:can't open file|cannot open)(?=.*No such file)) '?([^'\n:]+)/;

/** The fields of a step that come from the process, before its reply is parsed. */
export function toStepResult(
  result: ProcessResult,
): Pick<Step, 'status' | 'exitCode' | 'stdout' | 'stderr' | 'durationMs'> {
  return {
    status: result.timedOut ? 'timeout' : result.exitCode === 0 ? 'ok' : 'failed',
    exitCode: result.exitCode,
    stdout: result.stdout.bytes.toString(),
    stderr: result.stderr.bytes.toString(),
    durationMs: Math.round(result.durationMs * 10) / 10,
  };
}

export function explainProcess(result: ProcessResult, request: ProcessRequest): Note[] {
  const notes = [explainExit(result, request)].filter((note) => note !== null);
  for (const name of ['stdout', 'stderr'] as const) {
    if (result[name].isTruncated) {
      const text = `Only the start of ${name} was kept, because it is ${describeLimit('outputBytes')}.`;
      notes.push(createNote('warning', 'output-cut', text));
    } else if (!isUtf8(result[name].bytes)) {
      notes.push(
        createNote('info', 'not-utf8', `${name} is not UTF-8. Each invalid byte is shown as �.`),
      );
    }
  }
  return notes;
}

function explainExit(result: ProcessResult, request: ProcessRequest): Note | null {
  const suggestion = 'Redirect its output, as in "job >/dev/null 2>&1 &".';
  if (result.startError !== null) {
    return createNote('error', 'crash', `The command could not be started: ${result.startError}.`);
  }
  if (result.timedOut) {
    const cause =
      result.signal === null && result.heldOpenMs > 0 && process.platform !== 'win32'
        ? `The command had exited, but a child process kept stdout or stderr open. ${suggestion}`
        : 'Make it finish sooner, or raise its timeout.';
    return createNote(
      'error',
      'timeout',
      `Timed out after ${formatDuration(request.timeoutMs)}. ${cause}`,
    );
  }
  if (result.exitCode !== 0) return explainFailure(result, request);
  if (result.heldOpenMs < MIN_REPORTED_WAIT_MS) return null;
  return createNote(
    'warning',
    'output-held-open',
    `A child process keeps stdout or stderr open after the command exits. The agent waits ${formatDuration(result.heldOpenMs)} for it. ${suggestion}`,
  );
}

function explainFailure(result: ProcessResult, { cwd, env }: ProcessRequest): Note {
  const stderr = result.stderr.bytes.subarray(-2000).toString();
  const mayBeMissing = result.exitCode === 127 || process.platform === 'win32';
  const program = MISSING_PROGRAM_PATTERNS.map((pattern) => pattern.exec(stderr)?.[1]).find(
    Boolean,
  );
  if (mayBeMissing && program !== undefined) {
    return createNote(
      'error',
      'not-found',
      explainMissingProgram(program, cwd, env.PATH ?? env.Path),
    );
  }
  const ending =
    result.signal === null
      ? `exited with status ${result.exitCode}`
      : `was killed by ${result.signal}`;
  return createNote('error', 'crash', `The command ${ending}.${guessCause(result, stderr, cwd)}`);
}

/** Returns a sentence to append, with a leading space; empty if the cause is unknown. */
function guessCause({ exitCode }: ProcessResult, stderr: string, cwd: string): string {
  const missing = MISSING_SCRIPT_PATTERN.exec(stderr)?.[1];
  if (missing !== undefined) {
    return ` It could not find ${quote(missing)}. Relative paths start at ${cwd}.`;
  }
  if (stderr.includes('/dev/tty')) return ' It needs a terminal, and a replayed hook has none.';
  return exitCode === 126
    ? ' The shell could not run the program. Make it executable with chmod +x.'
    : '';
}

function explainMissingProgram(program: string, cwd: string, path = ''): string {
  if (/\r|\\r$/.test(program)) {
    return "The script's #! line ends in a carriage return, so its interpreter was not found. Save it with LF line endings.";
  }
  if (/[\\/]/.test(program)) {
    return `${quote(program)}, or the interpreter on its #! line, was not found. Relative paths start at ${cwd}.`;
  }
  return `The program ${quote(program)} was not found on this PATH: ${path}. Install it, or use its full path.`;
}
