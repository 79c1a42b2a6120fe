import { copyFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { isRunning, waitForPid } from '../../support/processes';
import { call, conversation, shell } from './support';

describe('lint-after-edit', () => {
  const LINT = '#!/bin/sh\n! grep -Hn TODO "$1"';
  const start = () =>
    conversation('lint-after-edit', { 'lint.sh': LINT, 'a.js': 'TODO a' }, './lint.sh');

  test("tells the next model call, once, about both generations' edits", async () => {
    const { box, send, told } = await start();
    const odd = `it's "$(touch ran)" é.js`;
    box.write({ [odd]: 'TODO b' });
    const { steps } = await send('PostToolUse', call('write_file', { Path: box.path('a.js') }));
    await send('PostToolUse', call('multi_replace_file_content', { TargetFile: box.path(odd) }));

    expect(steps).toMatchObject([{ status: 'ok', stdout: '' }]);
    expect(await told('PreInvocation', { conversationId: 'another' })).toBe('');
    expect(await told('PreInvocation')).toMatch(/a\.js:1:TODO a[^]*é\.js:1:TODO b/);
    expect(await told('PreInvocation')).toBe('');
    expect(existsSync(box.path('ran'))).toBe(false);
  });

  test('says nothing of a file that is clean again, a failed edit, or a file elsewhere', async () => {
    const { box, send, told } = await start();
    const edit = (path: string, error = '') =>
      send('PostToolUse', { ...call('edit_file', { Path: box.path(path) }), error });
    await edit('a.js');
    box.write({ 'a.js': 'done', 'b.js': 'TODO', '~/c.js': 'TODO' });
    await edit('a.js');
    await edit('b.js', 'target not found');
    await edit('~/c.js');
    expect(await told('PreInvocation')).toBe('');
  });
});

describe('verify-before-stop', () => {
  test('sends the agent back with the output until the tests pass', async () => {
    const command = `test -f fixed || { echo "it's \\"$& broken\\" \\\`"; exit 3; }`;
    const { box, send } = await conversation('verify-before-stop', {}, command);
    const { outcome, reason } = await send('Stop');
    expect(outcome).toBe('continue');
    expect(reason).toContain('\nit\'s "$& broken" `\n(exit status 3)');
    box.write({ fixed: '' });
    expect((await send('Stop', { executionNum: 1 })).outcome).toBe('stop');
  });

  test('lets the agent stop after three attempts', async () => {
    const { send } = await conversation('verify-before-stop', {}, 'false');
    const outcomes = [];
    for (const executionNum of [0, 1, 2, 3])
      outcomes.push((await send('Stop', { executionNum })).outcome);
    expect(outcomes).toEqual(['continue', 'continue', 'continue', 'stop']);
  });

  test('ends tests that hang, with all that they started', async () => {
    const { box, send, setOption } = await conversation(
      'verify-before-stop',
      {},
      'sleep 600 & echo $! > pid; wait',
    );
    setOption('SECONDS', 2);
    expect((await send('Stop')).reason).toContain('stopped after 2 s');
    const pid = await waitForPid(box.path('pid'));
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), 30_000);
  });
});

