import { chmodSync, utimesSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  addWarnings,
  checkFile,
  createHookFileEdit,
  fixAll,
  fixTargets,
  getHeldFixes,
  getHooks,
  getPluginWarnings,
  openNamedFile,
  planHandlerChange,
  previewFix,
  reviewFixes,
} from '../../../src/engine/index';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { SCRIPT, withHooks } from '../rules/support';

const RUN = '{"command":"true"}';
const GONE = '{"command":"./gone.sh"}';
const OFF = '{"command":"true","enabled":false}';
const BLOCKS = 'Every tool call will be blocked.';

const open = (box: Sandbox, name = WORKSPACE_HOOKS) => openNamedFile(box.path(name), box.context());

async function getHeld(box: Sandbox, name?: string) {
  const opened = await open(box, name);
  const report = await reviewFixes(opened, checkFile(opened.file, opened.set));
  return getHeldFixes(report).map(({ fix }) => fix.consequence);
}

test.each([
  [`{"a":{"Stop":[{"hooks":[${OFF}]}]}}`, 'marked as off will start running'],
  [`{"a":{"Stop":[${OFF}]},}`, '"true" will start running, although it is marked as off'],
  [`{"version":1,"a":{"disabled":true,"Stop":[${RUN}]}}`, 'marked as off'],
  ['{"a":{"Stop":[{"command":"./top.sh","enabled":false}]}}', 'marked as off'],
  [`{"a":{"SessionStart":[{"matcher":"startup","hooks":[${RUN}]}]}}`, 'not only for "startup"'],
  ['{"a":{"PreToolUse":[{"command":"true","tool":"run_command"}]}}', 'without "tool"'],
  [`{"a":{"PreToolUse":[{"hooks":[${GONE}]}]},}`, BLOCKS],
  [`{"PreToolUse":[{"hooks":[${GONE}]}]}`, BLOCKS],
  [`{"a":{"PreToolUse":[${GONE}]}}`, BLOCKS],
  [`{\n// "old": {\n//   "Stop": [${RUN}]\n// },\n"a":{}}`, 'commented-out'],
  ['{"a":{"Stop":[{"command":/* ./old.sh */"true"}]}}', 'commented-out'],
  ['{"_old":"python3 guard.py","a":{}}', '"_old" was meant to do will be lost'],
  [`{"disableAllHooks":true,"a":{"Stop":[${RUN}]}}`, 'meant to turn off will start running'],
  [`{"lint":{"Stop":[${RUN}]},}`, '"lint" in ~/.gemini/config/hooks.json will stop running'],
])('holds back the fix of %s', async (text, consequence) => {
  const box = withHooks(text, { 'top.sh': SCRIPT, [GLOBAL_HOOKS]: { lint: on('Stop', 'true') } });
  expect(await fixTargets([], box.context())).toEqual([]);
  expect(box.read(WORKSPACE_HOOKS)).toBe(text);
  expect(await getHeld(box)).toEqual([expect.stringContaining(consequence)]);
});

test.each([
  `{"a":{"Stop":[${GONE}]},}`,
  `{"a":{"enabled":false,"PreToolUse":[{"hooks":[${GONE}]}]},}`,
  '{"a":{"PreToolUse":[{"hooks":[{"command":"./top.sh"}]}]},}',
  '{ // Blocks "rm -rf", as the wiki says\n"a":{}}',
])('still makes %s load', async (text) => {
  const box = withHooks(text, { 'top.sh': SCRIPT });
  await fixTargets([], box.context());
  expect((await open(box)).file.loads).toBe(true);
});

test('holds back only the handler that would block, even if its rule is ignored', async () => {
  const box = withHooks(`{"a":{"PreToolUse":[${RUN},${GONE}]}}`);
  await fixTargets([], box.context({ ignoredRules: ['script-missing'] }));
  expect(box.read(WORKSPACE_HOOKS)).toBe(`{"a":{"PreToolUse":[{"hooks":[${RUN}]},${GONE}]}}`);
});

