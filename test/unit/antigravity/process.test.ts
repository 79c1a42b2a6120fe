import { existsSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  createSampleEvent,
  getHandlers,
  LIMITS,
  replayEvent,
  ReplaySession,
} from '../../../src/engine/index';
import { antigravity } from '../../../src/engine/systems/antigravity/index';
import { getWindowsKillInvocation } from '../../../src/engine/process/invocation';
import { createProcessRequest } from '../../../src/engine/systems/antigravity/replay/environment';
import { GLOBAL_HOOKS, on, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { isRunning, waitForPid } from '../../support/processes';
import { sandbox } from '../../support/sandbox';

const guarded = (command: string, timeout?: number) =>
  sandbox({ [WORKSPACE_HOOKS]: { a: on('PreToolUse', command, { timeout }) } });
const stepOf = async (...args: Parameters<typeof replaySample>) =>
  (await replaySample(...args)).steps[0]!;
const codes = ({ notes }: { notes: { code: string }[] }) => notes.map(({ code }) => code);

describe('what a handler is given', () => {
  test('sh, in the folder that holds its hooks.json', async () => {
    const hook = on('Stop', 'echo "$0 $PWD" >&2');
    const box = sandbox({
      [WORKSPACE_HOOKS]: { a: hook },
      [GLOBAL_HOOKS]: { b: hook },
      '.agents/plugins/p/plugin.json': {},
      '.agents/plugins/p/hooks.json': { c: hook },
    });
    const { steps } = await replaySample(box, 'Stop');
    const folders = ['.agents', '~/.gemini/config', '.agents/plugins/p'].map(box.path);
    expect(steps.map(({ stderr }) => stderr)).toEqual(folders.map((folder) => `sh ${folder}\n`));
    expect(steps.map(({ folder }) => folder)).toEqual(folders);
  });

  test("our environment and the conversation's id, but no other agent's variables", async () => {
    const box = guarded(
      'echo "$MINE|$ANTIGRAVITY_CONVERSATION_ID|$CLAUDE_PROJECT_DIR|$PLUGIN_ROOT|"\'$HOME\' >&2',
    );
    const env = { ...box.env, MINE: 'kept', CLAUDE_PROJECT_DIR: 'x', PLUGIN_ROOT: 'x' };
    const step = await stepOf(box, 'PreToolUse', { env, payload: { conversationId: 'c1' } });
    expect(step.stderr).toBe('kept|c1|||$HOME\n');
  });

  test('from 1.5.3, PLUGIN_ROOT for a plugin, and PLUGIN_DATA for an installed one', async () => {
    const hook = on('Stop', 'printf %s "$PLUGIN_ROOT" >&2; test -d "$PLUGIN_DATA"');
    const [local, installed] = ['.agents/plugins/p', '~/.gemini/config/plugins/q'];
    const box = sandbox({
      [`${local}/plugin.json`]: {},
      [`${local}/hooks.json`]: { a: hook },
      [`${installed}/plugin.json`]: {},
      [`${installed}/hooks.json`]: { b: hook },
    });
    const seen = async (agyVersion: string) =>
      (await replaySample(box, 'Stop', { agyVersion })).steps.map((step) => [
        step.stderr,
        step.exitCode,
      ]);
    expect(await seen('1.5.3')).toEqual([
      [box.path(local), 1],
      [box.path(installed), 0],
    ]);
    expect(await seen('1.5.2')).toEqual([
      ['', 1],
      ['', 1],
    ]);
  });

  test('a scratch folder that lasts for the run', async () => {
    const box = guarded('cd "$HOOKBENCH_SCRATCH" && echo x >>log && cat log >&2');
    const session = new ReplaySession(await box.load());
    const event = createSampleEvent(antigravity, 'PreToolUse', null, box.context());
    await session.replay(event);
    expect((await session.replay(event)).steps[0]?.stderr).toBe('x\nx\n');
    const { scratch } = session;
    await session.close();
    expect(existsSync(scratch)).toBe(false);
  });

  test('on stdin, one compact line with sorted keys, nothing added and nothing escaped', async () => {
    const box = guarded('cat >&2');
    const payload = {
      z: [{ b: 1, a: '<é&>' }],
      toolCall: { name: 'x', args: { 9: 0, 10: 0, a: 0, B: 0 } },
    };
    const { steps } = await replayEvent(await box.load(), {
      system: 'antigravity',
      name: 'PreToolUse',
      payload,
    });
    expect(steps[0]?.stderr).toBe(
      '{"toolCall":{"args":{"10":0,"9":0,"B":0,"a":0},"name":"x"},"z":[{"a":"<é&>","b":1}]}',
    );
  });

  test('pipes that can be opened by name, however late', async () => {
    const box = guarded(
      'sleep 0.1; test -p /dev/stdin && cat /dev/stdin >/dev/stderr && echo >/dev/stdout',
    );
    const step = await stepOf(box, 'PreToolUse');
    expect(step.status).toBe('ok');
    expect(JSON.parse(step.stderr!).toolCall.name).toBe('run_command');
  });

  test('input that one handler left unread does not reach the next', async () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: {
        a: on('Stop', 'true'),
        b: on('Stop', 'exec 3<&0; sleep 1 <&3 >/dev/null 2>&1 &'),
        c: on('Stop', 'cat >&2'),
      },
    });
    const trace = await replaySample(box, 'Stop', { payload: { error: 'x'.repeat(300_000) } });
    expect(trace.steps.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok']);
    expect(JSON.parse(trace.steps[2]!.stderr!)).toEqual(trace.payload);
  });
});

