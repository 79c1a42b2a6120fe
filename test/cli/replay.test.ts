import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { CLI, hookbench } from '../support/cli';
import { on, prints, WORKSPACE_HOOKS } from '../support/hooks';
import { isRunning, waitForPid } from '../support/processes';
import { storeEvents, toolCall } from '../support/recorder';
import { sandbox, type Sandbox } from '../support/sandbox';
import { jsonLines } from '../support/transcripts';

const GUARD = `if grep -q 'push -f'; then ${prints({ decision: 'deny', reason: 'No force.' })}; fi`;
const withHook = (command: string, more = {}) =>
  sandbox({ [WORKSPACE_HOOKS]: { guard: on('PreToolUse', command, more) } });
const outcomes = (run: { json(): { replays: { outcome: string }[] } }) =>
  run.json().replays.map(({ outcome }) => outcome);
const SAMPLE = ['replay', '--event', 'PreToolUse'];
const start = (box: Sandbox, args: string[]) =>
  spawn(process.execPath, [CLI, ...args], { cwd: box.workspace, env: box.env });

describe('output', () => {
  test('JSON has the fields of the contract, and a denial exits 0', () => {
    const box = withHook(GUARD);
    const run = hookbench(box, ['replay', '-', '--json'], {
      input: JSON.stringify(toolCall('git push -f')),
    });
    expect(run).toMatchObject({ status: 0, stderr: '' });
    expect(run.json()).toMatchObject({
      version: 1,
      replays: [
        {
          event: 'PreToolUse',
          outcome: 'deny',
          reason: 'No force.',
          args: { CommandLine: 'git push -f' },
          injected: [],
          notes: [],
          steps: [
            {
              hook: 'guard',
              file: box.path(WORKSPACE_HOOKS),
              command: GUARD,
              status: 'ok',
              exitCode: 0,
              stdout: expect.stringContaining('deny'),
              stderr: '',
              durationMs: expect.any(Number),
              notes: [],
            },
          ],
        },
      ],
    });
  });

  test('text shows each trace, then the counts', () => {
    const { stdout } = hookbench(withHook(GUARD), ['replay', '-'], {
      input: jsonLines([toolCall('ls'), toolCall('git push -f')]),
    });
    expect(stdout).toMatch(
      /run_command → pass[^]*run_command → deny[^]*No force\.[^]*\n2 events: 1 pass, 1 deny\n$/,
    );
  });

  test.each([[[]], [['--json']]])('control characters are escaped, with %j', (more) => {
    const box = withHook(String.raw`printf '\033[2J\007\302\233\377' | tee /dev/stderr`);
    const { stdout, status } = hookbench(box, [...SAMPLE, ...more]);
    expect(status).toBe(0);
    expect(stdout).toContain(String.raw`\u001b[2J`);
    expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  });
});

describe('options', () => {
  test('--tool chooses the sample', () => {
    const run = hookbench(withHook(prints({}), { matcher: 'read_file' }), [
      ...SAMPLE,
      '--tool',
      'read_file',
      '--json',
    ]);
    expect(run.json().replays).toMatchObject([
      { outcome: 'deny', args: { Path: expect.any(String) } },
    ]);
  });

  test('--dry-run runs nothing', () => {
    const box = withHook('touch ran');
    expect(hookbench(box, [...SAMPLE, '--dry-run', '--json']).json().replays).toMatchObject([
      {
        outcome: null,
        steps: [{ status: 'skipped', notes: [expect.stringContaining('Would run')] }],
      },
    ]);
    expect(existsSync(box.path('.agents/ran'))).toBe(false);
  });

  test('--hook runs that hook alone', () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: { a: on('PreToolUse', 'exit 1'), b: on('PreToolUse', 'true') },
    });
    expect(hookbench(box, [...SAMPLE, '--hook', 'b', '--json']).json().replays).toMatchObject([
      { outcome: 'pass', steps: [{ status: 'skipped' }, { status: 'ok' }] },
    ]);
  });

  test('--reroot moves the paths, and without it the hook gets the payload as it is', () => {
    const box = withHook('cat >seen');
    const payload = (root: string) =>
      toolCall(`cat ${root}/a /old/apple`, { workspacePaths: [root] });
    const input = JSON.stringify(payload('/old/app'));
    hookbench(box, ['replay', '-'], { input });
    expect(JSON.parse(box.read('.agents/seen'))).toEqual(payload('/old/app'));
    hookbench(box, ['replay', '-', '--reroot'], { input });
    expect(JSON.parse(box.read('.agents/seen'))).toEqual(payload(box.workspace));
  });

  test('--event decides the records that fit two events, and no others', () => {
    const input = jsonLines([{ invocationNum: 0 }, toolCall('ls')]);
    const run = hookbench(sandbox(), ['replay', '-', '--event', 'postinvocation', '--json'], {
      input,
    });
    expect(run.json().replays).toMatchObject([
      { event: 'PostInvocation' },
      { event: 'PreToolUse' },
    ]);
  });
});

