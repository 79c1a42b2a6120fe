import { chmodSync, cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { checkFile, getUnchecked } from '../../../src/engine/index';
import { on } from '../../support/hooks';
import { sandbox, type Files } from '../../support/sandbox';
import { findingsIn } from '../rules/support';

const FILLER = `# ${'x'.repeat(1_100_000)}\n`;

async function getGaps(files: Files, closed: string[] = []) {
  const box = sandbox(files);
  for (const name of closed) chmodSync(box.path(name), 0);
  onTestFinished(() => closed.forEach((name) => chmodSync(box.path(name), 0o700)));
  // Root can read anything.
  const isRoot = closed.length > 0 && process.getuid?.() === 0;
  if (isRoot) {
    await import('ignore');
    chmodSync(box.base, 0o755);
    process.seteuid?.(65534);
  }
  const set = await box.load().finally(() => isRoot && process.seteuid?.(0));
  return getUnchecked(set).map(
    ({ path, level }) => `${level} ${path.slice(box.workspace.length + 1)}`,
  );
}

test('a large Python file is named only if it mentions the SDK', async () => {
  const files = {
    'agent.py': `${FILLER}from google.antigravity import hooks\n`,
    'data.py': FILLER,
  };
  expect(await getGaps(files)).toEqual(['warning agent.py']);
});

test('what the SDK scan could not read is named, unless it is ignored', async () => {
  const files = { 'a/x.py': '', 'b/x.py': '', 'c.py': '', '.gitignore': 'b/' };
  expect(await getGaps(files, ['a', 'b', 'c.py'])).toEqual(['info a', 'info c.py']);
});

test('a plugins.json entry that leads nowhere is named', async () => {
  const entries = [{ path: 'kit' }, { path: 'gone' }];
  expect(await getGaps({ '.agents/plugins.json': { entries }, 'kit/plugin.json': {} })).toEqual([
    'warning gone',
  ]);
});

test("an agent's definition that can't be read is named", async () => {
  const files = {
    '.agents/agents/a/agent.md': FILLER,
    '.agents/agents/b.md': '',
    '.agents/agents/c/notes.txt': '',
    '.agents/agents/d.txt': '',
  };
  expect(await getGaps(files)).toEqual(['warning .agents/agents/a/agent.md']);
});

test.each([
  ['[[hooks.PreToolUse]]\r\nmatcher = "Bash"\r\n', true],
  ['[hooks]\nStop = [{ hooks = [] }]', true],
  ['[features]\nhooks = true\n[hooks.state."a"]\n# [[hooks.Stop]]', false],
  ['[hooks]\n[env]\nTERM = "x"', false],
])("Codex's config.toml %j is named: %s", async (text, isNamed) => {
  expect(await getGaps({ '.codex/config.toml': text })).toEqual(
    isNamed ? ['info .codex/config.toml'] : [],
  );
});

test.each([
  ['my kit', 'sh $PLUGIN_ROOT/a.sh', true],
  ['my kit', 'cd ${PLUGIN_ROOT} && sh a.sh', true],
  ['my kit', 'sh "$PLUGIN_ROOT"/a.sh', false],
  ['my kit', 'sh "$PLUGIN_ROOT/a.sh"', false],
])('in the plugin %j, %j splits its path: %s', async (name, command, isSplit) => {
  const folder = `.agents/plugins/${name}`;
  const box = sandbox({
    [`${folder}/plugin.json`]: { name: 'kit' },
    [`${folder}/hooks.json`]: { a: on('Stop', command) },
    [`${folder}/a.sh`]: '',
  });
  expect((await findingsIn(box)).map(({ rule }) => rule)).toEqual(
    isSplit ? ['unquoted-plugin-root'] : [],
  );
});

test('a plugin whose path has no space needs no quotes', async () => {
  // The sandbox's own folders have a space in their names.
  const root = mkdtempSync(join(tmpdir(), 'hookbench-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const box = sandbox({
    '.agents/plugins/kit/plugin.json': { name: 'kit' },
    '.agents/plugins/kit/hooks.json': { a: on('Stop', 'sh $PLUGIN_ROOT/a.sh') },
    '.agents/plugins/kit/a.sh': '',
  });
  cpSync(box.workspace, root, { recursive: true });
  const set = await box.load({ workspaces: [root] });
  expect(set.files.map((file) => checkFile(file, set))).toMatchObject([{ findings: [] }]);
});
