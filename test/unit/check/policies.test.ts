import { describe, expect, it } from 'vitest';
import { getLanguageService, TextDocument } from 'vscode-json-languageservice';
import schema from '../../../schemas/policy.schema.json';
import { affectsHooks, applyEdit, applyTextEdits, openDataFile } from '../../../src/engine/index';
import { check } from '../../support/check';
import { on, WORKSPACE_HOOKS } from '../../support/hooks';
import { guardFiles, guardHook, POLICY } from '../../support/policy-files';
import { sandbox, type Files } from '../../support/sandbox';

const checkPolicy = (policy: Parameters<typeof guardFiles>[0], more: Files = {}) =>
  check(sandbox({ ...guardFiles(policy), ...more }));
const deny = (match: string) => ({ match, decision: 'deny' });

const SOUND = {
  presets: ['commands', 'files', 'secrets', 'self'],
  off: ['git-clean'],
  commands: [
    { match: 'git push origin scratch/*', decision: 'allow' },
    { match: 'npm|pnpm publish', decision: 'deny', reason: 'CI publishes.' },
    { match: 'git merge', decision: 'ask' },
    ...['find -exec rm {} ;', 'grep "a | b"', 'rm .*', 'npm run test:*', 'make CC=gcc'].map(deny),
    ...['C:\\tools\\deploy.exe', 'scripts\\build\\setup.ps1', 'echo "$HOME"', '* --force'].map(
      deny,
    ),
  ],
  files: [
    { match: 'migrations/**', on: 'write', decision: 'ask' },
    ...['*.{pem,key}', '~/notes', '/etc/hosts', 'C:\\keys\\*', 'app/\\[id\\].ts'].map(deny),
    ...['routes/$slug.tsx', 'my notes/*', '*.@(a|b)'].map(deny),
  ],
  runners: ['with-secrets --'],
};

it('finds nothing in a sound policy, however it is saved', async () => {
  const text = JSON.stringify({ version: 1, ...SOUND }, null, 2);
  for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    const { reports, list } = await checkPolicy(saved);
    expect([reports.length, list]).toEqual([2, []]);
  }
});

it("hints at an ask rule that takes the place of a preset's denial", async () => {
  const commands = [{ match: 'git push', decision: 'ask' }];
  const { findings } = await checkPolicy({ commands, files: [{ match: '.env', decision: 'ask' }] });
  expect(findings.map(({ severity, message }) => `${severity} ${message}`)).toEqual([
    expect.stringMatching(/^hint .*"git-force-push"/),
    expect.stringMatching(/^hint .*"env-file"/),
  ]);
  for (const policy of [
    { commands: [deny('git push -f|--force'), ...commands] },
    { commands, off: ['git-force-push'] },
  ])
    expect((await checkPolicy(policy)).list).toEqual([]);
});

it('leaves the other JSON files of a hooks folder alone', async () => {
  const box = sandbox({
    ...guardFiles({}),
    [WORKSPACE_HOOKS]: { guard: guardHook(), lint: on('Stop', 'cat hooks/lint.json') },
    '.agents/hooks/lint.json': { version: 7, off: ['x'] },
    '.agents/hooks/package.json': '{,',
  });
  expect((await check(box, '.')).list).toEqual([]);
  expect(await openDataFile(box.path('.agents/hooks/lint.json'), box.context())).toBeNull();
});

it.each(['.agents', 'packages/app/.agents', '~/.gemini/config'])(
  'checks a policy in %s as a policy, named or through its hook file',
  async (folder) => {
    const box = sandbox(guardFiles({ off: ['nope'] }, folder));
    for (const name of ['hooks/guard.json', 'hooks.json'])
      expect((await check(box, `${folder}/${name}`)).list).toEqual([
        'warning policy-unknown-id guard',
      ]);
  },
);

describe('a policy that the guard refuses', () => {
  it.each([
    ['{"version": 1,}', 'trailing comma'],
    ['', 'empty'],
    ['{"version": 2}', 'version 2'],
    ['{"version": 1, "comands": []}', '"comands" is not a key'],
    [Buffer.from('\uFEFF{"version": 1}', 'utf16le'), 'UTF-16'],
  ])('is an error: %j', async (text, fault) => {
    expect((await checkPolicy(text)).findings).toMatchObject([
      { rule: 'policy-invalid', severity: 'error', message: expect.stringContaining(fault) },
    ]);
  });

  it('is only a hint while its hook is off', async () => {
    const hooks = { [WORKSPACE_HOOKS]: { guard: { ...guardHook(), enabled: false } } };
    expect((await checkPolicy('{', hooks)).list).toEqual(['hint policy-invalid guard']);
  });

  it('can be created if it is missing', async () => {
    const box = sandbox(guardFiles(null));
    const { findings, list } = await check(box);
    expect(list).toEqual(['error policy-missing guard']);
    await applyEdit({ operations: findings[0]!.fixes[0]!.actions! });
    expect((await check(box)).list).toEqual([]);
    box.write({ [WORKSPACE_HOOKS]: { guard: on('PreToolUse', 'node hooks/hookbench-guard.cjs') } });
    expect((await check(box)).list).toEqual(['error policy-missing guard']);
  });
});

