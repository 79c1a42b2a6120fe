import type { Context } from '../../../../model/context';
import type { ProcessResult } from '../../../../process/run-process';
import { ProcessRunner } from '../../../../process/runner';
import { InputError } from '../../../../text/errors';
import { quote } from '../../../../text/format';
import { stringifySorted } from '../../../../text/json';
import { EVENTS } from '../../facts/events';
import { createSamplePayload } from '../../payloads';
import { createProcessRequest, getInheritedEnvironment } from '../../replay/environment';
import { EventStore, SELF_TEST_PREFIX } from '../store/store';
import { getRecorderCommand, getRecorderLocation } from './hook';

const TIMEOUT_MS = 20_000;

/** Runs each of the recorder's commands as Antigravity would. Throws unless all are harmless and work. */
export async function testRecorder(context: Context): Promise<void> {
  const runner = new ProcessRunner();
  const store = new EventStore(context);
  try {
    for (const { name: event } of EVENTS) {
      const conversationId = SELF_TEST_PREFIX + crypto.randomUUID();
      const command = getRecorderCommand(event, context);
      const request = createProcessRequest(
        { command, timeoutMs: TIMEOUT_MS },
        getRecorderLocation(context),
        { ...createSamplePayload(event, null, context), conversationId },
        { context, inherited: getInheritedEnvironment(context), scratch: runner.scratch },
      );
      const sideEffect = describeSideEffect(await runner.run(request));
      const isStored = store
        .takeSelfTestPayloads(conversationId)
        .some((payload) => stringifySorted(payload) === request.input);
      const problem =
        sideEffect ??
        (isStored
          ? null
          : `stored nothing in ${store.folder}. Check that the folder is writable and the disk isn't full`);
      if (problem)
        throw new InputError(`Recording was not started: in a test run, the recorder ${problem}.`);
    }
  } finally {
    runner.close();
  }
}

function describeSideEffect({
  startError,
  timedOut,
  exitCode,
  signal,
  stdout,
  stderr,
}: ProcessResult): string | null {
  if (startError) return `could not be started: ${startError}`;
  if (timedOut) return 'did not finish';
  if (exitCode !== 0) return `ended with ${signal ?? `exit status ${exitCode}`}`;
  const printed = Buffer.concat([stdout.bytes, stderr.bytes]).toString();
  return printed ? `printed ${quote(printed)}, which could change what the agent does` : null;
}
