import { expect, it } from 'vitest';
import { summarizeFailure } from '../../../src/engine/index';
import { GLOBAL_HOOKS, on, prints, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';
import { runTestFile, testFile, TESTS } from './support';

const DENY = prints({ decision: 'deny', reason: 'No force pushes' });
const HOOKS = {
  guard: on('PreToolUse', DENY, { matcher: 'run_command' }),
  rewrite: on('PreToolUse', prints({ decision: 'allow', overwrite: { Opts: { a: 1, b: [2] } } })),
  greet: on(
    'SessionStart',
    prints({ injectSteps: [{ systemMessage: { systemMessage: 'Say "hi"' } }] }),
  ),
  lint: on('PostToolUse', 'exit 1'),
};
const READ = { payload: { toolCall: { name: 'read_file' } } };

it.each<[object, object, string]>([
  [{}, { outcome: 'deny', reasonContains: 'force', ran: ['guard'], notRan: ['rewrite'] }, ''],
  [{}, { outcome: 'pass' }, 'Expected the outcome "pass", but it was "deny".'],
  [{}, { reasonContains: 'sudo' }, 'but it was "No force pushes"'],
  [{}, { ran: ['rewrite'] }, 'it was skipped. "guard" had already ended the chain'],
  [{}, { ran: ['gaurd'] }, 'no PreToolUse hook has that name'],
  [{}, { notRan: ['guard'] }, 'not to run, but it ran'],
  [{}, { notRan: ['gaurd'] }, 'can never fail'],
  [{ event: 'stop' }, { outcome: 'stop' }, 'has no hooks here. Did you mean "Stop"?'],
  [READ, { args: { Opts: { a: 1 }, Path: '${workspace}/README.md' } }, ''],
  [READ, { args: { Opts: { b: [] } } }, 'Expected the arguments to include'],
  [READ, { args: { Missing: null } }, 'Expected the arguments to include'],
  [{ event: 'SessionStart' }, { injectedContains: 'Say "hi"' }, ''],
  [{ event: 'SessionStart' }, { injectedContains: 'systemMessage' }, 'Expected an injected step'],
  [{ event: 'PostToolUse' }, { succeeded: ['lint'] }, 'its status was "failed"'],
])('checks %j against %j', async (test, expected, words) => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: HOOKS,
    [TESTS]: testFile({ ...test, expect: expected }),
  });
  const [message] = (await runTestFile(box)).map(summarizeFailure);
  if (words) expect(message).toContain(words);
  else expect(message).toBe('');
});

it.each<[object, string[]]>([
  [{ ...READ }, ['No hook ran for "read_file". If that is intended']],
  [{ ...READ, expect: { notRan: ['quiet'] } }, []],
  [{ payload: { toolCall: { name: 'run_comand' } } }, ['Did you mean "run_command"?']],
  [{ payload: { toolcall: { name: 'read_file' } } }, ['Did you mean "toolCall"?']],
  [{ event: 'PostToolUse' }, ['expect "succeeded": ["lint"]']],
  [{}, []],
])('says when the pass of %j proves little', async (test, words) => {
  const quiet = on('PreToolUse', 'true', { matcher: 'run_command' });
  const box = sandbox({
    [WORKSPACE_HOOKS]: { quiet, lint: HOOKS.lint },
    [TESTS]: testFile({ expect: { outcome: 'pass' }, ...test }),
  });
  expect(await runTestFile(box)).toMatchObject([
    { failures: [], warnings: words.map((text) => ({ text: expect.stringContaining(text) })) },
  ]);
});

it("merges the payload over its tool's sample", async () => {
  const payload = { toolCall: { name: 'write_file', args: { Path: '${workspace}/.env' } } };
  const box = sandbox({ [TESTS]: testFile({ payload, expect: { outcome: 'pass' } }) });
  const [result] = await runTestFile(box);
  expect(result?.trace?.args).toEqual({ Path: `${box.workspace}/.env`, Content: 'hello\n' });
  expect(result?.trace?.payload.workspacePaths).toEqual([box.workspace]);
});

it("fails a test that expects a pass when the hooks don't load", async () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { version: 1, ...HOOKS },
    [TESTS]: testFile(
      { expect: { outcome: 'pass' } },
      { event: 'Stop', expect: { outcome: 'stop' } },
    ),
  });
  const failure = expect.stringContaining("hooks.json doesn't load");
  expect((await runTestFile(box)).map(summarizeFailure)).toEqual([failure, failure]);
});

it("leaves out the user's hooks and plugin switches unless asked", async () => {
  const box = sandbox({
    [GLOBAL_HOOKS]: { mine: on('PreToolUse', 'true') },
    '~/.gemini/config/config.json': { plugins: { team: { enabled: false } } },
    '.agents/plugins/team/plugin.json': { name: 'team' },
    '.agents/plugins/team/hooks.json': { shared: on('PreToolUse', 'true') },
    [TESTS]: testFile({ expect: { ran: ['shared'], notRan: ['mine'] } }),
  });
  expect((await runTestFile(box))[0]?.failures).toHaveLength(0);
  expect((await runTestFile(box, { workspaceOnly: false }))[0]?.failures).toHaveLength(2);
});

it("keeps one test's scratch state from the next", async () => {
  const once = `cd "$HOOKBENCH_SCRATCH"; [ -e seen ] && ${DENY}; touch seen`;
  const test = { expect: { outcome: 'pass' } };
  const box = sandbox({
    [WORKSPACE_HOOKS]: { once: on('PreToolUse', once) },
    [TESTS]: testFile(test, test),
  });
  expect((await runTestFile(box)).map(summarizeFailure)).toEqual(['', '']);
});
