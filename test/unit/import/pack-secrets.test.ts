import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { findHook } from '../../../src/engine/index';
import { findSecretLine } from '../../../src/engine/replay/redact';
import { packPlugin, type PackChoices } from '../../../src/engine/systems/antigravity/index';
import { on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';
import { fill } from '../replay/secret-table';
import { group, imported } from './support';

async function pack(box: Sandbox, choices: PackChoices = {}, names = ['gate']) {
  const set = await box.load();
  const hooks = names.map((name) => findHook(set, name));
  const plugin = await packPlugin(hooks, join(box.base, 'kit'), set, choices);
  const files = plugin.files.map((path) => relative(plugin.folder, path));
  return { ...plugin, files: files.filter((name) => !/^(hooks|plugin)\.json$/.test(name)) };
}

const withScript = (text: string, files: Files = {}, script = 'a.sh') =>
  sandbox({
    [WORKSPACE_HOOKS]: { gate: on('Stop', `sh ${script}`) },
    [`.agents/${script}`]: text,
    ...files,
  });

test.each([
  ['service-account.json', '{}', 'it may be private'],
  ['api_key.txt', 'abc', 'it may be private'],
  ['.env', 'A=1', 'it may be private'],
  ['config.yaml', fill('a: 1\r\npassword: §\r\n'), 'line 2 seems to hold a secret'],
  ['wide.ini', Buffer.from(fill('\ufefftoken=§'), 'utf16le'), 'line 1 seems to hold a secret'],
  ['lib.py', fill('API_KEY = "§"'), 'line 1 seems to hold a secret'],
  ['local.conf', '', 'git ignores it'],
])('%s stays behind, unless it is named', async (name, text, reason) => {
  const create = () =>
    withScript(`cat ${name}`, { [`.agents/${name}`]: text, '.gitignore': 'local.*' });
  expect(await pack(create())).toMatchObject({
    files: ['a.sh'],
    warnings: [
      `.agents/${name} is not packed, since ${reason}. "gate" may fail without it. To pack it anyway, add --include .agents/${name}.`,
    ],
  });
  const box = create();
  const { files, warnings } = await pack(box, { include: [box.path(`.agents/${name}`)] });
  expect([files.includes(name), warnings]).toEqual([true, []]);
});

test("git's own rules count: its exclude file, and a file that is tracked all the same", async () => {
  const box = withScript('cat a.txt b.txt', { '.agents/a.txt': '', '.agents/b.txt': '' });
  execFileSync('git', ['init', '-q'], { cwd: box.workspace });
  box.write({ '.git/info/exclude': '*.txt' });
  execFileSync('git', ['add', '-f', '.agents/b.txt'], { cwd: box.workspace });
  expect((await pack(box)).files).toEqual(['a.sh', 'b.txt']);
});

test('an ignored folder that is named still keeps its secrets', async () => {
  const box = withScript('cat b.txt', {
    '.gitignore': '.agents/',
    '.agents/b.txt': fill('token=§'),
  });
  await expect(pack(box)).rejects.toThrow(/^Nothing was packed.*git ignores it.*can't run/);
  await expect(pack(box, { include: [box.path('typo')] })).rejects.toThrow('not among the files');
  expect(existsSync(join(box.base, 'kit'))).toBe(false);
  expect((await pack(box, { include: [box.path('.agents')] })).files).toEqual(['a.sh']);
});

test('a link is judged by what it leads to', async () => {
  const box = withScript('cat rules.txt', { '~/.ssh/id_ed25519': '' });
  symlinkSync(box.path('~/.ssh/id_ed25519'), box.path('.agents/rules.txt'));
  expect((await pack(box)).files).toEqual(['a.sh']);
});

test.each([
  ['a.sh', 'echo "# it\'s" ${#1} used.csv # see people.csv'],
  ['a.py', '"""Made from\npeople.csv"""\nopen("used.csv")'],
  ['a.mjs', '/* people.csv */ read("http://x", `used.csv`); // people.csv'],
])('a data file that only a comment of %s names stays behind', async (script, text) => {
  const box = withScript(text, { '.agents/used.csv': '', '.agents/people.csv': '' }, script);
  expect(await pack(box)).toMatchObject({
    files: [script, 'used.csv'],
    leftOut: [{ reason: 'only a comment names it', neededBy: [] }],
  });
});

test('a hook with a token in its command stays behind with its files, unless it is named', async () => {
  const create = () =>
    sandbox({
      [WORKSPACE_HOOKS]: {
        gate: on('Stop', fill('sh a.sh --token §')),
        other: on('Stop', 'curl -H "Authorization: Bearer $TOKEN" x'),
      },
      '.agents/a.sh': '',
    });
  const plugin = await pack(create(), {}, ['gate', 'other']);
  expect(plugin).toMatchObject({
    hooks: ['other'],
    files: [],
    warnings: [expect.stringContaining('--include-command gate')],
  });
  expect(JSON.stringify(plugin) + readFileSync(join(plugin.folder, 'hooks.json'))).not.toContain(
    fill('§'),
  );
  expect((await pack(create(), { includeCommands: ['gate'] })).files).toEqual(['a.sh']);
});

test("a token in an imported hook's arguments is found", async () => {
  const { box } = await imported({
    Stop: [group(undefined, 'true', { args: ['--token', fill('§')] })],
  });
  const [name = ''] = Object.keys(JSON.parse(box.read(WORKSPACE_HOOKS)));
  await expect(pack(box, {}, [name])).rejects.toThrow('seems to hold a secret');
});

test("no recipe's script is taken for a leak", async () => {
  const folder = join(__dirname, '../../../assets/recipes');
  const scripts = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.mjs'),
  );
  expect(scripts.length).toBeGreaterThan(5);
  for (const name of scripts)
    expect([name, await findSecretLine(readFileSync(join(folder, name), 'utf8'), true)]).toEqual([
      name,
      null,
    ]);
});

test("a hook's tests are searched too", async () => {
  const payload = { note: fill('TOKEN=§') };
  const tests = [{ name: 'a', event: 'Stop', payload, expect: { ran: ['gate'] } }];
  const box = withScript('', { '.agents/hook-tests/gate.json': { version: 1, tests } });
  expect(await pack(box)).toMatchObject({
    files: ['a.sh'],
    leftOut: [{ path: box.path('.agents/hook-tests/gate.json') }],
  });
});

test('says that a folder which the command names stays behind', async () => {
  const getWarnings = async (argument: string) => {
    const box = withScript('', { '.agents/conf/a.yml': '' });
    box.write({ [WORKSPACE_HOOKS]: { gate: on('Stop', `sh a.sh ${argument}`) } });
    return (await pack(box)).warnings;
  };
  expect(await getWarnings('--rules=./conf')).toEqual([
    expect.stringContaining('.agents/conf is not packed, since it is a folder'),
  ]);
  expect(await getWarnings('conf ./')).toEqual([]);
});
