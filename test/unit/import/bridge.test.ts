import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createSampleEvent, findEvent, ReplaySession } from '../../../src/engine/index';
import { prints, replaySample } from '../../support/hooks';
import { isRunning } from '../../support/processes';
import { type Sandbox } from '../../support/sandbox';
import {
  callTool,
  CODEX,
  GEMINI,
  group,
  imported,
  runCommand,
  script,
  getSentInputs,
} from './support';

const guard = (command: string, more = {}, matcher = 'Bash') =>
  imported({ PreToolUse: [group(matcher, command, more)] });
const rewrites = (matcher: string, input: string) =>
  imported(
    { PreToolUse: [group(matcher, './r.cjs')] },
    {
      files: {
        'r.cjs': script(
          `const given = input.tool_input; say({ hookSpecificOutput: { hookEventName: 'PreToolUse', updatedInput: ${input} } })`,
        ),
      },
    },
  );

function startBridge(box: Sandbox) {
  const [hook] = Object.values<{ Stop: [{ command: string }] }>(
    JSON.parse(box.read('.agents/hooks.json')),
  );
  const bridge = spawn(process.execPath, hook!.Stop[0].command.split(' ').slice(1), {
    cwd: box.path('.agents'),
    env: box.env,
  });
  onTestFinished(() => void bridge.kill());
  bridge.stdin.write('{"executionNum":0}');
  return bridge;
}

describe("the bugs of ADG's bridge that ours avoids", () => {
  test('arguments are translated, for both generations', async () => {
    const { box } = await guard('true', {}, 'Read|Write|Edit|Grep|WebFetch|Agent');
    const [notes, readme] = [box.path('hookbench-sample.txt'), box.path('README.md')];
    const edit = {
      file_path: notes,
      old_string: 'hello',
      new_string: 'hello, world',
      replace_all: false,
    };
    const expected = [
      ['read_file', 'Read', { file_path: readme, offset: 3, limit: 5 }],
      ['view_file', 'Read', { file_path: readme, offset: 3, limit: 5 }],
      ['write_to_file', 'Write', { file_path: notes, content: 'hello\n' }],
      ['edit_file', 'Edit', edit],
      ['replace_file_content', 'Edit', edit],
      ['grep_search', 'Grep', { pattern: 'hello', path: box.workspace }],
      ['read_url_content', 'WebFetch', { url: 'https://example.com/', prompt: '' }],
    ] as const;
    for (const [tool, name, input] of expected) {
      const [sent] = getSentInputs(await callTool(box, tool, { StartLine: 3, EndLine: 7 }));
      expect([sent.tool_name, sent.tool_input]).toEqual([name, input]);
    }
  });

  test('exit 2 is a denial', async () => {
    const { box } = await guard('echo not here >&2; exit 2');
    expect(await runCommand(box, 'ls')).toMatchObject({ outcome: 'deny', reason: 'not here' });
  });

  test.each(['true', prints({}), 'echo checked', prints({ continue: true })])(
    'silence stays silence: %s',
    async (command) => {
      const { box } = await guard(command);
      expect((await runCommand(box, 'ls')).steps).toMatchObject([{ status: 'ok', stdout: '' }]);
    },
  );

  test.each([
    ['.*', ['run_command', 'edit_file', 'generate_image']],
    ['Edit|Write|MultiEdit', ['edit_file']],
  ])('the matcher %s is kept', async (matcher, selected) => {
    const { box } = await guard('exit 2', {}, matcher);
    for (const tool of ['run_command', 'edit_file', 'generate_image']) {
      expect((await callTool(box, tool)).outcome).toBe(selected.includes(tool) ? 'deny' : 'pass');
    }
  });

  test('"if" is honoured', async () => {
    const { box, plan } = await guard('exit 2', { if: 'Bash(git push *)' });
    expect(plan.hooks[0]!.fidelity).toBe('exact');
    expect((await runCommand(box, 'npm test && git push')).outcome).toBe('deny');
    expect((await runCommand(box, 'git status')).outcome).toBe('pass');
  });

  test('stop_hook_active follows the loop, whatever continuationActive says', async () => {
    const { box } = await imported({ Stop: [group(undefined, 'true')] });
    const trace = await replaySample(box, 'Stop', {
      payload: { executionNum: 2, continuationActive: false },
    });
    expect(getSentInputs(trace)).toMatchObject([{ stop_hook_active: true }]);
  });

  test("the bridge's path is relative, and needs no quotes", async () => {
    const { box } = await imported(
      { PreToolUse: [group('Bash', '"./my guard.sh"')] },
      { files: { 'my guard.sh': '#!/bin/sh\n' } },
    );
    expect(JSON.parse(box.read('.agents/hooks.json'))['claude-01-guard'].PreToolUse).toEqual([
      {
        matcher: 'run_command',
        hooks: [{ command: 'node hookbench-bridge/run.mjs claude guard', timeout: 610 }],
      },
    ]);
  });
});

