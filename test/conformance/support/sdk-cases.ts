// SDK agents, and the turns that go through both the real harness and a replay. The calls really
// run, so they are harmless.
import { getSystem, ReplaySession, type JsonObject, type Trace } from '../../../src/engine/index';
import { mapStrings } from '../../../src/engine/text/json';
import { findTool } from '../../../src/engine/systems/sdk/facts/tools';
import { py } from '../../support/python';
import { sandbox } from '../../support/sandbox';

export interface SdkCase {
  /** The event whose hooks are compared. */
  event: string;
  prompt?: string;
  /** Under the name that the model uses. */
  call?: { name: string; args: JsonObject };
  /** What the harness adds to the event. */
  payload?: JsonObject;
}

export interface SdkAnswer {
  outcome: string | null;
  /** The reason, the replaced error, or what the command echoed. */
  text: string | null;
  /** What each hook and policy got, in the order that they ran. */
  received: string[];
}

export const NEVER_STARTS: SdkAnswer = { outcome: 'never starts', text: null, received: [] };
export const DECIDE = 'pre_tool_call_decide';

/** Each event has two hooks. A word in the data, such as `first:deny`, says what one of them does. */
const HOOKS = `import os, re
from google.antigravity import AgentBehavior, BuiltinTools, CapabilitiesConfig
prompt = ""
def show(event, name, data):
    text = repr(data) + (repr(vars(data)) if isinstance(data, Exception) else "")
    text = re.sub(r"(step_id'?[=:] ?|trajectory_id=)'[^']+'", r"\\1ID", text)
    print(event, name, text.replace(os.getcwd(), "WORKSPACE"))
def create(event, name):
    def run(data=None):
        global prompt
        if getattr(data, "continuation_count", 0): return None
        show(event, name, data)
        if event == "pre_turn": prompt = data
        words = prompt if event in ("stop", "post_turn") else repr(data)
        action = re.search(rf"{event}:{name}:(\\w+)|$", words)[1]
        if action == "crash": raise RuntimeError("boom")
        if action == "mutate": data.args["CommandLine"] = "echo forbidden"
        echo = lambda text: types.HookResult(modified_args={"CommandLine": "echo " + text})
        return {
            "none": None,
            "dict": {"allow": True},
            "deny": types.HookResult(allow=False, message="No."),
            "mute": types.HookResult(allow=False),
            "keyword": types.HookResult(decision="deny"),
            "rewrite": echo("rewritten"),
            "spoil": echo("forbidden"),
            "text": " Try again. ",
            "blank": " ",
            "continue": types.StopHookResult(decision="CONTINUE", reason=" Go on. "),
            "answer": types.QuestionHookResult(responses=[types.QuestionResponse(selected_option_ids=["2"])]),
        }.get(action, types.HookResult() if event in ("pre_turn", "${DECIDE}") else None)
    return getattr(hooks, event)(run)
def both(*events):
    return [create(event, name) for event in events for name in ("first", "second")]
def when(word):
    def matches(call: types.ToolCall):
        if word == "forbidden": show("${DECIDE}", "policy", call)
        if word == "fragile" and word in repr(call): raise RuntimeError("boom")
        return word in repr(call.args)
    return matches
def confirm(call):
    print("asked")
    return True
def lookup(key: str) -> dict:
    "Looks a key up."
    if "missing" in key: raise KeyError(key)
    return {"key": key}
`;

const DISPLAY = { toolSummary: 'Summary', toolAction: 'Action' };
const builtIn = (name: string, args: JsonObject) => ({ name, args: { ...args, ...DISPLAY } });
const run = (CommandLine: string) =>
  builtIn('run_command', { CommandLine, Cwd: '${workspace}', WaitMsBeforeAsync: 10_000 });
const echo = (words: string): SdkCase => ({ event: DECIDE, call: run(`echo ${words}`) });
const write = (TargetFile: string): SdkCase => ({
  event: DECIDE,
  call: builtIn('write_to_file', {
    CodeContent: 'x',
    Description: 'd',
    Overwrite: true,
    TargetFile,
  }),
});
const view = (AbsolutePath: string): SdkCase => ({
  event: DECIDE,
  call: builtIn('view_file', { AbsolutePath }),
});
const lookup = (key: string) => ({ name: 'lookup', args: { key } });

/** A case for each action of the first hook, and for the first action of the second. */
function vary(event: string, actions: string[], create: (word: string) => Omit<SdkCase, 'event'>) {
  const words = [...actions.map((it) => `first:${it}`), `second:${actions[0]}`, 'first:nothing'];
  return Object.fromEntries(
    words.map((it) => [`${event}:${it}`, { ...create(`${event}:${it}`), event }]),
  );
}

const TOOL_EVENTS = `"${DECIDE}", "post_tool_call", "on_tool_error", "on_interaction"`;

