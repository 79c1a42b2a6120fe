import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createContext, formatTrace, type JsonObject } from '../../../src/engine/index';
import { EVENTS } from '../../../src/engine/systems/antigravity/facts/events';
import { parseReply } from '../../../src/engine/systems/antigravity/replay/parse-reply';
import { on, prints, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Files } from '../../support/sandbox';

function run(event: string, command: string, agyVersion?: string) {
  return replaySample(sandbox({ [WORKSPACE_HOOKS]: { a: on(event, command) } }), event, {
    agyVersion,
  });
}
const answer = (event: string, reply: string | object, agyVersion?: string) =>
  run(event, prints(reply), agyVersion);
const inject = (step: object) => ({ injectSteps: [step] });

describe('PreToolUse', () => {
  test.each([
    ['', 'pass', null],
    [' \r\n\t\u0085', 'pass', null],
    ['{}', 'deny', ''],
    [{ reason: 'lost' }, 'deny', ''],
    [{ decision: '' }, 'deny', ''],
    [{ decision: null }, 'deny', ''],
    [{ overwrite: { a: 1 } }, 'deny', ''],
    [{ allowTool: true }, 'pass', null],
    [{ allow_tool: false, deny_reason: 'old' }, 'deny', 'old'],
    ['\n{"decision":"allow","reason":null,"permission_overrides":["x"]}\r\n', 'pass', null],
    ...['auto_approve', 'ask', 'force_ask', 'deny_unless_prior_grant', 'deny'].map(
      (decision) => [{ decision, reason: 'why' }, decision, 'why'] as const,
    ),
  ])('%j is %s', async (reply, outcome, reason) => {
    expect(await answer('PreToolUse', reply)).toMatchObject({
      outcome,
      reason,
      steps: [{ status: 'ok' }],
    });
  });

  test.each([
    '{"decision":"allow","extra":1}',
    '{"Decision":"allow"}',
    '{"decision":"allow","decision":"allow"}',
    '{"allowTool":true,"allow_tool":true}',
    '{"decision":"allow","overwrite":{"a":1,"a":2}}',
    '{"decision":true}',
    '{"decision":"allow","overwrite":[]}',
    '{"decision":"allow","permissionOverrides":[null]}',
    '{"decision":"allow","reason":"\\ud800"}',
    '{"decision":"allow","constructor":1}',
    '\uFEFF{"decision":"allow"}',
    'checking\n{"decision":"allow"}',
    '{"decision":"allow"} ok',
    '{"decision":"allow"}{"decision":"allow"}',
    '{"decision":"allow",}',
    '"allow"',
    '[]',
    'null',
  ])('%j is rejected, and blocks the call', async (reply) => {
    const trace = await answer('PreToolUse', reply);
    expect(trace).toMatchObject({
      outcome: 'blocked',
      steps: [{ status: 'bad-reply', exitCode: 0 }],
    });
    expect(trace.reason).toContain(
      'failed to unmarshal result from hook jsonhook__a_PreToolUse_0_0 via protojson: ',
    );
  });

  test.each(['approve', 'block', 'Deny'])('the decision %s fails the hook', async (decision) => {
    expect(await answer('PreToolUse', { decision })).toMatchObject({
      outcome: 'blocked',
      reason: `unsupported hook decision: ${decision}`,
      steps: [{ status: 'bad-reply' }],
    });
  });

  test('a reply that is not UTF-8 is rejected', async () => {
    expect(
      (await run('PreToolUse', `printf '{"decision":"allow","reason":"\\351"}'`)).outcome,
    ).toBe('blocked');
  });

  test('the model is told the reason for a denial', async () => {
    const { steps } = await answer('PreToolUse', { decision: 'deny', reason: 'no' });
    expect(steps[0]?.modelMessages).toEqual(['tool call denied by pre-tool hook: no']);
  });
});

