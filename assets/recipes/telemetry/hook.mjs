import { appendFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { explain } from '../parts/explain.mjs';
import { runHook } from '../parts/hook.mjs';
import { ensureStateFolder } from '../parts/state.mjs';
import { getToolFile } from '../parts/tool-file.mjs';

// Options

/** True also logs each whole payload: prompts, command lines, file contents, and any secrets. */
const INCLUDE_CONTENT = false;

/** At this size events.jsonl becomes events.old.jsonl, in place of the one before. */
const MAX_BYTES = 10_000_000;

// The hook

function log(payload, event) {
  const record = {
    version: 1,
    time: new Date().toISOString(),
    event,
    conversationId: payload.conversationId,
    workspace: payload.workspacePaths?.[0],
    model: payload.modelName,
    invocation: payload.invocationNum,
    step: payload.stepIdx,
    tool: payload.toolCall?.name,
    file: getToolFile(payload) ?? undefined,
    // An error's text can quote a file.
    failed: payload.error === undefined ? undefined : Boolean(payload.error),
    terminationReason: payload.terminationReason,
    payload: INCLUDE_CONTENT ? payload : undefined,
  };
  const folder = ensureStateFolder('telemetry');
  const path = join(folder, 'events.jsonl');
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  if (size >= MAX_BYTES) renameSync(path, join(folder, 'events.old.jsonl'));
  appendFileSync(path, `${JSON.stringify(record)}\n`, { mode: 0o600 });
  explain(`Logged: ${JSON.stringify(record)}`);
}

await runHook(log);
