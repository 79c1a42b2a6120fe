import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { isNote, type Context, type SourcedEvent } from '../../../src/engine/index';
import {
  openTranscriptFile,
  ConversationCatalog,
  readConversationEvents,
} from '../../../src/engine/systems/antigravity/index';
import { storeEvents, toolCall } from '../../support/recorder';
import { sandbox, type Sandbox } from '../../support/sandbox';
import {
  toCompactRows,
  DENIED,
  jsonLines,
  planner,
  prompt,
  result,
  transcriptPath,
} from '../../support/transcripts';

const write = (Content: string) => ({
  name: 'write_file',
  args: { Path: '/p/a', Content, Overwrite: true, n: '5' },
});
const ROWS = [
  prompt(0, 'Tidy up'),
  planner(1, 'ls', 'rm -rf /'),
  result(2),
  result(3, DENIED),
  planner(4),
  prompt(5, 'Write it'),
  planner(6, write('"é"\n')),
  result(7, 'disk full'),
];

async function rebuilt(box: Sandbox, name = transcriptPath('c1'), given: Partial<Context> = {}) {
  const [events, notes]: [SourcedEvent[], string[]] = [[], []];
  for await (const past of readConversationEvents(
    (await openTranscriptFile(box.path(name)))!,
    box.context(given),
  )) {
    if (isNote(past)) notes.push(past.text);
    else events.push(past);
  }
  const calls = events
    .filter(({ event }) => event.name === 'PreToolUse')
    .map(({ event, verdict, incomplete }) => ({
      ...(event.payload.toolCall as { args: object }),
      stepIdx: event.payload.stepIdx,
      stopped: verdict?.stopped,
      incomplete,
    }));
  return { events, notes, calls };
}
const from = (rows: object[] | string, name = transcriptPath('c1')) =>
  rebuilt(sandbox({ [name]: typeof rows === 'string' ? rows : jsonLines(rows) }), name);

