import { expect, test, vi } from 'vitest';
import { matchesCondition } from '../../../src/runtime/bridge/condition';
import { loadHandler } from '../../../src/runtime/bridge/handler';
import { selectParts } from '../../../src/runtime/bridge/select';

const holds = (rule: string, name: string, fields?: object) =>
  matchesCondition({ if: rule, project: '/p' }, { names: [name], fields });

test.each([
  ['git *', 'A="x y" B=1 git push', true],
  ['git *', 'git', true],
  ['git:*', 'npm test 2>&1 | git commit -F -', true],
  ['git *', 'gitk', false],
  ['git *', 'echo "a; git push"', false],
  ['git *', '$TOOL push', true],
  ['git *', 'echo "unclosed', true],
  ['rm *', 'echo "$(rm -rf x)"', true],
  ['rm *', 'if true; then rm x; fi', true],
  ['rm *', 'echo $(date)', false],
  ['git push *', 'echo $(date)', true],
  ['git push *', 'git   push origin', true],
  ['rm *', 'timeout 5 rm x', true],
  ['git push *', 'timeout -s KILL 5 git push', true],
  ['git push *', 'timeout -s KILL 5 git pull', false],
  ['rm *', 'ls | xargs rm', true],
  ['rm *', '\\rm x', true],
  ['git push *', 'git "push" origin', true],
  ['rm *', "ls # it's here\nrm x # it's gone", true],
  ['rm *', 'timeout 5 npm test', false],
  ['rm *', "cat <<'END'\nhello\nEND", false],
  ['rm *', `A='{${'"k":"v",'.repeat(40)}}'; ls`, false],
  ['rm *', 'A="x\\" y" rm z', true],
  ['npm test', 'npm test -- x', false],
])('Bash(%s) on %s is %s', (pattern, command, expected) => {
  expect(holds(`Bash(${pattern})`, 'Bash', { command })).toBe(expected);
});

test.each([
  ['*.ts', '/p/src/a.ts', true],
  ['*.ts', '/p/src/a.tsx', false],
  ['src/**', '/p/src/x/a.ts', true],
  ['src/**', '/p/lib/src/a.ts', false],
  ['**/src/**', '/p/lib/src/a.ts', true],
  ['.env[._]*', '/p/.env.local', true],
  ['db/[!_]*', '/p/db/001.sql', true],
  ['db/[!_]*', '/p/db/_meta', false],
  ['./[z-a]x', '/p/a.ts', true],
  ['./.env', '/p/.env', true],
  ['//etc/*', '/etc/hosts', true],
  ['/docs/*.md', '/other/docs/a.md', false],
])('Edit(%s) on %s is %s', (pattern, path, expected) => {
  expect(holds(`Edit(${pattern})`, 'Edit', { path })).toBe(expected);
});

test.each([
  ['//c/Users/**', true],
  ['//d/Users/**', false],
  ['src/*.ts', true],
  ['lib/*.ts', false],
])('on Windows, Edit(%s) is %s', (pattern, expected) => {
  const handler = { if: `Edit(${pattern})`, project: 'C:\\Users\\me' };
  const fields = { path: 'C:\\Users\\me\\src\\a.ts' };
  expect(matchesCondition(handler, { names: ['Edit'], fields })).toBe(expected);
});

test.each([
  ['linux', 'PowerShell', []],
  ['win32', 'PowerShell', ['PowerShell']],
  ['win32', 'Bash|PowerShell', ['Bash']],
])('on %s, the matcher %s selects a command as %j', (platform, matcher, names) => {
  const handlers = { a: { event: 'PreToolUse', matcher, command: 'true', timeoutMs: 1 } };
  const record = {
    version: 1,
    agent: 'claude' as const,
    source: '',
    project: '.',
    plugin: null,
    handlers,
  };
  const handler = loadHandler(record, { sourceKey: 'claude', id: 'a', hooksFolder: '/p' }, {});
  const mock = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform as NodeJS.Platform);
  const parts = selectParts(handler, { toolCall: { name: 'run_command' } });
  mock.mockRestore();
  expect(parts.map((part) => part!.names[0])).toEqual(names);
});
