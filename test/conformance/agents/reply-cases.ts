// What a hook's script can do, and a common form for what came of it.

import { AGENTS, type AgentId, type CanonicalEvent } from '../../../src/engine/agents/agents';

/** One behaviour of a script. Each `#` in its output stands for the number of the case. */
export interface Behaviour {
  stdout?: string;
  stderr?: string;
  /** The exit status, 0 by default. */
  end?: number | 'hang';
  /** How long it waits before it prints anything. */
  delaySeconds?: number;
  onFailure?: 'block';
}

export interface ReplyCase extends Behaviour {
  /** Its key in the fixture. */
  name: string;
  event: string;
  canonicalEvent: CanonicalEvent;
}

const TEXTS = ['stdout', 'stderr', 'reason', 'permission', 'context', 'message', 'halt'] as const;
const say = (text: (typeof TEXTS)[number]) => `said-${text}#`;
export const REWRITTEN_COMMAND = 'echo > rewritten#';

/** The final letter keeps case 1's texts from being found in case 12's. */
export const fillNumber = (text: string, number: number) => text.replaceAll('#', `-${number}x`);

/** The outcome, then which of the script's texts the model was told: "denied: stderr". */
export function formatAnswer(outcome: string, toldModel: string, number: number): string {
  const told = TEXTS.filter((text) => toldModel.includes(fillNumber(say(text), number)));
  return told.length > 0 ? `${outcome}: ${told.join(' ')}` : outcome;
}

export function formatScript(behaviour: Behaviour, number: number): string {
  const { stdout = '', stderr = '', end = 0, delaySeconds } = behaviour;
  const print = (text: string) => `printf %s '${fillNumber(text, number)}'`;
  return [
    ...(delaySeconds ? [`sleep ${delaySeconds}`] : []),
    print(stdout),
    `${print(stderr)} >&2`,
    end === 'hang' ? 'exec sleep 30\n' : `exit ${end}\n`,
  ].join('\n');
}

export function getHandlerOptions(agent: AgentId, { end, onFailure }: Behaviour): object {
  return { onFailure, timeout: end === 'hang' ? 2000 / AGENTS[agent].timeout.unitMs : undefined };
}

