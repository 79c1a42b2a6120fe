import { expect, test } from 'vitest';
import { EventsModel } from '../../../src/extension/events/events-model';
import type { EventsRow } from '../../../src/extension/events/rows';
import { storeEvents, toolCall } from '../../support/recorder';
import { sandbox } from '../../support/sandbox';
import {
  DENIED,
  jsonLines,
  planner,
  prompt,
  result,
  transcriptPath,
} from '../../support/transcripts';

async function drawn(model: EventsModel, parent?: EventsRow, indent = ''): Promise<string[]> {
  const lines = [];
  for (const row of await model.getChildren(parent)) {
    const parts = row.kind === 'conversation' ? row.description.slice(0, 1) : row.description;
    const description = parts.length > 0 && row.kind !== 'skipped' ? ` (${parts.join(', ')})` : '';
    lines.push(indent + row.label + description, ...(await drawn(model, row, `${indent}  `)));
  }
  return lines;
}

function withHistory() {
  const box = sandbox({
    [transcriptPath('far')]: jsonLines([
      prompt(0, 'Elsewhere'),
      planner(1, 'rm a'),
      result(2, DENIED),
    ]),
  });
  const here = { workspacePaths: [box.workspace], lastUserInput: 'Fix it' };
  const read = { name: 'read_file', args: { Path: box.path('a.ts') } };
  storeEvents(box.home, [
    ['PreToolUse', toolCall('ls', here)],
    ['Stop', '{"cut'],
    ['PostToolUse', toolCall('', { ...here, toolCall: read })],
  ]);
  return { box, here, model: new EventsModel(box.context) };
}

test("this workspace's conversations come first, with their newest event on top", async () => {
  expect(await drawn(withHistory().model)).toEqual([
    'Fix it (1 call recorded)',
    '  a.ts (ran, read_file)',
    '  Damaged record',
    '  ls (unknown, run_command)',
    'Other workspaces (1 conversation)',
    '  Elsewhere (transcript)',
    '    rm a (denied, run_command)',
  ]);
});

test('lifecycle events are shown when switched on, or when the filter names one', async () => {
  const { model } = withHistory();
  model.filter = { event: 'SessionStart' };
  expect((await drawn(model)).slice(1)).toEqual(['  Elsewhere (1 found)', '    SessionStart']);
  model.filter = {};
  model.showLifecycle(true);
  expect((await drawn(model)).slice(-4)).toEqual([
    '    PostInvocation (model call 1)',
    '    rm a (denied, run_command)',
    '    PreInvocation (model call 1)',
    '    SessionStart',
  ]);
});

test('a filter hides rows, and conversations that have none left, and the counts follow', async () => {
  const { model } = withHistory();
  model.filter = { event: 'PreToolUse', tool: 'run_command', text: 'RM A' };
  expect(await drawn(model)).toEqual([
    'Other workspaces (1 conversation)',
    '  Elsewhere (1 found)',
    '    rm a (denied, run_command)',
  ]);
  model.filter = { text: 'fix it' };
  expect((await drawn(model)).filter((line) => !line.includes('Damaged'))).toEqual([
    'Fix it (1 found)',
  ]);
});

test('each call is one row under its prompt, marked with what Antigravity did', async () => {
  const box = sandbox({
    [transcriptPath('c1')]: jsonLines([
      prompt(0, 'One'),
      planner(1, 'a', 'b', 'c'),
      result(2),
      result(3, 'no such file'),
      result(4, `${DENIED}: pre-tool hook execution failure`),
      prompt(5, 'Two'),
      planner(6, 'd', 'e', 'f'),
      result(7, `JSON hook "jsonhook__g_PreToolUse_0_0" failed: stderr: ${DENIED}`),
      result(8, 'user denied permission'),
    ]),
  });
  storeEvents(box.home, [['PreToolUse', toolCall('a', { workspacePaths: [box.workspace] })]]);
  const model = new EventsModel(box.context);
  expect((await drawn(model)).slice(1)).toEqual([
    '  Two (3 calls)',
    '    f (unknown, run_command)',
    '    e (refused, run_command)',
    '    d (blocked, run_command)',
    '  One (3 calls)',
    '    c (denied, run_command)',
    '    b (failed, run_command)',
    '    a (ran, run_command)',
  ]);
  model.filter = { text: 'refused' };
  expect(await drawn(model)).toEqual([
    'One (1 found)',
    '  Two (1 call)',
    '    e (refused, run_command)',
  ]);
});

test('recordings alone show that a call ran, even rewritten, but never why one did not', async () => {
  const box = sandbox();
  const here = { workspacePaths: [box.workspace] };
  storeEvents(box.home, [
    ['PreToolUse', toolCall('a', here)],
    ['PreToolUse', toolCall('b', { ...here, stepIdx: 3 })],
    ['PostToolUse', toolCall('a --safe', here)],
    ['Stop', here],
  ]);
  expect((await drawn(new EventsModel(box.context))).slice(1)).toEqual([
    '  b (unknown, run_command)',
    '  a (ran, run_command)',
  ]);
});

test.each(['recorded', 'rebuilt'])(
  'a long %s conversation comes a page at a time',
  async (source) => {
    const box = sandbox();
    const commands = Array.from({ length: 700 }, (_, at) => `step ${at}`);
    const read = { name: 'read_file', args: { Path: box.path('a') } };
    if (source === 'rebuilt')
      box.write({ [transcriptPath('c1')]: jsonLines([planner(1, read, ...commands)]) });
    else
      storeEvents(
        box.home,
        commands.map((command) => [
          'PreToolUse',
          toolCall(command, { workspacePaths: [box.workspace] }),
        ]),
      );
    const model = new EventsModel(box.context);
    const [conversation] = await model.getChildren();
    const page = async () => (await model.getChildren(conversation)).map((row) => row.label);
    expect(await page()).toEqual([...commands.slice(600).reverse(), 'Show older']);
    model.filter = { tool: 'run_command' };
    expect((await model.getChildren())[0]!.description[0]).toBe('700 found');
    for (let more = 0; more < 6; more++) model.showMore(conversation!.id);
    expect(await page()).toEqual(commands.toReversed());
  },
);

test('the fingerprint changes when an event arrives, and only then', async () => {
  const { box, here, model } = withHistory();
  const before = await model.getFingerprint();
  expect(await model.getFingerprint()).toBe(before);
  storeEvents(box.home, [['Stop', here]]);
  expect(await model.getFingerprint()).not.toBe(before);
});
