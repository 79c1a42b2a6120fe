// The same questions as those put to the real agents, answered by the import and the bridge. The
// bridge's functions are called in this process, except in `replayReplyCase`.

import { existsSync, rmSync } from 'node:fs';
import { vi } from 'vitest';
import { AGENTS, type AgentId, type CanonicalEvent } from '../../../src/engine/agents/agents';
import {
  createSampleEvent,
  findEvent,
  mergeDeep,
  ReplaySession,
  type JsonObject,
} from '../../../src/engine/index';
import { NEAREST_EVENTS } from '../../../src/engine/systems/antigravity/facts/other-agents';
import { applyImport, planImport } from '../../../src/engine/systems/antigravity/index';
import {
  LOG_FILE,
  type ScriptResult,
  type SourceRecord,
} from '../../../src/runtime/bridge/formats';
import { loadHandler } from '../../../src/runtime/bridge/handler';
import { createInput } from '../../../src/runtime/bridge/input';
import type { Payload } from '../../../src/runtime/bridge/payload';
import { createInjectReply, createReply, type Reply } from '../../../src/runtime/bridge/reply';
import { parseResult } from '../../../src/runtime/bridge/result';
import { selectParts } from '../../../src/runtime/bridge/select';
import { takeFeedback } from '../../../src/runtime/bridge/state';
import { sandbox } from '../../support/sandbox';
import {
  createGroups,
  fillFolders,
  listToolCalls,
  type CallCase,
  type SelectorCase,
} from './call-cases';
import { findEventName, parseInput } from './real-calls';
import {
  fillNumber,
  formatAnswer,
  formatScript,
  getHandlerOptions,
  type ReplyCase,
} from './reply-cases';
import { PROMPT } from './run-agent';

interface Entry {
  matcher?: string;
  command?: string;
  hooks?: Entry[];
}

async function importHooks(agent: AgentId, hooks: object) {
  const box = sandbox();
  const [source] = AGENTS[agent].settingsFiles;
  box.write({ [source!]: fillFolders({ hooks }, box) });
  await applyImport(await planImport({ path: box.path(source!) }, box.context()));
  vi.stubEnv('HOOKBENCH_SCRATCH', box.workspace);
  vi.stubEnv('HOME', box.home);
  vi.stubEnv('USERPROFILE', box.home);
  const record = JSON.parse(
    box.read(`.agents/hookbench-bridge/sources/${agent}.json`),
  ) as SourceRecord;
  const file = JSON.parse(box.read('.agents/hooks.json')) as Record<
    string,
    Record<string, Entry[]>
  >;
  const hooksFolder = box.path('.agents');
  const handlers = Object.values(file).map((hook) => {
    const entry = Object.values(hook)[0]![0]!;
    const id = (entry.hooks?.[0] ?? entry).command!.split(' ').at(-1)!;
    const selects = new RegExp(`^(?:${(entry.matcher ?? '*').replace(/^\*$/, '.*')})$`);
    return { selects, handler: loadHandler(record, { sourceKey: agent, id, hooksFolder }, {}) };
  });
  return { box, handlers };
}

const createHooks = (event: string, command: string, options: object = {}) => ({
  [event]: [{ hooks: [{ type: 'command', command, ...options }] }],
});

function createPayload(kind: CanonicalEvent) {
  const CommandLine = kind === 'tool-failed' ? 'exit 3' : 'echo hi';
  return {
    lastUserInput: PROMPT,
    ...(kind.includes('tool') && { toolCall: { name: 'run_command', args: { CommandLine } } }),
    ...(kind === 'tool-failed' && { error: 'It failed.' }),
  };
}

/** `reply` answers the event, and `next` the model call after it. */
function describeReplies({ canonicalEvent }: ReplyCase, reply: Reply | null, next: Reply | null) {
  const ends = [reply, next].some((one) => one?.terminationBehavior === 'terminate');
  const isTold = reply?.decision === 'deny' || reply?.decision === 'continue';
  const told = ends
    ? ''
    : JSON.stringify([isTold && reply.reason, reply?.injectSteps, next?.injectSteps]);
  const format = (outcome: string) => formatAnswer(outcome, told, 0);
  if (canonicalEvent === 'stop')
    return format(reply?.decision === 'continue' ? 'keeps working' : 'stops');
  if (canonicalEvent !== 'before-tool') return format(ends ? 'ends' : 'goes on');
  const isRewritten = String(reply?.overwrite?.CommandLine).includes('rewritten');
  const call = reply?.decision === 'deny' ? 'denied' : isRewritten ? 'rewritten' : 'runs';
  return format(
    [reply?.decision === 'ask' && 'asks', call, ends && 'ends'].filter(Boolean).join(', '),
  );
}

