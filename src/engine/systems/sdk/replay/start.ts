import { dirname } from 'node:path';
import type { Context } from '../../../model/context';
import type { ReplayRun } from '../../../model/system';
import { InputError } from '../../../text/errors';
import { formatDuration, truncate } from '../../../text/format';
import { formatPath, resolveRealPath } from '../../../text/paths';
import { EVENTS, SDK_VERSION } from '../facts/events';
import { Driver } from './driver';
import { findInterpreter, HOW_TO_CHOOSE } from './interpreter';
import type { Loaded, Prints, PythonError, Received } from './messages';
import type { Program } from './plan';
import { importTimeLimitMs } from './time-limit';

export interface Started extends Loaded {
  driver: Driver;
  /** What the files printed as they were imported. */
  prints: Prints;
}

/** Starts Python and imports the program. Throws an InputError that gives the cure. */
export async function startProgram(program: Program, run: ReplayRun): Promise<Started> {
  const { entry, registration, members } = program;
  const { context, signal } = run;
  const root = entry.root ?? dirname(entry.path);
  const limitMs = importTimeLimitMs(context);
  const python = findInterpreter(root, context);
  signal?.throwIfAborted();
  const env = { ...context.env, HOOKBENCH_SCRATCH: run.runner.scratch };
  const driver = new Driver(python, { cwd: root, env }, signal);
  driver.send({
    entry: entry.path,
    root,
    usesConfig: registration !== null,
    hooks: members.map(({ hook, construction }) => ({
      file: resolveRealPath(hook.file),
      name: hook.name,
      construction,
    })),
    baseClasses: Object.fromEntries(EVENTS.map(({ name, baseClass }) => [name, baseClass])),
  });
  try {
    const answer = await driver.receive(limitMs);
    if (answer.kind === 'loaded') return { ...answer, driver };
    throw new InputError(explain(answer, formatPath(entry.path, context), python, context));
  } catch (error) {
    await driver.close();
    throw error;
  }
}

function explain(answer: Received, file: string, python: string, context: Context): string {
  const pip = `${/\s/.test(python) ? `"${python}"` : python} -m pip install`;
  const orElse = `or choose another interpreter ${HOW_TO_CHOOSE}`;
  if (answer.kind === 'no-package') {
    if (/^3\.\d\./.test(answer.python)) {
      return `google-antigravity needs Python 3.10 or later, but ${python} is ${answer.python}. Choose another ${HOW_TO_CHOOSE}.`;
    }
    return `SDK hooks need google-antigravity ${SDK_VERSION} or later, which this Python can't import (${answer.error}). Run: ${pip} -U google-antigravity, ${orElse}.`;
  }
  if (answer.kind === 'load-failed') {
    const cure = answer.error.missingModule
      ? `Install the package that provides it (${pip} …), ${orElse}.`
      : 'Importing runs its top-level code: mend that, or move it under if __name__ == "__main__".';
    return `${file} could not be imported, so none of its hooks ran: ${describe(answer.error, context)}. ${cure}`;
  }
  if (answer.kind === 'exit') {
    const lastWords = truncate(answer.prints.stderr.trim().split('\n').at(-1) ?? '', 200);
    return `${python} ${answer.how} before ${file} was imported${lastWords && `: ${lastWords}`}. Check that it is Python 3.10 or later, ${orElse}.`;
  }
  return `${file} was still being imported after ${formatDuration(importTimeLimitMs(context))}, which is Hookbench's limit. Move its long-running top-level code under if __name__ == "__main__".`;
}

export function describe({ summary, file, line }: PythonError, context: Context): string {
  const place = file === null ? '' : ` (${formatPath(file, context)}:${line})`;
  return truncate(summary, 400).replace(/\.$/, '') + place;
}
