import { describe, expect, it } from 'vitest';
import { antigravity } from '../../../src/engine/systems/antigravity/index';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hooks';
import { edit } from '../../support/language';
import { sandbox } from '../../support/sandbox';

const EVENTS = antigravity.events.map(({ name }) => name);
const withoutTabStops = (text: string) =>
  text.replace(/\$\{\d:([^}]*)\}/g, '$1').replace(/\$\d/g, 'true');

describe('keys', () => {
  it.each([
    ['{"a": {‸}}', ['enabled', ...EVENTS]],
    ['{"a": {"Stop": [], "‸', ['enabled', ...EVENTS.filter((name) => name !== 'Stop')]],
    ['{"a": {"PreToolUse": [{‸}]}}', ['matcher', 'hooks']],
    ['{"a": {"pretooluse": [{"HOOKS": [{‸}]}]}}', ['command', 'timeout', 'type']],
    ['\uFEFF{\r\n"a": {"Stop": [{\r\n‸', ['command', 'timeout', 'type']],
    ['{‸}', EVENTS.map((name) => `Hook on ${name}`)],
    ['{"a,‸": {}}', []],
  ])('are offered in %j', async (text, expected) => {
    expect(await (await edit(sandbox(), text)).labels()).toEqual(expected);
  });

  it.each(EVENTS)('complete %s to a hook that loads and has a handler', async (event) => {
    const box = sandbox();
    const completed = await (await edit(box, '{"a": {‸}}')).accept(event);
    box.write({ [WORKSPACE_HOOKS]: withoutTabStops(completed) });
    const [file] = (await box.load()).files;
    expect(file).toMatchObject({ loads: true, hooks: [{ handlers: [{ event }] }] });
  });

  it.each(['{‸}', '{‸"a": {}}', '{"a": {}, ‸}'])('come as a whole new hook in %s', async (text) => {
    const completed = await (await edit(sandbox(), text)).accept('Hook on PreToolUse');
    const hook = on('PreToolUse', 'true', { matcher: 'run_command' });
    expect(JSON.parse(withoutTabStops(completed))['my-hook']).toEqual(hook);
  });

  it('are left to the editor where it applies the schema, but values are not', async () => {
    const box = sandbox({
      '.agents/plugins.json': { entries: [{ path: 'tools/lint' }] },
      'tools/lint/plugin.json': {},
    });
    const section = { schemaPatterns: ['**/.agents/hooks.json'] };
    const labels = async (text: string, name: string) =>
      (await edit(box, text, { name, section })).labels();
    expect(await labels('{"a": {‸}}', WORKSPACE_HOOKS)).toEqual([]);
    expect(await labels('{"a": {‸}}', 'tools/lint/hooks.json')).toContain('Stop');
    const matcher = '{"a": {"PreToolUse": [{"matcher": "‸"}]}}';
    expect(await labels(matcher, WORKSPACE_HOOKS)).toContain('run_command');
  });
});

describe('tool names', () => {
  const group = (matcher: string) => `{"a": {"PreToolUse": [{"matcher": "${matcher}"}]}}`;

  it.each([
    ['‸', 'read_file'],
    ['re‸', 'read_file'],
    ['re‸ad|schedule', 'read_file|schedule'],
    ['run_command|‸', 'run_command|read_file'],
    ['^(run_command|rea‸)$', '^(run_command|read_file)$'],
  ])('replace only their own alternative in %s', async (typed, expected) => {
    expect(await (await edit(sandbox(), group(typed))).accept('read_file')).toBe(group(expected));
  });

  it('leave out those already named, and come with all names of a renamed tool', async () => {
    const labels = await (await edit(sandbox(), group('run_command|view_file|‸'))).labels();
    expect(labels.slice(0, 3)).toEqual(['read_file', 'write_file', 'write_file|write_to_file']);
    expect(labels.join()).not.toMatch(/run_command|view_file/);
  });

  it('put first the names that the chosen version sends', async () => {
    const labels = await (await edit(sandbox(), group('‸'), { agyVersion: '1.2.0' })).labels();
    expect(labels.indexOf('view_file')).toBeLessThan(labels.indexOf('read_file'));
  });

  it('are offered in a string that is not closed yet', async () => {
    const text = '\uFEFF{"a": {\r\n"PreToolUse": [{"matcher": "run_';
    expect(await (await edit(sandbox(), `${text}‸\r\n`)).accept('run_command')).toBe(
      `${text}command\r\n`,
    );
  });

  it('are not offered under an event that has no tool', async () => {
    const text = '{"PreToolUse": {"Stop": [{"matcher": "‸"}]}}';
    expect(await (await edit(sandbox(), text)).labels()).toEqual([]);
  });
});

describe('script paths', () => {
  const files = {
    [WORKSPACE_HOOKS]: {},
    '.agents/guard.py': '',
    '.agents/my scripts/é.sh': '',
    'scripts/lint.js': '',
    '~/bin/notify': '',
    '~/.gemini/config/global.sh': '',
  };
  const typing = (command: string, more = {}) =>
    edit(sandbox(files), { a: on('Stop', command) }, more);

  it('come from the folder that holds the file', async () => {
    expect(await (await typing('‸')).labels()).toEqual(['guard.py', 'my scripts/', '../']);
    expect(await (await typing('‸', { name: GLOBAL_HOOKS })).labels()).toEqual([
      'global.sh',
      '../',
    ]);
  });

  it.each([
    ['‸', 'guard.py', './guard.py'],
    ['true && g‸', 'guard.py', 'true && ./guard.py'],
    ['python3 gu‸x --all', 'guard.py', 'python3 guard.py --all'],
    ['node ../scripts/‸', 'lint.js', 'node ../scripts/lint.js'],
    ['node ../sc‸/lint.js', 'scripts/', 'node ../scripts/lint.js'],
    ['cd .. && node scripts/‸', 'lint.js', 'cd .. && node scripts/lint.js'],
    ['sh ‸', 'my scripts/', "sh 'my scripts'/"],
    ["sh 'my scripts'/‸", 'é.sh', "sh 'my scripts'/é.sh"],
    ['sh "my s‸"', 'my scripts/', 'sh "my scripts/"'],
    ['~/bin/‸', 'notify', '~/bin/notify'],
    ['"$HOME/bin/‸"', 'notify', '"$HOME/bin/notify"'],
  ])('complete %s', async (typed, label, expected) => {
    expect(JSON.parse(await (await typing(typed)).accept(label)).a.Stop[0].command).toBe(expected);
  });

  it.each(['$OTHER/‸', '$PLUGIN_ROOT/‸', 'cd $X && sh ‸', 'node --‸', 'nowhere/‸'])(
    'are not guessed for %s',
    async (typed) => expect(await (await typing(typed)).labels()).toEqual([]),
  );

  it("follow PLUGIN_ROOT in a plugin's file", async () => {
    const box = sandbox({ '.agents/plugins/p/plugin.json': {} });
    const name = '.agents/plugins/p/hooks.json';
    const opened = await edit(box, { a: on('Stop', 'sh ${PLUGIN_ROOT:-.}/‸') }, { name });
    expect(await opened.labels()).toEqual(['plugin.json', '../']);
  });
});
