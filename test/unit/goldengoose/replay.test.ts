import { describe, expect, it } from 'vitest';
import {
  createSampleEvent,
  getSystem,
  identifyEvents,
  replayEvent,
  type JsonObject,
} from '../../../src/engine/index';
import { prints, replaySample } from '../../support/hooks';
import { isRunning, waitForPid } from '../../support/processes';
import { sandbox } from '../../support/sandbox';
import {
  PROJECT_TEAM_HOOKS as PROJECT,
  team,
  USER_TEAM_HOOKS as USER,
} from '../../support/team-hooks';

const PRE = 'pre_teammate_add';
const goldengoose = getSystem('goldengoose');
const EVENTS = goldengoose.events.map(({ name }) => name);
const sendsTo = (agent_id: string, text = 'hi') =>
  prints({ inject: { targets: [{ agent_id, text }] } });

function replay(event: string, commands: Record<string, string>, payload: JsonObject = {}) {
  return replaySample(sandbox({ [PROJECT]: team(event, commands) }), event, { payload });
}

it.each(EVENTS)("%s reaches a user's hook in the project's root, untouched", async (event) => {
  const box = sandbox({ [USER]: team(event, { a: 'cat >seen; echo {}' }) });
  const trace = await replaySample(box, event, { payload: { extra: 'é' } });
  expect(trace).toMatchObject({ outcome: 'pass', steps: [{ status: 'ok' }] });
  expect(trace.notes[0]!.text).toMatch(/^This sample.*gooselake/);
  expect(JSON.parse(box.read('seen'))).toEqual(trace.payload);
  expect(identifyEvents(trace.payload)).toMatchObject([{ system: 'goldengoose', name: event }]);
});

it('identifies a payload with only the two known keys as any of the six events', () => {
  expect(
    identifyEvents({ schema_version: 1, operation_source: 'agent_tool' }).map(({ name }) => name),
  ).toEqual(EVENTS);
});

it('runs hooks at the same time, and combines them in the order of the file', async () => {
  const { injected, steps } = await replay(PRE, {
    waits: `until [ -e done ]; do sleep 0.02; done; ${sendsTo('__new_member__', 'first')}`,
    quick: `${sendsTo('__new_member__', 'second')}; touch done`,
  });
  expect(injected.map(({ text }) => text)).toEqual(['first', 'second']);
  expect(steps[0]!.modelMessages).toEqual(['To the new member: first']);
  expect(steps[1]!.startMs).toBeLessThan(steps[0]!.startMs! + steps[0]!.durationMs!);
});

describe.each([
  ['exit 3', 'failed', 'status 3'],
  ['true', 'bad-reply', 'stdout is empty'],
  ['echo ready', 'bad-reply', 'not one JSON object'],
  [prints({ decision: 'deny' }), 'bad-reply', "A reply can't block anything"],
  [prints({ inject: { caller: { text: ' ' } } }), 'bad-reply', 'inject.caller.text'],
  [prints(`{}${' '.repeat(16 * 1024)}`), 'bad-reply', 'over 16 KiB'],
])('failure %#', (command, status, why) => {
  const commands = { bad: command, good: sendsTo('builder') };

  it('blocks the add, and sends no message', async () => {
    expect(await replay(PRE, commands)).toMatchObject({
      outcome: 'blocked',
      reason: expect.stringContaining(why),
      injected: [],
      steps: [{ status }, { status: 'ok' }],
    });
  });

  it('is ignored on a post event', async () => {
    expect(await replay('post_teammate_add', commands)).toMatchObject({
      outcome: 'pass',
      injected: [{ agentId: 'builder' }],
    });
  });
});

it('blocks the add on a timeout, which counts milliseconds', async () => {
  const box = sandbox({ [PROJECT]: team(PRE, { a: 'sleep 90' }, { timeout_ms: 100 }) });
  expect(await replaySample(box, PRE)).toMatchObject({
    outcome: 'blocked',
    steps: [{ status: 'timeout' }],
  });
});

it('accepts one proposed working directory, but not two', async () => {
  const proposes = (cwd: string) =>
    prints({
      [PRE]: { spawn_template_mutation: { cwd }, onboarding_context_append_text: 'Welcome' },
    });
  expect(await replay(PRE, { a: proposes('/a'), b: proposes('/a') })).toMatchObject({
    summary: expect.stringContaining('to work in /a'),
    injected: [{ to: 'onboarding', text: 'Welcome' }, { to: 'onboarding' }],
  });
  expect((await replay(PRE, { a: proposes('/a'), b: proposes('/b') })).outcome).toBe('blocked');
  expect((await replay('post_teammate_add', { a: proposes('/a') })).steps[0]!.status).toBe(
    'bad-reply',
  );
});

it.each([
  [PRE, 'ok'],
  ['post_teammate_add', 'skipped'],
  ['post_teammate_remove', 'ok'],
  ['post_direct_message_send', 'skipped'],
  ['post_broadcast_message_send', 'skipped'],
  ['post_compaction', 'ok'],
])('%s from the app is %s', async (event, status) => {
  expect(
    (await replay(event, { a: 'echo {}' }, { operation_source: 'ui_command' })).steps,
  ).toMatchObject([{ status }]);
});

it('delivers to the caller, but not to the removed member, an ineligible agent or __new_member__', async () => {
  const { injected, steps } = await replay('post_teammate_remove', {
    a: prints({ inject: { caller: { text: 'Gone' } } }),
    b: sendsTo('leaver'),
    c: sendsTo('stranger'),
    d: sendsTo('__new_member__'),
  });
  expect(injected).toEqual([{ to: 'caller', agentId: 'lead', text: 'Gone' }]);
  expect(steps.map(({ notes }) => notes[0]?.text)).toEqual([
    undefined,
    expect.stringContaining('the removed member'),
    expect.stringContaining('eligible'),
    expect.stringContaining(`only on ${PRE}`),
  ]);
});

it('replaces the compaction notice, or falls back on it', async () => {
  expect((await replay('post_compaction', { a: sendsTo('builder') })).summary).toContain(
    'replaces the standard',
  );
  expect((await replay('post_compaction', { a: 'exit 1' })).summary).toContain(
    'standard compaction notice is sent',
  );
});

it('skips a shadowed hook, and in a dry run all', async () => {
  const box = sandbox({
    [USER]: team(PRE, { A: 'exit 1' }),
    [PROJECT]: team(PRE, { a: 'echo {}' }),
  });
  expect(await replaySample(box, PRE)).toMatchObject({
    outcome: 'pass',
    steps: [{ status: 'ok' }, { notes: [{ code: 'shadowed' }] }],
  });
  const dry = await replayEvent(
    await box.load(),
    createSampleEvent(goldengoose, PRE, null, box.context()),
    { dryRun: true },
  );
  expect(dry).toMatchObject({
    outcome: null,
    steps: [{ notes: [{ code: 'would-run' }] }, { status: 'skipped' }],
  });
});

it('ends every hook on a cancel', async () => {
  const box = sandbox({
    [PROJECT]: team(PRE, { a: 'echo $$ >a; exec sleep 90', b: 'echo $$ >b; exec sleep 90' }),
  });
  const controller = new AbortController();
  const replaying = replayEvent(
    await box.load(),
    createSampleEvent(goldengoose, PRE, null, box.context()),
    { signal: controller.signal },
  );
  const pids = await Promise.all([waitForPid(box.path('a')), waitForPid(box.path('b'))]);
  controller.abort(new Error('cancelled'));
  await expect(replaying).rejects.toThrow('cancelled');
  expect(pids.filter(isRunning)).toEqual([]);
});
