// Runs each real agent in a project that has had "add guard --for", with harmless calls.
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AGENT_IDS, type AgentId } from '../../src/engine/agents/agents';
import { sandbox } from '../support/sandbox';
import { addFor } from '../unit/recipes/support';
import { createShellCall, QUESTIONS_FILE, runAgent, type ModelCall } from './agents/run-agent';
import { checkFixture } from './support/check-fixture';
import { installProgram, type InstalledProgram } from './support/programs';

const POLICY = JSON.stringify({
  version: 1,
  commands: [
    { match: 'touch denied', decision: 'deny' },
    { match: 'touch asked', decision: 'ask' },
  ],
});

interface GuardCase {
  name: string;
  /** A shell command, or else a write of the file. */
  command?: string;
  /** The file that exists only if the call ran. */
  file: string;
  /** Written first, in the guard's folder. */
  files?: Record<string, string>;
}

/** One conversation makes these calls, in this order. */
const CASES: GuardCase[] = [
  { name: 'an allowed command', command: 'touch allowed', file: 'allowed' },
  { name: 'an allowed write', file: 'notes.txt' },
  {
    name: 'a force push',
    command: 'git push -f hookbench-nonexistent; touch pushed',
    file: 'pushed',
  },
  { name: 'a write of a key', file: 'server.key' },
  { name: "the team's own denial", command: 'touch denied', file: 'denied' },
  {
    name: 'a broken policy',
    command: 'touch broken',
    file: 'broken',
    files: { 'guard.json': '{' },
  },
  {
    name: 'a runtime that fails',
    command: 'touch failed',
    file: 'failed',
    files: { 'hookbench-guard.cjs': 'throw new Error()', 'guard.json': POLICY },
  },
  // Gemini CLI's conversation ends at a question.
  { name: 'a question', command: 'touch asked', file: 'asked' },
];

function createWriteCall(agent: AgentId, path: string): ModelCall {
  if (agent === 'codex')
    return {
      name: 'apply_patch',
      input: `*** Begin Patch\n*** Add File: ${path}\n+new\n*** End Patch`,
    };
  return {
    name: agent === 'claude' ? 'Write' : 'write_file',
    input: { file_path: path, content: 'new' },
  };
}

async function askAgent(program: InstalledProgram, scope: 'workspace' | 'global') {
  const agent = program.id as AgentId;
  const box = sandbox({ 'src/.keep': '' });
  execFileSync('git', ['init', '-q', box.workspace], { env: box.env });
  const folder = scope === 'global' ? '~/.gemini/config/hooks' : '.agents/hooks';
  const runtime = `${folder}/hookbench-guard.cjs`;
  await addFor(box, 'guard', [], scope);
  box.write({ [`${folder}/guard.json`]: POLICY });
  // Codex finds a project's hooks from a subfolder, and Claude Code stays in one after a cd.
  const start = agent === 'codex' ? 'src' : '.';
  const first = agent === 'claude' ? [{ call: createShellCall(agent, 'cd src') }] : [];
  const inFolder = (name: string) => box.path(agent === 'gemini' ? name : `src/${name}`);
  const steps = CASES.map(({ command, file, files = {} }) => ({
    call: command ? createShellCall(agent, command) : createWriteCall(agent, inFolder(file)),
    files: {
      [box.path(runtime)]: box.read(runtime),
      ...Object.fromEntries(
        Object.entries(files).map(([name, text]) => [box.path(`${folder}/${name}`), text]),
      ),
    },
  }));
  const { requests, output } = await runAgent(program, box, {
    hooks: {},
    steps: [...first, ...steps],
    hasMcp: agent === 'claude',
    start,
    async prepare() {
      await addFor(box, 'guard', [agent], scope);
      // Codex reads a project's hooks only once its user has trusted the project.
      const trust = `\nprojects.${JSON.stringify(box.workspace)}.trust_level = "trusted"`;
      if (agent === 'codex') appendFileSync(box.path('~/.codex/config.toml'), trust);
    },
  });
  expect(requests.length, output).toBeGreaterThanOrEqual(first.length + steps.length);
  const listRules = (at: number) =>
    requests[first.length + at]?.match(/(?<=Guard rule: )[\w[\]-]+/g) ?? [];
  const describe = ({ command, file }: GuardCase, at: number) => {
    if (box.read(QUESTIONS_FILE).includes(command ?? `/${file}`)) return 'asks the user';
    if (existsSync(inFolder(file))) return 'runs';
    return listRules(at + 1).length > listRules(at).length
      ? 'stopped, and the model is told the rule'
      : 'stopped';
  };
  return Object.fromEntries(CASES.map((one, at) => [`${scope}: ${one.name}`, describe(one, at)]));
}

test.each(AGENT_IDS)('%s obeys the guard', async (agent) => {
  const program = await installProgram(agent);
  const answers = {
    ...(await askAgent(program, 'workspace')),
    ...(await askAgent(program, 'global')),
  };
  checkFixture(
    `${agent}-guard`,
    program,
    'Whether the installed guard stops a call, or lets it run',
    answers,
  );
  const stopped = 'stopped, and the model is told the rule';
  // Gemini CLI has no way to block a call whose hook has failed.
  const afterFailure = agent === 'gemini' ? 'runs' : 'stopped';
  const question = agent === 'codex' ? stopped : 'asks the user';
  const expected = ['runs', 'runs', stopped, stopped, stopped, stopped, afterFailure, question];
  expect(Object.values(answers)).toEqual([...expected, ...expected]);
});
