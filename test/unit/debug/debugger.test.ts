import { execFileSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import {
  createDebugger,
  createSampleEvent,
  findEvent,
  findNote,
  replayEvent,
  type Context,
  type DebugTarget,
} from '../../../src/engine/index';
import { createAttachConfiguration } from '../../../src/extension/debug/configuration';
import { DebugClient } from '../../support/debug-client';
import { on, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { py, PYTHON, SKIPS_SDK } from '../../support/python';
import { sandbox, type Sandbox } from '../../support/sandbox';

interface Options extends Partial<Context> {
  attach?: (target: DebugTarget) => Promise<void>;
  debugpy?: string | null;
  event?: string;
}

async function debug(box: Sandbox, options: Options = {}) {
  const { attach = async () => {}, debugpy = null, event = 'PreToolUse', ...given } = options;
  const set = await box.load(given);
  const sample = createSampleEvent(findEvent(event).system, event, null, set.context);
  const timeouts: (number | null)[] = [];
  const { steps } = await replayEvent(set, sample, {
    debug: createDebugger({ includes: () => true, debugpy, attach }),
    onStepStart: (_, timeoutMs) => timeouts.push(timeoutMs),
  });
  expect(timeouts).toEqual([null]);
  return steps[0]!;
}

const hook = (command: string, timeout = 30) => ({
  [WORKSPACE_HOOKS]: { g: on('PreToolUse', command, { timeout }) },
});

describe.skipIf(SKIPS_SDK)('with the real debugpy', { timeout: 120_000 }, () => {
  const findDebugpy = () =>
    dirname(
      execFileSync(PYTHON, ['-c', 'import debugpy; print(debugpy.__path__[0], end="")']).toString(),
    );

  function stopAt(path: string, line: number, expression: string) {
    const stops: unknown[] = [];
    const attach = async (target: DebugTarget) => {
      const configuration = createAttachConfiguration(target, 'g');
      const client = new DebugClient(configuration.connect as { host: string; port: number });
      onTestFinished(() => client.close());
      await client.send('initialize', {
        adapterID: 'debugpy',
        linesStartAt1: true,
        pathFormat: 'path',
      });
      void client.send('attach', configuration);
      await client.event('initialized');
      await client.send('setBreakpoints', { source: { path }, breakpoints: [{ line }] });
      await client.send('configurationDone');
      const { threadId } = await client.event('stopped');
      const [frame] = (await client.send('stackTrace', { threadId })).stackFrames;
      const { result } = await client.send('evaluate', { expression, frameId: frame.id });
      stops.push([frame.line, result]);
      await client.send('continue', { threadId });
    };
    return { stops, attach, debugpy: findDebugpy() };
  }

  it('stops at a breakpoint, with the stdin, folder and environment of an ordinary run', async () => {
    const box = sandbox({
      ...hook('python3 "my guard.py"'),
      '.agents/my guard.py': `import json, os, sys
call = json.load(sys.stdin)["toolCall"]
names = [name for name in sorted(os.environ) if name != "LC_CTYPE"]
print(call, os.getcwd(), names, sys.path, file=sys.stderr)
print('{"decision": "deny"}')`,
    });
    const { stops, ...options } = stopAt(
      join(box.workspace, '.agents/my guard.py'),
      4,
      'call["name"]',
    );
    const step = await debug(box, options);
    expect(stops).toEqual([[4, "'run_command'"]]);
    const [ordinary] = (await replaySample(box, 'PreToolUse')).steps;
    expect(step).toMatchObject({ outcome: 'deny', stderr: ordinary!.stderr });
  });

  it('stops in a hook of the Python SDK', async () => {
    const code = `@hooks.pre_tool_call_decide\nasync def g(call):\n    return types.HookResult(allow=False)`;
    const box = sandbox({ 'agent.py': py(code) });
    const { stops, ...options } = stopAt(join(box.workspace, 'agent.py'), 4, 'type(call).__name__');
    const step = await debug(box, { ...options, event: 'pre_tool_call_decide', python: PYTHON });
    expect(stops).toEqual([[4, "'ToolCall'"]]);
    expect(step.status).toBe('ok');
  });
});

it("says so when debugpy doesn't start, or nothing could be attached", async () => {
  const box = sandbox({ ...hook('python3 -s g.py'), '.agents/g.py': '' });
  const warning = async (debugpy: string | null) =>
    findNote<string>((await debug(box, { debugpy })).notes, 'not-debugged')?.text;
  box.write({ 'broken/debugpy.py': 'raise OSError("too old")' });
  expect(await warning(join(box.workspace, 'broken'))).toMatch(/didn't start.*too old/);
  expect(await warning(null)).toMatch(/^No debugger was attached/);
});

it('ends a Node script that waits for a debugger which fails to attach', async () => {
  const box = sandbox({ ...hook('node g.mjs'), '.agents/g.mjs': '' });
  const attach = (target: DebugTarget) => Promise.reject(new Error(JSON.stringify(target)));
  await expect(debug(box, { attach })).rejects.toThrow(/"node".*ws:\/\/127\.0\.0\.1:/);
});

describe('a shell', () => {
  it.each([
    ['bash s.sh', '', /^\+ s\.sh:3: echo two$/m],
    ['./s.sh', '#!/usr/bin/env bash', /^\+ \.\/s\.sh:3: echo two$/m],
    ['./s.sh', '#!/bin/sh', /^\+ .*echo two$/m],
    ['cd . && sh -e "s.sh"', '', /^\+ .*echo two$/m],
    ['n=two; echo $n >/dev/null', '', /^\+ .*echo two$/m],
  ])('traces %s %s', async (command, shebang, trace) => {
    const box = sandbox({
      ...hook(command),
      '.agents/s.sh': `${shebang}\nset -u; n=two\necho $n >/dev/null`,
    });
    chmodSync(join(box.workspace, '.agents/s.sh'), 0o755);
    expect(await debug(box)).toMatchObject({ status: 'ok', stderr: expect.stringMatching(trace) });
  });

  it("still fails on a script that isn't executable", async () => {
    const box = sandbox({ ...hook('./s.sh'), '.agents/s.sh': '#!/bin/sh\n' });
    chmodSync(join(box.workspace, '.agents/s.sh'), 0o644);
    expect((await debug(box)).exitCode).toBe(126);
  });

  it('outlives its timeout', async () => {
    expect((await debug(sandbox(hook('sleep 1.2', 1)))).status).toBe('ok');
  });
});
