import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { fixTargets, getHandlers, getScripts, getSourceText } from '../../../src/engine/index';
import { GLOBAL_HOOKS, on, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { clickFix, findingsIn, SCRIPT, verdicts, withCommand, withHooks } from './support';

const FILES = {
  'scripts/root.sh': SCRIPT,
  'scripts/root.js': '',
  'scripts/my root.sh': SCRIPT,
  'top.sh': SCRIPT,
  '.agents/here.sh': SCRIPT,
  '.agents/my_hook.sh': SCRIPT,
  '.agents/lib/here.js': '',
  '~/mine.sh': SCRIPT,
};
const commandIn = async (box: Sandbox) => getHandlers((await box.load()).files)[0]!.handler.command;
const outcomeIn = async (box: Sandbox) => (await replaySample(box, 'PreToolUse')).outcome;

describe('a path from the workspace root', () => {
  test.each([
    ['sh scripts/root.sh', 'sh ../scripts/root.sh'],
    ['./top.sh', '../top.sh'],
    ['.agents/here.sh PreToolUse', './here.sh PreToolUse'],
    ['node --no-warnings ".agents/lib/here.js"', 'node --no-warnings "lib/here.js"'],
    ['node scripts/root', 'node ../scripts/root.js'],
    ["A=é sh -eu 'scripts/my root.sh'", "A=é sh -eu '../scripts/my root.sh'"],
    ['sh scripts/my\\ root.sh', 'sh "../scripts/my root.sh"'],
    ['env A=1 sh scripts/root.sh', 'env A=1 sh ../scripts/root.sh'],
    ['exec ./top.sh', 'exec ../top.sh'],
    ['cd scripts && ./root.sh', 'cd ../scripts && ./root.sh'],
    ['cd lib && sh scripts/root.sh', 'cd lib && sh ../../scripts/root.sh'],
    ['cat | sh top.sh', 'cat | sh ../top.sh'],
    ['bash top.sh || sh top.sh', 'bash ../top.sh || sh ../top.sh'],
    ['sh top.sh || exit 2', 'sh ../top.sh || exit 2'],
    ['./top.sh && scripts/root.sh', '../top.sh && ../scripts/root.sh'],
    ["sh -c 'sh top.sh'", "sh -c 'sh ../top.sh'"],
  ])('%s blocks the call until it is fixed', async (command, fixed) => {
    const box = withCommand(command, FILES);
    expect(new Set(await verdicts(box))).toEqual(new Set(['error script-path']));
    expect(await outcomeIn(box)).toBe('blocked');
    await fixTargets([], box.context());
    expect(await commandIn(box)).toBe(fixed);
    expect(await verdicts(box)).toEqual([]);
    expect(await outcomeIn(box)).toBe('pass');
  });

  test('marks the word itself, past JSON escapes', async () => {
    const text = String.raw`{"a":{"Stop":[{"command":"A=\"\u00e9\\n\" sh scripts\/root.sh x"}]}}`;
    const [finding] = await findingsIn(withHooks(text, FILES));
    expect(finding?.marks).toBe(String.raw`scripts\/root.sh`);
  });

  test.each([
    ['sh top.sh || true', 'sh ../top.sh || true'],
    ['[ -f top.sh ] && sh top.sh; exit 0', '[ -f ../top.sh ] && sh ../top.sh; exit 0'],
  ])('%s hides the failure, so it is a warning with a quick fix', async (command, fixed) => {
    const box = withCommand(command, FILES);
    expect(await verdicts(box)).toEqual(['warning script-path']);
    expect(await fixTargets([], box.context())).toEqual([]);
    await clickFix(box, 'script-path');
    expect(await commandIn(box)).toBe(fixed);
    expect(await verdicts(box)).toEqual([]);
  });

  test('leads out of a linked folder as the system does', async () => {
    const box = sandbox({
      'top.sh': SCRIPT,
      'conf/agents/hooks.json': { a: on('PreToolUse', 'sh top.sh') },
    });
    symlinkSync(box.path('conf/agents'), box.path('.agents'));
    await fixTargets([], box.context());
    expect(await commandIn(box)).toBe('sh ../../top.sh');
    expect(await outcomeIn(box)).toBe('pass');
  });
});

test.each([
  './here.sh scripts/root.sh',
  'cd .. && sh scripts/root.sh',
  'cd ..; ./top.sh',
  '(cd lib; node here.js) && ./here.sh',
  'cd "$(git rev-parse --show-toplevel)" && sh scripts/root.sh',
  'sh "$(git rev-parse --show-toplevel)/scripts/gone.sh"',
  'sh ~/mine.sh',
  'sh "$HOME/mine.sh"',
  '"${PLUGIN_ROOT:-.}/here.sh"',
  '"${CLAUDE_PROJECT_DIR:-..}/top.sh"',
  '"$MY_TOOLS/gone.sh"',
  'D=..; sh $D/top.sh',
  'CLAUDE_PROJECT_DIR=..; sh $CLAUDE_PROJECT_DIR/top.sh',
  'export PLUGIN_ROOT=.; $PLUGIN_ROOT/here.sh',
  '[ -n "$CLAUDE_PROJECT_DIR" ] && "$CLAUDE_PROJECT_DIR/x.sh" || true',
  '[ -f gone.sh ] && ./gone.sh || true',
  '[ -x gone.sh ] || exit 0; ./gone.sh',
  'if test -f top.sh; then sh top.sh; else sh ../top.sh; fi',
  'sh top.sh || sh ../top.sh',
  './gone.sh || ./here.sh',
  './gone.sh || true',
  './gone.sh; exit 0',
  './gone.sh || exit 256',
  './gone.sh || exit "0"',
  './my\\_hook.sh',
  'sh my\\_hook.sh',
  'cp ../top.sh . && sh top.sh',
  'echo true > made.sh && sh made.sh',
  './here.sh && node made.js',
  '. ./here.sh; "$CLAUDE_PROJECT_DIR/x"',
  'node -e "require(\'scripts/root.js\')"',
  'node -p scripts/root.js',
  'sh -c "exit 0" top.sh',
  'sh -s top.sh',
  'sh *.sh',
  'echo scripts/root.sh',
  'printf "a\\n" | cat',
  'f() { :; }; f',
  'command -v nosuchtool >/dev/null && nosuchtool',
  'nosuchtool || true',
  'nosuchtool lib/here.js || node lib/here.js',
  'py lib/here.js || node lib/here.js',
  'PATH=./bin:$PATH nosuchtool',
  'node __PLUGIN_DIR__/x.js',
  '/bin/sh here.sh',
])('%s draws nothing', async (command) => {
  expect(await verdicts(withCommand(command, FILES))).toEqual([]);
});

test.each([
  ['./gone.sh', 'error script-missing'],
  ['sh gone.sh || bash gone.sh', 'error script-missing'],
  ['set -e; sh gone.sh; echo done', 'error script-missing'],
  ['cd gone && ./here.sh', 'error script-missing'],
  ['D=lib; node $D/gone.js', 'error script-missing'],
  ['node dist/built.js', 'warning script-missing'],
  ['.venv/bin/python lib/here.js', 'warning script-missing'],
  ['sh ~/gone.sh', 'warning script-missing'],
  ['sh /opt/gone.sh', 'warning script-missing'],
  ['./Here.sh', 'warning script-missing'],
  ['sh /Users/someone/x.sh', 'warning absolute-path'],
  ['nosuchtool --hook', 'warning program-not-found'],
  ['$CLAUDE_PROJECT_DIR/top.sh', 'error unset-variable'],
  ['node "${PLUGIN_ROOT}/lib/here.js"', 'error unset-variable'],
  ['./here.sh "$GEMINI_PROJECT_DIR"', 'warning unset-variable'],
  ['sh $ANTIGRAVITY_PLUGIN_ROOT/here.sh', 'warning unset-variable'],
  ['bin\\run.cmd', 'warning windows-command'],
  ['py lib/here.js', 'warning windows-command'],
  ['node "C:\\my hooks\\g.js"', 'warning windows-command'],
  ['echo "done', 'warning shell-syntax'],
])('%s draws: %s', async (command, verdict) => {
  expect(await verdicts(withCommand(command, FILES))).toEqual([verdict]);
});

test.each([
  'uv run',
  'uv run --with rich python -u',
  'npx -y tsx',
  'deno run -A',
  'timeout 5 node',
])('follows "%s" to its script', async (launcher) => {
  const script = launcher.startsWith('uv') ? 'g.py' : 'g.ts';
  const box = withCommand(`${launcher} ${script}`, { [script]: '' });
  expect(await verdicts(box, { ignoredRules: ['program-not-found'] })).toEqual([
    'error script-path',
  ]);
});

describe('a quick fix makes the hook pass', () => {
  test.each([
    ['script-missing', './new.sh', {}],
    ['script-missing', 'sh heer.sh', { '.agents/here.sh': SCRIPT }],
    ['script-crlf', './a.sh', { '.agents/a.sh': '#!/bin/sh\r\nexit 0\r\n' }],
    ['program-not-found', 'here.sh', FILES],
    ['unset-variable', '"$CLAUDE_PROJECT_DIR/scripts/root.sh"', FILES],
    ['unset-variable', 'node ${CLAUDE_PLUGIN_ROOT}/lib/here.js', FILES],
    ['absolute-path', 'sh /home/someone/app/scripts/root.sh', FILES],
    ['windows-command', 'node lib\\here.js', FILES],
  ])('%s: %s', async (rule, command, files) => {
    const box = withCommand(command, files);
    expect(await outcomeIn(box)).toBe('blocked');
    await clickFix(box, rule);
    expect(await verdicts(box)).toEqual([]);
    expect(await outcomeIn(box)).toBe('pass');
  });

  test.each(['const a = (1);\n', '\uFEFF#!/usr/bin/env node\nconst a = (1);\n'])(
    'no-shebang: %j',
    async (text) => {
      const box = withCommand('./a.js', { '.agents/a.js': text });
      chmodSync(box.path('.agents/a.js'), 0o755);
      expect(await verdicts(box)).toEqual(['error no-shebang']);
      await clickFix(box, 'no-shebang');
      expect(await outcomeIn(box)).toBe('pass');
    },
  );
});

test('--fix sets the run bit, but only inside the project', async () => {
  const box = withHooks({ a: on('PreToolUse', './here.sh'), b: on('Stop', '~/mine.sh') }, FILES);
  ['.agents/here.sh', '~/mine.sh'].forEach((name) => chmodSync(box.path(name), 0o644));
  expect(await outcomeIn(box)).toBe('blocked');
  await fixTargets([], box.context());
  expect(await outcomeIn(box)).toBe('pass');
  expect((await findingsIn(box)).map(({ rule, hook }) => [rule, hook])).toEqual([
    ['not-executable', 'b'],
  ]);
});

test.each([
  ['node a.js', 'a.js', '#!/usr/bin/env node\r\n', []],
  ['./a.sh', 'a.sh', 'exit 0\n', []],
  ['./a.py', 'a.py', '', []],
  ['sh a.sh', 'a.sh', 'exit 0\r\n', ['warning script-crlf']],
  ['./a', 'a', 'import json\n', ['error no-shebang']],
  ['./a', 'a', '#!/usr/bin/env nosuchtool\n', ['warning program-not-found']],
])('%s, where %s holds %j', async (command, name, text, expected) => {
  const box = withCommand(command, { [`.agents/${name}`]: text });
  chmodSync(box.path(`.agents/${name}`), 0o755);
  expect(await verdicts(box)).toEqual(expected);
});

test("this checkout's own path is a risk in a shared file, but not in the user's", async () => {
  const box = sandbox(FILES);
  const hooks = on('Stop', `"${box.path('top.sh')}"`);
  box.write({ [WORKSPACE_HOOKS]: { a: hooks }, [GLOBAL_HOOKS]: { b: hooks } });
  expect(await findingsIn(box)).toMatchObject([
    { rule: 'absolute-path', effect: 'risk', hook: 'a' },
  ]);
});

test('a plugin has PLUGIN_ROOT from 1.5.3', async () => {
  const box = sandbox({
    '.agents/plugins/p/plugin.json': {},
    '.agents/plugins/p/hooks.json': { a: on('Stop', '"$PLUGIN_ROOT/a.sh"') },
    '.agents/plugins/p/a.sh': SCRIPT,
  });
  expect(await verdicts(box)).toEqual([]);
  expect(await verdicts(box, { agyVersion: '1.5.2' })).toEqual(['error unset-variable']);
});

describe('under win32', () => {
  const [windows, older] = [
    { platform: 'win32' },
    { platform: 'win32', agyVersion: '1.5.7' },
  ] as const;

  test.each([
    'node lib\\here.js',
    'py lib\\here.js',
    "echo it's done",
    'node "C:\\my hooks\\g.js"',
    'node %DIR%\\x.js',
  ])('%s is not read as sh', async (command) =>
    expect(await verdicts(withCommand(command, FILES), windows)).toEqual([]),
  );

  test('a path from the root keeps its backslashes', async () => {
    const box = withCommand('node scripts\\root.js', FILES);
    await fixTargets([], box.context(windows));
    expect(await commandIn(box)).toBe('node ..\\scripts\\root.js');
  });

  test('quotes break a path before 1.5.8', async () => {
    const box = withCommand('node "C:\\my app\\.agents\\lib\\here.js"', FILES);
    expect(await verdicts(box, older)).toEqual(['error windows-quotes']);
    await clickFix(box, 'windows-quotes', older);
    expect(await commandIn(box)).toBe('node lib\\here.js');
    expect(await verdicts(box, older)).toEqual([]);
  });
});

test('the consequence depends on the event and the version', async () => {
  const box = withHooks({ a: on('PreToolUse', './gone.sh', { matcher: 'run_command' }) });
  expect((await findingsIn(box))[0]?.message).toContain('Every run_command call will be blocked');
  expect((await findingsIn(box, { agyVersion: '1.1' }))[0]?.message).toContain(
    'go ahead unchecked',
  );
});

test('scriptsOf gives the scripts that are named for sure', async () => {
  const box = withCommand(
    'cd lib && node "here.js" && /bin/sh ../gone.sh "$X" && "$Y/z.sh"',
    FILES,
  );
  mkdirSync(box.path('.git'));
  const { files, context } = await box.load();
  const scripts = getScripts(getHandlers(files)[0]!, context);
  expect(
    scripts.map(({ path, exists, span }) => [path, exists, getSourceText(span, files[0]!.text)]),
  ).toEqual([
    [box.path('.agents/lib/here.js'), true, '\\"here.js\\"'],
    [box.path('.agents/gone.sh'), false, '../gone.sh'],
  ]);
});

describe("a system that starts commands in the project's root", () => {
  const hooks = { version: 1, hooks: { post_compaction: [{ name: 'a', command: './a.sh' }] } };

  test('has a script beside its hook file found', async () => {
    const box = sandbox({ '.agents/gg/team-hooks.json': hooks, '.agents/gg/a.sh': SCRIPT });
    await fixTargets([box.workspace], box.context());
    expect(await commandIn(box)).toBe('.agents/gg/a.sh');
    expect(await verdicts(box)).toEqual([]);
  });

  test("gets a path from ~ in the user's file, which serves every project", async () => {
    const box = sandbox({ '~/.agents/gg/team-hooks.json': hooks });
    expect(await verdicts(box)).toEqual(['warning script-missing']);
    box.write({ '~/.agents/gg/a.sh': SCRIPT });
    expect(await findingsIn(box)).toMatchObject([
      {
        severity: 'warning',
        fixes: [{ isSafe: false, edits: [{ content: '~/.agents/gg/a.sh' }] }],
      },
    ]);
  });
});

test('a shell script that is named .py needs no #! line', async () => {
  const box = withCommand('./a.py', { '.agents/a.py': '# Says nothing.\ncat >/dev/null\n' });
  chmodSync(box.path('.agents/a.py'), 0o755);
  expect(await verdicts(box)).toEqual([]);
  expect(await outcomeIn(box)).toBe('pass');
});
