import { dirname } from 'node:path';
import type { Context } from '../../../model/context';
import type { DebugRun, ReplayRuntime } from '../../../model/system';
import { InputError } from '../../../text/errors';
import { formatDuration, truncate } from '../../../text/format';
import { formatPath, resolveRealPath } from '../../../text/paths';
import { EVENTS, SDK_VERSION } from '../facts/events';
import { Driver, getImportTimeLimitMs } from './driver';
import { findInterpreter, HOW_TO_CHOOSE_PYTHON } from './interpreter';
import type { Program } from './plan';
import {
  describePythonError,
  type LoadedMessage,
  type Output,
  type ReceivedMessage,
} from './protocol';

export interface RunningProgram extends LoadedMessage {
  driver: Driver;
  /** What the files printed as they were imported. */
  output: Output;
}

/** Starts Python and imports the program. Throws an InputError that says how to fix it. */
export async function startProgram(program: Program, run: ReplayRuntime): Promise<RunningProgram> {
  const { entry, registration, members } = program;
  const { context, signal } = run;
  const root = entry.root ?? dirname(entry.path);
  const limitMs = getImportTimeLimitMs(context);
  const python = findInterpreter(root, context);
  signal?.throwIfAborted();
  const env = { ...context.env, HOOKBENCH_SCRATCH: run.runner.scratch };
  // The program's hooks share one process, so debugging any of them debugs them all.
  let debug: DebugRun | null = null;
  for (const ref of program.handlers) debug ??= run.debug?.(ref, env, run) ?? null;
  const options = { cwd: root, env: debug?.env ?? env };
  const driver = new Driver(python, options, debug?.signal ?? signal, debug);
  driver.send({
    entry: entry.path,
    root,
    usesConfig: registration !== null,
    hooks: members.map(({ hook, constructorCall }) => ({
      file: resolveRealPath(hook.file),
      name: hook.name,
      constructorCall,
    })),
    baseClasses: Object.fromEntries(EVENTS.map(({ name, baseClass }) => [name, baseClass])),
  });
  try {
    const message = await driver.receive(limitMs);
    if (message.kind === 'loaded') return { ...message, driver };
    throw new InputError(
      explainStartFailure(message, formatPath(entry.path, context), python, context),
    );
  } catch (error) {
    await driver.close();
    throw error;
  }
}

function explainStartFailure(
  message: ReceivedMessage,
  file: string,
  python: string,
  context: Context,
): string {
  const pipInstall = `${/\s/.test(python) ? `"${python}"` : python} -m pip install`;
  const alternative = `or choose another interpreter ${HOW_TO_CHOOSE_PYTHON}`;
  if (message.kind === 'no-package') {
    if (/^3\.\d\./.test(message.python)) {
      return `${python} is Python ${message.python}, but google-antigravity needs 3.10 or later. Choose another interpreter ${HOW_TO_CHOOSE_PYTHON}.`;
    }
    return `This Python can't import google-antigravity (${message.error}). SDK hooks need version ${SDK_VERSION} or later. Run: ${pipInstall} -U google-antigravity, ${alternative}.`;
  }
  if (message.kind === 'load-failed') {
    const suggestion = message.error.missingModule
      ? `Install the package that provides it (${pipInstall} …), ${alternative}.`
      : 'Importing runs its top-level code. Fix that code, or move it under if __name__ == "__main__".';
    return `${file} could not be imported: ${describePythonError(message.error, context)}. None of its hooks ran. ${suggestion}`;
  }
  if (message.kind === 'exit') {
    const lastErrorLine = truncate(message.output.stderr.trim().split('\n').at(-1) ?? '', 200);
    return `${python} ${message.description} before ${file} was imported${lastErrorLine && `: ${lastErrorLine}`}. Check that it is Python 3.10 or later, ${alternative}.`;
  }
  return `${file} was still being imported after ${formatDuration(getImportTimeLimitMs(context))}, which is Hookbench's limit. Move its long-running top-level code under if __name__ == "__main__".`;
}