test('"enabled": false at the top is not narrowed to one of several hooks', async () => {
  const box = withHooks(`{"enabled":false,"Stop":[${RUN}],"a":{"Stop":[${RUN}]}}`);
  expect(await fixTargets([], box.context())).toEqual([]);
  expect(await getHeld(box)).toContainEqual(expect.stringContaining("won't cover the other hooks"));
});

test('no other fix takes a commented-out hook with it', async () => {
  const text = '{\n"$schema":"x",\n// "old": {},\n"a":{}}';
  const box = withHooks(text);
  await fixTargets([], box.context());
  expect(box.read(WORKSPACE_HOOKS)).toBe(text);
  expect(await getHeld(box)).toContain('A comment will be lost with it.');
});

test('a change of handler warns of a lost matcher, and refuses a timeout of 1.5', async () => {
  const box = withHooks({ a: on('PreToolUse', 'true', { matcher: 'run_command' }) });
  const { file, set } = await open(box);
  const hook = file.hooks[0]!;
  const change = (changes: object) =>
    planHandlerChange({ file, hook, handler: hook.handlers[0]! }, changes, set);
  expect((await change({ matcher: null })).warnings).toEqual([
    '"a" will run for every tool, no longer only for "run_command".',
  ]);
  await expect(change({ timeoutMs: 1500 })).rejects.toThrow('whole seconds. Use 1 or 2.');
});

test('previews the removal of a byte order mark', async () => {
  const box = withHooks(`\uFEFF{"a":{"PreToolUse":[{"hooks":[${GONE}]}]}}`);
  expect(await fixTargets([], box.context({ agyVersion: '1.5.7' }))).toEqual([]);
});

test("doesn't revive a team hook that would block every new teammate", async () => {
  const name = '.agents/gg/team-hooks.json';
  const box = sandbox({
    [name]: { hooks: { pre_teammate_add: [{ name: 'a', command: './gone.sh' }] } },
  });
  expect(await fixTargets([box.path(name)], box.context())).toEqual([]);
  expect(await getHeld(box, name)).toEqual([expect.stringContaining('no teammate can be added')]);
});

test('a quick fix that was never safe has a preview too', async () => {
  const opened = await open(withHooks(`{"a":{"PreToolUse":{"hooks":[${GONE}]}}}`));
  const [fix] = checkFile(opened.file, opened.set).findings.flatMap(({ fixes }) => fixes);
  expect(await previewFix(opened, fix!)).toContain(BLOCKS);
});

test('turning on a hook or a plugin warns that it will block', async () => {
  const guard = on('PreToolUse', './gone.sh');
  const box = withHooks(
    { a: { enabled: false, ...guard } },
    {
      '.agents/plugins/p/plugin.json': { name: 'p' },
      '.agents/plugins/p/hooks.json': { b: guard },
      '~/.gemini/config/config.json': { plugins: { p: { enabled: false } } },
    },
  );
  const { file, set } = await open(box);
  const edit = createHookFileEdit(file, { kind: 'set-enabled', hook: 'a', enabled: true });
  const blocks = [expect.stringContaining('will be blocked')];
  expect((await addWarnings({ operations: [edit] }, file, set, 'a')).warnings).toEqual(blocks);
  expect(
    await getPluginWarnings(
      set.files.find((it) => it.plugin)!,
      true,
      set,
    ),
  ).toEqual(blocks);
});

test.skipIf(process.platform === 'win32')(
  "a script that can't be changed holds back no other fix",
  async () => {
    const [plugin, script] = ['.agents/plugins/p/hooks.json', '.agents/plugins/p/one.sh'];
    const box = sandbox({
      '.agents/plugins/p/plugin.json': { name: 'p' },
      [plugin]: { version: 1, a: on('Stop', './one.sh') },
      [script]: SCRIPT,
      // A lock that can't be taken fails for root too, who may change any file's mode.
      [`${script}.lock/held`]: '',
    });
    chmodSync(box.path(script), 0o644);
    utimesSync(box.path(`${script}.lock`), 0, 0);
    const errors: string[] = [];
    const [fixed] = await fixTargets([box.path(plugin)], box.context(), ({ message }) =>
      errors.push(message),
    );
    expect(errors).toEqual([expect.stringContaining('one.sh was not changed')]);
    expect(fixed?.changes).toMatchObject([{ rule: 'top-level-key' }]);
    expect(box.read(plugin)).not.toContain('version');
  },
);