describe('other systems', () => {
  const example = (name: string) => [
    '--workspace',
    join(__dirname, '../../examples', name),
    '--dry-run',
    '--json',
  ];
  const sdk = [
    ...example('python-sdk'),
    '--sdk',
    join(__dirname, '../../examples/python-sdk/guards.py'),
  ];

  test("--sdk translates Antigravity's tool events, and notes the others", () => {
    const input = jsonLines([toolCall('ls'), { hookEventName: 'PreInvocation' }]);
    expect(hookbench(sandbox(), ['replay', '-', ...sdk], { input }).json()).toMatchObject({
      replays: [{ system: 'sdk', event: 'pre_tool_call_decide', args: { CommandLine: 'ls' } }],
      notes: [expect.stringContaining('no counterpart')],
    });
  });

  test.each([
    ['stop', ['--json'], { system: 'antigravity', event: 'Stop' }],
    ['stop', example('python-sdk'), { system: 'sdk', event: 'stop' }],
    ['Stop', sdk, { system: 'sdk', event: 'stop' }],
    ['Stop', example('python-sdk'), { system: 'antigravity', event: 'Stop' }],
  ])('--event %s is looked up in the right system (%#)', (name, args, expected) => {
    expect(hookbench(sandbox(), ['replay', '--event', name, ...args]).json().replays).toMatchObject(
      [expected],
    );
  });

  const [ANTIGRAVITY_STOP, SDK_STOP] = [
    { system: 'antigravity', event: 'Stop' },
    { system: 'sdk', event: 'stop' },
  ];

  test.each([
    ['Stop', 'sdk', ['--dry-run', '--json'], SDK_STOP],
    ['stop', 'antigravity', example('python-sdk'), ANTIGRAVITY_STOP],
    ['Stop', 'SDK', example('python-sdk'), SDK_STOP],
    ['PreToolUse', 'antigravity', sdk, { system: 'sdk', event: 'pre_tool_call_decide' }],
  ])('--event %s with --system %s gives that sample (%#)', (name, system, args, expected) => {
    const run = hookbench(sandbox(), ['replay', '--event', name, '--system', system, ...args]);
    expect(run.json().replays).toMatchObject([expected]);
  });

  test.each([
    [
      ['--system', 'sdk'],
      [SDK_STOP, SDK_STOP, { system: 'antigravity', event: 'PreToolUse' }],
    ],
    [
      ['--system', 'antigravity'],
      [ANTIGRAVITY_STOP, ANTIGRAVITY_STOP, { event: 'PreToolUse' }],
    ],
    [
      ['--system', 'sdk', '--events', 'Stop'],
      [SDK_STOP, SDK_STOP],
    ],
    [[], [ANTIGRAVITY_STOP, { event: 'PreToolUse' }]],
  ])('in a log, %j decides only for the names that two systems have', (args, expected) => {
    const input = jsonLines([
      { hookEventName: 'stop' },
      { event: 'stop', payload: {} },
      toolCall('ls'),
    ]);
    const run = hookbench(sandbox(), ['replay', '-', ...args, '--dry-run', '--json'], { input });
    expect(run.json().replays).toMatchObject(expected);
  });

  test("a recording is Antigravity's, also where the SDK has an event of that name", () => {
    const box = sandbox();
    storeEvents(box.home, [['Stop', { conversationId: 'c1' }]]);
    const run = hookbench(box, ['replay', '--last', '--event', 'stop', ...example('python-sdk')]);
    expect(run.json().replays).toMatchObject([ANTIGRAVITY_STOP]);
  });
});