/** Each case's answer, and the warnings that a replay would show with it. */
export async function askBridgeAboutReplies(agent: AgentId, cases: readonly ReplyCase[]) {
  const events = Object.keys(AGENTS[agent].events);
  const hooks = Object.assign({}, ...events.map((event) => createHooks(event, 'true')));
  const { box, handlers } = await importHooks(agent, hooks);
  return cases.map((one) => {
    const { stdout = '', stderr = '', end = 0, delaySeconds = 0, onFailure } = one;
    const found = handlers.find(({ handler }) => handler.event === one.event)!;
    const handler = { ...found.handler, onFailure };
    const timedOut = end === 'hang' || delaySeconds * 1000 > handler.timeoutMs;
    const result: ScriptResult = {
      exitCode: timedOut ? null : end,
      timedOut,
      stdout: fillNumber(stdout, 0),
      stderr: fillNumber(stderr, 0),
    };
    const payload = createPayload(one.canonicalEvent);
    rmSync(box.path(LOG_FILE), { force: true });
    const parts = selectParts(handler, payload);
    const reply = createReply(
      handler,
      payload,
      parts.map((part) => ({ part, ...parseResult(handler, result) })),
    );
    const { texts, halts } = takeFeedback(handler, payload);
    const log = existsSync(box.path(LOG_FILE)) ? box.read(LOG_FILE).trim().split('\n') : [];
    const notes = log.map((line) => JSON.parse(line) as { level: string; text: string });
    return {
      ...one,
      answer: describeReplies(one, reply, createInjectReply(texts, halts)),
      warnings: notes.filter(({ level }) => level === 'warning').map(({ text }) => text),
    };
  });
}

/** Imports the case's script, and replays the event and the next model call through the bridge. */
export async function replayReplyCase(agent: AgentId, one: ReplyCase): Promise<string> {
  const hooks = createHooks(one.event, formatScript(one, 0), getHandlerOptions(agent, one));
  const set = await (await importHooks(agent, hooks)).box.load();
  const session = new ReplaySession(set);
  const replay = async (name: string, payload: JsonObject): Promise<Reply | null> => {
    const sample = createSampleEvent(findEvent(name).system, name, null, set.context);
    const { steps } = await session.replay({
      ...sample,
      payload: mergeDeep(sample.payload, payload),
    });
    if (steps.some(({ status }) => status !== 'ok'))
      throw new Error(`A hook failed on ${one.name}`);
    return JSON.parse(steps[0]?.stdout || 'null') as Reply | null;
  };
  try {
    const reply = await replay(
      NEAREST_EVENTS[one.canonicalEvent],
      createPayload(one.canonicalEvent),
    );
    return describeReplies(one, reply, await replay('PreInvocation', { invocationNum: 1 }));
  } finally {
    await session.close();
  }
}

/** With no calls, the cases are put on SessionStart. */
export async function askBridgeAboutSelectors(
  agent: AgentId,
  cases: readonly SelectorCase[],
  calls?: readonly CallCase[],
): Promise<Record<string, string[]>> {
  const event = findEventName(agent, calls ? 'before-tool' : 'start');
  const { box, handlers } = await importHooks(agent, { [event]: createGroups(cases) });
  const events: [string, Payload][] = calls?.map(({ name, ours }) => [
    name,
    { toolCall: fillFolders(ours, box) },
  ]) ?? [['start', {}]];
  // Without it, the reason for each skipped run would be written to a file.
  vi.stubEnv('HOOKBENCH_SCRATCH', undefined);
  const listRuns = (number: number) => {
    const own = handlers.filter(({ handler }) => handler.command.includes(` ${number} `));
    return events.flatMap(([name, payload]) =>
      own
        .filter(({ selects }) => selects.test(payload.toolCall?.name ?? ''))
        .flatMap(({ handler }) => selectParts(handler, payload).map(() => name)),
    );
  };
  return Object.fromEntries(cases.map(({ name }, number) => [name, listRuns(number)]));
}

export async function askBridgeAboutInput(agent: AgentId): Promise<Record<string, JsonObject>> {
  const events = Object.entries(AGENTS[agent].events);
  const hooks = Object.assign({}, ...events.map(([event]) => createHooks(event, 'true')));
  const { box, handlers } = await importHooks(agent, hooks);
  const getInput = (kind: CanonicalEvent, more: Payload = {}) => {
    const { handler } = handlers.find((one) => one.handler.canonicalEvent === kind)!;
    const payload = { ...createPayload(kind), ...more };
    const [part = null] = selectParts(handler, payload);
    return parseInput(JSON.stringify(createInput(handler, payload, part)), box);
  };
  return Object.fromEntries([
    ...events.map(([event, kind]) => [event, getInput(kind)]),
    [`${findEventName(agent, 'stop')} again`, getInput('stop', { executionNum: 1 })],
    ...listToolCalls(agent).map(({ name, ours }) => {
      const { tool_name, tool_input } = getInput('before-tool', {
        toolCall: fillFolders(ours, box),
      });
      return [`tool ${name}`, { tool_name, tool_input }];
    }),
  ]);
}
