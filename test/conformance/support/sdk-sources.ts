// Python files that work on the real package, and their near relatives that don't.
import { checkFile } from '../../../src/engine/index';
import { py } from '../../support/python';
import { sandbox } from '../../support/sandbox';

const BODY = ':\n    return types.HookResult()\n';
const GUARD = `@hooks.pre_turn\ndef guard(data)${BODY}`;
const list = (items: string) => `config = LocalAgentConfig(hooks=[${items}])\n`;

const PARAMETERS = [
  ...[
    '',
    'data',
    'context',
    'context, data',
    'data, context',
    'ctx, data',
    'a, b, c',
    'data, limit=1',
  ],
  ...['ctx: hooks.HookContext, data', 'data, ctx: "HookContext"', 'ctx: "TurnContext", data'],
  ...[
    '*args',
    '**kwargs',
    '*args, **kwargs',
    '*, data',
    'data, *, context',
    'data, /',
    '*, context, data',
  ],
  ...[
    'context, data, /',
    'data, context, /',
    'context, data, extra',
    'context, data, extra=None',
    'context, *, limit=1',
  ],
];

export const SDK_SOURCES = [
  ...PARAMETERS.flatMap((it) => [
    `@hooks.pre_turn\ndef guard(${it})${BODY}${list('guard')}`,
    `@hooks.on_session_start\ndef guard(${it})${BODY}${list('guard')}`,
    `class Guard(hooks.PreTurnHook):\n  async def run(self, ${it})${BODY}${list('Guard()')}`,
  ]),
  `def guard(a, b)${BODY}${list('hooks.pre_turn(guard)')}`,
  `def adapt(f):\n    return lambda data: f(1, data)\n@hooks.pre_turn\n@adapt\ndef guard(a, b)${BODY}${list('guard')}`,
  ...[
    'pre_tool_call',
    'before_tool',
    'session_start',
    'pre_turn()',
    'pre_turn(name="x")',
    'hooks.pre_turn',
    'hooks.pre_tool_call',
  ].map((it) => `@hooks.${it}\ndef guard(data)${BODY}${list('guard')}`),
  `@hooks.pre_tool_call\ndef guard(data)${BODY}`,
  `from google.antigravity.hooks import pre_tool_call as pre\n@pre\ndef guard(data)${BODY}`,
  `class Guard(hooks.PreToolCallHook): ...\n${list('Guard()')}`,
  `@hooks.pre_turn\ndef guard(data):\n    return hooks.HookResult()\n${list('guard')}`,
  `from google.antigravity.hooks import hooks as h\n@h.pre_turn\ndef guard(data):\n    return h.HookResult()\n${list('guard')}`,
  `if hasattr(hooks, "on_idle"):\n    @hooks.on_idle\n    def idle(): ...\n${list('')}`,
  `try:\n    @hooks.on_idle\n    def idle(): ...\nexcept AttributeError: ...\n${list('')}`,
  `${GUARD}hooks = []\nhooks.append(guard)\n${list('*hooks')}`,
  `@pre_turn\ndef guard(data)${BODY}${list('guard')}`,
  `${GUARD}${list('guard, gaurd')}`,
  `${GUARD}mine = [guard, gaurd]\nconfig = LocalAgentConfig(hooks=mine)`,
  'config = LocalAgentConfig(hooks=mine)',
  list('Guard()'),
  list('others.guard'),
  `${list('guard')}${GUARD}`,
  `def create():\n    return LocalAgentConfig(hooks=[guard])\n${GUARD}config = create()`,
  ...['guard', 'gaurd'].flatMap((it) => [
    `import guards\n${list(`guards.${it}`)}`,
    `from guards import ${it}\n${list(it)}`,
  ]),
  `from guards import *\n${list('guard')}`,
  ...[
    '(mine := guard)',
    '[mine] = [guard]',
    '(mine, _) = guard, 1',
    'globals()["mine"] = guard',
    'id(mine := guard)',
    'def set():\n    global mine\n    mine = guard\nset()',
  ].map((it) => `${GUARD}${it}\n${list('mine')}`),
  `${GUARD}config = LocalAgentConfig(hooks=list([guard]))`,
  `${GUARD}config = LocalAgentConfig(hooks=[guard], policies=[])`,
  `@hooks.pre_tool_call_decide\ndef guard(data)${BODY}config = LocalAgentConfig(hooks=[guard], policies=[])`,
  `${GUARD}config = LocalAgentConfig(hooks=[guard], policies=[], capabilities=types.CapabilitiesConfig(enabled_tools=["view_file"]))`,
  `${GUARD}config = LocalAgentConfig(hooks=[guard], policies=[])\nconfig.policies = [policy.allow_all()]`,
];

export function toSourceFiles(source: string) {
  return { 'agent.py': py(source), 'guards.py': py(GUARD) };
}

/** The errors that Hookbench reports. */
export async function checkSource(source: string) {
  const set = await sandbox(toSourceFiles(source)).load();
  return set.files
    .flatMap((file) => checkFile(file, set).findings)
    .filter(({ severity }) => severity === 'error');
}
