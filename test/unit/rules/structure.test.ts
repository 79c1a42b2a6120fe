import { describe, expect, test } from 'vitest';
import { applyTextEdits, fixTargets } from '../../../src/engine/index';
import { GLOBAL_HOOKS, on, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { clickFix, findingsIn, verdicts, withHooks } from './support';

const RUN = '{"command":"true"}';
const STOP = `"Stop":[${RUN}]`;
const SOUND = `{"a":{${STOP}}}`;

describe('--fix', () => {
  test.each([
    ['comment', `{ // one\r\n\t/* two */\r\n\t"a":/* three */{${STOP}}}`, `{\r\n\t"a":{${STOP}}}`],
    ['trailing-comma', `{"a":{"Stop":[${RUN},],},}`, SOUND],
    ['top-level-key', `{"$schema":"x","a":{${STOP}},"version":1,"description":"a/b"}`, SOUND],
    ['top-level-event', `{${STOP},"SessionStart":[]}`, `{"my-hook": {${STOP},"SessionStart":[]}}`],
    ['top-level-event', `{\n\t${STOP}\n}\n`, `{\n\t"my-hook": {\n\t\t${STOP}\n\t}\n}\n`],
    [
      'group-under-flat-event',
      `{"a":{"Stop":[{"matcher":"*","hooks":[${RUN},${RUN}]}]}}`,
      `{"a":{"Stop":[${RUN},${RUN}]}}`,
    ],
    ['group-under-flat-event', `{"a":{"Stop":[{"hooks":[]},${RUN}]}}`, SOUND],
  ])('%s: %j', async (rule, before, after) => {
    const box = withHooks(before);
    expect(new Set(await verdicts(box))).toEqual(new Set([`error ${rule}`]));
    const [fixed] = await fixTargets([], box.context());
    expect(box.read(WORKSPACE_HOOKS)).toBe(after);
    expect(fixed?.nowRunning).toHaveLength(1);
    expect(await verdicts(box)).toEqual([]);
    expect((await replaySample(box, 'Stop')).steps[0]?.status).toBe('ok');
  });

  test.each(['\n', '\r\n'])('reshapes as the file is laid out, with line ends %j', async (eol) => {
    const print = (value: object) => JSON.stringify(value, null, 4).replaceAll('\n', eol);
    const handler = { command: 'true', timeout: 5 };
    const box = withHooks(
      print({
        version: 1,
        PreToolUse: [{ matcher: '*', ...handler }],
        Stop: [{ hooks: [handler, handler] }],
      }),
    );
    await fixTargets([], box.context());
    expect(box.read(WORKSPACE_HOOKS)).toBe(
      print({
        'my-hook': { PreToolUse: [{ matcher: '*', hooks: [handler] }], Stop: [handler, handler] },
      }),
    );
    expect((await replaySample(box, 'PreToolUse')).steps[0]?.status).toBe('ok');
  });

  test('removes a BOM only where it drops the file', async () => {
    const box = withHooks(`\uFEFF{"a":{${STOP}},}`);
    await fixTargets([], box.context());
    expect(box.read(WORKSPACE_HOOKS)).toBe(`\uFEFF${SOUND}`);
    await fixTargets([], box.context({ agyVersion: '1.5.7' }));
    expect(box.read(WORKSPACE_HOOKS)).toBe(SOUND);
  });

  test("gives events a name that shadows no other hook's", async () => {
    const box = withHooks(`{${STOP}}`, { [GLOBAL_HOOKS]: { 'my-hook': on('Stop', 'true') } });
    expect(await fixTargets([], box.context())).toMatchObject([{ nowRunning: ['my-hook-2'] }]);
  });

  test('keeps top-level events off if they were meant to be', async () => {
    const box = withHooks(`{"enabled":false,${STOP}}`);
    await fixTargets([], box.context());
    expect((await box.load()).files[0]?.hooks).toMatchObject([{ state: 'disabled' }]);
  });

  test.each([
    '{"a":{"PreToolUse":[{"command":"true","timeout":"5"}]}}',
    '{"a":{"PreToolUse":[{"command":"true","enabled":false}]}}',
    `{"a":{"Stop":[{"enabled":false,"hooks":[${RUN}]}]}}`,
    `{"enabled":false,"a":{${STOP}}}`,
    '{"guard":"./guard.sh"}',
    `{"hooks":[${RUN}]}`,
    `{"version":1, // half typed\n"a":{"Stop":[{"command":`,
    JSON.stringify({ a: on('PreToolUse', 'true', { matcher: 'write_to_file', timeout: 5000 }) }),
  ])('has no one right answer for %s', async (text) => {
    const box = withHooks(text);
    expect(await verdicts(box)).not.toEqual([]);
    expect(await fixTargets([], box.context())).toEqual([]);
    expect(box.read(WORKSPACE_HOOKS)).toBe(text);
  });
});

test.each([
  ['error syntax', '', '{}\n'],
  ['error wrong-type', `{"a":{"Stop":${RUN}}}`, SOUND],
  ['error wrong-type', `{"a":{"enabled":"true",${STOP}}}`, `{"a":{"enabled":true,${STOP}}}`],
  [
    'error timeout-value',
    '{"a":{"Stop":[{"command":"true","timeout":1.5}]}}',
    '{"a":{"Stop":[{"command":"true","timeout":2}]}}',
  ],
  ['error invalid-handler', '{"a":{"Stop":[{"cmd":"true"}]}}', SOUND],
  ['error invalid-handler', '{"a":{"Stop":[{"command":"true","model":"m"}]}}', SOUND],
  ['error prompt-handler', `{"a":{"Stop":[{"type":"prompt","prompt":"p"},${RUN}]}}`, SOUND],
  ['error invalid-handler', `{"a":{"Stop":[{"type":"prompt"},${RUN}]}}`, SOUND],
  [
    'error invalid-handler',
    `{"a":{"Stop":[{"type":"prompt","prompt":"p","model":"m"},${RUN}]}}`,
    SOUND,
  ],
  [
    'error invalid-handler',
    '{"a":{"Stop":[{"type":"prompt","command":"true"}]}}',
    '{"a":{"Stop":[{"type":"command","command":"true"}]}}',
  ],
  ['error invalid-handler', `{"a":{"Stop":[{"prompt":"p"},${RUN}]}}`, SOUND],
  ['error unknown-event', `{"a":{"AfterAgent":[{"hooks":[${RUN}]}]}}`, SOUND],
  [
    'error unknown-event',
    `{"a":{"PreTolUse":[${RUN}]}}`,
    `{"a":{"PreToolUse":[{"hooks":[${RUN}]}]}}`,
  ],
  ['warning unknown-event', `{"a":{${STOP},"SessionEnd":[${RUN}]}}`, SOUND],
  ['warning nested-hook', `{"hooks":${SOUND}}`, SOUND],
  ['warning nested-hook', `{"a":{"hooks":{${STOP}}}}`, SOUND],
  ['warning ignored-key', '{"a":{"Stop":[{"command":"true","async":true}]}}', SOUND],
  ['hint ignored-key', '{"a":{"Stop":[{"command":"true","colour":"red"}]}}', SOUND],
  [
    'warning ignored-key',
    '{"a":{"Stop":[{"command":"true","enabled":false}]}}',
    `{"a":{"enabled":false, ${STOP}}}`,
  ],
  [
    'warning ignored-key',
    '{"a":{"PreToolUse":[{"hooks":[{"matcher":"wait","command":"true"}]}]}}',
    `{"a":{"PreToolUse":[{"matcher":"wait", "hooks":[${RUN}]}]}}`,
  ],
  ['warning duplicate-key', `{"a":{${STOP}},"a":{${STOP}}}`, `{"a-2":{${STOP}},"a":{${STOP}}}`],
  ['warning duplicate-key', `{"a":{"stop":[${RUN}],${STOP}}}`, SOUND],
  [
    'warning timeout-in-milliseconds',
    '{"a":{"Stop":[{"command":"true","timeout":1000}]}}',
    '{"a":{"Stop":[{"command":"true","timeout":1}]}}',
  ],
])('%s in %j, and its quick fix', async (verdict, before, after) => {
  const box = withHooks(before);
  expect(await verdicts(box)).toEqual([verdict]);
  await clickFix(box, verdict.split(' ')[1]!);
  expect(box.read(WORKSPACE_HOOKS)).toBe(after);
  expect(await verdicts(box)).toEqual([]);
});

test("a tool event's repeated key is explained, noted in a replay, and can be combined", async () => {
  const [first, second] = [`{"matcher":"wait","hooks":[${RUN}]}`, `{"hooks":[${RUN}]}`];
  const box = withHooks(`{"a":{"PreToolUse":[${first}],"PreToolUse":[${second}]}}`);
  const [finding] = await findingsIn(box);
  expect(finding?.message).toContain('keeps a "matcher" or "hooks" that it lacks');
  expect(await replaySample(box, 'PreToolUse')).toMatchObject({
    steps: [{ status: 'skipped' }],
    notes: [{ code: 'inferred' }],
  });
  expect(applyTextEdits(finding!.file.text, finding!.fixes[1]!.edits)).toBe(
    `{"a":{"PreToolUse":[${first},${second}]}}`,
  );
});

test('UTF-16 is converted on request', async () => {
  const box = withHooks(Buffer.from(`\uFEFF${SOUND}`, 'utf16le'));
  expect(await fixTargets([], box.context())).toEqual([]);
  await clickFix(box, 'encoding');
  expect(box.read(WORKSPACE_HOOKS)).toBe(SOUND);
});

test.each([
  'null',
  '{"a":null,"b":{"enabled":false}}',
  `{"hooks":{${STOP}}}`,
  `{"Stop":{${STOP}},"stop":{${STOP}}}`,
  '{"a":{"description":"x","sTOP":[{"Command":"echo // not a comment,]","timeout":999,"async":false}]}}',
  '{"a":{"Stop":[{"command":"true","command":null,"matcher":"*"}],"SessionEnd":[]}}',
])('%s draws nothing', async (text) => {
  expect(await verdicts(withHooks(text))).toEqual([]);
});

test('a half-typed file still gets findings, but no guesses at its shape', async () => {
  const box = withHooks('{"a":{"Stop":[{"command":"./gone.sh"} "b": {"Stop":[{"command":"./go');
  expect(await verdicts(box)).toEqual(['error script-missing', 'error syntax']);
});

test("a disabled hook's faults are hints, unless they drop the file", async () => {
  const box = withHooks({ a: { enabled: false, ...on('Stop', './gone.sh'), SessionStart: [{}] } });
  expect(await verdicts(box)).toEqual(['hint script-missing', 'error invalid-handler']);
});

describe('matchers', () => {
  const withMatcher = (matcher: string) => withHooks({ a: on('PreToolUse', 'true', { matcher }) });

  test.each([
    ['Bash', 'error foreign-tool', 'run_command'],
    ['^(Read|Write)$', 'error foreign-tool', 'read_file|view_file|write_file|write_to_file'],
    ['run_shell_command', 'error foreign-tool', 'run_command'],
    ['command', 'error dead-matcher', 'run_command'],
    ['Run_Command', 'error dead-matcher', 'run_command'],
    ['run_command\\|write_file', 'error dead-matcher', 'run_command|write_file'],
    ['run_command, write_file', 'error dead-matcher', 'run_command|write_file'],
    ['run_command | write_file', 'error dead-matcher', 'run_command|write_file'],
    ['browser_*', 'error dead-matcher', 'browser_.*'],
    ['mcp:.*', 'error dead-matcher', 'call_mcp_tool|mcp_.*'],
    ['mcp__github__.*', 'error dead-matcher', 'call_mcp_tool|mcp_github_.*'],
    ['run_command(git)', 'warning dead-matcher', 'run_command'],
    ['run_comand', 'warning dead-matcher', 'run_command'],
    ['edit_file|run_comand', 'warning dead-matcher', 'edit_file|run_command'],
    ['*_file', 'error invalid-matcher', '.*_file'],
    ['(?!x).*', 'warning invalid-matcher', '*'],
    [
      'write_to_file|replace_file_content',
      'warning old-tool-name',
      'write_to_file|replace_file_content|write_file|edit_file',
    ],
    ['^(run_command|view_file)$', 'warning old-tool-name', '^(run_command|view_file)$|read_file'],
  ])('%s draws: %s', async (matcher, verdict, fixed) => {
    const box = withMatcher(matcher);
    expect(await verdicts(box)).toEqual([verdict]);
    await clickFix(box, verdict.split(' ')[1]!);
    expect((await box.load()).files[0]?.hooks[0]?.handlers[0]?.matcher).toBe(fixed);
    expect(await verdicts(box)).toEqual([]);
  });

  test.each([
    '',
    '*',
    '.*',
    'write_file',
    'write_file|write_to_file',
    'Bash|run_command',
    'Edit|Write|run_command',
    'mcp_github_create_issue',
    'mcp_.*',
    '.*github.*',
    '^(mcp_)?(save_note|add_note)$',
    '(?i)RUN_COMMAND',
    'run_command|some_future_tool',
    'grep_search|run_command',
    '(read|write)_file',
    '(mcp|other)_github_.*',
    '[Mm]cp_github_list',
    '(x)?mcp_github_list',
    '(|x)mcp_github_list',
    'mcp_[a-z]{1,64}_.{1,100}',
  ])('%j draws nothing', async (matcher) => {
    expect(await verdicts(withMatcher(matcher))).toEqual([]);
  });

  test.each(['(read|write)_files', '[Bb]ash', '^(Bash)$|^(Edit)$', '(Edit|Write)(File)?'])(
    '%j is found to select nothing',
    async (matcher) => {
      expect(await findingsIn(withMatcher(matcher))).toMatchObject([{ effect: 'never-runs' }]);
    },
  );

  test.each(['(.?){1000}'.repeat(40), '((a{10}){10}){90}', '.?'.repeat(100_000)])(
    'a costly matcher (%#) is refused by name, in a check and in a replay',
    async (matcher) => {
      const box = withMatcher(matcher);
      const limit = expect.stringContaining("Hookbench's own limit");
      expect(await findingsIn(box)).toMatchObject([{ severity: 'warning', message: limit }]);
      expect((await replaySample(box, 'PreToolUse')).steps).toMatchObject([
        { status: 'skipped', notes: [{ level: 'warning', text: limit }] },
      ]);
    },
  );

  test('tool names are judged by the version', async () => {
    const older = { agyVersion: '1.2.0' };
    expect(await verdicts(withMatcher('write_to_file|grep_search'), older)).toEqual([]);
    expect((await findingsIn(withMatcher('write_file'), older))[0]?.message).toContain(
      'sends write_to_file',
    );
    expect(await verdicts(withMatcher('grep_search'))).toEqual(['hint retired-tool']);
  });
});

test.each([
  { disabled: true, a: on('Stop', 'true') },
  { disableAllHooks: true, a: on('Stop', 'true') },
  { enabled: 0, a: on('Stop', 'true') },
  { a: { PreToolUse: [{ command: 'true', enabled: 'false' }] } },
])('--fix does not enable %j', async (hooks) => {
  expect(await fixTargets([], withHooks(hooks).context())).toEqual([]);
});

test('metadata keys in a hook are not mistaken for handlers that never run', async () => {
  const remarks = { _comment: { Stop: 'rings the bell' }, authors: [{ name: 'me' }] };
  const findings = await findingsIn(withHooks({ a: { ...remarks, ...on('Stop', 'true') } }));
  expect(findings.filter(({ severity }) => severity !== 'hint')).toEqual([]);
});
