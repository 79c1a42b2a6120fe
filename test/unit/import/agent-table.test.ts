// `check` and `import` must give the same answer about every name in the table of other agents.

import { expect, test } from 'vitest';
import {
  AGENT_IDS,
  AGENTS,
  FOREIGN_VARIABLES,
  KNOWN_AGENTS,
  type AgentId,
} from '../../../src/engine/agents/agents';
import { EVENTS } from '../../../src/engine/systems/antigravity/facts/events';
import { TOOL_MAPPINGS } from '../../../src/engine/systems/antigravity/facts/other-agents';
import { findToolFact, getAliases } from '../../../src/engine/systems/antigravity/facts/tools';
import { planImport } from '../../../src/engine/systems/antigravity/index';
import { on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';
import { callTool, getFindings, group, imported, getSentInputs } from './support';

const unique = (names: string[]) => [...new Set(names)];
const getToolNames = ({ tools }: (typeof KNOWN_AGENTS)[number]) =>
  Object.values(tools).flatMap(({ names }) => names);
const EVENT_NAMES: string[] = EVENTS.map(({ name }) => name);
const ALL_EVENTS = unique(
  KNOWN_AGENTS.flatMap(({ events, otherEvents }) => Object.keys({ ...events, ...otherEvents })),
);
const ALL_TOOLS = unique([
  ...KNOWN_AGENTS.flatMap(getToolNames),
  ...Object.values(AGENTS).flatMap(({ otherTools }) => otherTools),
]);

/** The text that the quick fixes of `check` write. */
async function getSuggestions(hook: object) {
  const findings = await getFindings(sandbox({ [WORKSPACE_HOOKS]: { hook } }));
  return findings.flatMap(({ fixes }) =>
    fixes.flatMap(({ edits }) => edits[0]?.content.match(/(?<=^").*(?="$)/) ?? []),
  );
}

/** The notes on one imported handler, and the hook that it becomes. */
async function importOne(agent: AgentId, event: string, matcher?: string) {
  const box = sandbox({ 'source.json': { hooks: { [event]: [group(matcher, 'true')] } } });
  const { hooks, changes, file } = await planImport(
    { path: box.path('source.json'), agent },
    box.context(),
  );
  const { name, notes } = hooks[0]!;
  const hook = name && JSON.parse(changes.find(({ path }) => path === file)!.after!.text)[name];
  return { hook, notes: notes.join(' ') };
}

test.each(ALL_EVENTS)('check and import agree on the event %s', async (event) => {
  const [nearest] = EVENT_NAMES.includes(event)
    ? [event]
    : await getSuggestions({ [event]: [{ command: 'true' }] });
  for (const agent of AGENT_IDS) {
    const { hook, notes } = await importOne(agent, event);
    if (event in AGENTS[agent].events) expect(Object.keys(hook)).toEqual([nearest]);
    else
      expect(notes).toContain(nearest ? `nearest event is ${nearest}.` : `no event like ${event}.`);
  }
});

test.each(ALL_TOOLS)('check and import agree on the tool %s', async (tool) => {
  const [suggestion] = await getSuggestions(on('PreToolUse', 'true', { matcher: tool }));
  // Antigravity shares three names with Gemini CLI, so check leaves those alone.
  const shared = findToolFact(tool);
  const suggested = shared ? [tool, ...getAliases(shared)] : (suggestion?.split('|') ?? []);
  const owners = AGENT_IDS.filter((id) =>
    [...getToolNames(AGENTS[id]), ...AGENTS[id].otherTools].includes(tool),
  );
  for (const agent of AGENT_IDS) {
    const event = agent === 'gemini' ? 'BeforeTool' : 'PreToolUse';
    const { hook, notes } = await importOne(agent, event, agent === 'gemini' ? `^${tool}$` : tool);
    const selected = hook?.PreToolUse[0].matcher.split('|') ?? [];
    if (suggested.length > 0) expect(notes).not.toContain('no counterpart');
    else if (owners.includes(agent)) expect(notes).toContain(`no counterpart of ${tool}`);
    // Codex's Write and Edit are one tool, so they select more than Claude Code's do.
    if (agent === owners[0]) expect(selected).toEqual(suggested);
    else if (owners.includes(agent)) expect(selected).toEqual(expect.arrayContaining(suggested));
  }
});

test('check knows every variable that the bridge sets for an agent', () => {
  const names = Object.values(AGENTS).flatMap(({ projectVariables, sessionVariable }) => [
    ...projectVariables,
    ...(sessionVariable ? [sessionVariable] : []),
  ]);
  expect(names.filter((name) => !FOREIGN_VARIABLES.test(name))).toEqual([]);
});

test("a mapped tool's arguments are unknown exactly where Antigravity's facts say so", () => {
  for (const [name, { args }] of Object.entries(TOOL_MAPPINGS)) {
    expect([name, args === null]).toEqual([name, findToolFact(name)!.sample === null]);
  }
});

test('a NotebookEdit hook runs for notebook_edit, with the arguments as they come', async () => {
  const { box, plan } = await imported({ PreToolUse: [group('NotebookEdit', 'exit 2')] });
  expect(plan.hooks).toMatchObject([
    { fidelity: 'approximate', notes: [expect.stringContaining('untranslated')] },
  ]);
  const trace = await callTool(box, 'notebook_edit', { Anything: 1 });
  expect(trace.outcome).toBe('deny');
  expect(getSentInputs(trace)).toMatchObject([
    { tool_name: 'NotebookEdit', tool_input: { Anything: 1 } },
  ]);
});