describe('rebuilding', () => {
  test('gives the events in the order in which Antigravity fires them', async () => {
    const { events } = await from(ROWS);
    expect(
      events.map(({ event }) => `${event.name}${event.payload.invocationNum ?? ''}`).join(' '),
    ).toBe(
      'SessionStart PreInvocation0 PreToolUse PostToolUse PreToolUse PostInvocation0 PreInvocation1 PostInvocation1 Stop ' +
        'PreInvocation0 PreToolUse PostToolUse PostInvocation0',
    );
    expect(events.at(-2)!.event.payload).toMatchObject({
      error: 'disk full',
      lastUserInput: 'Write it',
    });
  });

  test("gives payloads this workspace's roots, and only the fields that the version sends", async () => {
    const box = sandbox({ [transcriptPath('c1')]: jsonLines(ROWS) });
    const old = {
      conversationId: 'c1',
      workspacePaths: [box.workspace],
      transcriptPath: box.path(transcriptPath('c1')),
      artifactDirectoryPath: box.path('~/.gemini/antigravity-cli/brain/c1'),
      stepIdx: 2,
      toolCall: { name: 'run_command', args: { CommandLine: 'ls' } },
    };
    expect((await rebuilt(box, undefined, { agyVersion: '1.3' })).events[2]!.event.payload).toEqual(
      old,
    );
    expect((await rebuilt(box)).events[2]!.event.payload).toEqual({
      ...old,
      cwd: box.workspace,
      hookEventName: 'PreToolUse',
      lastUserInput: 'Tidy up',
    });
  });

  test.each([
    [DENIED, true],
    ['JSON hook "jsonhook__g_PreToolUse_0_0" failed: command failed: exit status 1', true],
    ['failed to unmarshal result from hook jsonhook__g_PreToolUse_0_0 via protojson: x', true],
    ['unsupported hook decision: block', true],
    ['tool call blocked due to pre-tool hook execution failure: boom', true],
    ['JSON hook "jsonhook__g_PostToolUse_0_0" failed: command failed: exit status 1', false],
    ['permission check failed: user denied permission', false],
  ])('reads the error %j as stopped by a hook: %s', async (error, stopped) => {
    expect((await from([planner(1, 'ls'), result(2, error)])).calls).toMatchObject([{ stopped }]);
  });

  test('pairs results across gaps and notices, and leaves a call with none open', async () => {
    const notice = { ...result(2), source: 'SYSTEM', type: 'EPHEMERAL_MESSAGE' };
    const { calls } = await from([
      planner(1, 'a', 'b'),
      notice,
      result(3, DENIED),
      result(5),
      planner(6, 'c', 'd'),
      result(8, DENIED),
    ]);
    expect(calls.map(({ stopped }) => stopped)).toEqual([true, false, undefined, true]);
  });

  test('counts a row that was written again once, and another row with its index too', async () => {
    const running = { ...result(2), status: 'RUNNING' };
    const { calls } = await from([
      planner(1, 'a'),
      planner(1, 'a'),
      running,
      result(2, DENIED),
      planner(3, 'b'),
      planner(3, 'c'),
    ]);
    expect(calls).toMatchObject([
      { stopped: true },
      { args: { CommandLine: 'b' } },
      { args: { CommandLine: 'c' } },
    ]);
  });

  test('takes a finished row over an unfinished copy that comes later', async () => {
    const running = (row: object) => ({ ...row, status: 'RUNNING' });
    const rows = [planner(1, 'a'), result(2, DENIED), running(planner(1)), running(result(2))];
    const { events, calls } = await from(rows);
    expect(calls).toMatchObject([{ stopped: true }]);
    expect(events.filter(({ event }) => event.name === 'PreInvocation')).toHaveLength(1);
  });

  test('gives the same in any order of rows, however long they are', async () => {
    const rows = [...ROWS, planner(8, write('é'.repeat(70_000)))];
    const { calls } = await from(rows);
    expect(calls).toHaveLength(4);
    const check = async (shuffled: object[]) => {
      expect((await from(shuffled)).calls).toEqual(calls);
    };
    await fc.assert(
      fc.asyncProperty(fc.shuffledSubarray(rows, { minLength: rows.length }), check),
      { numRuns: 25 },
    );
  });

  test('reads past a BOM, CRLF, blank lines and damage, with a note for each lost line', async () => {
    const deep = `{"step_index":9,"type":"PLANNER_RESPONSE","tool_calls":${'['.repeat(9000)}${']'.repeat(9000)}}`;
    const text = `\uFEFF${jsonLines(ROWS.slice(0, 3))}\n{"step_in\n${jsonLines(ROWS.slice(3))}${deep}\n{"step_index":8,`;
    const { calls, notes } = await from(text.replaceAll('\n', '\r\n'));
    expect(calls).toEqual((await from(ROWS)).calls);
    expect(notes).toEqual(
      [/^Line 5 .*cut off/, /^Line 11 .*200 deep/, /^Line 12 .*cut off/].map((note) =>
        expect.stringMatching(note),
      ),
    );
  });

  test('loses only the damaged line, whatever bytes are put into it', async () => {
    const { calls } = await from(ROWS);
    const box = sandbox();
    const check = async (junk: Uint8Array, at: number) => {
      const parts = [jsonLines(ROWS.slice(0, at)), junk, '\n', jsonLines(ROWS.slice(at))];
      box.write({ [transcriptPath('c1')]: Buffer.concat(parts.map((part) => Buffer.from(part))) });
      expect((await rebuilt(box)).calls).toEqual(calls);
    };
    await fc.assert(fc.asyncProperty(fc.uint8Array(), fc.nat(ROWS.length), check));
  });

  test('names the cause for a copy in UTF-16', async () => {
    const box = sandbox({ 'copy.jsonl': Buffer.from(`\uFEFF${jsonLines(ROWS)}`, 'utf16le') });
    await expect(openTranscriptFile(box.path('copy.jsonl'))).rejects.toThrow('UTF-16');
  });
});

