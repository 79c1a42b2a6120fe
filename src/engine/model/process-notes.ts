import { isUtf8 } from 'node:buffer';
import type { ProcessRequest, ProcessResult } from '../process/run-process';
import { formatDuration, quote } from '../text/format';
import { describeLimit } from '../text/limits';
import { createNote, type Note, type Step } from './trace';

/** Less than this is the ordinary lag between a process's exit and the end of its output. */
const NOTICEABLE_WAIT_MS = 400;

// The wordings of dash and bash, of env after a #! line, and of cmd.
const NOT_FOUND = [
  /([^\s:]+): (?:command )?not found$/m,
  /env: ['‘]?([^'’\n]+?)['’]?: No such file or directory$/m,
  /'([^'\n]+)' is not recognized as an internal or external command/,
  /^sh: (?:line \d+: )?([^\n:]+): No such file or directory$/m,
];
// Python's and sh's words for a missing file begin like those for one that is out of reach.
const MISSING_SCRIPT =
  /(?:Cannot find module|(?:can't open file|cannot open)(?=.*No such file)) '?([^'\n:]+)/;

/** The facts of a finished process, before any host has read its reply. */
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

/** Explains how a process ended, as far as that is the same under every host. */
export function explainProcess(result: ProcessResult, request: ProcessRequest): Note[] {
  const notes = [explainEnd(result, request)].filter((found) => found !== null);
  for (const name of ['stdout', 'stderr'] as const) {
    if (result[name].isCut) {
      const text = `Only the start of ${name} was kept: it is ${describeLimit('outputBytes')}.`;
      notes.push(createNote('warning', 'output-cut', text));
    } else if (!isUtf8(result[name].bytes)) {
      notes.push(
        createNote('info', 'not-utf8', `${name} is not UTF-8; each bad byte is shown as �.`),
      );
    }
  }
  return notes;
}

function explainEnd(result: ProcessResult, request: ProcessRequest): Note | null {
  const cure = 'Redirect its output, as in "job >/dev/null 2>&1 &".';
  if (result.startError !== null) {
    return createNote('error', 'crash', `The command could not be started: ${result.startError}.`);
  }
  if (result.timedOut) {
    const cause =
      result.signal === null && result.heldOpenMs > 0 && process.platform !== 'win32'
        ? `The command had ended, but a child that it left kept stdout or stderr open. ${cure}`
        : 'Make it finish sooner, or raise its timeout.';
    return createNote(
      'error',
      'timeout',
      `Timed out after ${formatDuration(request.timeoutMs)}. ${cause}`,
    );
  }
  if (result.exitCode !== 0) return explainFailure(result, request);
  if (result.heldOpenMs < NOTICEABLE_WAIT_MS) return null;
  return createNote(
    'warning',
    'output-held-open',
    `The host waits ${formatDuration(result.heldOpenMs)} after the command has ended, because a child that it left keeps stdout or stderr open. ${cure}`,
  );
}

function explainFailure(result: ProcessResult, { cwd, env }: ProcessRequest): Note {
  const stderr = result.stderr.bytes.subarray(-2000).toString();
  const mayBeMissing = result.exitCode === 127 || process.platform === 'win32';
  const program = NOT_FOUND.map((pattern) => pattern.exec(stderr)?.[1]).find(Boolean);
  if (mayBeMissing && program !== undefined) {
    return createNote(
      'error',
      'not-found',
      explainMissingProgram(program, cwd, env.PATH ?? env.Path),
    );
  }
  const ending =
    result.signal === null ? `exited with status ${result.exitCode}` : `died of ${result.signal}`;
  return createNote('error', 'crash', `The command ${ending}.${guessCause(result, stderr, cwd)}`);
}

/** A sentence with its leading space, or nothing. */
function guessCause({ exitCode }: ProcessResult, stderr: string, cwd: string): string {
  const missing = MISSING_SCRIPT.exec(stderr)?.[1];
  if (missing !== undefined) {
    return ` It could not find ${quote(missing)}; relative paths start at ${cwd}.`;
  }
  if (stderr.includes('/dev/tty')) return ' It wants a terminal, and a replayed hook has none.';
  return exitCode === 126
    ? ' The shell could not run the program: it may lack the run bit (chmod +x).'
    : '';
}

function explainMissingProgram(program: string, cwd: string, path = ''): string {
  if (/\r|\\r$/.test(program)) {
    return "The script's #! line ends in a carriage return, so its interpreter was not found. Save it with LF line ends.";
  }
  if (/[\\/]/.test(program)) {
    return `${quote(program)}, or the interpreter on its #! line, was not found. Relative paths start at ${cwd}.`;
  }
  return `The program ${quote(program)} was not found on this PATH: ${path}. Install it, or give its full path.`;
}
