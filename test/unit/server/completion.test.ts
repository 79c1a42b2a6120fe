import { describe, expect, it } from 'vitest';
import { antigravity } from '../../../src/engine/systems/antigravity/index';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hooks';
import { edit } from '../../support/language';
import { sandbox } from '../../support/sandbox';

const EVENTS = antigravity.events.map(({ name }) => name);

describe('keys', () => {
  it.each([
    ['{"a": {‸}}', ['enabled', ...EVENTS]],
    ['{"a": {"Stop": [], "‸', ['enabled', ...EVENTS.filter((name) => name !== 'Stop')]],
    ['{"a": {"PreToolUse": [{‸}]}}', ['matcher', 'hooks']],
    ['{"a": {"pretooluse": [{"HOOKS": [{‸}]}]}}', ['command', 'timeout', 'type']],
    ['\uFEFF{\r\n"a": {"Stop": [{\r\n‸', ['command', 'timeout', 'type']],
    ['{‸}', EVENTS.map((name) => `Hook on ${name}`)],
    ['{"a,‸": {}}', []],
    ['{"‸"}', EVENTS.map((name) => `Hook on ${name}`)],
    ['{"a": {}, "‸}', EVENTS.map((name) => `Hook on ${name}`)],
    ['{"a": {"STOP": [], ‸}}', ['enabled', ...EVENTS.filter((name) => name !== 'Stop')]],
    ['{"a": {"Pre‸ToolUse": []}}', ['PreToolUse', 'PostToolUse']],
    ['{"a": {"enabled": ‸}}', ['true', 'false']],
    ['{"a": {"Stop": [{"type": "prompt", "prompt": "x", ‸}]}}', ['timeout']],
    ['{"a": {"Stop": [‸]}}', ['New handler']],
    ['{"a": {"Stop": [{"command": "x"‸}]}}', []],
    ['{"a": {/* ‸ */}}', []],
    ['{"a": {"Stop" ‸ : []}}', []],
    ['‸', EVENTS.map((name) => `Hook on ${name}`)],
  ])('are offered in %j', async (text, expected) => {
    expect(await (await edit(sandbox(), text)).labels()).toEqual(expected);
  });

  it.each(EVENTS)('complete %s to a hook that loads and has a handler', async (event) => {
    const box = sandbox();
    const completed = await (await edit(box, '{"a": {‸}}')).accept(event);
    box.write({ [WORKSPACE_HOOKS]: completed });
    const [file] = (await box.load()).files;
    expect(file).toMatchObject({ loads: true, hooks: [{ handlers: [{ event }] }] });
  });

  it.each([
    '{‸}',
    '{‸"a": {}}',
    '{"a": {}, ‸}',
    '{"‸"}',
    '{"‸}',
    '{"a": {}\n"‸"\n"b": {}}',
    '{ho‸}',
    '‸',
  ])('come as a whole new hook in %s', async (text) => {
    const completed = await (await edit(sandbox(), text)).accept('Hook on PreToolUse');
    const hook = on('PreToolUse', 'exit 0', { matcher: 'run_command' });
    expect(JSON.parse(completed)['my-hook']).toEqual(hook);
  });

  it('match the quote that opened the list', async () => {
    const [first] = await (await edit(sandbox(), '{"‸"}')).items();
    expect(first!.filterText).toMatch(/^"/);
  });

  it('give a new hook a name that replaces and hides no other', async () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: {},
      [GLOBAL_HOOKS]: { 'my-hook-2': on('Stop', 'true') },
    });
    const completed = await (await edit(box, '{"my-hook": {}, ‸}')).accept('Hook on Stop');
    expect(Object.keys(JSON.parse(completed))).toEqual(['my-hook', 'my-hook-3']);
  });
});

describe('tool names', () => {
  const group = (matcher: string) => `{"a": {"PreToolUse": [{"matcher": "${matcher}"}]}}`;

  it.each([
    ['‸', 'read_file'],
    ['re‸', 'read_file'],
    ['re‸ad|schedule', 'read_file|schedule'],
    ['*‸', 'read_file'],
    ['‸*', 'read_file'],
    ['.*re‸', 'read_file'],
    ['browser_.*|‸', 'browser_.*|read_file'],
    ['run_command|‸', 'run_command|read_file'],
    ['^(run_command|rea‸)$', '^(run_command|read_file)$'],
  ])('replace only their own alternative in %s', async (typed, expected) => {
    expect(await (await edit(sandbox(), group(typed))).accept('read_file')).toBe(group(expected));
  });

  it('leave out those already named, and come with all names of a renamed tool', async () => {
    const labels = await (await edit(sandbox(), group('run_command|view_file|‸'))).labels();
    expect(labels.slice(0, 3)).toEqual([
      'write_file|write_to_file',
      'edit_file|replace_file_content|multi_replace_file_content',
      'read_file',
    ]);
    expect(labels.join()).not.toMatch(/run_command|view_file/);
  });

  it.each(['browser_.*‸', '(read|view)_‸', '(‸read|view)_file', '[a‸]', '\\\\w‸', '‸^a$', 'a, ‸'])(
    'are not offered inside the pattern %s',
    async (typed) => expect(await (await edit(sandbox(), group(typed))).labels()).toEqual([]),
  );

  it('rank both generations of a file tool before either alone, and before other tools', async () => {
    const labels = await (await edit(sandbox(), group('‸'))).labels();
    expect(labels.slice(0, 2)).toEqual(['run_command', 'read_file|view_file']);
    expect(labels.filter((label) => label.startsWith('view'))).toEqual([
      'view_file|read_file',
      'view_file',
    ]);
    expect(labels.indexOf('view_file')).toBeLessThan(labels.indexOf('search_web'));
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

  it('reopen the list after a folder, in VS Code only', async () => {
    const reopening = async (section: object) =>
      (await (await typing('sh ‸', { section })).items()).flatMap(({ label, command }) =>
        command ? [`${label} ${command.command}`] : [],
      );
    expect(await reopening({ hasExtension: true })).toEqual([
      'my scripts/ editor.action.triggerSuggest',
      '../ editor.action.triggerSuggest',
    ]);
    expect(await reopening({})).toEqual([]);
  });

  it("follow PLUGIN_ROOT in a plugin's file", async () => {
    const box = sandbox({ '.agents/plugins/p/plugin.json': {} });
    const name = '.agents/plugins/p/hooks.json';
    const opened = await edit(box, { a: on('Stop', 'sh ${PLUGIN_ROOT:-.}/‸') }, { name });
    expect(await opened.labels()).toEqual(['plugin.json', '../']);
  });
});