describe('input', () => {
  test("a PowerShell logger's file with a truncated record gives the rest, and a note", () => {
    const box = withHook(GUARD);
    const log = `\uFEFF${JSON.stringify(toolCall('ls'))}\r\n{"toolCall":{"na\r\n${JSON.stringify(toolCall('git push -f'))}`;
    box.write({ 'my lóg.txt': Buffer.from(log, 'utf16le') });
    const run = hookbench(box, ['replay', 'my lóg.txt', '--json']);
    expect([run.status, outcomes(run)]).toEqual([0, ['pass', 'deny']]);
    expect(run.json().notes).toEqual([expect.stringContaining('Line 2 was skipped')]);
    expect(run.stderr).toContain('Line 2 was skipped');
  });

  test.each([
    [['-'], '', 'holds no payload'],
    [['-'], 'hello\nworld', 'not a JSON object'],
    [['-'], '{"a":1}\n{"b":2}', 'no known event'],
    [['-'], '{"invocationNum":0}', 'PreInvocation and PostInvocation'],
    [['-'], `{"a":${'['.repeat(100_000)}`, "200 deep, which is Hookbench's own limit"],
    [
      ['-'],
      JSON.stringify(toolCall('x'.repeat(17 << 20))),
      "16 MB, which is Hookbench's own limit",
    ],
    [['missing.json'], '', 'no such file'],
    [['.'], '', "can't be read"],
    [[], '', 'Nothing to replay'],
    [['--event', 'PreToolUs'], '', 'Did you mean "PreToolUse"'],
    [['--event', 'xyzzy'], '', 'no event "xyzzy". The events of Antigravity are SessionStart'],
    [['--event', 'Stop', '--tool', 'x'], '', 'takes no --tool'],
    [['--event', 'Stop', '--hook', 'gaurd'], '', 'No hook is named'],
    [['--event', 'Stop', '--sdk', 'missing.py'], '', 'missing.py is not a file'],
    [['--event', 'Stop', '--system', 'sdkk'], '', 'no hook system "sdkk". Did you mean "sdk"?'],
    [['-', '--system', 'claude'], '{}', 'The systems are antigravity, goldengoose and sdk.'],
    [
      ['--event', 'PreToolUse', '--system', 'sdk'],
      '',
      'Python SDK has no event "PreToolUse". Did you mean --system antigravity?',
    ],
    [
      ['--event', 'pre_trun', '--system', 'sdk'],
      '',
      'no event "pre_trun". Did you mean "pre_turn"?',
    ],
    [
      ['-', '--events', 'xyzzy', '--system', 'goldengoose'],
      '{}',
      'The events are pre_teammate_add',
    ],
    [['-'], '{"hookEventName":"stop"}', 'Choose with --system antigravity or --system sdk.'],
    [['--last', '--system', 'sdk'], '', "hold only Antigravity's events"],
    [['--last'], '', 'No event has been recorded'],
    [['--conversation', 'nope'], '', 'No recording or transcript'],
    [['-', '--last'], '', 'only one of them'],
  ])('%j with case %# exits 2 with one line', (args, input, message) => {
    const { status, stdout, stderr } = hookbench(withHook('true'), ['replay', ...args, '--json'], {
      input,
    });
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^hookbench: .*\n$/);
    expect(stderr).toContain(message);
  });
});

describe('misbehaving hooks and readers', () => {
  const HANG = 'sleep 300 & echo $! >pid; wait';

  test('a hang is a timeout, which ends the process group on every version', async () => {
    const box = withHook(HANG, { timeout: 1 });
    const run = hookbench(box, [...SAMPLE, '--json', '--agy', '1.5.0']);
    expect(run.json().replays).toMatchObject([
      { outcome: 'blocked', steps: [{ status: 'timeout' }] },
    ]);
    const pid = await waitForPid(box.path('.agents/pid'));
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false));
  });

  test('a flood gives an ordinary trace', () => {
    const box = withHook('yes | head -c 30000000');
    const [step] = hookbench(box, [...SAMPLE, '--json']).json().replays[0].steps;
    expect([step.status, step.stdout.length]).toEqual(['bad-reply', 4 << 20]);
    expect(hookbench(box, SAMPLE).stdout.length).toBeLessThan(10_000);
  });

  test('a hook may ignore a large payload', () => {
    const input = JSON.stringify(toolCall('x'.repeat(2 << 20)));
    expect(outcomes(hookbench(withHook('true'), ['replay', '-', '--json'], { input }))).toEqual([
      'pass',
    ]);
  });

  test('Ctrl-C ends the process group', async () => {
    const box = withHook(HANG);
    const child = start(box, SAMPLE);
    const pid = await waitForPid(box.path('.agents/pid'));
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([130, null]);
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false));
  });

  test('events from an open pipe are replayed as they come, until Ctrl-C', async () => {
    const child = start(withHook('true'), ['replay', '-']);
    child.stdin.write(JSON.stringify(toolCall('ls')));
    expect(String(await once(child.stdout, 'data'))).toContain('→ pass');
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([130, null]);
  });

  test('a reader that leaves ends the run quietly', async () => {
    const box = withHook('true');
    box.write({ 'log.jsonl': jsonLines(Array(5000).fill(toolCall('ls'))) });
    const child = start(box, ['replay', 'log.jsonl']);
    await once(child.stdout, 'data');
    child.stdout.destroy();
    const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, 'exit')]);
    expect([status, stderr]).toEqual([0, []]);
  });
});
