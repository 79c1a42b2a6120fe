// The bridge's entry point. `npm run generate` bundles it into assets/bridge/run.mjs.

import { isToolEvent } from '../../engine/agents/agents';
import { matchesCondition } from './condition';
import { FEEDBACK_EVENT } from './formats';
import { loadHandler, type Handler } from './handler';
import { createInput, getSkipReason } from './input';
import { readPayload, type Payload } from './payload';
import { createInjectReply, createReply, parseResult, type PartResult, type Reply } from './reply';
import { runScript } from './script';
import { appendLog, logNote, takeFeedback } from './state';
import { translateCall, type CallPart } from './tool-call';

/** Extra time for a call with several parts. The timeout in hooks.json leaves room for it. */
const GRACE_MS = 5000;

async function runBridge(sourceKey: string, id: string): Promise<Reply | null> {
  const payload = await readPayload();
  const handler = loadHandler(sourceKey, id, payload);
  if (handler.event === FEEDBACK_EVENT) {
    const { texts, halts } = takeFeedback(handler, payload);
    return createInjectReply(texts, halts);
  }
  const skipReason = getSkipReason(handler, payload);
  if (skipReason !== null) {
    logNote('info', `The script was not run: ${skipReason}, so ${handler.event} would not fire.`);
    return null;
  }
  const parts =
    payload.toolCall && isToolEvent(handler.canonicalEvent)
      ? translateCall(handler, payload.toolCall).filter((part) => matchesCondition(handler, part))
      : [null];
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
    const timeoutMs = Math.max(1, Math.min(handler.timeoutMs, deadline - Date.now()));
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