describe('replies', () => {
  test.each([
    [{ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'allow' } }, 'pass'],
    [{ decision: 'approve' }, 'pass'],
    [{ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'ask' } }, 'ask'],
    [{ decision: 'block', reason: 'no' }, 'deny'],
    [{ continue: false, stopReason: 'no' }, 'pass'],
  ])('%j is %s', async (reply, outcome) => {
    const { box } = await guard(prints(reply));
    expect(await runCommand(box, 'ls')).toMatchObject({ outcome, steps: [{ status: 'ok' }] });
  });

  test("Claude's JSON counts whatever the exit status, and Codex's does not", async () => {
    const command = `${prints({ hookSpecificOutput: { hookEventName: 'PreToolUse', permissionDecision: 'deny', permissionDecisionReason: 'no' } })}; exit 1`;
    const codex = await imported({ PreToolUse: [group('Bash', command)] }, { source: CODEX });
    expect((await runCommand((await guard(command)).box, 'ls')).outcome).toBe('deny');
    expect((await runCommand(codex.box, 'ls')).outcome).toBe('pass');
  });

  test.each([`echo checking; ${prints({ decision: 'block' })}`, prints({ decision: 'Block' })])(
    'a denial that is not understood is pointed out: %s',
    async (command) => {
      expect(await runCommand((await guard(command)).box, 'ls')).toMatchObject({
        outcome: 'pass',
        steps: [{ notes: [{ level: 'warning' }] }],
      });
    },
  );

  test('a halt denies the call when no hook could end the turn after it', async () => {
    const { box } = await guard(`echo '{"cont''inue":false}'`);
    expect((await runCommand(box, 'ls')).outcome).toBe('deny');
  });

  test("context at Claude's Stop keeps the agent working", async () => {
    const reply = prints({
      hookSpecificOutput: { hookEventName: 'Stop', additionalContext: 'Run the tests.' },
    });
    const { box } = await imported({ Stop: [group(undefined, reply)] });
    expect(await replaySample(box, 'Stop')).toMatchObject({
      outcome: 'continue',
      reason: 'Run the tests.',
    });
  });

  test('context from before a tool call reaches the next model call', async () => {
    const { box } = await guard(
      prints({
        hookSpecificOutput: { hookEventName: 'PreToolUse', additionalContext: 'Careful.' },
      }),
    );
    const set = await box.load();
    const session = new ReplaySession(set);
    onTestFinished(() => session.close());
    const replay = (name: string) =>
      session.replay(createSampleEvent(findEvent(name).system, name, null, set.context));
    expect((await replay('PreToolUse')).outcome).toBe('pass');
    expect((await replay('PreInvocation')).injected).toEqual([{ userMessage: 'Careful.' }]);
  });

  test("a path arrives without detours, and cwd is the command's folder", async () => {
    const { box } = await guard('true', {}, 'Bash|Write');
    const write = await callTool(box, 'write_file', { Path: `${box.workspace}/src/../.env` });
    expect(getSentInputs(write)).toMatchObject([{ tool_input: { file_path: box.path('.env') } }]);
    const run = await callTool(box, 'run_command', { Cwd: box.path('api') });
    expect(getSentInputs(run)).toMatchObject([{ cwd: box.path('api') }]);
  });

  test('a refused prompt ends the turn, and plain text is context', async () => {
    const { box } = await imported({
      UserPromptSubmit: [group(undefined, 'grep -q password && exit 2; echo be brief')],
    });
    expect((await replaySample(box, 'PreInvocation')).injected).toEqual([
      { userMessage: 'be brief' },
    ]);
    const refused = await replaySample(box, 'PreInvocation', {
      payload: { lastUserInput: 'my password' },
    });
    expect(refused.outcome).toBe('terminate');
  });

  test('what a script says after a tool call reaches the next model call, once', async () => {
    const { box } = await imported({
      PostToolUse: [group('Bash', 'echo lint failed >&2; exit 2')],
      PostToolUseFailure: [group('Bash', 'echo never >&2; exit 2')],
    });
    const set = await box.load();
    const session = new ReplaySession(set);
    onTestFinished(() => session.close());
    const replay = (name: string) =>
      session.replay(createSampleEvent(findEvent(name).system, name, null, set.context));
    expect((await replay('PostToolUse')).steps).toMatchObject([{ stdout: '' }, { stdout: '' }]);
    expect((await replay('PreInvocation')).injected).toEqual([{ userMessage: 'lint failed' }]);
    expect((await replay('PreInvocation')).injected).toEqual([]);
  });

  test('each chunk of an edit is asked about, and rewritten in its place', async () => {
    const { box } = await rewrites(
      'Edit',
      `{ ...given, new_string: given.new_string.replace('var', 'let') }`,
    );
    const chunk = (ReplacementContent: string) => ({
      TargetContent: 'x',
      ReplacementContent,
      StartLine: 1,
    });
    const trace = await callTool(box, 'multi_replace_file_content', {
      ReplacementChunks: [chunk('a'), chunk('var b')],
    });
    expect(trace.args!.ReplacementChunks).toEqual([chunk('a'), chunk('let b')]);
  });

  test('a path that is rewritten from the project arrives whole', async () => {
    const { box } = await rewrites('Write', `{ ...given, file_path: 'drafts/a.md' }`);
    expect((await callTool(box, 'write_file')).args!.Path).toBe(box.path('drafts/a.md'));
  });

  test('MCP calls are matched and rewritten in both forms', async () => {
    const { box } = await rewrites('mcp__my_db__.*', '{ ...given, readOnly: true }');
    const lazy = await callTool(box, 'call_mcp_tool', {
      ServerName: 'my_db',
      ToolName: 'run_sql',
      Arguments: { q: 1 },
    });
    expect(lazy.args!.Arguments).toEqual({ q: 1, readOnly: true });
    expect(getSentInputs(await callTool(box, 'mcp_my_db_run_sql'))).toMatchObject([
      { tool_name: 'mcp__my_db__run_sql' },
    ]);
    expect(getSentInputs(await callTool(box, 'call_mcp_tool'))).toEqual([]);
  });

  test("a rewrite that can't be applied does not let the original call through", async () => {
    const reply = prints({
      hookSpecificOutput: {
        hookEventName: 'PreToolUse',
        permissionDecision: 'allow',
        updatedInput: { command: 'another patch' },
      },
    });
    const { box } = await imported({ PreToolUse: [group('Edit', reply)] }, { source: CODEX });
    expect(await callTool(box, 'edit_file')).toMatchObject({
      outcome: 'deny',
      reason: expect.stringContaining('another patch'),
    });
  });
});