describe('the compact file', () => {
  const COMPACT = transcriptPath('c1', 'transcript.jsonl');

  test.each([COMPACT, 'copy.jsonl'])('as %s gives the same calls as the full one', async (name) => {
    const { calls } = await from(ROWS);
    expect((await from(toCompactRows(ROWS), name)).calls).toEqual(calls);
    expect((await from(ROWS, 'copy.jsonl')).calls).toEqual(calls);
  });

  test('marks only the call that was truncated, and keeps the start of its value', async () => {
    const { calls } = await from(
      toCompactRows([planner(1, 'ls', write('\n'.repeat(3000)))]),
      COMPACT,
    );
    expect(calls).toMatchObject([
      { incomplete: false },
      { incomplete: true, args: { Path: '/p/a', Content: '\n'.repeat(1023) } },
    ]);
  });
});

test("a recorded call doesn't get its neighbour's verdict when the transcript's indices are off", async () => {
  const box = sandbox({
    [transcriptPath('c1')]: jsonLines([planner(1, 'rm', 'ls'), result(3, DENIED), result(4)]),
  });
  storeEvents(box.home, [
    ['PreToolUse', toolCall('rm', { stepIdx: 3 })],
    ['PreToolUse', toolCall('ls', { stepIdx: 4 })],
    ['PostToolUse', toolCall('ls', { stepIdx: 4 })],
    ['Stop', { conversationId: 'c1' }],
  ]);
  const conversation = await new ConversationCatalog(box.context()).find('c1');
  const stopped = [];
  for await (const past of readConversationEvents(conversation, box.context())) {
    if (!isNote(past) && past.verdict) stopped.push(past.verdict.stopped);
  }
  expect(stopped).toEqual([true, false]);
});

describe('the catalog', () => {
  test('goes by the transcript when the recordings name no folder', async () => {
    const box = sandbox();
    const read = { name: 'read_file', args: { Path: box.path('a') } };
    box.write({ [transcriptPath('c1')]: jsonLines([planner(1, read)]) });
    storeEvents(box.home, [['Stop', { conversationId: 'c1', workspacePaths: [] }]]);
    expect(await new ConversationCatalog(box.context()).listTitled()).toMatchObject([
      { isInWorkspace: true },
    ]);
  });

  test('lists every flavour, prefers the full file, and knows which are from this workspace', async () => {
    const box = sandbox();
    const about = (text: string, Path: string) => [
      prompt(0, text),
      planner(1, { name: 'read_file', args: { Path } }),
    ];
    box.write({
      [transcriptPath('app', 'transcript.jsonl', 'antigravity')]: jsonLines(
        toCompactRows(about('In\nhere', box.path('a'))),
      ),
      [transcriptPath('cli', 'transcript.jsonl')]: jsonLines(about('Compact', '/x')),
      [transcriptPath('cli')]: jsonLines(about('Full', `${box.workspace}-2/a`)),
      [transcriptPath('ide', 'transcript.jsonl', 'antigravity-ide')]: jsonLines(
        about('Recorded too', '/x'),
      ),
    });
    storeEvents(box.home, [
      ['Stop', { conversationId: 'ide', workspacePaths: [box.workspace] }],
      [
        'Stop',
        {
          conversationId: 'rec',
          workspacePaths: ['/x'],
          lastUserInput: '<USER_REQUEST>Hi</USER_REQUEST>',
        },
      ],
    ]);
    const catalog = new ConversationCatalog(box.context());
    const all = await Promise.all((await catalog.list()).map((each) => catalog.addTitle(each)));
    expect(all.at(-1)!.id).toBe('rec');
    expect(
      Object.fromEntries(all.map(({ id, title, isInWorkspace }) => [id, [title, isInWorkspace]])),
    ).toEqual({
      app: ['In here', true],
      cli: ['Full', false],
      ide: ['Recorded too', true],
      rec: ['Hi', false],
    });
  });
});
