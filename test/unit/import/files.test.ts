import { existsSync, rmSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  applyEdit,
  createHookFileEdit,
  getHandlers,
  getHooks,
  getScripts,
  InputError,
} from '../../../src/engine/index';
import {
  applyImport,
  findImportCandidates,
  planImport,
} from '../../../src/engine/systems/antigravity/index';
import { BRIDGE_VERSION } from '../../../src/runtime/bridge/formats';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';
import {
  CLAUDE,
  CODEX,
  getFindings,
  GEMINI,
  group,
  imported,
  runCommand,
  runImport,
  snapshotFolder,
} from './support';

const guards = (...commands: string[]) => ({
  hooks: { PreToolUse: commands.map((command) => group('Bash', command)) },
});
const readHookNames = (box: Sandbox, file = WORKSPACE_HOOKS) =>
  Object.keys(JSON.parse(box.read(file)));
const plan = (box: Sandbox, name: string, given = {}) =>
  planImport({ path: box.path(name) }, box.context(given));
const getFailedRules = async (box: Sandbox) => (await getFindings(box)).map(({ rule }) => rule);

test('every handler is in the report, with how it differs or why it is left out', async () => {
  const { plan } = await imported({
    PreToolUse: [
      group('Bash', 'true'),
      group('Write|NotebookEdit', 'true'),
      group('TodoWrite', 'true'),
      group('(', 'true'),
      group('Agent', 'true', { if: 'Agent(Explore)', retries: 2 }),
      group('Bash', 'true', { async: true }),
      { hooks: [{ type: 'prompt', prompt: 'Is it safe?' }, 7] },
    ],
    Stop: [group(undefined, 'jq .transcript_path'), group(undefined, 'true', { if: 'Bash' })],
    SessionStart: [group('compact', 'true')],
    SessionEnd: [group(undefined, 'true')],
  });
  expect(plan.hooks.map(({ fidelity, notes }) => `${fidelity}: ${notes.join(' ')}`)).toEqual(
    [
      /^exact: $/,
      /^approximate: .*NotebookEdit/,
      /^left-out: .*TodoWrite/,
      /^left-out: .*regular expression/,
      /^approximate: .*never matches.*"retries"/,
      /^left-out: .*background/,
      /^left-out: .*"prompt"/,
      /^left-out: .*no command/,
      /^approximate: .*transcript/,
      /^left-out: .*"if"/,
      /^left-out: .*startup/,
      /^left-out: .*SessionEnd\.$/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test('an import adds hooks.json, a record, and one bridge file that starts with its version', async () => {
  const { box, plan } = await imported(guards('true').hooks);
  const bridge = '.agents/hookbench-bridge';
  expect(plan.changes.map(({ path }) => path)).toEqual(
    [`${bridge}/run.mjs`, `${bridge}/sources/claude.json`, WORKSPACE_HOOKS].map((name) =>
      box.path(name),
    ),
  );
  expect(box.read(`${bridge}/run.mjs`).split('\n')[0]).toContain(`version ${BRIDGE_VERSION}.`);
});

test('the hooks run in the order of the source, past nine of them', async () => {
  const commands = [...'zyxwvutsrqp'].map((letter) => `${letter} || true`);
  const { box } = await imported(guards(...commands).hooks);
  expect((await runCommand(box, 'ls')).steps.map(({ label }) => label)).toEqual(commands);
});

test('importing again updates, keeps "enabled" and names, and removes what is gone', async () => {
  const mine = '{\r\n\t"mine": {"Stop": [ {"command":"true"} ]}\r\n}\r\n';
  const box = sandbox({
    [WORKSPACE_HOOKS]: mine,
    [CLAUDE]: guards('echo a', 'printf b', 'test c'),
  });
  await runImport(box, CLAUDE);
  expect((await plan(box, CLAUDE)).changes).toEqual([]);

  const target = { system: 'antigravity', path: box.path(WORKSPACE_HOOKS) };
  await applyEdit({
    operations: [
      createHookFileEdit(target, { kind: 'set-enabled', hook: 'claude-02-printf', enabled: false }),
    ],
  });
  await applyEdit({
    operations: [
      createHookFileEdit(target, { kind: 'rename', hook: 'claude-03-test', to: 'last' }),
    ],
  });
  box.write({
    [CLAUDE]: {
      hooks: {
        PreToolUse: [
          group('Read', 'printf b', { timeout: 5 }),
          group('Bash', 'true'),
          group('Bash', 'test d'),
        ],
      },
    },
  });
  const again = await runImport(box, CLAUDE);
  expect(again.removed).toEqual(['claude-01-echo']);
  expect(again.hooks.map(({ name, enabled }) => [name, enabled])).toEqual([
    ['claude-01-printf', false],
    ['claude-02-true', true],
    ['last', true],
  ]);
  expect(JSON.parse(box.read(WORKSPACE_HOOKS))['claude-01-printf'].PreToolUse).toMatchObject([
    { matcher: 'read_file|view_file', hooks: [{ timeout: 15 }] },
  ]);

  box.write({ [CLAUDE]: {} });
  await runImport(box, CLAUDE);
  expect([box.read(WORKSPACE_HOOKS), existsSync(box.path('.agents/hookbench-bridge'))]).toEqual([
    mine,
    false,
  ]);
});

test('any series of imports leaves exactly the last source, in its order', async () => {
  const handler = fc.tuple(
    fc.constantFrom('Bash', 'Read', '*'),
    fc.constantFrom('echo a', 'echo b', 'true', '"é" $x\n'),
  );
  const series = fc.array(fc.array(handler, { minLength: 1, maxLength: 5 }), {
    minLength: 2,
    maxLength: 3,
  });
  const property = fc.asyncProperty(series, async (sources) => {
    const box = sandbox();
    for (const handlers of sources) {
      box.write({
        [CLAUDE]: {
          hooks: { PreToolUse: handlers.map(([matcher, command]) => group(matcher, command)) },
        },
      });
      await runImport(box, CLAUDE);
    }
    const hooks = getHooks((await box.load()).files).sort((a, b) => (a.name < b.name ? -1 : 1));
    expect(hooks.flatMap(({ handlers }) => handlers.map(({ label }) => label))).toEqual(
      sources.at(-1)!.map(([, command]) => command),
    );
  });
  await fc.assert(property, { numRuns: 10, seed: 8 });
});

test('sources never collide, nor hide one another', async () => {
  const sources = [
    CLAUDE,
    '.claude/settings.local.json',
    'api/.claude/settings.json',
    CODEX,
    '~/.claude/settings.json',
  ];
  const box = sandbox(Object.fromEntries(sources.map((source) => [source, guards('pwd >&2')])));
  const plans = [];
  for (const source of [...sources, ...sources]) plans.push(await runImport(box, source));
  expect(readHookNames(box)).toEqual([
    'claude-01-pwd',
    'claude-local-01-pwd',
    'claude2-01-pwd',
    'codex-01-pwd',
  ]);
  expect(readHookNames(box, GLOBAL_HOOKS)).toEqual(['claude-user-01-pwd']);
  expect(plans[1]!.warnings).toEqual([
    expect.stringContaining('is shared'),
    expect.stringContaining('will run twice'),
  ]);
  expect(plans[2]!.warnings).toEqual([]);
  const folders = (await runCommand(box, 'ls')).steps.map(
    ({ details }) => details[1]!.text.split('stderr: ')[1],
  );
  expect(folders).toEqual([
    box.workspace,
    box.workspace,
    box.workspace,
    box.path('api'),
    box.workspace,
  ]);
  expect(findImportCandidates(box.context()).map(({ path }) => path)).toEqual(
    [0, 1, 3, 4].map((at) => box.path(sources[at]!)),
  );
});

test.each([
  ['claude', 'PreToolUse', 'MultiEdit', {}, 'no longer has MultiEdit'],
  ['claude', 'PreToolUse', '', { if: 'Edit|Write' }, 'must name one tool exactly'],
  ['codex', 'PreToolUse', 'Bash', { if: 'Bash(git *)' }, 'Codex ignores its "if"'],
  ['gemini', 'SessionStart', 'startup|resume', {}, 'one exact name'],
] as const)(
  'the report says what never worked in %s: %s %s %j',
  async (agent, event, matcher, more, says) => {
    const box = sandbox({ 'a.json': { hooks: { [event]: [group(matcher, 'true', more)] } } });
    const plan = await planImport({ path: box.path('a.json'), agent }, box.context());
    expect(plan.hooks[0]!.notes).toEqual([expect.stringContaining(says)]);
  },
);

test('a timeout that is not a number is reported', async () => {
  const { plan } = await imported({ Stop: [group(undefined, 'true', { timeout: '5s' })] });
  expect(plan.hooks[0]!.notes).toEqual([expect.stringContaining('"5s", is not a positive number')]);
});

test('any bytes as a source give a plan or a clear error', async () => {
  const box = sandbox();
  const keys = fc.constantFrom(
    'hooks',
    'PreToolUse',
    'Stop',
    'matcher',
    'command',
    'timeout',
    'if',
    'args',
    'env',
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(keys, tie('value'), { maxKeys: 3 }),
    ),
  }));
  const handler = fc
    .dictionary(keys, value, { maxKeys: 3 })
    .map((more) => group('Bash', 'true', more));
  const source = fc.oneof(
    fc.uint8Array(),
    value.map((it) => JSON.stringify(it)),
    handler.map((it) => JSON.stringify({ hooks: { PreToolUse: [it] } })),
  );
  const check = async (bytes: string | Uint8Array) => {
    box.write({ [CLAUDE]: Buffer.from(bytes) });
    const result = await plan(box, CLAUDE).catch((error) => error);
    if (result instanceof Error) expect(result).toBeInstanceOf(InputError);
    else expect(result.hooks.length).toBeGreaterThan(0);
  };
  await fc.assert(fc.asyncProperty(source, check), { numRuns: 300 });
});

test('a file is read as people save it', async () => {
  const text = `\uFEFF// mine\r\n{"hooksConfig":{"disabled":["Old Gate"]},"hooks":{"AfterAgent":[{"hooks":[{"name":"Old Gate","command":"true","timeout":1500},]}]}}`;
  for (const encoding of ['utf8', 'utf16le'] as const) {
    const box = sandbox({ [GEMINI]: Buffer.from(text, encoding) });
    await runImport(box, GEMINI);
    expect(JSON.parse(box.read(WORKSPACE_HOOKS))).toMatchObject({
      'gemini-01-old-gate': { enabled: false, Stop: [{ timeout: 12 }] },
    });
  }
});

test("a hooks.json in another agent's format is offered the import, and then passes check", async () => {
  const pasted = {
    description: 'mine',
    mine: on('Stop', 'true'),
    hooks: { ...guards('exit 2').hooks, Stop: [group(undefined, 'true')] },
  };
  const box = sandbox({ [WORKSPACE_HOOKS]: pasted });
  const text = box.read(WORKSPACE_HOOKS);
  expect((await getFindings(box)).find(({ rule }) => rule === 'foreign-format')).toMatchObject({
    message: expect.stringMatching(/^These hooks are written for Claude Code\./),
    suggestion: expect.stringMatching(/hookbench import \.agents\/hooks\.json$/),
  });

  await runImport(box, WORKSPACE_HOOKS);
  expect([box.read('.agents/hooks.claude.json'), await getFailedRules(box)]).toEqual([text, []]);
  expect(readHookNames(box)).toEqual(['mine', 'claude-01-exit', 'claude-02-true']);
  expect((await runCommand(box, 'ls')).outcome).toBe('deny');
  expect((await plan(box, '.agents/hooks.claude.json')).changes).toEqual([]);
  await expect(plan(box, WORKSPACE_HOOKS)).rejects.toThrow("Antigravity's own format");
});

test('a working hook that is named "hooks" is not taken for a foreign one', async () => {
  expect(
    await getFailedRules(
      sandbox({
        [WORKSPACE_HOOKS]: { hooks: on('PreToolUse', 'true', { matcher: 'Bash|run_command' }) },
      }),
    ),
  ).not.toContain('foreign-format');
});

test('an import leads to its script, and check finds when that or its record is lost', async () => {
  const { box } = await imported(guards('$CLAUDE_PROJECT_DIR/g.sh').hooks, {
    files: { 'g.sh': '#!/bin/sh\n' },
  });
  const [handlerRef] = getHandlers((await box.load()).files);
  expect(getScripts(handlerRef!, box.context())[0]!.path).toBe(box.path('g.sh'));
  rmSync(box.path('g.sh'));
  expect(await getFindings(box)).toMatchObject([{ rule: 'script-missing', severity: 'error' }]);
  rmSync(box.path('.agents/hookbench-bridge/sources/claude.json'));
  expect(await getFindings(box)).toMatchObject([{ rule: 'broken-import', severity: 'error' }]);
});

test("check reports a timeout that isn't longer than the imported script's", async () => {
  const { box } = await imported({ PreToolUse: [group('Bash', 'true', { timeout: 20 })] });
  box.write({ [WORKSPACE_HOOKS]: box.read(WORKSPACE_HOOKS).replace(': 30', ': 20') });
  expect(await getFindings(box)).toMatchObject([
    {
      rule: 'broken-import',
      message: expect.stringMatching(/^This timeout must be longer/),
      suggestion: expect.stringContaining(CLAUDE),
    },
  ]);
});

test.each([
  [{ [CLAUDE]: '{"hooks": {' }, {}, 'not valid JSON'],
  [{ [CLAUDE]: { model: 'x' } }, {}, 'has no hooks'],
  [{ [WORKSPACE_HOOKS]: '{"a": {},}' }, {}, 'trailing comma'],
  [{ '.agents/hookbench-bridge/mapping.json': { version: 99 } }, {}, 'Update Hookbench'],
  [
    { '.agents/hookbench-bridge/run.mjs': '// Hookbench bridge, version 99.' },
    {},
    'Update Hookbench',
  ],
  [{}, { env: { PATH: '/nowhere' } }, '"node" is not on PATH'],
])('it refuses %j %j', async (files, given, message) => {
  await expect(
    plan(sandbox({ [CLAUDE]: guards('true'), ...files }), CLAUDE, given),
  ).rejects.toThrow(message);
});

test('an edit made since the plan is kept, and the import is rolled back', async () => {
  const box = sandbox({ [CLAUDE]: guards('true'), [WORKSPACE_HOOKS]: {} });
  const planned = await plan(box, CLAUDE);
  box.write({ [WORKSPACE_HOOKS]: { mine: on('Stop', 'true') } });
  const before = snapshotFolder(box.base);
  await expect(applyImport(planned)).rejects.toThrow('changed while it was being edited');
  expect(snapshotFolder(box.base)).toEqual(before);
});
