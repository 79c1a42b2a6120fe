import { describe, expect, it } from 'vitest';
import {
  createTestFromTrace,
  findUntestedHandlers,
  formatFailure,
  getUntestedHooks,
  loadTestFile,
  runTests,
  saveTest,
  summarizeFailure,
  toTableLine,
  type JsonObject,
  type TestDefinition,
} from '../../../src/engine/index';
import { on, prints, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { runTestFile, script, testFile, TESTS } from './support';

const GUARD = {
  [WORKSPACE_HOOKS]: { audit: on('PreToolUse', 'true'), guard: on('PreToolUse', 'node guard.js') },
  '.agents/guard.js': script(
    `if (/"no"/.test(event.toolCall.args.CommandLine)) reply({ decision: 'deny', reason: 'No' });`,
  ),
};
const getFailures = async (box: Sandbox) => (await runTestFile(box)).map(summarizeFailure);

it('makes a test of each line of "commands", named after it and placed on it', async () => {
  const commands = { deny: ['echo "no"', 'echo yes'], pass: ['echo hello'] };
  const results = await runTestFile(sandbox({ ...GUARD, [TESTS]: { version: 1, commands } }));
  expect(results.map((it) => [it.test.name, it.test.line, summarizeFailure(it)])).toEqual([
    ['echo "no"', 5, ''],
    ['echo yes', 6, 'Expected the outcome "deny", but it was "pass".'],
    ['echo hello', 9, ''],
  ]);
});

it('takes any outcome of a list, and no other', async () => {
  const tests = testFile(
    { expect: { outcome: ['deny', 'pass'] } },
    { expect: { outcome: ['deny', 'ask'] } },
  );
  expect(await getFailures(sandbox({ ...GUARD, [TESTS]: tests }))).toEqual([
    '',
    'Expected the outcome "deny" or "ask", but it was "pass".',
  ]);
});

it('looks for text only in the stderr of the hooks that a test names', async () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { loud: on('PreToolUse', 'echo hi >&2'), quiet: on('PreToolUse', 'true') },
    [TESTS]: testFile(
      { expect: { stderrContains: 'hi' } },
      { expect: { stderrContains: 'hi', ran: ['quiet'] } },
    ),
  });
  expect(await getFailures(box)).toEqual([
    '',
    'Expected stderr to contain "hi", but it was empty.',
  ]);
});

describe('"before"', () => {
  const before = [{ event: 'PostToolUse' }];
  const reader = on('PreToolUse', 'test ! -e "$HOOKBENCH_SCRATCH/note"');

  it('shares its scratch folder with its test alone, and counts as testing a hook', async () => {
    const writer = on('PostToolUse', 'touch "$HOOKBENCH_SCRATCH/note"');
    const box = sandbox({
      [WORKSPACE_HOOKS]: { reader, writer, idle: on('Stop', 'true') },
      [TESTS]: testFile(
        { before, expect: { outcome: 'blocked' } },
        { expect: { outcome: 'pass' } },
      ),
    });
    const results = await runTestFile(box);
    expect(results.map(summarizeFailure)).toEqual(['', '']);
    expect(getUntestedHooks(results)).toEqual(['idle']);
    const untested = findUntestedHandlers(await box.load(), [results[0]!.file]);
    expect(untested.map(({ hook }) => hook.name)).toEqual(['idle']);
  });

  it('shows a crash in it, whether the test passes or fails', async () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: { reader, writer: on('PostToolUse', 'echo oops >&2; exit 1') },
      [TESTS]: testFile(...['pass', 'blocked'].map((outcome) => ({ before, expect: { outcome } }))),
    });
    const [passed, failed] = await runTestFile(box);
    expect(passed!.warnings).toMatchObject([{ text: expect.stringContaining('in "before"') }]);
    expect(formatFailure(failed!, box.context())).toMatch(/Before.*oops.*Payload sent/s);
  });
});

it('runs tests of several files at once, each in its own scratch folder', async () => {
  const meet = `cd "$HOME"; touch "met-$$"; until [ "$(ls met-* | wc -l)" -ge 2 ]; do sleep 0.05; done; mkdir "$HOOKBENCH_SCRATCH/mine"`;
  const names = ['a', 'b'];
  const box = sandbox({
    [WORKSPACE_HOOKS]: { meet: on('PreToolUse', meet) },
    ...Object.fromEntries(names.map((name) => [name, { version: 1, commands: { pass: [name] } }])),
  });
  const files = await Promise.all(names.map((name) => loadTestFile(box.path(name), box.context())));
  const seen = [];
  for await (const result of runTests(files, box.context(), { jobs: 2 }))
    seen.push(result.test.name + summarizeFailure(result));
  expect(seen).toEqual(names);
});

describe('saving', () => {
  const NO = { toolCall: { args: { CommandLine: 'echo "no"' } } };
  const createTest = async (box: Sandbox, payload: JsonObject) =>
    createTestFromTrace(await replaySample(box, 'PreToolUse', { payload }), await box.load());

  it('pins only the deciding hook', async () => {
    const box = sandbox(GUARD);
    const tests = [await createTest(box, NO), await createTest(box, {})];
    expect(tests.map((test) => test.expect)).toEqual([
      { outcome: 'deny', reasonContains: 'No', ran: ['guard'] },
      { outcome: 'pass' },
    ]);
    await saveTest(box.path(TESTS), ...tests);
    box.write({ [WORKSPACE_HOOKS]: { guard: GUARD[WORKSPACE_HOOKS].guard } });
    expect(await getFailures(box)).toEqual(['', '']);
  });

  it("leaves out another hook's message, and keeps the deciding hook's", async () => {
    const says = (userMessage: string, more = {}) =>
      on('PostInvocation', prints({ injectSteps: [{ userMessage }], ...more }));
    const box = sandbox({
      [WORKSPACE_HOOKS]: {
        chatty: says('A much longer message'),
        ender: says('Bye', { terminationBehavior: 'terminate' }),
      },
    });
    const trace = await replaySample(box, 'PostInvocation');
    expect((await createTestFromTrace(trace, await box.load())).expect).toEqual({
      outcome: 'terminate',
      injectedContains: 'Bye',
      ran: ['ender'],
    });
  });

  it('makes a line of a plain command, and of nothing else', async () => {
    const box = sandbox(GUARD);
    const toLine = (test: TestDefinition) => toTableLine(test, box.context());
    const plain = await createTest(box, NO);
    expect(toLine(plain)).toEqual({ command: 'echo "no"', outcome: 'deny' });
    expect(toLine({ ...plain, expect: { outcome: 'pass', args: { a: 1 } } })).toBeNull();
    for (const args of [{ CommandLine: 'ls', Cwd: '/srv' }, { CommandLine: 'a\nb' }])
      expect(toLine(await createTest(box, { toolCall: { args } }))).toBeNull();
  });

  it('lists a command once, under its latest outcome', async () => {
    const box = sandbox();
    const lines = (outcome: 'deny' | 'pass', ...commands: string[]) =>
      commands.map((command) => ({ command, outcome }));
    await saveTest(box.path(TESTS), ...lines('deny', 'a', 'b', 'a'));
    await saveTest(box.path(TESTS), ...lines('pass', 'b', 'c'));
    const expected = { version: 1, commands: { deny: ['a'], pass: ['b', 'c'] } };
    expect(box.read(TESTS)).toBe(`${JSON.stringify(expected, null, 2)}\n`);
  });
});