describe('the other events', () => {
  test.each([
    ['PostToolUse', {}, 'pass', 'ok'],
    ['PostToolUse', { overwriteResult: 'x' }, 'pass', 'ok'],
    ['PostToolUse', { decision: 'allow' }, 'pass', 'bad-reply'],
    ['SessionStart', { terminationBehavior: 'terminate' }, 'pass', 'bad-reply'],
    ['PreInvocation', { terminationBehavior: 'terminate' }, 'terminate', 'ok'],
    ['PreInvocation', { terminationBehavior: '' }, 'pass', 'ok'],
    ['PreInvocation', { terminationBehavior: 'force_continue' }, 'pass', 'bad-reply'],
    ['PostInvocation', { termination_behavior: 'terminate' }, 'terminate', 'ok'],
    ['PostInvocation', { terminationBehavior: 'force_continue' }, 'force_continue', 'ok'],
    ['Stop', '', 'stop', 'ok'],
    ['Stop', {}, 'stop', 'ok'],
    ['Stop', { decision: 'block' }, 'stop', 'ok'],
    ['Stop', { decision: 'continue' }, 'continue', 'ok'],
    ['Stop', { decision: 'continue', injectSteps: [] }, 'stop', 'bad-reply'],
    ['SessionStart', inject({ systemMessage: 'text' }), 'pass', 'bad-reply'],
    ['SessionStart', inject({ userMessage: 'a', ephemeralMessage: 'b' }), 'pass', 'bad-reply'],
    ['SessionStart', inject({ modelApiContentId: 'a' }), 'pass', 'bad-reply'],
    ['SessionStart', inject({}), 'pass', 'bad-reply'],
    ['PreInvocation', inject({ toolCall: { name: 'x' } }), 'blocked', 'bad-reply'],
  ])('%s answered %j is %s', async (event, reply, outcome, status) => {
    expect(await answer(event, reply)).toMatchObject({
      outcome,
      injected: [],
      steps: [{ status }],
    });
  });

  test('injected steps come back with camelCase keys, and their words reach the model', async () => {
    const trace = await answer('SessionStart', {
      inject_steps: [
        { user_message: 'a', system_message: null },
        { ephemeralMessage: 'b' },
        { system_message: { system_message: 'c', metadata: { my_key: {} } } },
        { error_message: { user_message: 'shown', model_message: 'd' } },
      ],
    });
    expect(trace.injected).toEqual([
      { userMessage: 'a' },
      { ephemeralMessage: 'b' },
      { systemMessage: { systemMessage: 'c', metadata: { my_key: {} } } },
      { errorMessage: { userMessage: 'shown', modelMessage: 'd' } },
    ]);
    expect(trace.steps[0]?.modelMessages).toEqual(['a', 'b', 'c', 'd']);
  });

  test('undocumented steps are accepted, with a note that this is inferred', async () => {
    const injectSteps = [
      { hookUserMessage: { content: 'a' }, modelApiContentId: 'id' },
      { hookEphemeralMessage: { content: 'b' } },
      { checkpoint: { sessionSummary: 'c' } },
    ];
    const { injected, steps } = await answer('SessionStart', { injectSteps });
    expect(injected).toEqual(injectSteps);
    expect(steps[0]?.modelMessages).toEqual(['a', 'b']);
    expect(steps[0]?.notes.map(({ code }) => code)).toEqual(Array(4).fill('inferred'));
  });

  test("the model is told why it can't stop", async () => {
    const trace = await answer('Stop', { decision: 'continue', reason: 'tests fail' });
    expect(trace).toMatchObject({
      reason: 'tests fail',
      steps: [{ modelMessages: ['Stop hook blocked termination: tests fail'] }],
    });
  });

  test.each([
    [{ terminationBehavior: 'terminate' }, '1.4.10', '1.4.11'],
    [inject({ errorMessage: { modelMessage: 'x' } }), '1.4.10', '1.4.11'],
    [inject({ systemMessage: { systemMessage: 'x', metadata: { a: 'text' } } }), '1.5.0', '1.4.11'],
  ])('%j is rejected by %s and accepted by %s', async (reply, refuses, takes) => {
    expect((await answer('PreInvocation', reply, refuses)).steps[0]?.status).toBe('bad-reply');
    expect((await answer('PreInvocation', reply, takes)).steps[0]?.status).toBe('ok');
  });
});

test.each([
  ['PreToolUse', '1.2.0', 'blocked', 'the tool call is blocked'],
  ['PreToolUse', '1.1.22', 'pass', "doesn't block the call"],
  ['PreToolUse', '1.0.5', 'blocked', 'the tool call is blocked'],
  ['PostToolUse', '1.4.3', 'pass', 'only logs'],
  ['PostToolUse', '1.4.2', 'pass', 'as an error'],
  ['SessionStart', '1.5.18', 'pass', 'continues as usual'],
  ['PreInvocation', '1.5.18', 'pass', 'continues as usual'],
  ['PostInvocation', '1.5.18', 'pass', 'continues as usual'],
  ['Stop', '1.5.18', 'stop', 'stops as usual'],
])('a failure of %s on %s is %s', async (event, version, outcome, policy) => {
  const trace = await run(event, 'exit 1', version);
  expect(trace.outcome).toBe(outcome);
  expect(trace.steps[0]?.notes.at(-1)?.text).toContain(policy);
});

test('on 1.1, only a non-zero exit lets the call run', async () => {
  expect((await answer('PreToolUse', 'not JSON', '1.1.24')).outcome).toBe('blocked');
  expect((await run('PreToolUse', 'kill -9 $$', '1.1.24')).outcome).toBe('blocked');
});