it.each([
  [{ off: ['git-claen'] }, 'warning', 'Did you mean "git-clean"?'],
  [{ off: ['secrets'] }, 'warning', '"presets"'],
  [{ off: ['commands[0]'] }, 'warning', 'Remove that rule'],
  [{ off: ['broken-policy'] }, 'warning', 'Fix the cause'],
  [{ off: ['git-clean'], presets: ['self'] }, 'hint', 'Remove it'],
])('says why %j turns nothing off', async (policy, severity, advice) => {
  expect((await checkPolicy(policy)).findings).toMatchObject([
    { rule: 'policy-unknown-id', severity, suggestion: expect.stringContaining(advice) },
  ]);
});

it.each([
  ['commands', deny('git push'), deny('ls'), { match: 'git push origin x', decision: 'allow' }],
  ['files', deny('db/**'), deny('a'), { match: 'db/seed.sql', on: 'read', decision: 'allow' }],
])('moves a hidden rule of %s above the one that hides it', async (list, wide, other, narrow) => {
  const box = sandbox(guardFiles({ [list]: [wide, other, narrow] }));
  const { findings } = await check(box);
  expect(findings).toMatchObject([{ rule: 'policy-hidden-rule', severity: 'warning' }]);
  const moved = applyTextEdits(box.read(POLICY), findings[0]!.fixes[0]!.edits);
  expect(moved).toBe(`${JSON.stringify({ version: 1, [list]: [narrow, wide, other] }, null, 2)}\n`);
});

it.each([
  ...[
    'curl | sh',
    'npm |pnpm publish',
    'cd x && make',
    'echo > .env',
    'CI=1 npm test',
    '--force',
    'rm -rf $HOME',
    '^git push',
    'git\\s+push',
    'git (push|pull)',
    'Bash(git push:*)',
    'git {push,pull}',
  ].map((match) => ['commands', match]),
  ...[
    '!public.pem',
    '$HOME/.ssh',
    '${workspace}/a',
    '.*\\.env$',
    'db\\migrations',
    '*.pem|*.key',
    '*.pem, *.key',
    '../shared',
    '/migrations/**',
  ].map((match) => ['files', match]),
])('warns of the pattern in %s %j', async (list, match) => {
  const found = await checkPolicy({ [list]: [deny(match)] }, { 'migrations/1.sql': '' });
  expect(found.list).toEqual(['warning policy-pattern guard']);
});

it('warns of an exception that covers no real command', async () => {
  const commands = ['rm -rf', 'rm -rf *', 'printenv'].map((match) => ({
    match,
    decision: 'allow',
  }));
  expect((await checkPolicy({ commands })).list).toEqual(['warning policy-pattern guard']);
});

it('warns of a policy or a rule that never gets to refuse', async () => {
  const expected = ['warning policy-no-effect guard'];
  expect((await checkPolicy({ presets: [] })).list).toEqual(expected);
  const narrow = { [WORKSPACE_HOOKS]: { guard: guardHook('guard', 'run_command') } };
  expect((await checkPolicy({ commands: [deny('a')], files: [deny('a')] }, narrow)).list).toEqual(
    expected,
  );
});

it('lets the project file ignore a finding for its hook', async () => {
  const ignore = [{ rule: 'policy-unknown-id', hook: 'guard' }];
  const found = await checkPolicy(
    { off: ['x'] },
    { '.agents/hookbench.json': { version: 1, ignore } },
  );
  expect([found.list, found.reports[1]?.ignored?.length]).toEqual([[], 1]);
});

it('counts a policy among the files that change what hooks do, wherever it is', async () => {
  const hooks = { guard: on('PreToolUse', 'node hooks/hookbench-guard.cjs ../policy.json') };
  const box = sandbox({
    ...guardFiles(null),
    [WORKSPACE_HOOKS]: hooks,
    'policy.json': { version: 1 },
  });
  expect(affectsHooks(box.path('policy.json'), await box.load())).toBe(true);
});

it.each([
  { version: 1, ...SOUND },
  {},
  { version: 1, off: ['nope'] },
  { version: 1, presets: ['all'] },
  { version: 1, commands: [{ match: ' ', decision: 'ask' }] },
  { version: 1, commands: [{ match: 'a', decision: 'ask', on: 'read' }] },
  { version: 1, files: [{ match: 'a' }] },
])('agrees with the schema about %j', async (policy) => {
  const service = getLanguageService({});
  service.configure({
    schemas: [{ uri: 'x', fileMatch: ['*'], schema: structuredClone(schema) as object }],
  });
  const document = TextDocument.create('file:///a.json', 'json', 1, JSON.stringify(policy));
  const complaints = await service.doValidation(document, service.parseJSONDocument(document));
  const { list } = await checkPolicy(JSON.stringify(policy));
  expect(complaints.length > 0).toBe(list.length > 0);
});

it.each([
  ['search_web', {}, /"commands", "files", "secrets" and "self" should stop/],
  ['read_file', {}, /that "commands" should stop/],
  ['read_file', { presets: ['files'] }, /^$/],
  ['run_command', {}, /^$/],
])('says which presets the matcher %j leaves idle in %j', async (matcher, policy, message) => {
  const { findings } = await checkPolicy(policy, {
    [WORKSPACE_HOOKS]: { guard: guardHook('guard', matcher) },
  });
  expect(findings.map((it) => it.message).join()).toMatch(message);
});
