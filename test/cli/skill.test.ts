import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { stampSkill } from '../../src/engine/systems/antigravity/recipes/skill';
import { getAssetPath } from '../../src/engine/text/paths';
import { hookbench } from '../support/cli';
import { sandbox } from '../support/sandbox';

const SKILL = '.agents/skills/hookbench/SKILL.md';
const GLOBAL_SKILL = '~/.gemini/config/skills/hookbench/SKILL.md';
const CURRENT = stampSkill(readFileSync(getAssetPath('skill', 'SKILL.md'), 'utf8'));
const OLDER = readFileSync('test/fixtures/skill-v1.md', 'utf8');

test('an agent that follows the skill ends with a proven hook', { timeout: 120_000 }, () => {
  const box = sandbox();
  expect(hookbench(box, ['add', 'skill']).stdout).toContain(`${SKILL} is added`);
  const text = box.read(SKILL);
  expect(parse(text.split('---\n')[1]!)).toEqual({
    name: 'hookbench',
    description: expect.stringContaining('hooks.json'),
  });
  expect(text.split('\n').length).toBeLessThanOrEqual(55);

  const ran: string[] = [];
  const run = (line: string) => {
    const env = { ...box.env, PATH: `${getAssetPath('terminal')}:${box.env.PATH}` };
    const { status, stdout, stderr } = spawnSync(line, { shell: true, cwd: box.workspace, env });
    expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
    ran.push(line);
  };
  let path = '';
  for (const [, language, block, span] of text.matchAll(/```(\w+)\n([^]*?)```|`([^`]+)`/g)) {
    if (span?.startsWith('hookbench ')) run(span);
    else if (span?.startsWith('.agents/')) path = span;
    else if (language === 'sh') block!.trim().split(/\n\s*/).forEach(run);
    else if (language === 'js')
      box.write({ [path]: box.read(path).replace('return null;', block!) });
    else if (language === 'json') box.write({ [path]: block! });
    if (span?.startsWith('.agents/hooks')) expect(existsSync(box.path(span)), span).toBe(true);
  }
  expect(ran).toHaveLength(text.match(/\bhookbench [a-z]/g)!.length);
  expect(ran.map((line) => line.split(' ')[1])).toEqual(
    expect.arrayContaining(['new', 'check', 'replay', 'test']),
  );
  expect(hookbench(box, ['test', '--filter', 'no-such-deploy']).stdout).toContain('1 passed');
});

test.each([
  ['as it was written', OLDER],
  ['saved on Windows', `\uFEFF${OLDER.replaceAll('\n', '\r\n')}`],
])('upgrade renews an older skill, %s, and leaves the home folder to --global', (_, older) => {
  const box = sandbox({ [SKILL]: older, [GLOBAL_SKILL]: older });
  expect(hookbench(box, ['upgrade']).stdout).toMatch(/is renewed[^]*Add --global/);
  expect([box.read(SKILL), box.read(GLOBAL_SKILL)]).toEqual([CURRENT, older]);
  expect(hookbench(box, ['upgrade', '--global', '--json']).json().items).toMatchObject([
    { kind: 'skill', status: 'current' },
    { kind: 'skill', status: 'upgraded' },
  ]);
  expect(hookbench(box, ['add', 'skill', '--global']).stdout).toMatch(/^~.* is up to date/);
});

test.each([
  ['it has been changed', `${OLDER}Our own rule.\n`, ['kept']],
  ['a newer Hookbench wrote it', OLDER.replace('skill v1', 'skill v99'), ['kept']],
  ["Hookbench didn't write it", '# Mine\n', []],
])('a skill is kept if %s', (reason, text, statuses) => {
  const box = sandbox({ [SKILL]: text });
  expect(hookbench(box, ['add', 'skill'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(reason),
  });
  expect(hookbench(box, ['upgrade', '--json']).json().items).toMatchObject(
    statuses.map((status) => ({ status })),
  );
  expect(box.read(SKILL)).toBe(text);
});

test.each([
  ['add skill --for claude', 'Leave out --for'],
  ['add skills', 'Did you mean "skill"?'],
])('%s writes nothing', (line, message) => {
  const box = sandbox();
  expect(hookbench(box, line.split(' ')).stderr).toContain(message);
  expect(existsSync(box.path('.agents'))).toBe(false);
});