function listBehaviours(
  agent: AgentId,
  event: string,
  kind: CanonicalEvent,
): Record<string, Behaviour> {
  const json = (reply: unknown, more: Behaviour = {}) => ({
    stdout: JSON.stringify(reply),
    ...more,
  });
  const specific = (fields: object) => ({
    hookSpecificOutput: { hookEventName: event, ...fields },
  });
  const [stdout, stderr, reason] = [say('stdout'), say('stderr'), say('reason')];
  const block = { decision: 'block', reason };
  const halt = { continue: false, stopReason: say('halt') };
  const context = { additionalContext: say('context') };
  const permit = (permissionDecision: string) => ({
    permissionDecision,
    permissionDecisionReason: say('permission'),
  });
  const deny = specific(permit('deny'));
  const rewrite = { updatedInput: { command: REWRITTEN_COMMAND } };
  const merge = { tool_input: { command: REWRITTEN_COMMAND } };
  const onFailure = 'block';

  const everywhere: Record<string, Behaviour> = {
    silence: {},
    text: { stdout },
    'text on stderr': { stderr },
    'exit 1 with both streams': { stdout, stderr, end: 1 },
    'exit 2 with stderr': { stderr, end: 2 },
    'exit 3 with stderr': { stderr, end: 3 },
    block: json(block),
    'block with context': json({ ...block, ...specific(context) }),
    halt: json(halt),
    'halt with context': json({ ...halt, ...specific(context) }),
    context: json(specific(context)),
    'context with no event name': json({ hookSpecificOutput: context }),
    'context and exit 1': json(specific(context), { end: 1 }),
    'context and exit 2': json(specific(context), { stderr, end: 2 }),
    'context and an unknown key': json({ ...specific(context), extra: 1 }),
    'context at the top': json(context),
    'broken JSON': { stdout: `{"decision":"block","reason":"${reason}"` },
    'a JSON array': json([stdout]),
    'exit 1, onFailure': { stderr, end: 1, onFailure },
  };
  const blocking: Record<string, Behaviour> = {
    'exit 2 in silence': { end: 2 },
    'exit 2 with stdout': { stdout, end: 2 },
    'block with no reason': json({ decision: 'block' }),
    'block with only a message': json({ decision: 'block', systemMessage: say('message') }),
    'block on stderr': { stderr: JSON.stringify(block) },
    'block and exit 1': json(block, { end: 1 }),
    'block and exit 2': json(block, { stderr, end: 2 }),
    'block and halt': json({ ...block, ...halt }),
    'decision deny': json({ decision: 'deny', reason }),
    'permission deny': json(deny),
    'a hang': { stderr, end: 'hang' },
  };
  const afterTool: Record<string, Behaviour> = {
    'halt with no reason': json({ continue: false }),
    'context and a stray reason': json({ reason, ...specific(context) }),
    'block with suppressOutput': json({ ...block, suppressOutput: true }),
  };
  const beforeTool: Record<string, Behaviour> = {
    ...afterTool,
    '{}': json({}),
    null: json(null),
    'a JSON string': json(stdout),
    'a message': json({ systemMessage: say('message') }),
    'exit 1 in silence': { end: 1 },
    'exit 2 with both streams': { stdout, stderr, end: 2 },
    'exit 2 with blank stderr': { stderr: ' \n', end: 2 },
    'exit 2 with {}': json({}, { stderr, end: 2 }),
    'exit 3 in silence': { end: 3 },
    'exit 3 with stdout': { stdout, end: 3 },
    'exit 127 with stderr': { stderr, end: 127 },
    'exit 255 with stderr': { stderr, end: 255 },
    'block and exit 3': json(block, { end: 3 }),
    'block on stderr and exit 2': { stderr: JSON.stringify(block), end: 2 },
    'block on stderr after text': { stdout, stderr: JSON.stringify(block) },
    'block after text': { stdout: `${stdout}\n${JSON.stringify(block)}` },
    'block before text': { stdout: `${JSON.stringify(block)}\n${stdout}` },
    'block twice': { stdout: `${JSON.stringify(block)}\n${JSON.stringify(block)}` },
    'block over CRLF lines': {
      stdout: `\r\n${JSON.stringify(block, null, 2).replaceAll('\n', '\r\n')}\r\n`,
    },
    'block after a BOM': { stdout: `\uFEFF${JSON.stringify(block)}` },
    'block encoded twice': json(JSON.stringify(block)),
    'block with an empty reason': json({ decision: 'block', reason: '' }),
    'block with a null reason': json({ decision: 'block', reason: null }),
    'block with a number for a reason': json({ decision: 'block', reason: 1 }),
    'block with an unknown key': json({ ...block, extra: 1 }),
    'block with a null message': json({ ...block, systemMessage: null }),
    'block with a stopReason': json({ ...block, stopReason: say('halt') }),
    'block with continue': json({ ...block, continue: true }),
    'block with text for continue': json({ ...block, continue: 'false' }),
    'block with only an event name': json({ ...block, ...specific({}) }),
    'block with no event name': json({ ...block, hookSpecificOutput: context }),
    'block with another event name': json({ ...block, ...specific({ hookEventName: 'Stop' }) }),
    'block and permission allow': json({ ...block, ...specific(permit('allow')) }),
    'block and permission deny': json({ ...block, ...deny }),
    'block and a bare permission deny': json({
      ...block,
      ...specific({ permissionDecision: 'deny' }),
    }),
    'decision Block': json({ decision: 'Block', reason }),
    'decision allow': json({ decision: 'allow', reason }),
    'decision allow and exit 2': json({ decision: 'allow' }, { stderr, end: 2 }),
    'decision allow and permission deny': json({ decision: 'allow', ...deny }),
    'decision approve': json({ decision: 'approve', reason }),
    'decision approve and permission deny': json({ decision: 'approve', ...deny }),
    'decision ask': json({ decision: 'ask', reason }),
    'permission allow': json(specific(permit('allow'))),
    'permission allow and exit 2': json(specific(permit('allow')), { stderr, end: 2 }),
    'permission ask': json(specific(permit('ask'))),
    'permission defer': json(specific(permit('defer'))),
    'permission Deny': json(specific(permit('Deny'))),
    'permission block': json(specific(permit('block'))),
    'permission deny at the top': json(permit('deny')),
    'permission deny and exit 1': json(deny, { end: 1 }),
    'permission deny and exit 2': json(deny, { stderr, end: 2 }),
    'permission deny on stderr and exit 2': { stderr: JSON.stringify(deny), end: 2 },
    'permission deny with no reason': json(specific({ permissionDecision: 'deny' })),
    'permission deny with only a message': json({
      systemMessage: say('message'),
      ...specific({ permissionDecision: 'deny' }),
    }),
    'permission deny with no event name': json({ hookSpecificOutput: permit('deny') }),
    'permission deny with another event name': json(
      specific({ ...permit('deny'), hookEventName: 'Stop' }),
    ),
    'permission deny with an unknown key': json(specific({ ...permit('deny'), extra: 1 })),
    'permission deny with context': json(specific({ ...permit('deny'), ...context })),
    'permission deny with updatedInput': json(specific({ ...permit('deny'), ...rewrite })),
    updatedInput: json(specific(rewrite)),
    'updatedInput and allow': json(specific({ ...rewrite, permissionDecision: 'allow' })),
    'updatedInput and ask': json(specific({ ...rewrite, permissionDecision: 'ask' })),
    'updatedInput and exit 1': json(specific({ ...rewrite, permissionDecision: 'allow' }), {
      end: 1,
    }),
    'updatedInput with no command': json(
      specific({ updatedInput: { description: 'x' }, permissionDecision: 'allow' }),
    ),
    'context and allow': json(specific({ ...context, permissionDecision: 'allow' })),
    tool_input: json(specific(merge)),
    'tool_input with no event name': json({ hookSpecificOutput: merge }),
    'tool_input and exit 1': json(specific(merge), { end: 1 }),
    'tool_input with no command': json(specific({ tool_input: { description: 'x' } })),
    'block, then a hang': json(block, { end: 'hang' }),
    'silence, onFailure': { onFailure },
    'text, onFailure': { stdout, onFailure },
    'broken JSON, onFailure': { stdout: '{"decision":', onFailure },
    'JSON with a stray comma, onFailure': { stdout: '{"decision":"block",}', onFailure },
    'permission Deny, onFailure': json(specific(permit('Deny')), { onFailure }),
    'no event name, onFailure': json({ hookSpecificOutput: permit('deny') }, { onFailure }),
    'another event name, onFailure': json(specific({ hookEventName: 'Stop' }), { onFailure }),
    '{} and exit 1, onFailure': json({}, { stderr, end: 1, onFailure }),
    'allow and exit 1, onFailure': json(specific(permit('allow')), { end: 1, onFailure }),
    'a hang, onFailure': { end: 'hang', onFailure },
  };
  if (kind === 'start') return everywhere;
  // Only this event has a default timeout that is short enough to wait for.
  if (kind === 'prompt' && agent === 'claude')
    blocking['block after 33 s'] = json(block, { delaySeconds: 33 });
  if (kind === 'prompt' || kind === 'stop') return { ...everywhere, ...blocking };
  return { ...everywhere, ...blocking, ...(kind === 'before-tool' ? beforeTool : afterTool) };
}

/** Every behaviour, on every event that is imported from the agent. */
export function listReplyCases(agent: AgentId): ReplyCase[] {
  return Object.entries(AGENTS[agent].events).flatMap(([event, canonicalEvent]) =>
    Object.entries(listBehaviours(agent, event, canonicalEvent)).map(([name, behaviour]) => ({
      ...behaviour,
      name: `${event}: ${name}`,
      event,
      canonicalEvent,
    })),
  );
}
