import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isNote, type SourcedEvent } from '../../../src/engine/index';
import {
  antigravity,
  ConversationCatalog,
  findOrigin,
  keepSourceNotes,
  readConversationEvents,
} from '../../../src/engine/systems/antigravity/index';
import { runConversation } from '../../../src/extension/events/conversation-run';
import { createSummaryState } from '../../../src/extension/events/summary-state';
import { GLOBAL_HOOKS, on, prints, WORKSPACE_HOOKS } from '../../support/hooks';
import { storeEvents, toolCall } from '../../support/recorder';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';
import {
  DENIED,
  jsonLines,
  planner,
  prompt,
  result,
  toCompactRows,
  transcriptPath,
} from '../../support/transcripts';

const saved = (...rows: object[]) => ({ [transcriptPath('c1')]: jsonLines(rows) });
const find = (box: Sandbox) => new ConversationCatalog(box.context()).find('c1');

async function read(box: Sandbox) {
  const events: SourcedEvent[] = [];
  for await (const item of readConversationEvents(await find(box), box.context())) {
    if (!isNote(item)) events.push(item);
  }
  return events;
}

describe('merging recordings with the transcript', () => {
  const files = saved(
    prompt(0, 'Test'),
    planner(1, 'npm test', 'rm a'),
    result(2),
    result(3, DENIED),
    planner(4, 'npm test'),
    result(5),
    planner(6),
    prompt(7, 'Again'),
    planner(8, 'npm test'),
    result(9),
    planner(10),
  );

  test('gives each event once and in order, whichever stretch was recorded', async () => {
    const all = await read(sandbox(files));
    const index = fc.nat(all.length);
    const check = async (a: number, b: number) => {
      const [from, to] = [Math.min(a, b), Math.max(a, b)];
      // One Stop alone doesn't say which turn it ended.
      fc.pre(to - from !== 1 || all[from]?.event.name !== 'Stop');
      const box = sandbox(files);
      const stretch = all.slice(from, to);
      storeEvents(
        box.home,
        stretch.map(({ event }) => [event.name, event.payload]),
      );
      const describe = ({ event: { name, payload }, verdict }: SourcedEvent) => [
        name,
        payload.stepIdx ?? payload.initialNumSteps,
        verdict?.stopped,
      ];
      const merged = await read(box);
      expect(merged.map(describe)).toEqual(all.map(describe));
      expect(merged.map(({ rebuilt }) => rebuilt)).toEqual(
        all.map((_, at) => at < from || at >= to),
      );
    };
    await fc.assert(fc.asyncProperty(index, index, check), { numRuns: 60, seed: 14 });
  });

  test('keeps a recorded call that the transcript lacks', async () => {
    const box = sandbox(saved(planner(1, 'a'), result(2), planner(6, 'c')));
    storeEvents(box.home, [['PreToolUse', toolCall('b', { stepIdx: 4 })]]);
    const calls = (await read(box)).filter(({ event }) => event.name === 'PreToolUse');
    expect(calls.map(({ event }) => event.payload.stepIdx)).toEqual([2, 4, 7]);
  });
});

test.each([
  [
    ['/home/kim/code/app/src/a', '/home/kim/code/app/b', '/home/kim/.bashrc'],
    ['/home/kim/code/app'],
  ],
  [['C:\\Users\\kim\\app\\a', 'C:\\Users\\kim\\app\\src\\b'], ['C:/Users/kim/app']],
  [['/home/kim/a', '/tmp/b'], []],
  [['/etc/hosts', '/home/kim/.gemini/antigravity/brain/c1/plan.md'], undefined],
])('a transcript with the paths %j is from %j', async (paths, roots) => {
  const calls = paths.map((Path) => ({ name: 'read_file', args: { Path } }));
  const box = sandbox(saved(planner(1, ...calls)));
  expect((await findOrigin(await find(box), box.context()))?.roots).toEqual(roots);
});

