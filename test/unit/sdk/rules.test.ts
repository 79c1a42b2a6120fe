import { describe, expect, it } from 'vitest';
import { applyTextEdits, checkFile } from '../../../src/engine/index';
import { py } from '../../support/python';
import { sandbox } from '../../support/sandbox';

async function getFindings(code: string) {
  const set = await sandbox({ 'agent.py': py(code) }).load();
  return set.files.flatMap((file) => checkFile(file, set).findings);
}

async function getRules(code: string) {
  return (await getFindings(code)).map(({ rule, severity }) => `${severity} ${rule}`);
}

function guard(body: string, config = 'hooks=[guard], policies=[]') {
  return `@hooks.pre_tool_call_decide\nasync def guard(call):\n${body.replace(/^/gm, '    ')}\n\nLocalAgentConfig(${config})`;
}

const OK = 'return types.HookResult()';

describe('an ignored keyword', () => {
  it.each([
    ['decision="deny"', 'error', 'allow=False'],
    ['allowed=False', 'error', 'allow=False'],
    ['deny=True', 'error', 'allow=False'],
    ['decision="allow"', 'warning', 'allow=True'],
    ['allow=False, reason="no"', 'warning', 'allow=False, message="no"'],
    ['modifiedArgs={}', 'warning', 'modified_args={}'],
  ])('HookResult(%s) gives %s, and is fixed to %s', async (given, severity, fixed) => {
    const code = (args: string) => guard(`return types.HookResult(${args})`);
    const findings = await getFindings(code(given));
    expect(findings).toMatchObject([
      { rule: 'sdk-ignored-keyword', severity, hook: 'guard', line: 4 },
    ]);
    expect(applyTextEdits(py(code(given)), findings[0]!.fixes[0]!.edits)).toBe(py(code(fixed)));
  });

  it("leaves StopHookResult's own decision alone", async () => {
    expect(
      await getRules(guard(`types.StopHookResult(decision="CONTINUE", reason="x")\n${OK}`)),
    ).toEqual([]);
  });
});

describe('a deciding hook without a result', () => {
  it.each([
    'print(call)',
    'return',
    'return None',
    'return False',
    'return "rm" not in call.name',
    'return (call.name == "a")',
    'return not call.args',
    'return types.HookResult(allow=False) if call.args else None',
    'return {"allow": False}',
    `if call.args:\n    ${OK}`,
    `if call.args:\n    ${OK}\nelse:\n    print("hm")`,
    `try:\n    ${OK}\nexcept KeyError:\n    pass`,
    `for key in call.args:\n    ${OK}`,
  ])('reports %j', async (body) => {
    expect(await getRules(guard(body))).toEqual(['error sdk-missing-result']);
  });

  it.each([
    OK,
    `${OK}  # fine\n# done`,
    `if call.args:\n    ${OK}\nelif call.id:\n    raise ValueError\nelse:\n    return await other(call)`,
    `def inner():\n    return\n${OK}`,
    `try:\n    x = 1\nexcept KeyError:\n    ${OK}\nelse:\n    ${OK}`,
    `while True:\n    ${OK}`,
    `match call.name:\n    case _:\n        ${OK}`,
    `async with lock:\n    ${OK}`,
    `if call.args:\n    ${OK}\nfail("unreachable")`,
    'import sys\nsys.exit(1)',
    'return not call.args and call.name in NAMES and types.HookResult() or refuse()',
    `if call.name == "a":\n    ${OK}\nif call.name != "a":\n    ${OK}\nassert False`,
    'return (\n    types.HookResult()\n)',
    'if call.',
  ])('accepts %j', async (body) => {
    expect(await getRules(guard(body))).toEqual([]);
  });

  it('only warns where several conditions may cover every case', async () => {
    const body = `if call.id:\n    ${OK}\nelif not call.id:\n    ${OK}`;
    expect(await getRules(guard(body))).toEqual(['warning sdk-missing-result']);
  });

  it("leaves a base class's placeholder alone", async () => {
    const base = 'class Base(hooks.PreTurnHook):\n  async def run(self, context, data): pass';
    const real = `class Real(Base):\n  async def run(self, context, data): ${OK}`;
    expect(
      await getRules(
        `${base}\n${real}\nLocalAgentConfig(hooks=[Real()], policies=[policy.allow_all()])`,
      ),
    ).toEqual([]);
  });

  it('trusts another decorator to supply it', async () => {
    expect(
      await getRules(guard('return True').replace('async def', '@as_result\nasync def')),
    ).toEqual([]);
  });
});