describe('the trace explains', () => {
  const cases: [string, string, string, (string | RegExp)[], JsonObject?, Files?][] = [
    [
      'an observer that prints {}',
      'PreToolUse',
      prints({}),
      ['A reply with no "decision" denies the call', 'Print nothing to stay neutral'],
    ],
    [
      '"allow" for every event',
      'PostToolUse',
      prints({ decision: 'allow' }),
      ['"decision" is not a key of this event\'s reply, so the hook fails'],
    ],
    [
      "Claude Code's reply",
      'PreToolUse',
      prints({ hookSpecificOutput: {} }),
      ['Antigravity rejects it', 'is blocked', '{"decision":"deny"'],
    ],
    ['exit 2', 'Stop', 'exit 2', ['Claude Code', 'stops as usual', '{"decision":"continue"']],
    ['debug text', 'PostToolUse', 'echo 3 problems', ['Print one JSON object', 'stderr']],
    [
      'a bare string',
      'PreToolUse',
      prints('"deny"'),
      ['a string, not an object', '{"decision":"deny"'],
    ],
    [
      '"block"',
      'PreToolUse',
      prints({ decision: 'block' }),
      ['doesn\'t know the decision "block"', '{"decision":"deny"'],
    ],
    ['"block" on Stop', 'Stop', prints({ decision: 'block' }), ['"block" lets the agent stop']],
    ['a misspelt key', 'PreToolUse', prints({ Decision: 'deny' }), ['Did you mean "decision"?']],
    [
      'a missing interpreter',
      'PreToolUse',
      'no-such-python g.py',
      ['"no-such-python" was not found on this PATH: /', 'is blocked'],
    ],
    [
      'a missing interpreter on a #! line',
      'Stop',
      './g',
      ['"no-such-python" was not found on this PATH'],
      {},
      { '.agents/g': '#!/usr/bin/env no-such-python\n' },
    ],
    [
      'a script with CRLF line endings',
      'Stop',
      './g',
      ['LF line endings'],
      {},
      { '.agents/g': '#!/usr/bin/env sh\r\n' },
    ],
    ['a script with no run bit', 'Stop', './g', ['chmod +x'], {}, { '.agents/g': 'true' }],
    [
      'a path from the wrong folder',
      'Stop',
      'node .agents/g.js',
      [/could not find .*\. Relative paths start at .*\.agents/],
    ],
    [
      'start-up work on PreInvocation',
      'PreInvocation',
      'true',
      ['Ran 4 times in this turn', 'SessionStart, which fires once'],
      { invocationNum: 3 },
    ],
    [
      'always "continue"',
      'Stop',
      prints({ decision: 'continue' }),
      ['kept working 2 times', "keeps the turn going until Antigravity's limit"],
      { executionNum: 2 },
    ],
    [
      'always "force_continue"',
      'PostInvocation',
      prints({ terminationBehavior: 'force_continue' }),
      ['never lets the turn end'],
    ],
    [
      '"allow"',
      'PreToolUse',
      prints({ decision: 'allow' }),
      ["doesn't skip your permission rules"],
    ],
    [
      '"ask"',
      'PreToolUse',
      prints({ decision: 'ask' }),
      ['Every call that gets this reply asks you to confirm', 'agy -p'],
    ],
    [
      'a whole call in "overwrite"',
      'PreToolUse',
      prints({ decision: 'allow', overwrite: { name: 'x', args: {} } }),
      ["the intended rewrite doesn't happen"],
    ],
    [
      'a toolCall step',
      'PreInvocation',
      prints(inject({ toolCall: {} })),
      ['documented, but reported to fail'],
    ],
    [
      'a string in metadata',
      'PreInvocation',
      prints(inject({ systemMessage: { metadata: { a: 'b' } } })),
      ['documented, but reported to fail'],
    ],
  ];

  test.each(cases.map((row) => [row[0], row] as const))(
    '%s',
    async (_, [, event, command, phrases, payload, files]) => {
      const box = sandbox({ [WORKSPACE_HOOKS]: { a: on(event, command) }, ...files });
      const text = formatTrace(await replaySample(box, event, { payload }), box.context());
      phrases.forEach((phrase) => expect(text).toMatch(phrase));
    },
  );
});

test('any output parses as empty, valid or invalid', () => {
  const keys = fc.constantFrom(
    'decision',
    'overwrite',
    'injectSteps',
    'userMessage',
    'systemMessage',
    '__proto__',
  );
  const outputs = fc.oneof(
    fc.uint8Array(),
    fc.object({ key: keys }).map((value) => JSON.stringify(value)),
  );
  fc.assert(
    fc.property(outputs, fc.constantFrom(...EVENTS), (output, event) => {
      const bytes = Buffer.from(output as string);
      const parsed = parseReply({ bytes, isTruncated: false }, event, createContext());
      if (parsed.kind === 'empty') expect(bytes.toString().trim()).toBe('');
      if (parsed.kind === 'valid')
        expect(Object.keys(event.reply)).toEqual(
          expect.arrayContaining(Object.keys(JSON.parse(bytes.toString()))),
        );
    }),
    { numRuns: 2000 },
  );
});