test('reports each plugin as it is fixed, and gives no two the same new name', async () => {
  const plugin = (name: string, hooks: object) => ({
    [`.agents/plugins/${name}/plugin.json`]: { name },
    [`.agents/plugins/${name}/hooks.json`]: hooks,
  });
  const stop = on('Stop', 'true');
  const box = sandbox({ ...plugin('p', stop), ...plugin('q', stop), ...plugin('r', { p: stop }) });
  const seen: boolean[] = [];
  await fixTargets([box.workspace], box.context(), undefined, () =>
    seen.push(box.read('.agents/plugins/q/hooks.json').includes('"q"')),
  );
  expect(seen).toEqual([false, true]);
  const hooks = getHooks((await box.load()).files);
  expect(hooks.map(({ name, state }) => `${name} ${state}`)).toEqual([
    'p-2 active',
    'q active',
    'p active',
  ]);
});

test('safe fixes never start what is off, widen a matcher, lose a hook or block a call', async () => {
  const box = withHooks('{}', { 'top.sh': SCRIPT });
  const path = box.path(WORKSPACE_HOOKS);
  const load = (text: string) =>
    openNamedFile(path, box.context({ unsaved: new Map([[path, text]]) }));
  // Each command says what its author meant, so that the check needs none of the engine's judgement.
  const item = fc
    .record({
      program: fc.constantFrom('true', 'true', './top.sh', './gone.sh'),
      off: fc.constantFrom('', '', '', '"enabled":false,', '"disabled":true,'),
      matcher: fc.constantFrom('', '', '"matcher":"run_command",'),
      shape: fc.constantFrom('handler', 'group', 'group that is off'),
      comment: fc.constantFrom('', '', '', '/* a note */', '/* {"command":"kept"}, */'),
      comma: fc.constantFrom('', '', ','),
    })
    .map(({ program, off, matcher, shape, comment, comma }) => {
      const isNarrow = matcher && shape !== 'handler';
      const command = `"command":"${program} ${off ? 'off' : ''} ${isNarrow ? 'narrow' : ''}"${comma}`;
      if (shape === 'handler') return `{${off}${comment}${matcher}${command}}`;
      const [outer, inner] = shape === 'group' ? ['', off] : [off, ''];
      return `{${outer}${matcher}${comment}"hooks":[{${inner}${command}}]}`;
    });
  const event = fc
    .tuple(
      fc.constantFrom('PreToolUse', 'Stop', 'SessionStart'),
      fc.array(item, { minLength: 1, maxLength: 2 }),
    )
    .map(([name, items]) => `"${name}":[${items.join(',')}]`);
  const config = fc
    .tuple(fc.constantFrom('', '"version":1,'), event, fc.boolean(), fc.option(event, { freq: 2 }))
    .map(
      ([key, first, isNamed, second]) =>
        `{${key}${isNamed ? `"a":{${first}}` : first}${second ? `,"b":{${second}}` : ''}}`,
    );
  const getHarm = ({ file }: Awaited<ReturnType<typeof load>>) =>
    file.hooks
      .filter(({ state }) => state === 'active')
      .flatMap(({ handlers }) => handlers)
      .filter(
        ({ command, event, matcher }) =>
          /^(true|\.\.\/top\.sh) off/.test(command) ||
          (command.includes('narrow') && matcher !== 'run_command') ||
          (event === 'PreToolUse' && command.startsWith('./')),
      ).length;
  let revived = 0;
  await fc.assert(
    fc.asyncProperty(config, async (text) => {
      const before = await load(text);
      const fixed = await fixAll(before);
      const after = await load(fixed.text);
      expect(getHarm(after)).toBeLessThanOrEqual(getHarm(before));
      expect(fixed.text.split('kept').length).toBe(text.split('kept').length);
      if (after.file.loads && !before.file.loads) revived++;
    }),
    { numRuns: 300, seed: 1 },
  );
  expect(revived).toBeGreaterThan(15);
});
