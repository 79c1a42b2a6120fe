import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import {
  createSampleEvent,
  getSystem,
  mergeDeep,
  ReplaySession,
  type Context,
  type JsonObject,
  type ReplayOptions,
  type Trace,
} from '../../../src/engine/index';
import { EVENTS, RESULT_FIELDS } from '../../../src/engine/systems/sdk/facts/events';
import { HOOK_MODULES } from '../../../src/engine/systems/sdk/facts/modules';
import { TOOLS } from '../../../src/engine/systems/sdk/facts/tools';
import { isRunning, waitForPid } from '../../support/processes';
import { py, PYTHON, SKIPS_SDK } from '../../support/python';
import { sandbox, type Files } from '../../support/sandbox';

const sdk = getSystem('sdk');
const DECIDE = 'pre_tool_call_decide';
const command = (CommandLine: string) => ({ toolCall: { args: { CommandLine } } });
const getStatuses = ({ steps }: Trace) => steps.map(({ hook, status }) => `${hook} ${status}`);
const config = (hooks: string, policies = 'policy.allow_all()') =>
  `config = LocalAgentConfig(hooks=[${hooks}], policies=[${policies}])`;
const hook = (event: string, name: string, body: string) =>
  `@hooks.${event}\ndef ${name}(data=None):\n${body.replace(/^/gm, '    ')}\n`;
const ALLOW = 'return types.HookResult()';

async function startSession(
  files: Files,
  given: Partial<Context> = {},
  options: ReplayOptions = {},
) {
  const box = sandbox(files);
  const set = await box.load({ python: PYTHON, ...given, env: { ...box.env, ...given.env } });
  const session = new ReplaySession(set, options);
  onTestFinished(() => session.close());
  const replay = (name: string, payload: JsonObject = {}, tool: string | null = null) => {
    const sample = createSampleEvent(sdk, name, tool, set.context);
    return session.replay({ ...sample, payload: mergeDeep(sample.payload, payload) });
  };
  return { box, session, replay };
}

