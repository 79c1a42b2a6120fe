import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hookbench } from '../support/cli';
import { on, prints, WORKSPACE_HOOKS } from '../support/hooks';
import { storeEvents, toolCall } from '../support/recorder';
import { sandbox, type Sandbox } from '../support/sandbox';
import { jsonLines, planner, prompt, result, transcriptPath } from '../support/transcripts';

const DENY = prints({ decision: 'deny', reason: 'No.' });
const HOOKS = {
  guard: on('PreToolUse', `if grep -q 'push -f'; then ${DENY}; fi`),
  after: on('PostToolUse', 'cat >> after.log'),
};
const past = (rows: object[], hooks: object = HOOKS) =>
  sandbox({ [WORKSPACE_HOOKS]: hooks, [transcriptPath('c1')]: jsonLines(rows) });
const replay = (box: Sandbox, ...args: string[]) =>
  hookbench(box, ['replay', '--conversation', 'c1', ...args]);

test('a recording that began late is completed from the transcript', () => {
  const box = past([
    prompt(0, 'Go'),
    planner(1, 'git push -f'),
    result(2),
    planner(3, 'ls'),
    result(4),
  ]);
  storeEvents(box.home, [
    ['PreToolUse', toolCall('ls', { stepIdx: 4 })],
    ['PostToolUse', toolCall('ls', { stepIdx: 4 })],
  ]);
  expect(replay(box).stdout).toMatch(
    /1 as recorded and 1 rebuilt from the transcript\nYour current hooks would deny 1 call.\nThey would stop 1 call that went through/,
  );
  expect(replay(box, '--json').json()).toMatchObject({
    replays: [{ rebuilt: true }, { rebuilt: false }],
    summary: { recorded: 1, rebuilt: 1, compared: 2, nowStopped: [{ detail: 'git push -f' }] },
  });
});

test("a call that the user refused didn't go through", () => {
  const refusal = 'permission check failed: user denied permission';
  const box = past([planner(1, 'git push -f', 'ls'), result(2, refusal), result(3, refusal)]);
  expect(replay(box, '--json').json().summary).toMatchObject({
    nowStopped: [],
    nowLetThrough: [],
    refusedNowStopped: [{ detail: 'git push -f' }],
  });
  expect(replay(box).stdout).toContain('would stop 1 call that you refused.');
  box.write({ [WORKSPACE_HOOKS]: { a: on('PreToolUse', prints({ decision: 'auto_approve' })) } });
  expect(replay(box, '--json').json().summary.nowLetThrough).toHaveLength(2);
});

describe('PostToolUse is not replayed for a call that was just denied', () => {
  test('in a conversation', () => {
    const box = past([planner(1, 'git push -f', 'ls'), result(2), result(3)]);
    const { stdout } = replay(box, '--events', 'PreToolUse,PostToolUse');
    expect(stdout).toContain('Not replayed: PostToolUse for 1 call that your hooks now stop.');
    expect(JSON.parse(box.read('.agents/after.log'))).toMatchObject(toolCall('ls', { stepIdx: 3 }));
  });

  test('in a log', () => {
    const call = toolCall('git push -f');
    const input = jsonLines([call, { ...call, error: '' }]);
    const box = past([]);
    expect(hookbench(box, ['replay', '-'], { input }).stderr).toContain('PostToolUse was skipped');
    expect(existsSync(box.path('.agents/after.log'))).toBe(false);
  });
});

describe("another workspace's conversation", () => {
  const write = (Path: string) => ({ name: 'write_file', args: { Path, Content: '' } });
  const calls = ['/home/kim/app/src/a.ts', '/home/kim/app/b.md', '/etc/hosts'].map(write);
  const insideOnly = (box: Sandbox) => ({
    [WORKSPACE_HOOKS]: {
      guard: on('PreToolUse', `grep -qF '"Path":"${box.workspace}/' || ${DENY}`),
    },
  });

  test('gets the paths of this one, and a note', () => {
    const box = past([planner(1, ...calls), result(2), result(3), result(4)]);
    box.write(insideOnly(box));
    const { replays, notes, summary } = replay(box, '--json').json();
    expect(replays[0].args.Path).toBe(box.path('src/a.ts'));
    expect(summary.nowStopped).toMatchObject([{ detail: '/etc/hosts' }]);
    expect(notes).toEqual([
      expect.stringMatching(/seems to be from another workspace, \/home\/kim\/app\./),
    ]);
    expect(replay(box, '--no-reroot').stdout).toMatch(/stop 3 calls[^]*Its paths were kept/);
  });

  test('is known for sure from a recording, also by --last', () => {
    const box = past([planner(1, calls[0]!), result(2), planner(3, 'ls'), result(4)]);
    storeEvents(box.home, [
      ['PreToolUse', toolCall('ls', { stepIdx: 4, workspacePaths: ['/home/kim/app'] })],
    ]);
    const { replays, notes } = replay(box, '--json').json();
    expect(replays[0].args.Path).toBe(box.path('src/a.ts'));
    expect(notes).toEqual([expect.stringContaining('is from another workspace')]);
    expect(hookbench(box, ['replay', '--last']).stderr).toMatch(/another workspace.*--reroot/);
  });

  test('is not one of this workspace that also writes outside it', () => {
    const box = past([]);
    const rows = [planner(1, calls[0]!, write(box.path('a'))), result(2), result(3)];
    box.write({ ...insideOnly(box), [transcriptPath('c1')]: jsonLines(rows) });
    expect(replay(box, '--json').json()).toMatchObject({
      notes: [],
      summary: { nowStopped: [{ detail: '/home/kim/app/src/a.ts' }] },
    });
  });
});

test('a log in Windows-1252 gets a note that names the cause, and no false pass', () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { guard: on('PreToolUse', `if grep -q café; then ${DENY}; fi`) },
    'log.jsonl': Buffer.from(jsonLines([toolCall('ls'), toolCall('rm -r café')]), 'latin1'),
    'utf8.jsonl': jsonLines([toolCall('rm -r café \uFFFD')]),
  });
  expect(hookbench(box, ['replay', 'log.jsonl', '--json']).json()).toMatchObject({
    replays: [{ args: { CommandLine: 'ls' } }],
    notes: [expect.stringMatching(/^Line 2 .*Windows-1252/)],
  });
  expect(hookbench(box, ['replay', 'utf8.jsonl', '--json']).json()).toMatchObject({
    replays: [{ outcome: 'deny' }],
    notes: [],
  });
});