describe('a command that the source repeats', () => {
  const importTwice = () =>
    imported({ PreToolUse: [group('Bash', 'true'), group('Bash|Write', 'true')] });
  const countRuns = async (box: Sandbox) => getSentInputs(await runCommand(box, 'ls')).length;

  test('runs once, with no warning from the import', async () => {
    const { box, plan } = await importTwice();
    expect([await countRuns(box), plan.warnings]).toEqual([1, []]);
  });

  test.each([
    ['disabled', /"PreToolUse"/, '"enabled": false, "PreToolUse"'],
    ['narrowed', /"run_command"/, '"list_dir"'],
  ])('still runs when its first hook is %s', async (_, from, to) => {
    const { box } = await importTwice();
    box.write({ '.agents/hooks.json': box.read('.agents/hooks.json').replace(from, to) });
    expect(await countRuns(box)).toBe(1);
  });
});

describe('the process', () => {
  test.each(['exit 1', 'no-such-program', 'kill -9 $$'])(
    'after "%s" the call goes ahead, with a warning',
    async (command) => {
      const { box } = await guard(command);
      expect(await runCommand(box, 'ls')).toMatchObject({
        outcome: 'pass',
        steps: [{ status: 'ok', notes: [{ level: 'warning' }] }],
      });
    },
  );

  test('unless the hook asks to fail closed', async () => {
    const { box } = await guard('exit 1', { onFailure: 'block' });
    expect((await runCommand(box, 'ls')).outcome).toBe('deny');
  });

  test("a hang ends at the source's timeout, and the call goes ahead", async () => {
    const { box } = await imported(
      { BeforeTool: [group('', 'sleep 600', { timeout: 300 })] },
      { source: GEMINI },
    );
    const { outcome, steps } = await runCommand(box, 'ls');
    expect([outcome, steps[0]!.status, steps[0]!.details[1]!.text]).toEqual([
      'pass',
      'ok',
      'timed out, no output',
    ]);
  });

  test('stdin may stay open, and a background child is neither awaited nor ended', async () => {
    const { box } = await imported({
      Stop: [group(undefined, 'sleep 600 & echo $! >pid; exit 2')],
    });
    const [reply] = await Promise.all(
      [startBridge(box)].flatMap((bridge) => [bridge.stdout.toArray(), once(bridge, 'exit')]),
    );
    const pid = Number(box.read('pid'));
    onTestFinished(() => void process.kill(pid));
    expect([JSON.parse(reply!.join('')).decision, isRunning(pid)]).toEqual(['continue', true]);
  });

  test('the script ends when the bridge is killed', async () => {
    const { box } = await imported({
      Stop: [group(undefined, 'echo $$ >new; mv new pid; exec sleep 600')],
    });
    const bridge = startBridge(box);
    await vi.waitUntil(() => existsSync(box.path('pid')), { timeout: 50_000 });
    bridge.kill('SIGKILL');
    await vi.waitFor(() => expect(isRunning(Number(box.read('pid')))).toBe(false), {
      timeout: 50_000,
    });
  });

  test('quotes, $, spaces and newlines arrive unchanged, in the command and in the call', async () => {
    const odd = `a  "b" $HOME \\n %PATH% \`c\` é\n$CLAUDE_PROJECT_DIR`;
    const command = `printf %s '${odd}' >&2\ncat >input.json\nexit 2`;
    const { box } = await guard(command);
    const trace = await runCommand(box, `${odd}'${'x'.repeat(300_000)}`);
    expect([trace.reason, trace.steps[0]!.label]).toEqual([odd, command]);
    expect(JSON.parse(box.read('input.json')).tool_input.command).toBe(trace.args!.CommandLine);
  });

  test('"args" start a program with no shell', async () => {
    const args = [
      '-e',
      'console.error(process.argv[1]); process.exit(2)',
      '${CLAUDE_PROJECT_DIR}/$x;',
    ];
    const { box } = await guard('node', { args });
    expect((await runCommand(box, 'ls')).reason).toBe(`${box.workspace}/$x;`);
  });
});
