import { expect, test } from 'vitest';
import { matchesCondition } from '../../../src/runtime/bridge/condition';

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

test('a rule names a tool, a server or a domain', () => {
  expect(holds('Bash(git *)', 'Edit', { path: '/p/a' })).toBe(false);
  expect(holds('mcp__db', 'mcp__db__query')).toBe(true);
  expect(holds('WebFetch(domain:example.com)', 'WebFetch', { url: 'https://example.org/' })).toBe(
    false,
  );
});
