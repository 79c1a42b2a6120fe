import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import {
  summarizeFailure,
  findUntestedHandlers,
  loadTestFile,
  probeHooks,
  resolveTestFiles,
  runTests,
} from '../../../src/engine/index';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { hasFailingTest } from './support';

const EXAMPLES = join(__dirname, '../../../examples');

function copyOf(example: string) {
  const box = sandbox();
  cpSync(join(EXAMPLES, example), box.workspace, { recursive: true });
  return box;
}

function filesIn(box: Sandbox) {
  return Promise.all(
    resolveTestFiles(box.workspace).map((path) => loadTestFile(path, box.context())),
  );
}

/** The SDK's tests need its package, so they are run with the SDK's other tests. */
async function failuresIn(box: Sandbox) {
  const files = await filesIn(box);
  expect(files.flatMap(({ error }) => error ?? [])).toEqual([]);
  expect(files.flatMap(({ tests }) => tests)).not.toEqual([]);
  const runnable = files.map((file) => ({
    ...file,
    tests: file.tests.filter(({ system }) => system !== 'sdk'),
  }));
  const failures: Record<string, string> = {};
  for await (const result of runTests(runnable, box.context({ workspaceOnly: true }))) {
    if (result.failures.length > 0) failures[result.test.name] = summarizeFailure(result);
  }
  return failures;
}

const workspaces = readdirSync(EXAMPLES, { withFileTypes: true }).filter(
  (entry) => entry.isDirectory() && readdirSync(join(EXAMPLES, entry.name)).includes('.agents'),
);

it.each(workspaces.map(({ name }) => name))('the tests of %s pass', async (example) => {
  expect(await failuresIn(copyOf(example))).toEqual({});
});

it("the guarded project's tests reach every hook, and a probe finds nothing", async () => {
  const box = copyOf('guarded-project');
  const set = await box.load({ ignoredRules: ['slow'] });
  expect(findUntestedHandlers(set, await filesIn(box))).toEqual([]);
  expect(await probeHooks(set)).toMatchObject([{ findings: [] }]);
});

it.each([
  ['guarded-project', '.agents/hooks'],
  ['team-hooks', '.agents/gg'],
])('emptying any script of %s fails its tests', async (example, folder) => {
  const names = readdirSync(join(EXAMPLES, example, folder)).filter((it) => it.endsWith('.mjs'));
  expect(names).not.toEqual([]);
  for (const name of names) {
    const box = copyOf(example);
    box.write({ [`${folder}/${name}`]: '' });
    expect(await hasFailingTest(box), name).toBe(true);
  }
});

it('they fail when its guard reads an argument by the wrong name', async () => {
  const box = copyOf('guarded-project');
  const guard = '.agents/hooks/no-force-push.mjs';
  box.write({ [guard]: box.read(guard).replace('args.CommandLine', 'args.command') });
  expect(await failuresIn(box)).toMatchObject({
    'refuses a force push': expect.stringContaining(
      'Expected the outcome "deny", but it was "pass".',
    ),
  });
});
