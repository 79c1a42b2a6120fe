import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import Ajv from 'ajv';
import type { Log, Run } from 'sarif';
import { expect, test } from 'vitest';
import { hookbench } from '../support/cli';
import { GLOBAL_HOOKS, on, prints, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';

const SCHEMA = require.resolve('@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json');
const DRAFT = require.resolve('ajv/lib/refs/json-schema-draft-04.json');
const readSchema = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
const validate = new Ajv({ format: 'full', schemaId: 'auto' })
  .addMetaSchema(readSchema(DRAFT))
  .compile(readSchema(SCHEMA));

const APP = 'packages/my app, 100%';
const BROKEN = { guard: on('PreToolUse', './gone.sh') };
const THEIRS = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } };
const REPOSITORY = {
  '.git/HEAD': '',
  [`${APP}/${WORKSPACE_HOOKS}`]: BROKEN,
  [`${APP}/.claude/settings.json`]: THEIRS,
  [GLOBAL_HOOKS]: { mine: on('Stop', './gone.sh') },
};

/** The lines that GitHub's runner would take for commands. */
const getCommands = (log: string) => log.split(/\r\n?|\n/).filter((it) => /^\s*::|##\[/.test(it));

function readRun(stdout: string): Run {
  const log = JSON.parse(stdout) as Log;
  expect(validate(log) ? [] : validate.errors).toEqual([]);
  expect(validate({ ...log, runs: [{ ...log.runs[0], results: [{ level: 'hint' }] }] })).toBe(
    false,
  );
  return log.runs[0]!;
}

test('annotations name files from the root of the repository, from a subfolder too', () => {
  const box = sandbox(REPOSITORY);
  const { status, stdout } = hookbench({ ...box, workspace: box.path(APP) }, [
    'check',
    '--format',
    'github',
  ]);
  expect(status).toBe(1);
  expect(getCommands(stdout).sort()).toEqual([
    expect.stringMatching(
      /^::error file=packages\/my app%2C 100%25\/\.agents\/hooks\.json,line=\d+,col=\d+,title=[a-z-]+::.*gone\.sh/,
    ),
    expect.stringMatching(/^::error title=[a-z-]+::~\/\.gemini\/config\/hooks\.json:\d+: /),
    expect.stringMatching(
      /^::notice file=packages\/.*settings\.json,title=Not checked::.*Claude Code/,
    ),
  ]);
  expect(stdout).toContain('2 errors in 2 files');
});

test('SARIF is valid, and has each finding, its rule and what was not checked', () => {
  const box = sandbox(REPOSITORY);
  const inApp = { ...box, workspace: box.path(APP) };
  const { status, stdout } = hookbench(inApp, ['check', '--format', 'sarif']);
  const { results = [], tool, invocations } = readRun(stdout);
  expect(status).toBe(1);
  const { files } = hookbench(inApp, ['check', '--format', 'json']).json();
  const [{ rule, line, column }] = files.find(({ path }: { path: string }) =>
    path.includes(APP),
  ).findings;
  expect(results.map(({ locations }) => locations?.[0]?.physicalLocation)).toEqual(
    expect.arrayContaining([
      {
        artifactLocation: { uri: 'packages/my%20app%2C%20100%25/.agents/hooks.json' },
        region: { startLine: line, startColumn: column },
      },
      expect.objectContaining({
        artifactLocation: { uri: pathToFileURL(box.path(GLOBAL_HOOKS)).href },
      }),
    ]),
  );
  expect(results).toMatchObject([{ level: 'error', ruleId: rule }, { level: 'error' }]);
  expect(tool.driver.rules?.[results[0]!.ruleIndex!]?.id).toBe(rule);
  expect(invocations?.[0]?.toolExecutionNotifications).toMatchObject([
    { level: 'note', message: { text: expect.stringContaining('.claude/settings.json') } },
  ]);
});

test('SARIF is all that --fix prints', () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: '{"a": {"Stop": [{"command": "true"}]},}' });
  expect(readRun(hookbench(box, ['check', '--fix', '--format', 'sarif']).stdout).results).toEqual(
    [],
  );
});

test('probe has both formats', () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { noisy: on('PreToolUse', 'echo hello', 'run_command') },
  });
  const [result] = readRun(hookbench(box, ['probe', '--format', 'sarif']).stdout).results ?? [];
  const { status, stdout } = hookbench(box, ['probe', '--format', 'github']);
  expect(status).toBe(1);
  expect(getCommands(stdout)[0]).toMatch(`::error file=.agents/hooks.json,`);
  expect(getCommands(stdout)[0]).toMatch(`title=${result?.ruleId}::`);
});

test("a failed test and a broken file are annotated, and a hook's text is no command", () => {
  const reason = '50%0A\n::notice::reason';
  const command = `printf '::notice::stderr\\n ##[group]x\\n' >&2; ${prints({ decision: 'deny', reason })}`;
  const box = sandbox({
    [WORKSPACE_HOOKS]: { guard: on('PreToolUse', command) },
    '.agents/hook-tests/a.json': {
      version: 1,
      tests: [{ name: 'a::b, c\n::d', event: 'PreToolUse', expect: { outcome: 'pass' } }],
    },
    '.agents/hook-tests/b.json': '{',
  });
  const { status, stdout, stderr } = hookbench(box, ['test', '--format', 'github']);
  expect(status).toBe(2);
  expect(stdout).toContain('notice::stderr');
  expect(getCommands(stdout + stderr)).toEqual([
    expect.stringMatching(/^::error file=\.agents\/hook-tests\/b\.json,line=1,/),
    expect.stringMatching(
      /^::error file=\S+a\.json,line=4,col=\d+,title=a%3A%3Ab%2C c\\n%3A%3Ad::.*deny/,
    ),
  ]);
});

test.each([
  ['check --json --format sarif', 'ask for different output'],
  ['test --format sarif', 'text, json, github'],
])('%s is refused', (line, message) => {
  expect(hookbench(sandbox(), line.split(' '))).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});
