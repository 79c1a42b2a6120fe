// Asks a real agent which handlers a call selects, and what it sends them.

import { existsSync } from 'node:fs';
import { AGENTS, type AgentId, type CanonicalEvent } from '../../../src/engine/agents/agents';
import type { JsonObject } from '../../../src/engine/text/json';
import { sandbox, type Sandbox } from '../../support/sandbox';
import type { InstalledProgram } from '../support/programs';
import {
  createGroups,
  FILES,
  fillFolders,
  listToolCalls,
  type CallCase,
  type SelectorCase,
} from './call-cases';
import { createShellCall, runAgent } from './run-agent';

const createGroup = (command: string) => ({ hooks: [{ type: 'command', command }] });

/** Keeps its input, and denies all but a read, which Claude Code wants before an edit. */
const DENIER = createGroup(
  `read step < step; cat > input-$step; grep -q '"Read"' input-$step || { echo no >&2; exit 2; }`,
);

export function findEventName(agent: AgentId, kind: CanonicalEvent): string {
  return Object.entries(AGENTS[agent].events).find(([, known]) => known === kind)![0];
}

async function makeCalls(program: InstalledProgram, groups: object[], calls: readonly CallCase[]) {
  const box = sandbox(FILES);
  const hooks = { [findEventName(program.id as AgentId, 'before-tool')]: [...groups, DENIER] };
  const steps = calls.map(({ real }, at) => ({ call: real, files: { step: `${at}\n` } }));
  const conversation = fillFolders({ hooks, steps, hasMcp: true }, box);
  const { output } = await runAgent(program, box, conversation);
  const missed = calls.filter((_, at) => !existsSync(box.path(`input-${at}`)));
  if (missed.length === 0) return box;
  throw new Error(`No hook ran for ${missed.map(({ name }) => name).join(', ')}:\n${output}`);
}

function countRuns(box: Sandbox, step: number, number: number): number {
  const fired = existsSync(box.path(`fired-${step}`)) ? box.read(`fired-${step}`) : '';
  return fired.split('\n').filter((line) => line === String(number)).length;
}

/** For each case, the name of a call for each time that its command ran. */
export async function askAgentAboutSelectors(
  program: InstalledProgram,
  cases: readonly SelectorCase[],
  calls: readonly CallCase[],
): Promise<Record<string, string[]>> {
  const box = await makeCalls(program, createGroups(cases), calls);
  const listRuns = (number: number) =>
    calls.flatMap(({ name }, step) => Array<string>(countRuns(box, step, number)).fill(name));
  return Object.fromEntries(cases.map(({ name }, number) => [name, listRuns(number)]));
}

export async function askAgentAboutStart(
  program: InstalledProgram,
  cases: readonly SelectorCase[],
): Promise<Record<string, string[]>> {
  const box = sandbox({ step: '0\n' });
  await runAgent(program, box, { hooks: { SessionStart: createGroups(cases) }, steps: [] });
  return Object.fromEntries(
    cases.map(({ name }, number) => [name, Array<string>(countRuns(box, 0, number)).fill('start')]),
  );
}

/** The stdin of each event, and the name and input of each tool. */
export async function askAgentAboutInput(
  program: InstalledProgram,
): Promise<Record<string, JsonObject>> {
  const agent = program.id as AgentId;
  const calls = listToolCalls(agent);
  const toolBox = await makeCalls(program, [], calls);
  const tools = calls.map(({ name }, at) => {
    const { tool_name, tool_input } = parseInput(toolBox.read(`input-${at}`), toolBox);
    return [`tool ${name}`, { tool_name, tool_input }];
  });

  // Claude Code's events are offered to every agent, so that one which gains any of them shows.
  const names = Object.keys({ ...AGENTS.claude.events, ...AGENTS[agent].events });
  const stop = findEventName(agent, 'stop');
  const keep = (event: string) =>
    `[ -e ${event}.json ] && exit 0; cat > ${event}.json; [ ${event} != ${stop} ] || { echo more >&2; exit 2; }`;
  const hooks = Object.fromEntries(names.map((event) => [event, [createGroup(keep(event))]]));
  hooks[stop]!.push(createGroup('cat > again.json'));
  const box = sandbox();
  const steps = ['echo hi', 'exit 3'].map((line) => ({ call: createShellCall(agent, line) }));
  await runAgent(program, box, { hooks, steps });
  const events = [...names, 'again']
    .filter((event) => existsSync(box.path(`${event}.json`)))
    .map((event) => [
      event === 'again' ? `${stop} again` : event,
      parseInput(box.read(`${event}.json`), box),
    ]);
  return Object.fromEntries([...events, ...tools]);
}

/** Values that differ from run to run, or that Antigravity has no way to know. */
const VARYING =
  /^(\w+_id|\w+_path|timestamp|model|duration_ms|permission_mode|effort|context_window|tool_response|error|last_assistant_message|prompt_response)$/;

/** Keeps only the type of a value that varies, and names the scratch folders. */
export function parseInput(text: string, { workspace }: Sandbox): JsonObject {
  const named = text.replaceAll(workspace, '{workspace}').replace(/http:\/\/[\d.]+:\d+/g, '{url}');
  return Object.fromEntries(
    Object.entries(JSON.parse(named) as JsonObject).map(([key, value]) => [
      key,
      VARYING.test(key) ? `(${typeof value})` : value,
    ]),
  );
}
