import { join } from 'node:path';
import { expect, it } from 'vitest';
import { isNote } from '../../src/engine/model/event';
import { listTranscripts } from '../../src/engine/systems/antigravity/recording/transcripts/locate';
import { rebuildEvents } from '../../src/engine/systems/antigravity/recording/transcripts/rebuild';
import { sandbox, type Sandbox } from '../support/sandbox';
import { checkFixture } from './support/check-fixture';
import { runOffline } from './support/offline';
import { installProgram } from './support/programs';
import {
  createAgentFiles,
  DECIDE,
  listCases,
  NEVER_STARTS,
  replayAgent,
  SDK_AGENTS,
  type SdkAnswer,
} from './support/sdk-cases';
import { checkSource, SDK_SOURCES, toSourceFiles } from './support/sdk-sources';

interface Turn {
  printed: string[];
  told: { text?: string; functionResponse?: { response: { output: string } } }[];
  raised: string | null;
}

interface AgentRun {
  turns: Turn[];
  /** After the last turn. */
  printed: string[];
  raised: string | null;
}

async function runAgents({ home, workspace }: Sandbox, python: string, agents: object[]) {
  const output = await runOffline([python, join(__dirname, 'support/run_sdk_agents.py')], {
    home,
    cwd: workspace,
    env: { GEMINI_API_KEY: 'none' },
    input: JSON.stringify(agents),
  });
  return JSON.parse(output) as AgentRun[];
}

/** Judges by what the model was told, and by what the program raised. */
function readOutcome(event: string, { printed, told, raised }: Turn): [string, string | null] {
  const text = told.map((it) => it.functionResponse?.response.output ?? it.text).join('\n');
  const find = (pattern: RegExp) => pattern.exec(text)?.[1]?.trim() ?? null;
  switch (event) {
    case 'pre_turn':
      if (raised)
        return ['deny', raised.replace(/^\w+: (?:Turn execution denied by hook\.)?/, '') || null];
      return [told.length > 0 ? 'pass' : 'blocked', null];
    case DECIDE:
      if (text.includes('pre-tool hook execution failure')) return ['blocked', null];
      if (text.includes('denied by pre-tool hook')) return ['deny', find(/pre-tool hook: (.+)/)];
      expect(text).toMatch(/exited with code 0|Created file/);
      return [printed.includes('asked') ? 'ask' : 'pass', find(/Output:\n(.*)/)];
    case 'stop': {
      const reason = find(/\n<SYSTEM_MESSAGE>\n(.*)/);
      return [reason ? 'continue' : 'stop', reason];
    }
    case 'on_tool_error':
      return ['pass', find(/(?:error message|step execution): (.*)/)];
    case 'on_interaction':
      if (text.includes('SDK error')) return ['pass', 'error'];
      return ['pass', text.includes('A1: b') ? 'answered' : 'skipped'];
    default:
      return ['pass', null];
  }
}

async function readPastCalls(box: Sandbox) {
  const calls: { name: unknown; stopped: boolean | undefined }[] = [];
  for (const transcript of listTranscripts(box.context())) {
    for await (const item of rebuildEvents(transcript, box.context())) {
      if (isNote(item)) throw new Error(item.text);
      if (item.event.name !== 'PreToolUse') continue;
      const { name } = item.event.payload.toolCall as { name: string };
      calls.push({ name, stopped: item.verdict?.stopped });
    }
  }
  return calls;
}

it("replays hooks and policies as the SDK's harness runs them, and reads its transcripts", async () => {
  const program = await installProgram('antigravity');
  const python = join(program.bin, 'python');
  const real: Record<string, SdkAnswer> = {};
  const ours: Record<string, SdkAnswer> = {};
  for (const agent of Object.keys(SDK_AGENTS)) {
    const box = sandbox(createAgentFiles(agent));
    const cases = listCases(agent, box.workspace);
    const [[run], replayed] = await Promise.all([
      runAgents(box, python, [{ file: 'agent.py', turns: cases }]),
      replayAgent(agent, python),
    ]);
    Object.assign(ours, replayed);
    for (const [at, { name, event }] of cases.entries()) {
      const turn = run!.turns[at];
      if (!turn) {
        expect(run!.raised).toContain('without a safety policy');
        real[name] = NEVER_STARTS;
        continue;
      }
      const [outcome, text] = readOutcome(event, turn);
      const printed = event === 'on_session_end' ? run!.printed : turn.printed;
      const received = [...new Set(printed.filter((line) => line.startsWith(`${event} `)))];
      real[name] = { outcome, text, received };
    }
    expect
      .soft(await readPastCalls(box), `the transcript of ${agent}`)
      .toEqual(
        cases.flatMap(({ name, call }) =>
          call
            ? { name: call.name, stopped: ['deny', 'blocked'].includes(real[name]!.outcome!) }
            : [],
        ),
      );
  }
  checkFixture(
    'sdk-replay',
    program,
    "SDK hooks and policies: the outcome, the model's message, and what each hook gets",
    real,
  );
  expect(ours).toEqual(real);
});

it('reports an error for exactly the files that fail on the real package', async () => {
  const program = await installProgram('antigravity');
  const box = sandbox();
  const agents = SDK_SOURCES.map((source, at) => {
    for (const [name, text] of Object.entries(toSourceFiles(source)))
      box.write({ [`${at}/${name}`]: text });
    return { file: `${at}/agent.py`, checksOnly: true };
  });
  const runs = await runAgents(box, join(program.bin, 'python'), agents);
  const real = Object.fromEntries(
    SDK_SOURCES.map((source, at) => [source, runs[at]!.raised?.split(':')[0] ?? null]),
  );
  checkFixture(
    'sdk-check',
    program,
    'SDK files: whether the names and signatures of their hooks work',
    real,
  );
  for (const source of SDK_SOURCES)
    expect.soft((await checkSource(source)).length > 0, source).toBe(real[source] !== null);
});
