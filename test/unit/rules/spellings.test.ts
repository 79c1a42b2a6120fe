import { chmodSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fixTargets } from '../../../src/engine/index';
import { replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import type { Sandbox } from '../../support/sandbox';
import { clickFix, findingsIn, SCRIPT, verdicts, withCommand, withHooks } from './support';

const FILES = { 'top.sh': SCRIPT, '.agents/here.sh': SCRIPT, '.agents/my dir/a.sh': SCRIPT };
const outcomeIn = async (box: Sandbox) => (await replaySample(box, 'PreToolUse')).outcome;

describe('commands', () => {
  test.each([
    'cd .agents 2>/dev/null; sh here.sh',
    'cd .agents 2>/dev/null || true; sh here.sh',
    'cd .. & sh here.sh',
    'command cd .. && sh top.sh',
    'set -e; sh absent.sh && true; true',
    'set -e; set +e; sh absent.sh; true',
    'mkdir -p made && cd made',
  ])('%s works, and draws nothing', async (command) => {
    const box = withCommand(command, FILES);
    expect(await verdicts(box)).toEqual([]);
    expect(await outcomeIn(box)).toBe('pass');
  });

  test('an empty variable that leaves a sound path is no error', async () => {
    const box = withCommand('sh ${PLUGIN_ROOT}./here.sh', FILES);
    expect(await verdicts(box)).toEqual(['warning unset-variable']);
    expect(await outcomeIn(box)).toBe('pass');
  });

  test.each([
    ['sh top.sh; exit $?', 'Use "../top.sh"'],
    ['set -e; set -u; sh top.sh; true', 'Use "../top.sh"'],
    ['set -o errexit; sh top.sh; true', 'Use "../top.sh"'],
    ['mkdir -p logs && sh top.sh', 'Use "../top.sh"'],
    ['date >> runs.log; sh top.sh', 'Use "../top.sh"'],
    ['env -u A sh top.sh', 'Use "../top.sh"'],
    ["sh -lc 'sh top.sh'", 'Use "../top.sh"'],
    ['sh "$PWD/top.sh"', 'Use "../top.sh"'],
    ['sh "~/mine.sh"', 'Start it with $HOME'],
    ['"./my dir"', 'is a folder'],
    ['sh my dir/a.sh', 'Put it in quotes'],
  ])('%s blocks the call, and is an error', async (command, suggestion) => {
    const box = withCommand(command, FILES);
    expect(await findingsIn(box)).toMatchObject([
      { severity: 'error', message: expect.stringContaining(suggestion) },
    ]);
    expect(await outcomeIn(box)).toBe('blocked');
  });

  test('a quick fix quotes a path with a space', async () => {
    const box = withCommand('sh my dir/a.sh now', FILES);
    await clickFix(box, 'script-missing');
    expect(await outcomeIn(box)).toBe('pass');
  });
});

describe('matchers', () => {
  const withMatcher = (matcher: string) =>
    withHooks({ guard: { PreToolUse: [{ matcher, hooks: [{ command: 'true' }] }] } });

  test.each(['(?i)RUN_COMMAND|WRITE_FILE', '(?i)bash|run_command', 'mcp_github_.*'])(
    '%s draws nothing',
    async (matcher) => expect(await verdicts(withMatcher(matcher))).toEqual([]),
  );

  test.each([
    ['all', '.*'],
    ['**', '.*'],
    ['run_command|*', 'run_command|.*'],
    ['bash', 'run_command'],
    ['(?i)Bash', 'run_command'],
    ['mcp_github_*', 'mcp_github_.*'],
    ['run_command ', 'run_command'],
  ])('%s is dead, and means %s', async (matcher, meant) => {
    const box = withMatcher(matcher);
    expect(await findingsIn(box)).toMatchObject([
      { effect: 'never-runs', fixes: [{ title: `Change to "${meant}"` }] },
    ]);
  });
});

describe('shapes', () => {
  const handler = { command: 'exit 1' };

  test.each(['hook', 'handlers'])('handlers under "%s" never run until renamed', async (key) => {
    const box = withHooks({ a: { PreToolUse: [{ matcher: '*', [key]: [handler] }] } });
    expect(await findingsIn(box)).toMatchObject([{ severity: 'error', effect: 'never-runs' }]);
    expect(await outcomeIn(box)).toBe('pass');
    await clickFix(box, 'ignored-key');
    expect(await outcomeIn(box)).toBe('blocked');
  });

  test.each([
    [{ a: { SessionEnd: handler } }, "another agent's event"],
    [
      { PreToolUse: { matcher: '*', hooks: [handler] } },
      `hook "PreToolUse" has handlers, but no event`,
    ],
  ])('%j never runs', async (hooks, cause) => {
    expect(await findingsIn(withHooks(hooks))).toMatchObject([
      { severity: 'error', effect: 'never-runs', message: expect.stringContaining(cause) },
    ]);
  });

  test('--fix keeps together the events and "enabled" when a description is between them', async () => {
    const box = withHooks({ enabled: false, version: 1, Stop: [handler] });
    await fixTargets([], box.context());
    expect(JSON.parse(box.read(WORKSPACE_HOOKS))).toEqual({
      'my-hook': { enabled: false, Stop: [handler] },
    });
  });

  test('--fix does not throw away a top-level timeout', async () => {
    const box = withHooks({ timeout: 5, a: { Stop: [handler] } });
    expect(await fixTargets([], box.context())).toEqual([]);
  });
});

test.each([
  `env CLAUDE_PROJECT_DIR=.. sh -c '$CLAUDE_PROJECT_DIR/tools/only.sh'`,
  './both.cmd',
  'PATH=../tools:$PATH bash only.sh',
  './link/../only.sh',
  './a.pl',
])('%s works, and draws nothing', async (command) => {
  const box = withCommand(command, {
    'tools/only.sh': SCRIPT,
    'tools/inner/file': '',
    '.agents/both.cmd': ": << 'END'\n@echo off\nEND\nexit 0\n",
    '.agents/a.pl': '#!/usr/bin/perl -w\r\nexit 0;\r\n',
  });
  chmodSync(box.path('.agents/both.cmd'), 0o755);
  symlinkSync(box.path('tools/inner'), box.path('.agents/link'));
  expect((await replaySample(box, 'PreToolUse')).outcome).toBe('pass');
  expect(await verdicts(box)).toEqual([]);
});

test('variables that double each other are not followed for ever', async () => {
  expect(await verdicts(withCommand(`a=xxxxxxxx; ${'a="$a$a"; '.repeat(40)}true`))).toEqual([]);
});
