// Runs a handler's command for any system that has commands, with progress and debugging.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import { getShellInvocation } from '../process/invocation';
import type { ProcessRequest, ProcessResult } from '../process/run-process';
import { tryStat } from '../text/paths';
import type { HandlerRef } from './hook';
import { explainProcess, toStepResult } from './process-notes';
import type { ReplayRuntime } from './system';
import type { Launch, Step } from './trace';

const MAX_SCRATCH_FILES = 10;
const MAX_SCRATCH_FILE_BYTES = 8192;

interface FinishedCommand {
  result: ProcessResult;
  fields: ReturnType<typeof toStepResult> & Pick<Step, 'notes' | 'launch'>;
}

/** `step` is the handler's step before it has results. `observed` are variables for Hookbench's own use. */
export async function runCommand(
  ref: HandlerRef,
  step: Step,
  request: ProcessRequest,
  run: ReplayRuntime,
  observed: NodeJS.ProcessEnv = request.env,
): Promise<FinishedCommand> {
  const { context, runner, signal, onStepOutput } = run;
  const launch = describeLaunch(request, run);
  const debug = run.debug?.(ref, observed, run);
  const decoders = { stdout: new StringDecoder(), stderr: new StringDecoder() };
  run.onStepStart?.(step, debug ? null : request.timeoutMs);
  try {
    const exited = await runner.run({
      ...request,
      env: debug?.env ?? observed,
      ...(debug && { timeoutMs: Infinity }),
      ...(debug?.command && { invocation: getShellInvocation(debug.command, context.platform) }),
      signal: debug?.signal ?? signal,
      onOutput:
        onStepOutput &&
        ((stream, chunk) => {
          const bytes = stream === 'stderr' && debug ? debug.cleanStderr(chunk) : chunk;
          onStepOutput(step, stream, decoders[stream].write(bytes));
        }),
    });
    const bytes = debug?.cleanStderr(exited.stderr.bytes) ?? exited.stderr.bytes;
    const result = { ...exited, stderr: { ...exited.stderr, bytes } };
    const notes = [...explainProcess(result, request), ...(debug?.getNotes() ?? [])];
    run.onStepEnd?.(step);
    return { result, fields: { ...toStepResult(result), notes, launch } };
  } finally {
    debug?.close();
  }
}

function describeLaunch(
  { invocation, cwd, env, input, timeoutMs }: ProcessRequest,
  { context, runner, keepsScratchFiles }: ReplayRuntime,
): Launch {
  const variables = Object.keys({ ...context.env, ...env })
    .filter((name) => env[name] !== context.env[name] || name === 'HOOKBENCH_SCRATCH')
    .map((name) => [name, env[name] ?? null]);
  return {
    invocation,
    cwd,
    input,
    timeoutMs,
    variables: Object.fromEntries(variables),
    scratch: runner.scratch,
    scratchFiles: keepsScratchFiles ? readSmallFiles(runner.scratch) : {},
  };
}

function readSmallFiles(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => {
      const stats = tryStat(path);
      return stats?.isFile() && stats.size <= MAX_SCRATCH_FILE_BYTES;
    })
    .slice(0, MAX_SCRATCH_FILES);
  return Object.fromEntries(
    files.flatMap((path) => {
      try {
        return [[path, readFileSync(path, 'utf8')]];
      } catch {
        // A hook that runs at the same time may have removed it.
        return [];
      }
    }),
  );
}
