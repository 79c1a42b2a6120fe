// Asks a real agent what comes of each reply. Starting one is slow, so a run takes as many cases as
// it can: every hook reads its script from a file, which is rewritten before each step.

import { existsSync } from 'node:fs';
import { AGENTS, isToolEvent, type AgentId } from '../../../src/engine/agents/agents';
import { sandbox } from '../../support/sandbox';
import type { InstalledProgram } from '../support/programs';
import {
  fillNumber,
  formatAnswer,
  formatScript,
  getHandlerOptions,
  type ReplyCase,
} from './reply-cases';
import { createShellCall, QUESTIONS_FILE, runAgent } from './run-agent';

/** Both stay under the agents' own limits, which would look like a hook's doing. */
const MAX_CALLS = 40;
const MAX_STOPS = 4;

export async function askAgentAboutReplies(
  program: InstalledProgram,
  cases: readonly ReplyCase[],
): Promise<Record<string, string>> {
  const agent = program.id as AgentId;
  const answers = new Map<ReplyCase, string>();
  const formatOptions = (one: ReplyCase) => JSON.stringify(getHandlerOptions(agent, one));
  while (answers.size < cases.length) {
    const open = cases.filter((one) => !answers.has(one));
    const alike = open.filter((one) => formatOptions(one) === formatOptions(open[0]!));
    for (const [one, answer] of await runCases(program, alike)) answers.set(one, answer);
  }
  return Object.fromEntries(cases.map((one) => [one.name, answers.get(one)!]));
}

/** Answers the cases that one conversation reaches, which is at least one. */
async function runCases(program: InstalledProgram, cases: readonly ReplyCase[]) {
  const agent = program.id as AgentId;
  const events = Object.keys(AGENTS[agent].events);
  const opener = cases.find(({ canonicalEvent }) => /start|prompt/.test(canonicalEvent));
  const later = [
    ...cases.filter(({ canonicalEvent }) => isToolEvent(canonicalEvent)).slice(0, MAX_CALLS),
    ...cases.filter(({ canonicalEvent }) => canonicalEvent === 'stop').slice(0, MAX_STOPS),
  ];
  // Case N is in force after N requests to the model.
  const planned = [opener, ...later];
  const getScripts = (one: ReplyCase | undefined, number: number) =>
    Object.fromEntries(
      events.map((event) => [
        `${event}.sh`,
        `cat > /dev/null\n${event === one?.event ? `: > fired-${number}\n${formatScript(one, number)}` : ''}`,
      ]),
    );
  const getCall = ({ canonicalEvent }: ReplyCase, number: number) =>
    canonicalEvent === 'stop'
      ? undefined
      : createShellCall(
          agent,
          `echo > ran-${number}${canonicalEvent === 'tool-failed' ? '; exit 3' : ''}`,
        );

  const box = sandbox(getScripts(opener, 0));
  const options = getHandlerOptions(agent, cases[0]!);
  const { requests, output } = await runAgent(program, box, {
    hooks: Object.fromEntries(
      events.map((event) => [
        event,
        [{ hooks: [{ type: 'command', command: `. ./${event}.sh`, ...options }] }],
      ]),
    ),
    steps: [
      ...later.map((one, at) => ({ call: getCall(one, at + 1), files: getScripts(one, at + 1) })),
      { files: getScripts(undefined, 0) },
    ],
    hasMcp: agent === 'claude' && later.some(({ name }) => name.includes('ask')),
  });

  const has = (name: string) => existsSync(box.path(name));
  const getOutcome = ({ canonicalEvent }: ReplyCase, number: number): string => {
    const goesOn = requests.length > number;
    if (canonicalEvent === 'stop') return goesOn ? 'keeps working' : 'stops';
    if (canonicalEvent !== 'before-tool') return goesOn ? 'goes on' : 'ends';
    const isRewritten = has(fillNumber('rewritten#', number));
    const call = isRewritten ? 'rewritten' : has(`ran-${number}`) ? 'runs' : 'denied';
    const asked = new RegExp(`(ran|rewritten)-${number}(?!\\d)`).exec(box.read(QUESTIONS_FILE));
    if (asked) return asked[1] === 'ran' ? 'asks, runs' : 'asks, rewritten';
    return goesOn ? call : `${call}, ends`;
  };
  const answers = planned.slice(0, requests.length + 1).flatMap((one, number) => {
    if (!one) return [];
    if (!has(`fired-${number}`)) throw new Error(`The hook of "${one.name}" never ran:\n${output}`);
    return [[one, formatAnswer(getOutcome(one, number), requests[number] ?? '', number)] as const];
  });
  if (answers.length === 0) throw new Error(`The agent never asked its model:\n${output}`);
  return answers;
}
