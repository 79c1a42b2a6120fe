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
    const description = row.kind === 'event' ? ` (${row.description.join(', ')})` : '';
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
    'Fix it',
    '  PostToolUse (a.ts, read_file)',
    '  Damaged record',
    '  PreToolUse (ls, run_command)',
    'Other workspaces',
    '  Elsewhere',
    '    PostInvocation (model call 1, rebuilt)',
    '    PreToolUse (rm a, run_command, stopped, rebuilt)',
    '    PreInvocation (model call 1, rebuilt)',
    '    SessionStart (rebuilt)',
  ]);
});

test('a filter hides events, and conversations that have none left', async () => {
  const { model } = withHistory();
  model.filter = { event: 'PreToolUse', tool: 'run_command', text: 'RM A' };
  expect(await drawn(model)).toEqual([
    'Other workspaces',
    '  Elsewhere',
    '    PreToolUse (rm a, run_command, stopped, rebuilt)',
  ]);
});

test.each(['recorded', 'rebuilt'])(
  'a long %s conversation comes a page at a time',
  async (source) => {
    const box = sandbox();
    const commands = Array.from({ length: 250 }, (_, at) => `step ${at}`);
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
    model.filter = { tool: 'run_command' };
    const [conversation] = await model.getChildren();
    const page = async () =>
      (await model.getChildren(conversation)).map((row) => row.description[0] ?? row.label);
    expect(await page()).toEqual([...commands.slice(150).reverse(), 'Show older']);
    model.showMore(conversation!.id);
    model.showMore(conversation!.id);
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
