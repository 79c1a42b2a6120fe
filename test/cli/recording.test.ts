import { spawnSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scripts } from '../../package.json';
import { hookbench } from '../support/cli';
import { GLOBAL_HOOKS, on, prints, WORKSPACE_HOOKS } from '../support/hooks';
import { fire, STORE, storeEvents, toolCall } from '../support/recorder';
import { sandbox } from '../support/sandbox';
import {
  toCompactRows,
  DENIED,
  jsonLines,
  planner,
  prompt,
  result,
  transcriptPath,
} from '../support/transcripts';

const HOOKS = {
  [WORKSPACE_HOOKS]: {
    guard: on(
      'PreToolUse',
      `if grep -q 'push -f'; then ${prints({ decision: 'deny', reason: 'No force.' })}; fi`,
    ),
    idle: on('PreToolUse', 'true', { matcher: 'read_file' }),
    deploy: on('Stop', 'touch deployed'),
  },
};

test('record, list, replay the last event, stop and clear', async () => {
  const box = sandbox(HOOKS);
  expect(hookbench(box, ['record', 'status']).stdout).toContain('Recording is off');
  expect(hookbench(box, ['record', 'start', '--max-days', '3']).stdout).toMatch(
    /prompts, commands and file contents[^]*3 days and 100 MB/,
  );
  await fire(box.home, 'PreToolUse', toolCall('ls'));
  await fire(box.home, 'PreToolUse', toolCall('git push -f'));
  expect(hookbench(box, ['events', '--json', '--limit', '1']).json()).toMatchObject({
    version: 1,
    events: [
      {
        id: expect.any(String),
        event: 'PreToolUse',
        receivedAt: expect.stringMatching(/^\d{4}-.*Z$/),
        payload: toolCall('git push -f'),
      },
    ],
  });
  expect(hookbench(box, ['replay', '--last', '--json']).json().replays).toMatchObject([
    { outcome: 'deny' },
  ]);
  expect(hookbench(box, ['record', 'status', '--json']).json()).toMatchObject({
    recording: true,
    events: 2,
  });
  expect(hookbench(box, ['record', 'stop']).stdout).toContain('Kept 2 recorded events');
  expect(existsSync(box.path(GLOBAL_HOOKS))).toBe(false);
  expect(hookbench(box, ['record', 'start']).stdout).not.toContain('prompts');
  expect(hookbench(box, ['record', 'clear']).stdout).toBe('Deleted 2 recorded events.\n');
  expect(hookbench(box, ['events', '--json']).json().events).toEqual([]);
});

test("the extension's uninstall script takes the recorder out", () => {
  const box = sandbox({ [GLOBAL_HOOKS]: '{ "mine": {} }' });
  hookbench(box, ['record', 'start']);
  expect(box.read(GLOBAL_HOOKS)).toContain('record.sh');
  const [, script] = scripts['vscode:uninstall'].split(' ');
  spawnSync(process.execPath, [join(__dirname, '../..', script!)], { env: box.env });
  expect(box.read(GLOBAL_HOOKS)).toBe('{ "mine": {} }');
});

test.each([
  [['record']],
  [['record', 'go']],
  [['record', 'start', '--max-mb', '0']],
  [['events', '--limit', 'x']],
])('%j exits 2 with one line', (args) => {
  expect(hookbench(sandbox(), args)).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^hookbench: .*\n$/),
  });
});

test('version 1 of the stored formats still opens, and its recorder can be stopped', () => {
  const box = sandbox();
  const fixture = join(__dirname, '../fixtures/recorder-v1');
  cpSync(join(fixture, 'data'), box.path('~/.hookbench'), { recursive: true });
  cpSync(join(fixture, 'hooks.json'), box.path(GLOBAL_HOOKS));
  expect(hookbench(box, ['events', '--json']).json().events).toMatchObject([
    { event: 'PreToolUse', conversationId: 'c1', payload: toolCall('ls') },
  ]);
  expect(hookbench(box, ['record', 'stop', '--json']).json()).toMatchObject({
    changed: true,
    maxDays: 7,
    maxMb: 50,
  });
  expect(existsSync(box.path(GLOBAL_HOOKS))).toBe(false);
});

