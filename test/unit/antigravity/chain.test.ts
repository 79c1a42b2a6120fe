import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  createSampleEvent,
  formatTrace,
  getTraceTone,
  identifyEvents,
  replayEvent,
  type Trace,
} from '../../../src/engine/index';
import { antigravity } from '../../../src/engine/systems/antigravity/index';
import { GLOBAL_HOOKS, on, prints, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';

/** One hook for each command, named in the order given. */
function chain(event: string, ...commands: string[]) {
  const hooks = commands.map((command, index) => [`h${index}`, on(event, command)]);
  return sandbox({ [WORKSPACE_HOOKS]: Object.fromEntries(hooks) });
}
const decides = (decision: string) => prints({ decision, reason: `for ${decision}` });
const statuses = ({ steps }: Trace) => steps.map(({ status }) => status);
const codes = ({ notes }: Pick<Trace, 'notes'>) => notes.map(({ code }) => code);

describe('order', () => {
  test('by the UTF-8 bytes of the names, over all files, one after another', async () => {
    const logs = (...names: string[]) =>
      Object.fromEntries(
        names.map((name) => [name, on('Stop', `sleep 0.02; echo ${name} >>"$HOME/log"`)]),
      );
    const box = sandbox({
      [WORKSPACE_HOOKS]: logs('😀', 'b', '9'),
      [GLOBAL_HOOKS]: logs('ｚ', 'Z'),
      '.agents/plugins/p/plugin.json': {},
      '.agents/plugins/p/hooks.json': logs('a', '10'),
    });
    const order = ['10', '9', 'Z', 'a', 'b', 'ｚ', '😀'];
    const { steps } = await replaySample(box, 'Stop');
    expect(steps.map(({ hook }) => hook)).toEqual(order);
    expect(box.read('~/log').trim().split('\n')).toEqual(order);
  });

  test('up to 1.5.14 the order is only one of those possible', async () => {
    const box = chain('Stop', 'true', 'true');
    expect(codes(await replaySample(box, 'Stop', { agyVersion: '1.5.14' }))).toContain(
      'order-varies',
    );
    expect(codes(await replaySample(box, 'Stop', { agyVersion: '1.5.15' }))).toEqual([]);
  });

  test("inside a hook, as written; Antigravity's id counts groups and handlers from 0", async () => {
    const groups = [['echo 1 >&2'], ['echo 2 >&2', 'echo 3 >&2; exit 1']].map((commands) => ({
      hooks: commands.map((command) => ({ command })),
    }));
    const trace = await replaySample(
      sandbox({ [WORKSPACE_HOOKS]: { a: { PreToolUse: groups } } }),
      'PreToolUse',
    );
    expect(trace.steps.map(({ stderr }) => stderr)).toEqual(['1\n', '2\n', '3\n']);
    expect(trace.reason).toContain('jsonhook__a_PreToolUse_1_1');
    expect(codes(trace)).toEqual(['inferred']);
  });
});

describe('several replies', () => {
  test.each([
    ['PreToolUse', decides('deny'), 'deny', 'skipped'],
    ['PreToolUse', 'exit 1', 'blocked', 'skipped'],
    ['PreToolUse', decides('deny_unless_prior_grant'), 'deny_unless_prior_grant', 'ok'],
    ['Stop', decides('continue'), 'continue', 'skipped'],
    ['Stop', 'exit 1', 'stop', 'ok'],
    ['PostInvocation', prints({ terminationBehavior: 'terminate' }), 'terminate', 'ok'],
  ])('%s after %s', async (event, first, outcome, second) => {
    const trace = await replaySample(chain(event, first, 'true'), event);
    expect([trace.outcome, statuses(trace)[1]]).toEqual([outcome, second]);
  });

  test.each([
    ['allow', 'auto_approve'],
    ['auto_approve', 'ask'],
    ['ask', 'force_ask'],
    ['force_ask', 'deny_unless_prior_grant'],
    ['deny_unless_prior_grant', 'deny'],
  ])('%s is overridden by %s, in either order', async (weak, strict) => {
    for (const order of [
      [weak, strict],
      [strict, weak],
    ]) {
      const trace = await replaySample(chain('PreToolUse', ...order.map(decides)), 'PreToolUse');
      expect(trace).toMatchObject({ outcome: strict, reason: `for ${strict}` });
    }
  });

  test('rewrites merge at the top level, reach later handlers, and the last wins', async () => {
    const rewrites = (overwrite: object) => prints({ decision: 'allow', overwrite });
    const box = chain(
      'PreToolUse',
      rewrites({ a: 1, deep: { x: 1 } }),
      'cat >&2',
      rewrites({ a: 2 }),
    );
    const args = { a: 0, kept: true, deep: { y: 1 } };
    const trace = await replaySample(box, 'PreToolUse', {
      tool: 'custom',
      payload: { toolCall: { args } },
    });
    expect(JSON.parse(trace.steps[1]!.stderr!).toolCall.args).toEqual({
      a: 1,
      kept: true,
      deep: { x: 1 },
    });
    expect([trace.originalArgs, trace.args]).toEqual([args, { a: 2, kept: true, deep: { x: 1 } }]);
    expect(codes(trace)).toContain('late-rewrite');
  });

  test('injected steps add up, and terminate beats force_continue', async () => {
    const replies = ['force_continue', 'terminate'].map((terminationBehavior) =>
      prints({ terminationBehavior, injectSteps: [{ userMessage: terminationBehavior }] }),
    );
    const trace = await replaySample(chain('PostInvocation', ...replies), 'PostInvocation');
    expect(trace).toMatchObject({
      outcome: 'terminate',
      injected: [{ userMessage: 'force_continue' }, { userMessage: 'terminate' }],
    });
    expect(codes(trace)).toContain('inferred');
  });
});

describe('a handler that does not run', () => {
  test('says why', async () => {
    const mark = (matcher?: string) => on('PreToolUse', 'touch "$HOME/ran"', { matcher });
    const box = sandbox({
      [WORKSPACE_HOOKS]: {
        a: mark('write_to_file'),
        b: mark('('),
        c: { enabled: false, ...mark() },
        d: on('PreToolUse', decides('deny')),
        e: mark(),
        f: { PreToolUse: [{ command: 'touch "$HOME/ran"' }] },
      },
      '_agents/hooks.json': { version: 1, g: mark() },
      [GLOBAL_HOOKS]: { a: mark() },
    });
    const trace = await replaySample(box, 'PreToolUse', { tool: 'write_file' });
    expect(trace.steps.map((step) => `${step.hook} ${step.status} ${codes(step)}`.trim())).toEqual([
      'a skipped matcher',
      'a skipped shadowed',
      'b skipped matcher',
      'c skipped disabled',
      'd ok',
      'e skipped chain-ended',
      'g skipped dropped',
    ]);
    expect(trace.steps[0]?.notes[0]?.text).toContain(
      "write_to_file, this tool's name in other versions",
    );
    expect(codes(trace)).toEqual(['handler-without-group', 'file-dropped']);
    expect(existsSync(box.path('~/ran'))).toBe(false);
  });

  test('a dry run starts nothing', async () => {
    const box = chain('Stop', 'touch ran');
    const event = createSampleEvent(antigravity, 'Stop', null, box.context());
    const trace = await replayEvent(await box.load(), event, { dryRun: true });
    expect(trace).toMatchObject({
      outcome: null,
      steps: [{ status: 'skipped', notes: [{ code: 'would-run' }] }],
    });
    expect(existsSync(box.path('.agents/ran'))).toBe(false);
  });

  test('with no tool call, as before 1.1.9, only a matcher for every tool fires', async () => {
    const box = sandbox({
      [WORKSPACE_HOOKS]: {
        a: on('PostToolUse', 'true', { matcher: '*' }),
        b: on('PostToolUse', 'true', { matcher: 'run_command' }),
      },
    });
    const trace = await replaySample(box, 'PostToolUse', { payload: { toolCall: null } });
    expect([statuses(trace), trace.args]).toEqual([['ok', 'skipped'], null]);
  });
});

describe('samples', () => {
  const OLD = [
    'artifactDirectoryPath',
    'conversationId',
    'modelName',
    'transcriptPath',
    'workspacePaths',
  ];

  test.each([
    ['SessionStart', [], ['SessionStart']],
    ['PreInvocation', ['invocationNum', 'initialNumSteps'], ['PreInvocation', 'PostInvocation']],
    ['PreToolUse', ['toolCall', 'stepIdx'], ['PreToolUse']],
    ['PostToolUse', ['toolCall', 'stepIdx', 'error'], ['PostToolUse']],
    ['PostInvocation', ['invocationNum', 'initialNumSteps'], ['PreInvocation', 'PostInvocation']],
    ['Stop', ['executionNum', 'terminationReason', 'error', 'fullyIdle'], ['Stop']],
  ])(
    '%s has the fields of its version, and is known by name or by shape',
    (event, fields, byShape) => {
      const box = sandbox();
      const sample = (agyVersion: string) =>
        antigravity.createSample(event, null, box.context({ agyVersion }));
      const names = (version: string) => identifyEvents(sample(version)).map(({ name }) => name);
      expect(Object.keys(sample('1.4.6')).sort()).toEqual([...OLD, ...fields].sort());
      expect(sample('1.5.4')).toMatchObject({
        hookEventName: event,
        cwd: box.workspace,
        lastUserInput: expect.any(String),
      });
      expect([names('1.5.3'), names('1.5.4')]).toEqual([byShape, [event]]);
    },
  );

  test("every tool has one, with this workspace's paths", () => {
    const box = sandbox();
    const sample = (tool: string) => antigravity.createSample('PreToolUse', tool, box.context());
    for (const { name } of antigravity.getTools(box.context())) {
      expect(sample(name)).toMatchObject({ toolCall: { name } });
      expect(JSON.stringify(sample(name))).not.toContain('${');
    }
    expect(sample('view_file')).toMatchObject({
      toolCall: { args: { AbsolutePath: box.path('README.md') } },
    });
  });
});

test('control characters never reach the text of a trace', async () => {
  const hostile = '\u001B[2J\u009B\u0007\r\u202E';
  const box = sandbox({
    [WORKSPACE_HOOKS]: {
      [hostile]: on(
        'PreToolUse',
        `${prints({ decision: 'deny', reason: hostile })}; ${prints(hostile)} >&2`,
      ),
    },
  });
  const text = formatTrace(await replaySample(box, 'PreToolUse', { tool: hostile }), box.context());
  expect(text).toContain('\\u001b[2J');
  expect(text.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202E]/u);
});