describe('memory', () => {
  const row = (step_index: number, type: string, more: object) =>
    JSON.stringify({ step_index, type, ...more });
  const writes = (...paths: string[]) => ({
    tool_calls: paths.map((path) => ({
      name: 'write_to_file',
      args: { TargetFile: JSON.stringify(path) },
    })),
  });
  const TRANSCRIPT = [
    row(0, 'USER_INPUT', { content: '<USER_REQUEST>An older request</USER_REQUEST>' }),
    row(1, 'PLANNER_RESPONSE', writes('older.js')),
    row(3, 'USER_INPUT', {
      content: '<USER_REQUEST>\nAdd a greeting.\n</USER_REQUEST>\n<META>x</META>',
    }),
    row(7, 'PLANNER_RESPONSE', { content: 'It now says héllo.' }),
    row(4, 'PLANNER_RESPONSE', { content: 'Let me see.', ...writes('greet.js', 'denied.js') }),
    row(6, 'GENERIC', { status: 'ERROR' }),
    '{"step_index": 8, "ty',
  ].join('\r\n');
  const NEXT = { conversationId: 'next' };

  test("gives the request, the reply and the files to that workspace's next conversation", async () => {
    const { box, send, told } = await conversation('memory', { '~/transcript.jsonl': TRANSCRIPT });
    const stop = { transcriptPath: box.path('~/transcript.jsonl'), lastUserInput: null };
    expect(await told('SessionStart')).toBe('');
    await send('PostToolUse', call('edit_file', { Path: box.path('src/a.js') }));
    await send('Stop', stop);
    await send('Stop', { ...stop, executionNum: 1 });

    expect((await told('SessionStart', NEXT)).split('\n').slice(3)).toEqual([
      'Request: Add a greeting.',
      'Reply: It now says héllo.',
      'Files edited: src/a.js, greet.js',
    ]);
    expect(await told('SessionStart', { ...NEXT, workspacePaths: [box.home] })).toBe('');
  });

  test('forgets the oldest turns at its size cap, and never keeps a refused prompt', async () => {
    const { send, told, setOption } = await conversation('memory');
    setOption('MAX_CHARACTERS', 2500);
    for (const word of ['one', 'two', 'three'])
      await send('Stop', { lastUserInput: `${word} `.repeat(9000) });
    await send('Stop', { lastUserInput: 'refused', terminationReason: 'TERMINAL_CUSTOM_HOOK' });
    const notes = await told('SessionStart', NEXT);
    expect(notes.match(/(?<=Request: )\w+/g)).toEqual(['two', 'three']);
    expect(notes.length).toBeLessThan(2600);
  });

  test('reads a store of version 1', async () => {
    const { scratch, told } = await conversation('memory');
    await told('SessionStart');
    const [folder] = readdirSync(join(scratch, 'memory'));
    copyFileSync(
      'test/fixtures/recipes/memory-v1.json',
      join(scratch, 'memory', folder!, 'turns.json'),
    );
    expect(await told('SessionStart')).toContain('Reply: Added it.\nFiles edited: src/greet.js');
  });
});

describe('telemetry', () => {
  const readLog = (scratch: string, name = 'events.jsonl') =>
    readFileSync(join(scratch, 'telemetry', name), 'utf8');

  test('logs a whole turn in silence, without anything that was said or written', async () => {
    const { scratch, send } = await conversation('telemetry');
    const turn = [
      ['SessionStart', {}],
      ['PreInvocation', {}],
      ['PreToolUse', shell('echo PRIVATE')],
      [
        'PostToolUse',
        { ...call('write_file', { Path: '/a.js', Content: 'PRIVATE' }), error: 'PRIVATE' },
      ],
      ['PostInvocation', {}],
      ['Stop', {}],
    ] as const;
    for (const [event, payload] of turn) {
      const { steps } = await send(event, {
        ...payload,
        lastUserInput: 'PRIVATE',
        hookEventName: null,
      });
      expect(steps).toMatchObject([{ status: 'ok', stdout: '' }]);
    }
    const records = readLog(scratch)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(records.map(({ event }) => event)).toEqual(turn.map(([event]) => event));
    expect(records[3]).toMatchObject({
      version: 1,
      tool: 'write_file',
      file: '/a.js',
      failed: true,
    });
    expect(readLog(scratch)).not.toContain('PRIVATE');
  });

  test('includes content when asked to, and rolls over at its size cap', async () => {
    const { scratch, send, setOption } = await conversation('telemetry');
    setOption('INCLUDE_CONTENT', true);
    setOption('MAX_BYTES', 10);
    await send('PreToolUse', shell('echo first'));
    await send('PreToolUse', shell('echo second'));
    expect(readLog(scratch, 'events.old.jsonl')).toContain('echo first');
    expect(readLog(scratch)).not.toContain('echo first');
  });
});
