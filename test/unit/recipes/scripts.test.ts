import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, statSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listRecipes, suggestCommands } from '../../../src/engine/systems/antigravity/index';
import { isRunning, waitForPid } from '../../support/processes';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { add } from './support';

function run(box: Sandbox, script: string, event: string, input: string, env = {}) {
  return spawnSync(process.execPath, [script, event], {
    input,
    env: { ...box.env, ...env },
    cwd: box.path('.agents'),
    encoding: 'utf8',
  });
}

function start(box: Sandbox, script: string, event: string, payload: object) {
  const child = spawn(process.execPath, [script, event], { env: box.env });
  onTestFinished(() => void child.kill());
  child.stdin.write(JSON.stringify({ workspacePaths: [box.workspace], ...payload }));
  return child;
}

test('every folder in assets/recipes is offered', () => {
  const names = listRecipes().map(({ name }) => name);
  expect([...names, 'parts'].sort()).toEqual(readdirSync('assets/recipes').sort());
});

test.each(listRecipes().filter(({ hasPolicy }) => !hasPolicy))(
  '$name stays neutral on a payload with nothing in it',
  async ({ name, runs, handlers }) => {
    const box = sandbox();
    const { script } = await add(box, name, runs && 'false');
    for (const { event } of handlers) {
      expect(run(box, script, event, '{"toolCall":null}')).toMatchObject({
        status: 0,
        stdout: '',
        stderr: '',
      });
    }
  },
);

test('a script answers a long payload, and exits, while its stdin is still open', async () => {
  const box = sandbox();
  const { script } = await add(box, 'verify-before-stop', 'false');
  const child = start(box, script, 'Stop', { lastUserInput: 'é'.repeat(200_000) });
  const [reply, [status]] = await Promise.all([text(child.stdout), once(child, 'exit')]);
  expect([JSON.parse(reply).decision, status]).toEqual(['continue', 0]);
});

test('telemetry that cannot write does not block the call', async () => {
  const box = sandbox({ blocked: '' });
  const telemetry = await add(box, 'telemetry');
  const result = run(box, telemetry.script, 'PreToolUse', '{}', {
    XDG_STATE_HOME: box.path('blocked'),
  });
  expect(result).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringContaining('ENOTDIR'),
  });
});

test("outside a replay, state is in the home folder, for the user's eyes only", async () => {
  const box = sandbox();
  run(box, (await add(box, 'telemetry')).script, 'Stop', '{}');
  const folder = '~/.local/state/hookbench-recipes/telemetry';
  const modes = [folder, `${folder}/events.jsonl`].map(
    (name) => statSync(box.path(name)).mode & 0o777,
  );
  expect(modes).toEqual([0o700, 0o600]);
});

test('the tests end when Antigravity kills the hook', async () => {
  const box = sandbox();
  const { script } = await add(box, 'verify-before-stop', 'sleep 600 & echo $! > pid; wait');
  const child = start(box, script, 'Stop', {});
  const pid = await waitForPid(box.path('pid'));
  child.kill('SIGKILL');
  await vi.waitFor(() => expect(isRunning(pid)).toBe(false), 30_000);
});

test.each([
  [{ 'package.json': { scripts: { lint: 'x', test: 'y' } } }, 'npm run lint -- {file}', 'npm test'],
  [
    {
      'package.json': '\uFEFF{"scripts":{"test":"y"},"devDependencies":{"eslint":"9"}}',
      'pnpm-lock.yaml': '',
    },
    'npx --no-install eslint {file}',
    'pnpm test',
  ],
  [
    { 'package.json': { scripts: { test: 'echo "Error: no test specified" && exit 1' } } },
    undefined,
    undefined,
  ],
  [{ 'package.json': 'null' }, undefined, undefined],
  [
    { 'pyproject.toml': '[tool.ruff]\r\n[tool.pytest.ini_options]\r\n', 'uv.lock': '' },
    'uv run ruff check {file}',
    'uv run pytest',
  ],
  [{ 'pyproject.toml': '[project]\nname = "app"\n' }, 'ruff check {file}', 'pytest'],
  [{ 'pyproject.toml': '# no ruff\ndev = ["pylint"]' }, 'pylint {file}', 'pytest'],
  [{ 'go.mod': 'module a' }, 'go vet {folder}', 'go test ./...'],
  [{ 'Cargo.toml': '' }, 'cargo clippy --quiet -- -D warnings', 'cargo test'],
])('%j suggests %s and %s', (files, lint, tests) => {
  const { workspace } = sandbox(files);
  const likeliest = (['lint', 'test'] as const).map(
    (kind) => suggestCommands(kind, workspace)[0]?.command,
  );
  expect(likeliest).toEqual([lint, tests]);
});