describe('events', () => {
  test('a damaged record is reported and skipped', () => {
    const box = sandbox();
    storeEvents(box.home, [
      ['PreToolUse', toolCall('ls')],
      ['Stop', '{"conversa'],
    ]);
    box.write({ [`~/${STORE}/.DS_Store`]: 'x' });
    const { status, stdout, stderr } = hookbench(box, ['events']);
    expect([status, stdout, stderr]).toEqual([
      0,
      expect.stringMatching(/^[\d :-]+c1 +PreToolUse +run_command +ls\n$/),
      expect.stringMatching(/^.*Stop.*cut off.*\n$/),
    ]);
    expect(hookbench(box, ['replay', '--last', '--json']).json().replays).toMatchObject([
      { event: 'PreToolUse' },
    ]);
  });

  test('filters, redacts, and escapes control characters', () => {
    const box = sandbox();
    storeEvents(box.home, [
      ['PreToolUse', toolCall('TOKEN=abc make\u001b')],
      ['PostToolUse', toolCall('ls', { conversationId: 'c2' })],
      ['Stop', {}],
    ]);
    const names = (...args: string[]) =>
      hookbench(box, ['events', '--json', ...args])
        .json()
        .events.map(({ event }: { event: string }) => event);
    expect(names('--event', 'stop')).toEqual(['Stop']);
    expect(names('--tool', 'run_command')).toEqual(['PostToolUse', 'PreToolUse']);
    expect(names('--text', 'MAKE')).toEqual(['PreToolUse']);
    expect(names('--conversation', 'c2')).toEqual(['PostToolUse']);
    expect(hookbench(box, ['events', '--redact']).stdout).toContain('TOKEN=[REDACTED] make\\u001b');
  });
});