describe('the overview', () => {
  const LS = [planner(1, 'ls'), result(2)];
  const CUT = {
    [transcriptPath('c1', 'transcript.jsonl')]: jsonLines(
      toCompactRows([...LS, planner(3, 'x'.repeat(3000)), result(4)]),
    ),
  };
  async function run(box: Sandbox, name = 'PreToolUse') {
    const conversation = { ...(await find(box)), title: null, isInWorkspace: true };
    return runConversation(await box.load(), conversation, {
      events: [{ system: antigravity.id, name }],
      dryRun: false,
      signal: new AbortController().signal,
    });
  }
  const getText = ({ headline, comparison, coverage }: ReturnType<typeof createSummaryState>) =>
    [headline, comparison, ...coverage].join('\n');

  test('is green when every call was compared, and none differs', async () => {
    expect(createSummaryState(await run(sandbox(saved(...LS))))).toMatchObject({
      result: 'same',
      headline: 'Your current hooks stop the same calls as before.',
      coverage: [],
    });
  });

  test.each<[string, Files, string, string?]>([
    ['it has no call', saved(prompt(0, 'Hi'), planner(1)), 'none of the chosen events'],
    ['only Stop was replayed', saved(...LS, planner(3)), 'No call was compared', 'Stop'],
    ['no call has a result', saved(planner(1, 'ls')), 'No call could be compared'],
    ['one call has no result', saved(...LS, planner(3, 'pwd')), 'Not compared: 1 call'],
    ['a call is incomplete', CUT, 'partial'],
    ['a row is damaged', { [transcriptPath('c1')]: `${jsonLines(LS)}{"step` }, '1 record'],
    ['a hook file is dropped', { ...saved(...LS), [GLOBAL_HOOKS]: '{' }, "doesn't load"],
    [
      'a guard that denied now crashes',
      {
        ...saved(planner(1, 'rm a'), result(2, DENIED)),
        [WORKSPACE_HOOKS]: { guard: on('PreToolUse', 'exit 1') },
      },
      'invalid reply: guard',
    ],
    [
      'a subagent made calls of its own',
      saved(planner(1, { name: 'invoke_subagent', args: {} }), result(2)),
      '1 subagent',
    ],
    [
      'its workspace is a guess',
      saved(planner(1, { name: 'read_file', args: { Path: '/srv/app/a' } }), result(2)),
      'seems to be from another workspace',
    ],
  ])('is not green when %s', async (_, files, words, event) => {
    const state = createSummaryState(await run(sandbox(files), event));
    expect(state.result).toBe('partial');
    expect(getText(state)).toContain(words);
  });

  test('is not green when the recording began late, and there is no transcript', async () => {
    const box = sandbox();
    const call = toolCall('ls', { stepIdx: 40 });
    storeEvents(box.home, [
      ['PreToolUse', call],
      ['PostToolUse', call],
    ]);
    const state = createSummaryState(await run(box));
    expect([state.result, getText(state)]).toEqual([
      'partial',
      expect.stringContaining('lacks the start'),
    ]);
  });

  const REWRITE = { decision: 'allow', overwrite: { CommandLine: 'ls -a' } };
  test.each([
    ['ask about 1 call', prints({ decision: 'ask' }), ['Would ask about']],
    ['rewrite 1 call', prints(REWRITE), ['Would rewrite']],
    ['auto-approve 1 call', prints({ decision: 'auto_approve' }), ['Would auto-approve']],
    [
      'ask about 1 call and rewrite 1 call',
      prints({ ...REWRITE, decision: 'force_ask' }),
      ['Would ask about', 'Would rewrite'],
    ],
  ])('is not green when the hooks would %s', async (words, command, titles) => {
    const box = sandbox({ ...saved(...LS), [WORKSPACE_HOOKS]: { a: on('PreToolUse', command) } });
    expect(createSummaryState(await run(box))).toMatchObject({
      result: 'acts',
      headline: `Your current hooks would ${words}.`,
      comparison: 'They stop the same calls as before.',
      lists: titles.map((title) => ({ title, rows: [{ detail: 'ls', hasTrace: true }] })),
    });
  });

  test.each([
    ['Would deny', prints({ decision: 'deny', reason: 'No' }), 'a: No'],
    ['Would fail on', 'exit 1', '"a" failed'],
  ])('lists unchanged calls under "%s", after the changed ones', async (title, command, why) => {
    const box = sandbox({
      ...saved(planner(1, 'rm a', 'ls'), result(2, DENIED), result(3)),
      [WORKSPACE_HOOKS]: { a: on('PreToolUse', command) },
    });
    const rows = [
      { detail: 'ls', reason: `${why} · It went through at the time` },
      { detail: 'rm a', reason: `${why} · It was stopped at the time` },
    ];
    expect(createSummaryState(await run(box)).lists).toMatchObject([{ title, rows }]);
  });

  test("totals the hooks' time for each turn, even when a prompt is repeated", async () => {
    const box = sandbox({
      ...saved(prompt(0, 'Go'), planner(1, 'a', 'b'), planner(4), prompt(5, 'Go'), planner(6, 'c')),
      [WORKSPACE_HOOKS]: { a: on('PreToolUse', 'true'), b: on('PreToolUse', 'true') },
    });
    storeEvents(box.home, [['PreToolUse', toolCall('c', { stepIdx: 7 })]]);
    const { summary, traces } = await run(box);
    expect(summary.turnTimes).toMatchObject([
      { turn: 1, prompt: 'Go', events: 2, runs: 4 },
      { turn: 2, prompt: 'Go', events: 1, runs: 2 },
    ]);
    const [first, second] = traces.get(2)!.steps;
    expect(summary.turnTimes[1]!.totalMs).toBe(first!.durationMs! + second!.durationMs!);
  });

  test('gives a trace notes that "Run again" keeps', async () => {
    const { traces } = await run(sandbox({ ...CUT, [GLOBAL_HOOKS]: '{' }));
    const kept = keepSourceNotes(traces.get(1)!.notes);
    expect(kept.map(({ code }) => code)).toEqual(['rebuilt', 'incomplete']);
  });
});
