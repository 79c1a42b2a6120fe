// The fixture is the bridge that the first release installed, with two imported sources.

import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import {
  applyEdit,
  createSampleEvent,
  findHook,
  getHandlers,
  getSystem,
  getTransferTargets,
  planTransfer,
  ReplaySession,
} from '../../../src/engine/index';
import { applyImport, packPlugin, planImport } from '../../../src/engine/systems/antigravity/index';
import { BRIDGE_VERSION } from '../../../src/runtime/bridge/formats';
import { parseRuntimeVersion } from '../../../src/runtime/header';
import { WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';
import {
  CLAUDE,
  getFindings,
  group,
  moveWorkspace,
  runCommand,
  runImport,
  getSentInputs,
  snapshotFolder,
} from './support';

const FIXTURE = join(__dirname, '../../fixtures/bridge-v1');
const BRIDGE = '.agents/hookbench-bridge';
const GUARD = 'echo "Ask first." >&2; exit 2';
const DENIED = { outcome: 'deny', reason: 'Ask first.', steps: [{ label: GUARD }] };

function installVersion1() {
  const box = sandbox({
    [CLAUDE]: { hooks: { PreToolUse: [group('Bash', GUARD, { if: 'Bash(git *)' })] } },
  });
  cpSync(FIXTURE, box.path('.agents'), { recursive: true });
  return box;
}

const listBridge = (box: Sandbox, folder = BRIDGE) => readdirSync(box.path(folder)).sort();

test('it is listed by its original commands, and passes check', async () => {
  const box = installVersion1();
  expect(getHandlers((await box.load()).files).map(({ handler }) => handler.label)).toEqual([
    GUARD,
    'echo "Lint failed." >&2; exit 2',
    expect.stringContaining('to the model'),
  ]);
  expect(await getFindings(box)).toMatchObject([{ rule: 'outdated-runtime', severity: 'hint' }]);
});

test('a replay shows its exchanges and notes, also after the project has moved', async () => {
  const box = installVersion1();
  const clone = moveWorkspace(box);
  const trace = await runCommand(box, 'git push', clone);
  expect(trace).toMatchObject(DENIED);
  expect(getSentInputs(trace)).toMatchObject([{ tool_name: 'Bash', cwd: clone }]);
  expect(trace.steps[0]!.details[1]!.text).toBe('exit 2\nstderr: Ask first.');
  expect((await runCommand(box, 'ls', clone)).steps[0]!.notes).toMatchObject([
    { code: 'bridged-script', level: 'info' },
  ]);
});

test('its hooks are not moved to a file that has no bridge', async () => {
  const set = await installVersion1().load();
  const hook = findHook(set, 'claude-01-echo');
  const source = { hook, file: set.files.find(({ path }) => path === hook.file)! };
  const to = getTransferTargets(source, set)[0]!;
  await expect(planTransfer(source, { kind: 'move', to, as: hook.name }, set)).rejects.toThrow(
    'bridge',
  );
});

test('its hooks are packed with the current bridge, and it stays as it is', async () => {
  const box = installVersion1();
  const before = snapshotFolder(box.workspace);
  const set = await box.load();
  const plugin = '~/.gemini/config/plugins/kit';
  await packPlugin([findHook(set, 'claude-01-echo')], box.path(plugin), set);
  expect(snapshotFolder(box.workspace)).toEqual(before);
  expect(listBridge(box, `${plugin}/.antigravity-plugin/hookbench-bridge`)).toEqual([
    'run.mjs',
    'sources',
  ]);
  rmSync(box.path('.agents'), { recursive: true });
  expect(await runCommand(box, 'git push')).toMatchObject(DENIED);
});

test('the next import replaces it, and touches no other file', async () => {
  const box = installVersion1();
  box.write({ [`${BRIDGE}/mine.mjs`]: '', [`${BRIDGE}/README.md`]: '' });
  await runImport(box, CLAUDE);
  expect(listBridge(box)).toEqual(['README.md', 'mine.mjs', 'run.mjs', 'sources']);
  expect(parseRuntimeVersion('bridge', box.read(`${BRIDGE}/run.mjs`))).toBe(BRIDGE_VERSION);
  for (const name of ['hooks.json', 'hookbench-bridge/sources/gemini.json']) {
    expect(box.read(`.agents/${name}`)).toBe(readFileSync(join(FIXTURE, name), 'utf8'));
  }
  expect(await runCommand(box, 'git push')).toMatchObject(DENIED);

  // From now on, these names are free for the user.
  box.write({ [`${BRIDGE}/notes.mjs`]: '', [`${BRIDGE}/mapping.json`]: { version: 1 } });
  expect((await runImport(box, CLAUDE)).changes).toEqual([]);
});

test('undoing that import restores it byte for byte', async () => {
  const box = installVersion1();
  const before = snapshotFolder(box.workspace);
  const undo = await applyImport(await planImport({ path: box.path(CLAUDE) }, box.context()));
  expect(listBridge(box)).toEqual(['run.mjs', 'sources']);
  await applyEdit(undo);
  expect(snapshotFolder(box.workspace)).toEqual(before);
});

test("another source's hooks work before and after, and lose no waiting feedback", async () => {
  const box = installVersion1();
  const set = await box.load();
  const session = new ReplaySession(set);
  onTestFinished(() => session.close());
  const replay = (name: string, tool: string | null = null) =>
    session.replay(createSampleEvent(getSystem('antigravity'), name, tool, set.context));
  const feedback = [{ userMessage: 'Lint failed.' }];
  await replay('PostToolUse', 'write_file');
  await runImport(box, CLAUDE);
  expect((await replay('PreInvocation')).injected).toEqual(feedback);
  await replay('PostToolUse', 'write_file');
  expect((await replay('PreInvocation')).injected).toEqual(feedback);
});

test('it is removed with its last source', async () => {
  const box = installVersion1();
  rmSync(box.path(`${BRIDGE}/sources/gemini.json`));
  const { 'claude-01-echo': hook } = JSON.parse(box.read(WORKSPACE_HOOKS));
  box.write({ [WORKSPACE_HOOKS]: { 'claude-01-echo': hook }, [CLAUDE]: {} });
  await runImport(box, CLAUDE);
  expect(existsSync(box.path(BRIDGE))).toBe(false);
});