describe("a conversation's replay", () => {
  const cut = `git push -f ${'x'.repeat(3000)}`;
  const rows = toCompactRows([
    prompt(0, 'Ship it'),
    planner(1, 'ls', 'git push -f', 'rm a', cut),
    result(2),
    result(3),
    result(4, DENIED),
    result(5),
    planner(6),
  ]);
  const path = transcriptPath('3f2a-1', 'transcript.jsonl');
  const past = () => sandbox({ ...HOOKS, [path]: jsonLines(rows) });

  test('finds the differences, and runs only PreToolUse', () => {
    const box = past();
    const { replays, summary } = hookbench(box, [
      'replay',
      '--conversation',
      '3f2a',
      '--json',
    ]).json();
    expect(replays).toMatchObject(
      ['pass', 'deny', 'pass', 'deny'].map((outcome) => ({ outcome, rebuilt: true })),
    );
    expect(replays[3].notes).toEqual([
      expect.stringContaining('Rebuilt'),
      expect.stringContaining('incomplete'),
    ]);
    expect(summary).toMatchObject({
      outcomes: { pass: 2, deny: 2 },
      nowStopped: [{ index: 1, detail: 'git push -f', reason: 'No force.' }],
      nowLetThrough: [{ index: 2, reason: DENIED }],
      incomplete: [{ index: 3 }],
      neverFired: ['idle'],
      notReplayed: ['deploy'],
      hookTimes: [{ hook: 'guard', runs: 4 }],
    });
    expect(existsSync(box.path('.agents/deployed'))).toBe(false);
  });

  test('blames no hook for a call that one which was left out may have stopped', () => {
    const args = ['replay', '--conversation', '3f2a', '--hook', 'idle', '--json'];
    expect(hookbench(past(), args).json().summary).toMatchObject({
      nowLetThrough: [],
      uncompared: 1,
    });
  });

  test("needs no store of recordings, though one that can't be read is named to those who ask", () => {
    const box = past();
    box.write({ '~/.hookbench/recordings': '' });
    expect(hookbench(box, ['replay', '--conversation', '3f2a']).status).toBe(0);
    expect(hookbench(box, ['events']).stderr).toContain("can't be read");
  });

  test("gives the same facts as text, for a transcript's path", () => {
    const box = past();
    const { stdout } = hookbench(box, ['replay', box.path(path)]);
    expect(stdout).toMatch(
      /2 pass, 2 deny[^]*Would deny \(2\).*\n.*git push -f.*\n.*went through at the time[^]*Now let through \(1\).*\n.*rm a[^]*Incomplete \(1\)[^]*Never fired: idle[^]*guard +█+/,
    );
    expect(hookbench(box, ['events', '--conversations']).stdout).toMatch(
      /3f2a-1 +transcript +Ship it/,
    );
  });

  test('names the cause for a transcript that was made into an array', () => {
    const box = sandbox({ 'rows.json': JSON.stringify(rows, null, 2) });
    expect(hookbench(box, ['replay', 'rows.json'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('it is a transcript row'),
    });
  });

  test('claims no comparison when no call was replayed', () => {
    const { stdout } = hookbench(past(), ['replay', '--conversation', '3f2a', '--events', 'Stop']);
    expect(stdout).toContain('No call was compared, since PreToolUse was not replayed.');
  });

  test("names the hooks whose file doesn't load", () => {
    const box = past();
    box.write({ '.agents/hooks.json': `${box.read('.agents/hooks.json')},` });
    expect(hookbench(box, ['replay', '--conversation', '3f2a']).stdout).toMatch(
      /Can't fire, because their file doesn't load: .*guard/,
    );
  });

  test('--events runs others, and a dry run counts the commands', () => {
    const box = past();
    const args = ['replay', '--conversation', '3f2a-1', '--events', 'PreToolUse, stop'];
    expect(hookbench(box, [...args, '--dry-run']).stdout).toMatch(
      /4 × guard.*\n1 × deploy \(Stop\): touch deployed/,
    );
    expect(existsSync(box.path('.agents/deployed'))).toBe(false);
    hookbench(box, args);
    expect(existsSync(box.path('.agents/deployed'))).toBe(true);
  });

  test("takes Antigravity's verdict from the recordings or from the transcript", () => {
    const box = past();
    const call = (command: string, stepIdx: number) =>
      toolCall(command, { conversationId: '3f2a-1', stepIdx });
    storeEvents(box.home, [
      ['PreToolUse', call('git push -f', 3)],
      ['PostToolUse', call('git push -f', 3)],
      ['PreToolUse', call('rm a', 4)],
      ['PreToolUse', call('rm b', 20)],
      ['Stop', { conversationId: '3f2a-1' }],
      ['PreToolUse', call('still running', 30)],
    ]);
    expect(hookbench(box, ['replay', '--conversation', '3f2a-1', '--json']).json()).toMatchObject({
      conversation: { source: 'recordings' },
      summary: {
        nowStopped: [{ detail: 'git push -f' }],
        nowLetThrough: [
          { detail: 'rm a', isInferred: false },
          { detail: 'rm b', isInferred: true },
        ],
        uncompared: 1,
      },
    });
  });
});

test('--last takes the newest recording of the event that is named', () => {
  const box = sandbox(HOOKS);
  storeEvents(box.home, [
    ['PreToolUse', toolCall('git push -f')],
    ['Stop', { conversationId: 'c1' }],
  ]);
  const last = (event: string) => hookbench(box, ['replay', '--last', '--event', event, '--json']);
  expect(last('pretooluse').json().replays).toMatchObject([{ outcome: 'deny' }]);
  expect(last('SessionStart').stderr).toContain('No SessionStart event has been recorded');
  expect(existsSync(box.path('.agents/deployed'))).toBe(false);
});

test('a recorder that a typo hides is not said to be off', () => {
  const box = sandbox({ [GLOBAL_HOOKS]: '{"a":{"Stop":[{"command":"true"}]}}' });
  hookbench(box, ['record', 'start']);
  box.write({ [GLOBAL_HOOKS]: box.read(GLOBAL_HOOKS).replace('}]}', '}]') });
  expect(hookbench(box, ['record', 'status']).stdout).toContain('discards all of');
  expect(hookbench(box, ['record', 'stop'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('The recorder was not removed'),
  });
});