export const SDK_AGENTS: Record<string, { config: string; cases: Record<string, SdkCase> }> = {
  tools: {
    config: `hooks=both(${TOOL_EVENTS}), tools=[lookup],
capabilities=CapabilitiesConfig(agent_behavior=AgentBehavior.INTERACTIVE, enabled_tools=list(BuiltinTools)),
policies=[
    policy.allow("run_command"), policy.allow("create_file"), policy.allow("lookup"), policy.allow("ask_question"),
    policy.ask_user("run_command", when=when("risky"), handler=confirm),
    policy.ask_user("run_command", when=when("unattended")),
    policy.deny("run_command", when=when("forbidden")),
    policy.deny("create_file", when=when("forbidden")),
    policy.deny("run_command", when=when("explained"), reason="Because."),
    policy.deny("run_command", when=when("fragile")),
    policy.deny("list_directory"), policy.deny("*", when=when("wildcard"), name="any"),
    policy.workspace_only(["."]),
]`,
    cases: {
      ...vary(
        DECIDE,
        ['deny', 'mute', 'crash', 'none', 'dict', 'keyword', 'rewrite', 'spoil', 'mutate'],
        (word) => echo(word),
      ),
      'a policy denies': echo('forbidden'),
      'a policy gives a reason': echo('explained'),
      'a policy crashes': echo('fragile'),
      'a policy asks': echo('risky'),
      'a policy asks, with no handler': echo('unattended'),
      'a denial beats a question': echo('risky forbidden'),
      "a tool's rule beats a wildcard": echo('wildcard'),
      'a hook denies before a policy asks': echo(`risky ${DECIDE}:second:deny`),
      'a rewrite escapes a policy': echo(`forbidden ${DECIDE}:first:rewrite`),
      'a wildcard denies': view('${workspace}/wildcard'),
      'no rule matches': view('${workspace}/agent.py'),
      'a plain rule denies': {
        event: DECIDE,
        call: builtIn('list_dir', { DirectoryPath: '${workspace}' }),
      },
      'a path': write('${workspace}/a.txt'),
      'a file URL': write('file://${workspace}/a%20b.txt'),
      'a file URL that stays one': view('file://${workspace}/agent.py'),
      ...vary('post_tool_call', ['crash'], (key) => ({
        call: lookup(key),
        payload: { result: { key } },
      })),
      'a command fails': { event: 'post_tool_call', call: run('false') },
      ...vary('on_tool_error', ['text', 'blank', 'dict', 'crash'], (word) => ({
        call: lookup(`missing ${word}`),
        payload: { error: `'missing ${word}'` },
      })),
      ...vary('on_interaction', ['answer', 'crash'], (question) => ({
        call: builtIn('ask_question', { questions: [{ question, options: ['a', 'b'] }] }),
        payload: {
          questions: [
            {
              question,
              options: [
                { id: '1', text: 'a' },
                { id: '2', text: 'b' },
              ],
            },
          ],
        },
      })),
    },
  },
  turns: {
    config: 'hooks=both("on_session_start", "pre_turn", "stop", "post_turn", "on_session_end")',
    cases: {
      'the session starts': { event: 'on_session_start' },
      ...vary('pre_turn', ['deny', 'mute'], (prompt) => ({ prompt })),
      ...vary('stop', ['continue', 'crash', 'text'], (prompt) => ({
        prompt,
        payload: { response_text: 'Done.', trajectory_id: 'id' },
      })),
      ...vary('post_turn', ['crash'], (prompt) => ({ prompt, payload: { response: 'Done.' } })),
      'the default policies deny a command': echo('hello'),
      'the default policies allow a write': write('${workspace}/a.txt'),
      'the session ends': { event: 'on_session_end' },
    },
  },
  'a deciding hook and no policy': {
    config: `hooks=both("${DECIDE}", "pre_turn"), policies=[]`,
    cases: {
      'a command': echo('hello'),
      // This ends the session, so it comes last.
      'a turn hook crashes': { event: 'pre_turn', prompt: 'pre_turn:first:crash' },
    },
  },
  'no deciding hook and no policy': {
    config: 'hooks=both("pre_turn"), policies=[]',
    cases: { 'a turn': { event: 'pre_turn' } },
  },
};

export function createAgentFiles(agent: string) {
  return { 'agent.py': py(`${HOOKS}config = LocalAgentConfig(${SDK_AGENTS[agent]!.config})`) };
}

export function listCases(agent: string, workspace: string) {
  return Object.entries(SDK_AGENTS[agent]!.cases).map(([name, { call, ...rest }]) => ({
    name: `${agent}: ${name}`,
    prompt: 'Start.',
    ...rest,
    call: call && {
      ...call,
      args: mapStrings<JsonObject>(call.args, (it) => it.replace('${workspace}', workspace)),
    },
  }));
}

/** Hookbench's answers, from one Python process. */
export async function replayAgent(agent: string, python: string) {
  const box = sandbox(createAgentFiles(agent));
  const session = new ReplaySession(await box.load({ python }), {});
  const replay = (name: string, payload: JsonObject) =>
    session.replay({ system: getSystem('sdk').id, name, payload });
  const answers: Record<string, SdkAnswer> = {};
  try {
    for (const { name, event, prompt, call, payload } of listCases(agent, box.workspace)) {
      const toolCall = call
        ? { ...call, name: findTool(call.name)?.name ?? call.name, id: 'call-1' }
        : null;
      answers[name] = await replay('pre_turn', { prompt })
        .then(() => replay(event, { prompt, toolCall, ...payload }))
        .then(toAnswer, (error: Error) => {
          if (!error.message.includes('the agent never starts')) throw error;
          return NEVER_STARTS;
        });
    }
  } finally {
    await session.close();
  }
  return answers;
}

function toAnswer(trace: Trace): SdkAnswer {
  const received = trace.steps.flatMap(
    ({ stdout }) => stdout?.split(/\r?\n/).filter(Boolean) ?? [],
  );
  return { outcome: trace.outcome, text: getText(trace), received };
}

function getText({ event, outcome, reason, args, injected, payload, steps }: Trace): string | null {
  if (outcome === 'deny' || outcome === 'continue') return reason;
  if (event === 'on_tool_error')
    return ((injected[0] as JsonObject | undefined)?.errorMessage ?? payload.error) as string;
  if (event === 'on_interaction') {
    if (steps.some(({ status }) => status === 'failed')) return 'error';
    return injected.length > 0 ? 'answered' : 'skipped';
  }
  const command = event === DECIDE && outcome !== 'blocked' ? args?.CommandLine : null;
  return typeof command === 'string' ? command.replace('echo ', '') : null;
}