describe('a list item that is not a hook', () => {
  const createConfig = (code: string, item: string) =>
    `${code}\nLocalAgentConfig(hooks=[${item}], policies=[policy.allow_all()])`;

  it('reports a plain function, and a class without its call', async () => {
    expect(await getRules(createConfig('def f(a): ...', 'f'))).toEqual(['error sdk-not-a-hook']);
    const [finding] = await getFindings(
      createConfig('class C(hooks.StopHook):\n  async def run(s, context, data): ...', 'C'),
    );
    expect(finding!.suggestion).toBe('Write C().');
  });

  it('reports a hook class with no run method', async () => {
    const code =
      'class B(hooks.StopHook): ...\nclass C(B):\n  async def on_stop(s, context, data): ...';
    expect(await getFindings(createConfig(code, 'C()'))).toMatchObject([
      { severity: 'error', message: expect.stringContaining('"C" has no run method') },
    ]);
  });

  it.each([
    ['from lib import Mixin\nclass C(Mixin, hooks.StopHook): ...', 'C()'],
    ['class C(hooks.StopHook):\n  run = other', 'C()'],
    ['def f(a): ...', 'hooks.stop(f)'],
    ['def f(a): ...\nf = hooks.stop(f)', 'f'],
    ['def f(a): ...\nf = mine(f)', 'f'],
    ['@mine\ndef f(a): ...', 'f'],
    ['from library import f', 'f, policy.enforce([])'],
    ['def make():\n  @hooks.stop\n  def f(a): ...\n  return f', 'make()'],
  ])('accepts %j as %s', async (code, item) => {
    expect(await getRules(createConfig(code, item))).toEqual([]);
  });
});

describe('a config without policies', () => {
  it('is a warning if a hook mentions commands, and otherwise a hint', async () => {
    const aboutCommands = 'return types.HookResult(allow=call.name != "run_command")';
    expect(await getRules(guard(aboutCommands, 'hooks=[guard]'))).toEqual([
      'warning sdk-default-policy',
    ]);
    expect(await getRules(guard(OK, 'hooks=[guard]'))).toEqual(['hint sdk-default-policy']);
  });

  it('is left alone where they may come from elsewhere', async () => {
    expect(await getRules(guard(OK, 'hooks=[guard], **shared'))).toEqual([]);
    expect(await getRules(`${guard(OK, 'hooks=[guard]')}.eval()`)).toEqual([]);
  });
});

it('hints at a registration that was not found, and never calls the hook unused', async () => {
  const findings = await getFindings(guard(OK, 'hooks=[]'));
  expect(findings).toMatchObject([{ rule: 'sdk-registration-not-found', severity: 'hint' }]);
  expect(findings[0]!.message).toMatch(/^"guard" was not found in any hooks=/);
});

describe('a run method that is not async', () => {
  const code = (start: string, body: string) =>
    `class G(hooks.PreTurnHook):\n    ${start} run(self, context, data):\n        ${body}\nLocalAgentConfig(hooks=[G()], policies=[policy.allow_all()])`;

  it('is an error, with a quick fix', async () => {
    const findings = await getFindings(code('def', OK));
    expect(findings).toMatchObject([{ rule: 'sdk-run-not-async', severity: 'error' }]);
    expect(applyTextEdits(py(code('def', OK)), findings[0]!.fixes[0]!.edits)).toBe(
      py(code('async def', OK)),
    );
    expect(await getRules(code('async def', OK))).toEqual([]);
  });

  it('may return a coroutine', async () => {
    expect(await getRules(code('def', 'return self.check(data)'))).toEqual([]);
  });
});

it.each([
  'with (open("a") as a, open("b") as b):\n    pass',
  'first = lambda a, /: a',
  'def spread(*args: *tuple[int]): pass',
  'match x:\n    case [] | (): pass\n    case types.X(): pass',
  'def pause():\n    yield\nTEXT = """\ndef guard(call): pass\n"""',
  'def oops(:\n    x = [1,',
])('still checks the code after %j', async (statement) => {
  const code = `${statement}\n${guard('return types.HookResult(decision="deny")')}`;
  for (const text of [code, code.replaceAll('\n', '\r\n')]) {
    expect(await getFindings(text)).toMatchObject([
      { rule: 'sdk-ignored-keyword', hook: 'guard', line: statement.split('\n').length + 4 },
    ]);
  }
});

it('knows the default policy of the other local configs', async () => {
  const code = guard(OK, 'hooks=[guard]').replace('LocalAgentConfig', 'LiteRTAgentConfig');
  expect(await getRules(`from google.antigravity import *\n${code}`)).toEqual([
    'hint sdk-default-policy',
  ]);
});