describe('a failure that Antigravity ignores is not shown as approval', () => {
  test.each([
    [['true'], 'No hook asked the agent to continue. The agent stops.', 'good'],
    [['true', 'exit 1'], '"h1" fails, so it has no effect. The agent stops.', 'caution'],
    [
      ['echo done', 'exit 1'],
      '2 handlers fail, so they have no effect. The agent stops.',
      'caution',
    ],
    [[decides('block')], 'No hook asked the agent to continue. The agent stops.', 'caution'],
  ])('%j', async (commands, summary, tone) => {
    const trace = await replaySample(chain('Stop', ...commands), 'Stop');
    expect([trace.outcome, trace.summary, getTraceTone(trace)]).toEqual(['stop', summary, tone]);
  });

  test('a dropped guard', async () => {
    const guard = on('PreToolUse', decides('deny'));
    const box = sandbox({ [WORKSPACE_HOOKS]: { version: 1, guard } });
    const trace = await replaySample(box, 'PreToolUse');
    expect([trace.outcome, getTraceTone(trace)]).toEqual(['pass', 'caution']);
  });
});

test('a reason with no decision is lost, and the trace says how to keep it', async () => {
  const trace = await replaySample(chain('PreToolUse', prints({ reason: 'no' })), 'PreToolUse');
  expect([trace.outcome, trace.reason]).toEqual(['deny', '']);
  expect(trace.steps[0]?.notes[0]?.text).toContain('Add "decision":"deny"');
});

test('a payload that names no tool is not blamed on the matcher', async () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: { a: on('PostToolUse', 'true', { matcher: 'wait' }) } });
  const trace = await replaySample(box, 'PostToolUse', { payload: { toolCall: null } });
  expect(trace.steps[0]?.notes[0]?.text).toContain('The payload has no toolCall.name');
});

test('a sample names every root of the workspace', () => {
  const box = sandbox();
  const workspaces = [box.path('app'), box.path('lib')];
  const { payload } = createSampleEvent(antigravity, 'Stop', null, box.context({ workspaces }));
  expect(payload).toMatchObject({ workspacePaths: workspaces, cwd: workspaces[0] });
});
