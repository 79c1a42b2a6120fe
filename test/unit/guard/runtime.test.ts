// Starts the generated file as an agent does. The calls are only payloads.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, symlinkSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { inspectRuntime } from '../../../src/engine/model/installed-runtime';
import { getAssetPath } from '../../../src/engine/text/paths';
import { GUARD_FILE, parseRuleName } from '../../../src/runtime/guard/formats';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { call, shell } from '../recipes/support';

const RUNTIME = getAssetPath('guard', GUARD_FILE);
const POLICY = '.agents/hooks/guard.json';
const RULES = {
  version: 1,
  presets: [],
  commands: [
    { match: 'npm publish', decision: 'deny', reason: 'CI publishes.' },
    { match: 'make deploy', decision: 'ask', reason: 'It deploys.' },
  ],
};

function run(box: Sandbox, input: string | object, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [RUNTIME, POLICY, ...args], {
    input: typeof input === 'string' ? input : JSON.stringify(input),
    cwd: box.workspace,
    env: box.env,
    encoding: 'utf8',
  });
  return { status, stderr, reply: stdout && JSON.parse(stdout) };
}

const says = (words: string) => expect.stringContaining(words);
const bash = (command: string) => ({
  hook_event_name: 'PreToolUse',
  tool_name: 'Bash',
  tool_input: { command },
});
const permission = (permissionDecision: string, reason: string) => ({
  hookSpecificOutput: {
    hookEventName: 'PreToolUse',
    permissionDecision,
    permissionDecisionReason: says(reason),
  },
});

test.each([
  [
    'Antigravity',
    shell,
    { decision: 'deny', reason: says('CI publishes.') },
    { decision: 'force_ask', reason: says('(Guard rule: commands[1])') },
  ],
  ['Claude Code', bash, permission('deny', 'CI publishes.'), permission('ask', 'It deploys.')],
  [
    'Gemini CLI',
    (line: string) => ({
      ...bash(line),
      hook_event_name: 'BeforeTool',
      tool_name: 'run_shell_command',
    }),
    { decision: 'deny', reason: says('CI publishes.') },
    { decision: 'ask', reason: says('It deploys.'), systemMessage: says('It deploys.') },
  ],
  [
    'Codex',
    (line: string) => ({ ...bash(line), turn_id: '1' }),
    permission('deny', 'CI publishes.'),
    permission('deny', "a hook can't ask for in Codex"),
  ],
])('answers %s in its own protocol, and never approves', (_, createPayload, denial, question) => {
  const box = sandbox({ [POLICY]: RULES });
  const results = ['npm publish', 'make deploy', 'ls'].map((line) => run(box, createPayload(line)));
  expect(results).toEqual(
    [denial, question, ''].map((reply) => ({ status: 0, stderr: '', reply })),
  );
});

describe('a payload that it does not know', () => {
  test.each(['', 'null', '[]', '{}', '{"cut', '{"hook_event_name":"beforeShellExecution"}'])(
    'is blocked by its exit status: %s',
    (input) => {
      const result = run(sandbox({ [POLICY]: RULES }), input);
      expect(result).toEqual({ status: 2, stderr: says('unknown-payload'), reply: '' });
    },
  );

  test('is denied in the protocol of an agent that is known or named', () => {
    const box = sandbox({ [POLICY]: RULES });
    expect(run(box, { toolCall: null }).reply.decision).toBe('deny');
    expect(run(box, '{"cut', '--agent', 'codex').reply).toEqual(
      permission('deny', 'unknown-payload'),
    );
  });

  test('is denied past the limit on its size', () => {
    const { reply } = run(
      sandbox({ [POLICY]: RULES }),
      bash('a'.repeat(17_000_000)),
      '--agent',
      'claude',
    );
    expect(reply).toEqual(permission('deny', 'larger than 16 MB'));
  });
});

describe('a broken policy', () => {
  const BROKEN = '\uFEFF{\r\n  "version": 1,\r\n\r\n  "comands": []\r\n}';

  test.each([
    ['misspelt', BROKEN, /guard\.json, line 4: "comands".*Did you mean "commands"/],
    ['in UTF-16', Buffer.from('\uFEFF{"version":1}', 'utf16le'), /Save it as UTF-8/],
    ['empty', '', /Write \{"version": 1\}/],
    ['missing', null, /can't be read.*Restore it/],
  ])('denies a harmless call, and says how to fix it: %s', (_, content, advice) => {
    const { reply } = run(sandbox(content === null ? {} : { [POLICY]: content }), shell('ls'));
    expect(reply).toEqual({ decision: 'deny', reason: expect.stringMatching(advice) });
    expect(parseRuleName(reply.reason)).toBe('broken-policy');
  });

  test("may be read by the agent, and changed with the user's consent", () => {
    const box = sandbox({ [POLICY]: BROKEN });
    const send = (tool: string, name: string) =>
      run(box, call(tool, { Path: box.path(name) })).reply.decision;
    symlinkSync(box.workspace, box.path('~/link'));
    const decisions = [
      send('read_file', POLICY),
      send('read_file', `~/link/${POLICY}`),
      send('edit_file', POLICY),
      send('read_file', 'a'),
    ];
    expect(decisions).toEqual([undefined, undefined, 'force_ask', 'deny']);
  });
});

test('answers a long payload with a byte order mark, and exits, while stdin is still open', async () => {
  const box = sandbox({ [POLICY]: RULES });
  const child = spawn(process.execPath, [RUNTIME, POLICY], { cwd: box.workspace, env: box.env });
  onTestFinished(() => void child.kill());
  const payload = { ...shell('npm publish'), lastUserInput: 'é}'.repeat(200_000) };
  child.stdin.write(`\uFEFF${JSON.stringify(payload)}\r\n`);
  const [reply, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  expect([JSON.parse(reply).reason, status]).toEqual([says('CI publishes.'), 0]);
});

test('the file needs only Node, names its version and licences, and has a true checksum', () => {
  const source = readFileSync(RUNTIME, 'utf8');
  expect(source).toMatch(/^\/\/ Hookbench guard, version \d+\. @generated[^]*^\/\/ unbash \d/m);
  const modules = Array.from(source.matchAll(/\brequire\("([^"]+)"\)/g), ([, name]) => name!);
  expect(modules.filter((name) => !name.startsWith('node:'))).toEqual([]);
  expect(inspectRuntime('guard', RUNTIME).state).toBe('current');
});