describe('on Windows', () => {
  const command = 'node "C:\\my hooks\\g.js" a&b';
  const invocation = async (agyVersion: string) => {
    const { files, context } = await guarded(command).load({ platform: 'win32', agyVersion });
    const request = createProcessRequest(
      { command, timeoutMs: 1 },
      getHandlers(files)[0]!.file,
      {},
      { context, inherited: {}, scratch: '' },
    );
    return request.invocation;
  };

  test('cmd gets the command as written', async () => {
    expect(await invocation('1.5.8')).toEqual({
      file: 'cmd',
      args: ['/s', '/c', `"${command}"`],
      windowsVerbatimArguments: true,
    });
  });

  test('before 1.5.8 it is quoted as an ordinary argument, which escapes its quotes', async () => {
    expect(await invocation('1.5.7')).toEqual({ file: 'cmd', args: ['/c', command] });
  });

  test('a kill takes the whole tree', () => {
    expect(getWindowsKillInvocation(42)).toEqual({
      file: 'taskkill',
      args: ['/pid', '42', '/t', '/f'],
    });
  });
});

describe('how a handler ends', () => {
  const HANGS = 'sleep 600 & echo $! >pid; wait';

  test.each(['1.5.18', '1.5.13'])('a timeout kills its process group (%s)', async (agyVersion) => {
    const box = guarded(HANGS, 1);
    const trace = await replaySample(box, 'PreToolUse', { agyVersion });
    expect(trace).toMatchObject({
      outcome: 'blocked',
      steps: [{ status: 'timeout', exitCode: null }],
    });
    expect(trace.reason).toContain('command failed: signal: killed');
    expect(trace.steps[0]?.notes[0]?.text).toContain('Timed out after 1 s');
    expect(codes(trace.steps[0]!).includes('version')).toBe(agyVersion === '1.5.13');
    const pid = await waitForPid(box.path('.agents/pid'));
    await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test('a cancel kills its process group, and the replay rejects', async () => {
    const box = guarded(HANGS);
    const controller = new AbortController();
    const event = createSampleEvent(antigravity, 'PreToolUse', null, box.context());
    const replay = replayEvent(await box.load(), event, { signal: controller.signal });
    const pid = await waitForPid(box.path('.agents/pid'));
    controller.abort();
    await expect(replay).rejects.toMatchObject({ name: 'AbortError' });
    await expect.poll(() => isRunning(pid)).toBe(false);
  });

  test('the longest timeout is not cut short', async () => {
    expect((await stepOf(guarded('sleep 0.1', 2 ** 31 - 1), 'PreToolUse')).status).toBe('ok');
  });

  test('a child that holds stdout is waited for, and its output is the reply', async () => {
    const trace = await replaySample(
      guarded(`(sleep 2; echo '{"decision":"ask"}') &`),
      'PreToolUse',
    );
    expect(trace.outcome).toBe('ask');
    expect(codes(trace.steps[0]!)).toContain('output-held-open');
  });

  test('a child that holds stdout past the timeout blocks the call', async () => {
    const trace = await replaySample(guarded('sleep 600 &', 1), 'PreToolUse');
    expect(trace.outcome).toBe('blocked');
    expect(trace.steps[0]?.notes[0]?.text).toContain('a child process kept stdout');
  });

  test('a child that has left the process group cannot hold up the trace', async () => {
    const script = `require('fs').writeFileSync('pid', '' + require('child_process').spawn('sleep', ['600'], {detached: true, stdio: 'inherit'}).pid)`;
    const box = guarded(`node -e "${script}"`, 5);
    expect((await stepOf(box, 'PreToolUse')).status).toBe('timeout');
    process.kill(await waitForPid(box.path('.agents/pid')));
  });

  test('a child that a finished hook left in the background lives on', async () => {
    const box = guarded('sleep 600 >/dev/null 2>&1 & echo $! >pid');
    expect((await stepOf(box, 'PreToolUse')).status).toBe('ok');
    const pid = await waitForPid(box.path('.agents/pid'));
    onTestFinished(() => void process.kill(pid));
    expect(isRunning(pid)).toBe(true);
  });

  test('a non-zero exit discards stdout, and the model gets stderr', async () => {
    const trace = await replaySample(
      guarded(`echo '{"decision":"allow"}'; echo oops >&2; exit 3`),
      'PreToolUse',
    );
    const error =
      'JSON hook "jsonhook__a_PreToolUse_0_0" failed: command failed: exit status 3, stderr: oops';
    expect(trace).toMatchObject({
      outcome: 'blocked',
      reason: error,
      steps: [{ status: 'failed', exitCode: 3, modelMessages: [error] }],
    });
  });

  test('killed by a signal', async () => {
    expect((await replaySample(guarded('kill -TERM $$'), 'PreToolUse')).reason).toContain(
      'signal: terminated',
    );
  });

  test('a flood is read to its end, and its start is kept', async () => {
    const step = await stepOf(
      guarded('yes | head -c 9000000; yes | head -c 9000000 >&2'),
      'PreToolUse',
    );
    expect(step.status).toBe('bad-reply');
    expect([step.stdout?.length, step.stderr?.length]).toEqual([
      LIMITS.outputBytes,
      LIMITS.outputBytes,
    ]);
    expect(codes(step)).toContain('output-cut');
  });

  test('failing with stderr that is not UTF-8 can leave the conversation stuck', async () => {
    const step = await stepOf(guarded("printf '\\377' >&2; exit 1"), 'PreToolUse');
    expect(step.stderr).toBe('\uFFFD');
    expect(codes(step)).toContain('wedges');
  });

  test('a command that cannot be started is an ordinary failure', async () => {
    expect(await stepOf(guarded('a\0b'), 'PreToolUse')).toMatchObject({
      status: 'failed',
      exitCode: null,
    });
  });

  test('a prompt handler fails each time it fires', async () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: { a: { PreToolUse: [{ hooks: [{ type: 'prompt', prompt: 'Safe?' }] }] } },
    });
    expect(await replaySample(box, 'PreToolUse')).toMatchObject({
      outcome: 'blocked',
      steps: [{ status: 'failed' }],
    });
  });
});

test('a hook that asks at the terminal is told that there is none', async () => {
  const { notes } = await stepOf(guarded('read answer </dev/tty'), 'PreToolUse');
  expect(notes[0]?.text).toMatch(/status \d\. It needs a terminal/);
});

test('a folder for temporary files that is not there is named', async () => {
  const box = guarded('true');
  vi.stubEnv('TMPDIR', box.path('gone'));
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(replaySample(box, 'PreToolUse')).rejects.toThrow(/No hook was run: .*gone/);
});
