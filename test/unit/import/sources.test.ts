// Whose file an import takes a source for, where it goes, and what it says was left behind.

import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { planImport, summarizeImport } from '../../../src/engine/systems/antigravity/index';
import { GLOBAL_HOOKS, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';
import { CLAUDE, CODEX, GEMINI, group, imported, runImport } from './support';

const hooks = { Stop: [group('', 'true')] };
const plan = (box: Sandbox, name: string) => planImport({ path: box.path(name) }, box.context());

test.each<[string, Files, string[]]>([
  [
    CLAUDE,
    { [CLAUDE]: { hooks, permissions: { deny: ['Read(.env)'], ask: ['Bash'] } } },
    ['permissions.deny', 'permissions.ask'],
  ],
  [CLAUDE, { [CLAUDE]: { hooks, sandbox: { enabled: true } } }, ['sandbox.enabled']],
  [
    CLAUDE,
    {
      [CLAUDE]: { hooks, permissions: { deny: [], allow: ['Bash'] }, sandbox: { enabled: false } },
    },
    [],
  ],
  [
    GEMINI,
    {
      [GEMINI]: { hooks: { AfterAgent: hooks.Stop }, tools: { exclude: ['replace'] } },
      '.gemini/policies/a.toml': '',
    },
    ['tools.exclude', '.gemini/policies'],
  ],
  [
    CODEX,
    {
      [CODEX]: { hooks },
      '.codex/rules/a.rules': '',
      '.codex/config.toml': 'sandbox_mode = "read-only"',
    },
    ['.codex/rules', '.codex/config.toml'],
  ],
  [CODEX, { [CODEX]: { hooks }, '.codex/config.toml': 'model = "x"' }, []],
])('importing %s from %j leaves %j behind', async (source, files, names) => {
  const result = await plan(sandbox(files), source);
  expect(result.parts).toMatchObject(names.map((name) => ({ name, fidelity: 'left-out' })));
  expect(summarizeImport(result).includes(`Not imported: ${names[0]}`)).toBe(names.length > 0);
});

test('hooks in the private settings beside the source are pointed out', async () => {
  const box = sandbox({ [CLAUDE]: { hooks }, '.claude/settings.local.json': { hooks } });
  expect((await plan(box, CLAUDE)).warnings).toEqual([expect.stringContaining('has hooks too')]);
});

test.each([
  ['.cursor/hooks.json', { stop: [{ command: 'true' }] }, 'Cursor'],
  ['copy.json', { beforeShellExecution: [{ command: 'true' }] }, 'Cursor'],
  [
    '.github/hooks/guard.json',
    { PreToolUse: [{ type: 'command', command: 'true' }] },
    'GitHub Copilot',
  ],
  ['copy.json', { preToolUse: [{ type: 'command', bash: 'true' }] }, 'GitHub Copilot'],
  ['copy.json', { pre_run_command: [{ command: 'true' }] }, 'Windsurf'],
  ['.factory/settings.json', hooks, 'Factory Droid'],
])('%s with %j is refused as written for %s', async (name, theirs, title) => {
  await expect(plan(sandbox({ [name]: { version: 1, hooks: theirs } }), name)).rejects.toThrow(
    `${name} is written for ${title}, whose hooks can't be imported.`,
  );
});

test.each([`~/${CLAUDE}`, 'dotfiles/claude.json'])(
  "the user's linked settings, named as %s, go to the global file",
  async (name) => {
    const box = sandbox({ 'dotfiles/claude.json': { hooks } });
    const link = box.path(`~/${CLAUDE}`);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(box.path('dotfiles/claude.json'), link);
    expect(await plan(box, name)).toMatchObject({
      source: link,
      file: box.path(GLOBAL_HOOKS),
      hooks: [{ name: 'claude-user-01-true' }],
    });
  },
);

test.each([
  ["jq -r '.tool_input.file_path' | xargs npx prettier --write", 'prettier'],
  [
    `jq -r .tool_input.file_path | { read f; if echo "$f" | grep -q '\\.ts$'; then npx eslint "$f"; fi; }`,
    'eslint',
  ],
  [`jq -r '"\\(.tool_input.command)"' >> ~/.claude/bash-log.txt`, 'bash-log'],
  ["jq -r .tool_input.command | grep -qE 'rm\\s+-rf' && exit 2 || exit 0", 'rm-rf'],
  ['cd "$CLAUDE_PROJECT_DIR" && npm run lint 2>&1', 'npm-lint'],
  ['uv run ruff format', 'ruff-format'],
  ['echo "Run the tests before you stop"', 'run-the-tests-before'],
  ['"$CLAUDE_PROJECT_DIR"/hooks/check-style.sh --all', 'check-style'],
  ['jq .', 'jq'],
])('%s is named %s', async (command, slug) => {
  const box = sandbox({ [CLAUDE]: { hooks: { Stop: [group('', command)] } } });
  expect((await plan(box, CLAUDE)).hooks[0]!.name).toBe(`claude-01-${slug}`);
});

test('a hook that an earlier import named keeps its name, its place and its state', async () => {
  const stop = (...commands: string[]) => ({ Stop: commands.map((it) => group('', it)) });
  const { box } = await imported(stop('echo', 'date'));
  box.write({
    [WORKSPACE_HOOKS]: box.read(WORKSPACE_HOOKS).replace('"Stop"', '"enabled": false, "Stop"'),
    [CLAUDE]: { hooks: stop('echo "All done"', 'date') },
  });
  expect((await runImport(box, CLAUDE)).hooks).toMatchObject([
    { name: 'claude-01-echo', enabled: false },
    { name: 'claude-02-date', enabled: true },
  ]);
});

test.each([
  ['./plain.sh', 'is not executable'],
  ['no-such-program', 'is not on PATH'],
  ['"$CLAUDE_PLUGIN_ROOT/a.sh"', "doesn't set $CLAUDE_PLUGIN_ROOT"],
])("%s won't work, and so is not exact", async (command, says) => {
  const box = sandbox({
    [CLAUDE]: { hooks: { PreToolUse: [group('Bash', command)] } },
    'plain.sh': 'exit 2\n',
  });
  expect((await plan(box, CLAUDE)).hooks).toMatchObject([
    { fidelity: 'approximate', notes: [expect.stringContaining(says)] },
  ]);
});

test('hooks that the private settings turn off are pointed out', async () => {
  const box = sandbox({
    [CLAUDE]: { hooks },
    '.claude/settings.local.json': { disableAllHooks: true },
  });
  expect((await plan(box, CLAUDE)).warnings).toEqual([
    expect.stringContaining('turns all hooks off'),
  ]);
});