describe.skipIf(SKIPS_SDK)('on the real package', () => {
  it('agrees with it on tools, kinds of hook and result fields', () => {
    const script = py(`import json
print(json.dumps([
  sorted(tool.value for tool in types.BuiltinTools),
  sorted(name for name in hooks.__all__ if name.islower() and name != "policy"),
  {name: list(getattr(types, name).model_fields) for name in ${JSON.stringify([...RESULT_FIELDS.keys()])}},
]))`);
    const names = (all: readonly { name: string }[]) => all.map(({ name }) => name).sort();
    expect(JSON.parse(execFileSync(PYTHON, ['-c', script], { encoding: 'utf8' }))).toEqual([
      names(TOOLS),
      names(EVENTS),
      Object.fromEntries(RESULT_FIELDS),
    ]);
  });

  it('agrees with it on the names in its hooks modules', () => {
    const script = py(`import json, sys
print(json.dumps([sorted(name for name in dir(sys.modules[it]) if name[0] != "_") for it in ${JSON.stringify([...HOOK_MODULES.keys()])}]))`);
    expect(JSON.parse(execFileSync(PYTHON, ['-c', script], { encoding: 'utf8' }))).toEqual(
      [...HOOK_MODULES.values()].map((names) => [...names].sort()),
    );
  });

  it('gives each of the ten events its own type of object, from one process that leaves nothing behind', async () => {
    const all = EVENTS.map(({ name, role }) =>
      hook(
        name,
        `my_${name}`,
        `print(os.getpid(), type(data).__name__)\n${role === 'decide' ? ALLOW : ''}`,
      ),
    );
    const { box, session, replay } = await startSession({
      'app/__init__.py': '',
      'app/mine.py': py(`import os\n${all.join('')}`),
      'app/agent.py': py(
        `from .mine import *\n${config(EVENTS.map(({ name }) => `my_${name}`).join())}\nif __name__ == "__main__":\n    raise SystemExit`,
      ),
    });
    const traces = await Promise.all(EVENTS.map(({ name }) => replay(name)));
    const steps = traces.map(({ steps }) => steps[0]!);
    const pid = parseInt(steps[0]!.stdout!);
    expect(steps.map(({ stdout }) => stdout)).toEqual(
      [
        'NoneType',
        'str',
        'ToolCall',
        'ToolResult',
        'ToolExecutionError',
        'AskQuestionInteractionSpec',
        'Step',
        'StopArgs',
        'str',
        'NoneType',
      ].map((type) => `${pid} ${type}\n`),
    );
    for (const step of steps)
      expect(step).toMatchObject({
        status: 'ok',
        file: box.path('app/mine.py'),
        durationMs: expect.any(Number),
      });
    await session.close();
    expect(isRunning(pid)).toBe(false);
    expect(readdirSync(box.path('app'))).not.toContain('__pycache__');
  });

  it('blocks a rewrite to a type that the tool does not take', async () => {
    const body =
      'return types.HookResult(modified_args={"CommandLine": eval(data.args["CommandLine"])})';
    const { replay } = await startSession({
      'agent.py': py(hook(DECIDE, 'rewrite', body) + config('rewrite')),
    });
    expect(await replay(DECIDE, command('["echo", "x"]'))).toMatchObject({
      outcome: 'blocked',
      reason: expect.stringContaining(
        '"CommandLine" became a list, but run_command takes a string',
      ),
    });
    for (const value of ['None', '"ls"'])
      expect((await replay(DECIDE, command(value))).outcome).toBe('pass');
  });

  it('chains rewrites in the order of the list, and ends at the first denial or failure', async () => {
    const { replay } = await startSession({
      'agent.py': py(
        [
          hook(DECIDE, 'last', 'return eval(data.args["CommandLine"])'),
          hook(DECIDE, 'after', ALLOW),
          hook(DECIDE, 'unlisted', 'return types.HookResult(allow=False)'),
          hook(
            DECIDE,
            'first',
            'return types.HookResult(modified_args={"CommandLine": "types." + data.args["CommandLine"]})',
          ),
          config('first, last, after'),
        ].join(''),
      ),
    });
    const ignoredKeyword = await replay(DECIDE, command('HookResult(decision="deny")'));
    expect(ignoredKeyword).toMatchObject({
      outcome: 'pass',
      args: { CommandLine: 'types.HookResult(decision="deny")' },
    });
    expect(getStatuses(ignoredKeyword)).toEqual([
      'first ok',
      'last ok',
      'after ok',
      'policies ok',
      'unlisted skipped',
    ]);

    const denial = await replay(DECIDE, command('HookResult(allow=False, message="Nö")'));
    expect(denial).toMatchObject({ outcome: 'deny', reason: 'Nö' });
    expect(getStatuses(denial)).toContain('after skipped');

    const none = await replay(DECIDE, command('HookResult().modified_args'));
    expect(none.outcome).toBe('blocked');
    expect(getStatuses(none)).toContain('last bad-reply');

    const crash = await replay(DECIDE, command('nothing'));
    expect(crash).toMatchObject({
      outcome: 'blocked',
      reason: expect.stringContaining('AttributeError'),
    });
    expect(crash.steps[1]!.details).toMatchObject([
      { title: 'raised', text: expect.stringContaining('line 4, in last') },
    ]);

    await expect(replay(DECIDE, { toolCall: { args: 5 } })).rejects.toThrow(
      'This is not a valid pre_tool_call_decide payload',
    );
  });

  it('reads results, keeps state between events, and captures every kind of output', async () => {
    const { replay } = await startSession({
      'agent.py': py(`import subprocess, sys
print("loading")
@hooks.on_session_start
def begin(context):
    context.set_state("who", "Ada")
    sys.stdout.buffer.write(b'{"kind": "done"}')
    print(repr(sys.stdin.read()), file=sys.stderr)
    subprocess.run([sys.executable, "-c", "print('child')"])
@hooks.on_tool_error
def explain(context, error):
    return f" {context.get_state('who')}: {error.tool_name} {error} "
${hook('post_tool_call', 'look', 'print(data.result.output, end="")\nreturn 1')}
${hook('on_interaction', 'answer', 'return types.QuestionHookResult(responses=[types.QuestionResponse(selected_option_ids=["2"])])')}
${hook('stop', 'more', 'return types.StopHookResult(decision="CONTINUE", reason=data.response_text)')}
${config('begin, explain, look, answer, more')}`),
    });
    expect(await replay('on_session_start')).toMatchObject({
      notes: [{ text: 'Importing printed: loading' }],
      steps: [{ stdout: '{"kind": "done"}', stderr: "''\nchild\n" }],
    });
    expect((await replay('on_tool_error')).injected).toEqual([
      { errorMessage: 'Ada: run_command exit status 1' },
    ]);
    expect((await replay('post_tool_call')).steps).toMatchObject([
      { stdout: 'hello\n', notes: [{ code: 'ignored-result' }] },
    ]);
    expect((await replay('on_interaction')).injected).toMatchObject([
      { responses: [{ selected_option_ids: ['2'] }] },
    ]);
    expect(await replay('stop', { response_text: 'Go on' })).toMatchObject({
      outcome: 'continue',
      reason: 'Go on',
    });
    expect(await replay('stop', { response_text: '' })).toMatchObject({
      outcome: 'stop',
      steps: [{ status: 'failed' }],
    });
  });

  it('denies run_command when the config has no policies, and stops a script that starts its agent', async () => {
    const main =
      'async def main():\n    async with Agent(LocalAgentConfig(hooks=[guard])):\n        open("started", "w")\nimport asyncio\nasyncio.run(main())';
    const { box, replay } = await startSession({
      'agent.py': py(hook(DECIDE, 'guard', ALLOW) + main),
    });
    const trace = await replay(DECIDE);
    expect([trace.outcome, ...getStatuses(trace)]).toEqual([
      'deny',
      'guard ok',
      'default policies ok',
    ]);
    expect((await replay(DECIDE, {}, 'view_file')).outcome).toBe('pass');
    expect(readdirSync(box.workspace)).toEqual(['agent.py']);
  });

  it('reports a question for the user without asking it, and a policy that it cannot apply', async () => {
    const policies =
      'policy.ask_user("run_command", handler=lambda call: input()), policy.workspace_only(["."])';
    const { replay } = await startSession({
      'agent.py': py(hook(DECIDE, 'guard', ALLOW) + config('guard', policies)),
    });
    expect(await replay(DECIDE)).toMatchObject({
      outcome: 'ask',
      notes: [{ level: 'warning', text: expect.stringContaining('policy.workspace_only') }],
      steps: [{ hook: 'guard' }, { hook: 'policies', outcome: 'ask' }],
    });
  });

  it('passes what only policy.auto would judge, and says so, as it does of a tool that is off', async () => {
    const { replay } = await startSession({
      'agent.py': py(hook(DECIDE, 'guard', ALLOW) + config('guard', 'policy.auto(name="mine")')),
    });
    expect(await replay(DECIDE, {}, 'list_directory')).toMatchObject({
      outcome: 'pass',
      notes: [
        { level: 'warning', text: expect.stringContaining('policy.auto') },
        { code: 'tool-disabled' },
      ],
    });
  });

  it('runs the listed hooks when the config is built inside main(), and says so', async () => {
    const method = '    async def run(self, context, data): ...';
    const { replay } = await startSession({
      'mine.py': py(
        `class Plain(hooks.PostTurnHook):\n${method}\nclass Needy(Plain):\n    def __init__(self, limit): ...\n${hook('post_turn', 'note', 'pass')}`,
      ),
      'agent.py': py(
        `def main(size):\n    import mine\n    ${config('mine.note, mine.Needy(size), mine.Plain()')}`,
      ),
    });
    const trace = await replay('post_turn');
    expect(getStatuses(trace)).toEqual(['note ok', 'Plain ok', 'Needy skipped']);
    expect(trace.notes[0]!.text).toContain('policies were left out');
    expect(trace.steps[2]!.notes).toMatchObject([{ code: 'out-of-reach' }]);
    expect(trace.notes[1]).toMatchObject({ level: 'warning', code: 'hooks-left-out' });
  });

  it('gives a class the arguments that main() gives it, never its defaults', async () => {
    const { replay } = await startSession({
      'agent.py': py(`BANNED = "rm"
class Ban(hooks.PreTurnHook):
    def __init__(self, word="nothing"): self.word = word
    async def run(self, context, data):
        return types.HookResult(allow=self.word not in data, message=self.word)
def main(given):
    ${config('Ban("sudo"), Ban(word=BANNED), Ban(given), Ban(input())')}`),
    });
    expect(await replay('pre_turn', { prompt: 'rm it' })).toMatchObject({
      outcome: 'deny',
      reason: 'rm',
    });
    expect(getStatuses(await replay('pre_turn'))).toEqual([
      'Ban ok',
      'Ban ok',
      'Ban skipped',
      'Ban skipped',
    ]);
  });

  it('runs what main() adds to its config, and only the last of two definitions of one name', async () => {
    const denial = hook('pre_turn', 'two', 'return types.HookResult(allow=False)');
    const { replay } = await startSession({
      'agent.py': py(
        `${hook('pre_turn', 'one', ALLOW).repeat(2)}${denial}def main():\n    ${config('one')}\n    config.hooks.append(two)`,
      ),
    });
    const trace = await replay('pre_turn');
    expect(getStatuses(trace)).toEqual(['one ok', 'two ok', 'one skipped']);
    expect(trace.outcome).toBe('deny');
  });

  it("names the user's line, not a library's, for an error", async () => {
    const body = 'return types.StopHookResult(decision="CONTINUE")';
    const { replay } = await startSession({ 'agent.py': py(hook('stop', 'more', body)) });
    expect((await replay('stop')).steps[0]!.notes[0]!.text).toMatch(/reason \(agent\.py:4\)\.$/);
  });

  it('says which of two configs in one file it replays', async () => {
    const hooks = hook('post_turn', 'one', 'pass') + hook('post_turn', 'two', 'pass');
    const text = py(`${hooks}${config('one')}\nother_${config('two')}`);
    const trace = await (await startSession({ 'a.py': text })).replay('post_turn');
    expect(getStatuses(trace)).toEqual(['one ok', 'two skipped']);
    const line = text.split('\n').indexOf(config('one')) + 1;
    expect(trace.notes[0]!.text).toContain(`the one on line ${line}.`);
  });

  it('runs hooks that only the live config shows, and never mixes two agents', async () => {
    const { replay } = await startSession({
      'a.py': py(
        `${hook('post_turn', 'one', 'pass')}config = LocalAgentConfig(hooks=[h for h in [one, hooks.post_turn(lambda text: None)]])`,
      ),
      'b.py': py(hook('post_turn', 'two', 'pass') + config('two')),
    });
    const trace = await replay('post_turn');
    expect(getStatuses(trace)).toEqual(['one ok', '<lambda> ok', 'two skipped']);
    expect(trace.notes[0]!.text).toContain('--sdk b.py');
  });

  it('runs an unregistered hook that is chosen by itself', async () => {
    const files = {
      'a.py': py(
        hook(DECIDE, 'unlisted', ALLOW) + hook(DECIDE, 'listed', ALLOW) + config('listed'),
      ),
    };
    const { replay } = await startSession(
      files,
      {},
      { only: ({ hook }) => hook.name === 'unlisted' },
    );
    expect(getStatuses(await replay(DECIDE))).toEqual(['unlisted ok', 'listed skipped']);
  });

  const HANGS = {
    'agent.py': py(`import os, subprocess, sys, time
${hook('pre_turn', 'hang', `if data == "die":\n    os._exit(3)\nif data == "fine":\n    ${ALLOW}\nchild = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(600)"])\nprint("waiting")\nwith open("pid", "w") as file:\n    file.write(str(child.pid))\ntime.sleep(600)`)}${config('hang')}`),
  };

  it('ends a hook that hangs, with its children, and serves the next event', async () => {
    const { box, replay } = await startSession(HANGS, { env: { HOOKBENCH_SDK_TIMEOUT: '3' } });
    expect(await replay('pre_turn')).toMatchObject({
      outcome: 'blocked',
      reason: expect.stringContaining('HOOKBENCH_SDK_TIMEOUT'),
      steps: [{ status: 'timeout', stdout: 'waiting\n' }],
    });
    const child = await waitForPid(box.path('pid'));
    await vi.waitFor(() => expect(isRunning(child)).toBe(false), 30_000);
    expect((await replay('pre_turn', { prompt: 'die' })).steps).toMatchObject([
      { status: 'failed', exitCode: 3 },
    ]);
    expect((await replay('pre_turn', { prompt: 'fine' })).outcome).toBe('pass');
  });

  it('ends the whole process group on a cancel', async () => {
    const controller = new AbortController();
    const { box, replay } = await startSession(HANGS, {}, { signal: controller.signal });
    const replaying = replay('pre_turn');
    const child = await waitForPid(box.path('pid'));
    controller.abort(new Error('cancelled'));
    await expect(replaying).rejects.toThrow('cancelled');
    await vi.waitFor(() => expect(isRunning(child)).toBe(false), 30_000);
  });

  it.each([
    [
      'import not_installed',
      /No module named 'not_installed' \(agent.py:5\)\. None of its hooks ran\. Install the package/,
    ],
    ['x = = 1', /SyntaxError: invalid syntax \(agent.py:5\)/],
    [
      `def plain(call): ...\n${config('guard, plain')}`,
      /ValidationError: LocalAgentConfig hooks 1/,
    ],
  ])('explains a file that fails to import at %j', async (code, message) => {
    const { replay } = await startSession({ 'agent.py': py(hook(DECIDE, 'guard', ALLOW) + code) });
    await expect(replay(DECIDE)).rejects.toThrow(message);
  });

  it("prefers the workspace's .venv, and gives the command that installs the package there", async () => {
    const { box, replay } = await startSession(
      { 'agent.py': py(hook(DECIDE, 'guard', ALLOW)) },
      { python: null },
    );
    execFileSync(PYTHON, ['-m', 'venv', '--without-pip', box.path('.venv')]);
    await expect(replay(DECIDE)).rejects.toThrow(
      /Run: ".*\.venv.*" -m pip install -U google-antigravity/,
    );
  });
});

describe('without Python', () => {
  const files = { 'agent.py': py(hook(DECIDE, 'guard', ALLOW) + config('guard')) };
  const nowhere = { python: null, env: { PATH: '/nowhere' } };

  it('says how to get it, or how to choose another', async () => {
    await expect((await startSession(files, nowhere)).replay(DECIDE)).rejects.toThrow(
      'Install it, or choose an interpreter with --python',
    );
    await expect(
      (await startSession(files, { python: 'env/python' })).replay(DECIDE),
    ).rejects.toThrow('"env/python" was not found');
  });

  it('says so when there is no hook at all', async () => {
    const { replay } = await startSession({ 'plain.py': 'print(1)' }, nowhere);
    expect((await replay('stop')).notes).toMatchObject([{ code: 'no-hooks' }]);
  });

  it('explains a program that is not Python', async () => {
    const { replay } = await startSession(
      { ...files, fake: '#!/bin/sh\necho "no such version" >&2\nexit 9' },
      { python: './fake' },
    );
    await expect(replay(DECIDE)).rejects.toThrow(
      'exited with status 9 before agent.py was imported: no such version',
    );
  });

  it('still makes a dry run, and replays an event that has no hooks', async () => {
    expect(
      await (await startSession(files, nowhere, { dryRun: true })).replay(DECIDE),
    ).toMatchObject({
      outcome: null,
      steps: [{ notes: [{ code: 'would-run' }] }],
    });
    expect(await (await startSession(files, nowhere)).replay('stop')).toMatchObject({
      outcome: 'stop',
      steps: [],
    });
  });
});
