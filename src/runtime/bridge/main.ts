// The bridge's entry point. `npm run generate` bundles it into assets/bridge/run.mjs.

import { FEEDBACK_EVENT } from './formats';
import { loadHandler, readRecord, type Handler } from './handler';
import { createInput } from './input';
import { readPayload, type Payload } from './payload';
import { createInjectReply, createReply, type PartResult, type Reply } from './reply';
import { parseResult } from './result';
import { runScript } from './script';
import { selectParts } from './select';
import { appendLog, logNote, takeFeedback } from './state';
import type { CallPart } from './tool-call';

/** Extra time for a call with several parts. The timeout in hooks.json leaves room for it. */
const GRACE_MS = 5000;
/** The longest that a timer can wait. A script that Hookbench debugs may rest at a breakpoint. */
const DEBUG_TIMEOUT_MS = 2 ** 31 - 1;

async function runBridge(sourceKey: string, id: string): Promise<Reply | null> {
  const payload = await readPayload();
  const handler = loadHandler(
    readRecord(sourceKey),
    { sourceKey, id, hooksFolder: process.cwd() },
    payload,
  );
  if (handler.event === FEEDBACK_EVENT) {
    const { texts, halts } = takeFeedback(handler, payload);
    return createInjectReply(texts, halts);
  }
  const parts = selectParts(handler, payload);
  return createReply(handler, payload, await runParts(parts, handler, payload));
}

/** Runs the script once for each part of a tool call, or once with null for any other event. */
async function runParts(
  parts: readonly (CallPart | null)[],
  handler: Handler,
  payload: Payload,
): Promise<PartResult[]> {
  const deadline = Date.now() + handler.timeoutMs + GRACE_MS;
  const results: PartResult[] = [];
  let hasHung = false;
  for (const part of parts) {
    const sent = JSON.stringify(createInput(handler, payload, part));
    const timeoutMs = process.env.HOOKBENCH_DEBUG
      ? DEBUG_TIMEOUT_MS
      : Math.max(1, Math.min(handler.timeoutMs, deadline - Date.now()));
    const result = await runScript(handler, sent, timeoutMs);
    appendLog({ sent, ...result });
    if (result.timedOut && timeoutMs < handler.timeoutMs) {
      logNote('warning', 'Time ran out before the script had seen every part of this call.');
      const reason = 'A hook ran out of time to check all of this call. Make it in smaller parts.';
      return hasHung ? results : [...results, { part, decision: 'deny', reason }];
    }
    hasHung ||= result.timedOut;
    const parsed = parseResult(handler, result);
    results.push({ part, ...parsed });
    if (handler.canonicalEvent === 'before-tool' && parsed.decision === 'deny') break;
  }
  return results;
}

try {
  const [sourceKey = '', id = ''] = process.argv.slice(2);
  const reply = await runBridge(sourceKey, id);
  // Printing nothing is the only neutral reply: even {} denies a tool call.
  if (reply) process.stdout.write(JSON.stringify(reply));
} catch (error) {
  console.error(`Hookbench's bridge failed: ${(error as Error).message}`);
  process.exitCode = 1;
}
