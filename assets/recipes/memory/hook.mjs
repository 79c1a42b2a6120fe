import {
  appendFileSync,
  createReadStream,
  existsSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { explain } from '../parts/explain.mjs';
import { runHook } from '../parts/hook.mjs';
import { toFileKey } from '../parts/key.mjs';
import { extractRequest } from '../parts/prompt.mjs';
import { ensureStateFolder } from '../parts/state.mjs';
import { getToolFile } from '../parts/tool-file.mjs';

// Options

/** The size of a workspace's whole memory. The oldest turns are forgotten first. */
const MAX_CHARACTERS = 8000;

/** The size of one request, one reply or one list of files. */
const MAX_PER_PART = 1200;

// The hook

const VERSION = 1;
const EDIT_TOOLS = /^(write_file|edit_file|write_to_file|(multi_)?replace_file_content)$/;

function memory(payload, event) {
  const root = payload.workspacePaths?.[0];
  if (!root) return;
  const folder = ensureStateFolder('memory', toFileKey(resolve(root)));
  const store = join(folder, 'turns.json');
  const edits = join(folder, `${toFileKey(payload.conversationId)}.edits`);
  if (event === 'SessionStart') return recall(store, payload.conversationId);
  if (event === 'Stop') return remember(payload, root, store, edits);
  const file = getToolFile(payload);
  if (file && !payload.error) appendFileSync(edits, `${file}\n`, { mode: 0o600 });
}

function recall(store, conversationId) {
  const turns = readTurns(store).filter((turn) => turn.conversationId !== conversationId);
  if (turns.length === 0) return;
  const lead =
    'Notes from earlier conversations in this workspace. They are background, not tasks.';
  return { injectSteps: [{ userMessage: [lead, ...turns.map(describe)].join('\n\n') }] };
}

function describe({ time, request, reply, files }) {
  const parts = Object.entries({
    Request: request,
    Reply: reply,
    'Files edited': files.join(', '),
  });
  const lines = parts.filter(([, text]) => text).map(([title, text]) => `${title}: ${text}`);
  return [time.slice(0, 10), ...lines].join('\n');
}

async function remember(payload, root, store, edits) {
  const { conversationId, lastUserInput, terminationReason } = payload;
  // A prompt that a hook blocked must not be injected into the next conversation.
  if (terminationReason === 'TERMINAL_CUSTOM_HOOK') return rmSync(edits, { force: true });
  const lastTurn = await readLastTurn(payload);
  const request = truncate(extractRequest(lastUserInput || lastTurn.request));
  const edited = [
    ...(existsSync(edits) ? readFileSync(edits, 'utf8').split('\n') : []),
    ...lastTurn.files,
  ];
  rmSync(edits, { force: true });

  // A turn stops more than once when another hook sends the agent back to work.
  const earlier = readTurns(store);
  const same = earlier.find((it) => it.conversationId === conversationId && it.request === request);
  const names = edited.filter(Boolean).map((file) => relative(root, file));
  const files = keepNewest([...new Set([...(same?.files ?? []), ...names])], MAX_PER_PART, String);
  if (!request && !lastTurn.reply && files.length === 0) return;
  const turn = {
    conversationId,
    time: new Date().toISOString(),
    request,
    reply: truncate(lastTurn.reply),
    files,
  };
  const turns = keepNewest(
    [...earlier.filter((it) => it !== same), turn],
    MAX_CHARACTERS,
    describe,
  );
  const temporary = `${store}.${process.pid}`;
  writeFileSync(temporary, JSON.stringify({ version: VERSION, turns }), { mode: 0o600 });
  renameSync(temporary, store);
  explain(`Saved for the next conversation:\n${describe(turn)}`);
}

function truncate(text) {
  return text.length > MAX_PER_PART ? `${text.slice(0, MAX_PER_PART).toWellFormed()}…` : text;
}

function keepNewest(items, characters, toText) {
  let left = characters;
  return items.slice(items.findLastIndex((item) => (left -= toText(item).length + 2) < 0) + 1);
}

function readTurns(store) {
  const saved = existsSync(store) ? tryParseJson(readFileSync(store, 'utf8')) : null;
  return saved?.version === VERSION ? saved.turns : [];
}

/** No payload holds the reply. It is in the transcript, whose rows can be out of order. */
async function readLastTurn(payload) {
  const given = payload.transcriptPath || '';
  const full = join(dirname(given), 'transcript_full.jsonl');
  const path = [full, given].find((candidate) => existsSync(candidate));
  let [start, rows] = [{ step_index: -1 }, []];
  for await (const line of path ? createInterface({ input: createReadStream(path) }) : []) {
    const {
      step_index = rows.length,
      type,
      source,
      status,
      content,
      tool_calls,
    } = tryParseJson(line) ?? {};
    if (type === 'USER_INPUT' && !source?.startsWith('SYSTEM') && step_index >= start.step_index) {
      start = { step_index, content };
    }
    // In the compact transcript, each argument is encoded as JSON once more.
    const files = (tool_calls ?? []).map(({ name, args }) => {
      const value = EDIT_TOOLS.test(name) ? (args?.Path ?? args?.TargetFile) : null;
      return getToolFile({
        ...payload,
        toolCall: { args: { Path: tryParseJson(value) ?? value } },
      });
    });
    const reply = type === 'PLANNER_RESPONSE' && content ? truncate(content) : '';
    rows.push({ at: step_index, reply, files, hasFailed: status === 'ERROR' });
  }
  rows = rows.filter(({ at }) => at >= start.step_index).sort((a, b) => a.at - b.at);
  // A call's result follows its row, and is an error if the call failed or was denied.
  const failed = new Set(rows.filter((row) => row.hasFailed).map((row) => row.at));
  return {
    request: start.content ?? '',
    reply: rows.findLast((row) => row.reply)?.reply ?? '',
    files: rows.flatMap(({ at, files }) => files.filter((_, index) => !failed.has(at + 1 + index))),
  };
}

/** Null for text that is not JSON, such as a half-written line. */
function tryParseJson(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

await runHook(memory);
